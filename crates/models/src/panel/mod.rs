//! What a player can see, hear and do.

pub mod backlog;
pub mod control;
pub mod picture;
pub mod sound;

use std::collections::BTreeMap;

use serde::Serialize;

/// The lamps' colours, left to right.
pub const LAMP_COLOURS: [&str; 4] = ["red", "yellow", "green", "blue"];

/// Every output at one moment. A field is `None` when the board lacks that output.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Panel {
    /// Game time since power-up.
    pub ms: u64,
    /// Red, yellow, green and blue.
    pub lamps: Option<[bool; 4]>,
    /// The status lamp's brightness.
    pub status: Option<u8>,
    /// 0 in silence.
    pub tone_hz: Option<u32>,
    /// Upper case, with a space for a dark digit.
    pub digits: Option<String>,
    /// Two lines of 16 characters.
    pub text: Option<[String; 2]>,
    /// Eight rows of eight cells, each one of `.rgbcmyw`.
    pub grid: Option<[String; 8]>,
    /// The lines completed since the panel was last read.
    pub serial: Option<Vec<String>>,
    /// The value of each port of a plain circuit.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub ports: Option<BTreeMap<String, u64>>,
    /// The name of the look that is showing, which in the arcade is the open game's.
    /// Only the `rust` engine and the link know it.
    #[serde(skip)]
    #[doc(hidden)]
    pub game: Option<String>,
}
