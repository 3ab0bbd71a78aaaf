//! What a front end can ask for. The page sends these as JSON, and none of them names a file.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Request {
    /// These three take a place in `Scene::inputs`.
    Hold(u8),
    Release(u8),
    Flip(u8),
    /// Types on the serial port.
    Send(String),
    Pause(bool),
    Cycle,
    Frame,
    /// A place in `Scene::speeds`.
    Speed(u8),
    /// Lists the signals whose names have this text.
    Find(String),
    Waveform,
    Restart,
    #[serde(skip)]
    Quit,
}
