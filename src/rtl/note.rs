//! The notes that a game can sound.

use icecade_macros::LogicState;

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

/// Each note's name and its pitch in hertz, in the order of `Note`.
pub(crate) const PITCHES: [(&str, u32); 16] = [
    ("rest", 0),
    ("E4", 330),
    ("B4", 494),
    ("E5", 659),
    ("B5", 987),
    ("B2", 123),
    ("E3", 165),
    ("G3", 196),
    ("C4", 262),
    ("G4", 392),
    ("A4", 440),
    ("C5", 523),
    ("G5", 784),
    ("A5", 880),
    ("C6", 1047),
    ("E6", 1319),
];
