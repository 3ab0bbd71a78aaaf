//! The sound of a run, as a WAV file.

use std::fs::File;
use std::io::BufWriter;

use anyhow::{Context, Result, ensure};

use crate::panel::sound::{SAMPLES_PER_MS, Sound};

const SAMPLE_RATE_HZ: u32 = SAMPLES_PER_MS * 1000;
/// A WAV file's lengths have 32 bits.
const MAX_HOURS: u64 = 12;
const MAX_MS: u64 = MAX_HOURS * 3600 * 1000;
/// A square wave at full scale is painfully loud.
const SWING: f32 = i16::MAX as f32 / 4.0;
/// Like a real piezo, the file passes no steady level. This puts the corner near 20 Hz.
const SETTLING_PER_SAMPLE: f32 = 1.0 / 400.0;

/// Refuses a run that would not fit in the file.
pub fn check_length(ms: u64) -> Result<()> {
    ensure!(
        ms <= MAX_MS,
        "a WAV file holds {MAX_HOURS} hours at most: shorten the script, or leave out `--wav`"
    );
    Ok(())
}

pub struct WavWriter {
    file: hound::WavWriter<BufWriter<File>>,
    /// How far a tone is into its period, out of `SAMPLE_RATE_HZ`.
    phase: u32,
    mean_level: f32,
}

impl WavWriter {
    pub fn new(file: File) -> Result<Self> {
        let format = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE_HZ,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let file = hound::WavWriter::new(BufWriter::new(file), format)?;
        Ok(Self {
            file,
            phase: 0,
            mean_level: 0.0,
        })
    }

    pub fn add(&mut self, sound: Sound) -> Result<()> {
        for sample in 0..SAMPLES_PER_MS {
            let high = match sound {
                Sound::Levels(levels) => levels >> sample & 1 == 1,
                Sound::Tone { hz } => {
                    self.phase = if hz == 0 {
                        0
                    } else {
                        (self.phase + hz) % SAMPLE_RATE_HZ
                    };
                    self.phase >= SAMPLE_RATE_HZ / 2
                }
            };
            let swing = f32::from(high) - self.mean_level;
            self.mean_level += swing * SETTLING_PER_SAMPLE;
            self.file
                .write_sample((swing * SWING) as i16)
                .context("cannot write the WAV file")?;
        }
        Ok(())
    }

    /// Makes the file whole as far as it goes, header included.
    pub fn flush(&mut self) -> Result<()> {
        self.file.flush().context("cannot write the WAV file")
    }
}
