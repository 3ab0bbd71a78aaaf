//! The notes that a game can sound.

use icecade_hdl::prelude::LogicState;

#[cfg(feature = "games")]
pub(crate) use crate::panel::sound::PITCHES;

/// A pitch, by its musical name. The order is fixed: the serial link sends the index.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Note {
    /// Silence.
    Rest,
    /// 330 Hz, the red pad's.
    E4,
    /// 494 Hz, the yellow pad's.
    B4,
    /// 659 Hz, the green pad's.
    E5,
    /// 987 Hz, the blue pad's.
    B5,
    /// 123 Hz.
    B2,
    /// 165 Hz.
    E3,
    /// 196 Hz.
    G3,
    /// 262 Hz.
    C4,
    /// 392 Hz.
    G4,
    /// 440 Hz.
    A4,
    /// 523 Hz.
    C5,
    /// 784 Hz.
    G5,
    /// 880 Hz.
    A5,
    /// 1047 Hz.
    C6,
    /// 1319 Hz.
    E6,
}
