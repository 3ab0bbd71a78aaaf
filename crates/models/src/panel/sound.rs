//! What is heard.

pub const SAMPLES_PER_MS: u32 = 48;

/// One millisecond of sound.
#[derive(Clone, Copy, Debug)]
pub enum Sound {
    /// A square wave, or silence at 0.
    Tone { hz: u32 },
    /// The buzzer's pin at each of `SAMPLES_PER_MS` moments, the earliest in bit 0.
    Levels(u64),
}

/// Each note's name and its pitch in hertz, in the order of `Note`.
pub const PITCHES: [(&str, u32); 16] = [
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
