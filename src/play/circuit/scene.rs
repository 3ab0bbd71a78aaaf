//! What a front end draws. The page's `view.js` has the same types.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::panel::picture::Picture;

/// What the worker sees of the circuit. A part that the circuit does not meet is `None`, or empty.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Scene {
    pub(super) name: String,
    pub(super) place: String,
    pub(super) is_recorded: bool,
    /// Since power-up, in words.
    pub(super) time: String,
    pub(super) is_paused: bool,
    pub(super) speeds: Vec<String>,
    pub(super) speed: u8,
    /// By how much it falls behind that speed, or nothing.
    pub(super) lag: String,
    pub(super) lights: Vec<Lights>,
    pub(super) inputs: Vec<Input>,
    /// From the left, each as the letters of its lit segments, with `p` for the point.
    pub(super) digits: Option<Vec<String>>,
    pub(super) text: Option<[String; 2]>,
    pub(super) grid: Option<[String; 8]>,
    pub(super) tone_hz: Option<u32>,
    pub(super) sound: Sound,
    /// With a monitor: why it has no picture, or nothing.
    pub(super) monitor: Option<String>,
    /// With a serial port: whether the circuit listens to it.
    pub(super) serial: Option<bool>,
    pub(super) faults: Vec<String>,
    /// While it is paused, the first of the signals that were asked for, and how many more there are.
    pub(super) signals: Vec<(String, String)>,
    pub(super) more_signals: usize,
    /// What came of the last request, or nothing.
    pub(super) answer: String,
}

/// One output port.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Lights {
    pub(super) port: String,
    pub(super) colour: String,
    /// From bit 0.
    pub(super) brightness: Vec<u8>,
}

/// One bit of an input port.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Input {
    pub(super) port: String,
    /// None if the port has no other.
    pub(super) bit: Option<usize>,
    pub(super) is_button: bool,
    /// As a browser names it, in lower case. It is empty when the keys have run out.
    pub(super) key: String,
    pub(super) is_on: bool,
}

/// The buzzer's pin in the last milliseconds, each as the bits of one number. It is empty in silence.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Sound {
    pub(super) first_ms: u64,
    pub(super) samples: Vec<u64>,
}

/// The scene, and all that the session adds to it. No text in it has a control character but a line feed.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    pub(super) scene: Scene,
    #[serde(skip)]
    pub(super) picture: Arc<Picture>,
    pub(super) serial: String,
    pub(super) printed: String,
    pub(super) is_compiling: bool,
    /// Why the source as it was last saved is not running, or nothing.
    pub(super) trouble: String,
}
