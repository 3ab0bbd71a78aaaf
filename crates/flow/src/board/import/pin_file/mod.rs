//! Reads the pin files of other tools: nextpnr's and iCEcube's `.pcf`, and Alchitry's `.acf`.

mod acf;
mod pcf;

use anyhow::{Context, Result, ensure};

/// The largest iCE40 has 206, and some files give a pin several names.
const MOST_PINS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Pcf,
    Acf,
}

#[derive(Debug, Default, PartialEq)]
pub struct PinFile {
    pub pins: Vec<Assignment>,
    /// A port or an inner net, and its rate in hertz.
    pub clocks: Vec<(String, u32)>,
    /// The lines that say nothing of a pin.
    pub ignored_lines: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assignment {
    pub line: usize,
    /// As it is written, with any indices.
    pub port: String,
    /// In upper case. A `.pcf` names a ball here, and an `.acf` a pin of the Cu's connectors.
    pub place: String,
    pub traits: Traits,
    /// The strength of its pull-up, such as `10K`.
    pub pull_resistor: Option<&'static str>,
    /// The file does not insist that the pin is used.
    pub is_optional: bool,
    pub comment: String,
}

/// What an `.acf` can say of a whole block of pins too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traits {
    pub pull: Option<Pull>,
    /// The version of the Cu's connectors.
    pub pinout: Option<u8>,
    pub hz: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pull {
    Up,
    Down,
}

impl Format {
    /// By what the text has in it, since pin files are passed round under any name.
    pub fn of(text: &str) -> Option<Self> {
        let first_words = || {
            let statements = text.split(['\n', '\r', '{']);
            statements.filter_map(|line| line.split_whitespace().next())
        };
        let has = |keyword: &str| first_words().any(|word| word.eq_ignore_ascii_case(keyword));
        let pcf = has("set_io").then_some(Self::Pcf);
        pcf.or_else(|| has("pin").then_some(Self::Acf))
    }
}

/// An error starts with the number of its line.
pub fn parse(text: &str, format: Format) -> Result<PinFile> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut file = PinFile::default();
    match format {
        Format::Pcf => pcf::read(&text, &mut file)?,
        Format::Acf => acf::read(&text, &mut file)?,
    }
    Ok(file)
}

impl PinFile {
    fn add(&mut self, pin: Assignment) -> Result<()> {
        ensure!(
            self.pins.len() < MOST_PINS,
            "no iCE40 has over {MOST_PINS} pins"
        );
        self.pins.push(pin);
        Ok(())
    }
}

/// Takes `12MHz`, `500 kHz` or `12_000_000`. A bare number under 1000 is in MHz, as in a `.pcf`.
pub fn hertz(text: &str) -> Result<u32> {
    let plain = text.replace(['_', ' '], "").to_lowercase();
    let digits = plain.trim_end_matches(char::is_alphabetic);
    let hz = digits.parse::<f64>().ok().and_then(|number| {
        let unit = match &plain[digits.len()..] {
            "" if number < 1000.0 => 1e6,
            "" | "hz" => 1.0,
            "khz" => 1e3,
            "mhz" => 1e6,
            _ => return None,
        };
        Some((number * unit).round())
    });
    let hz = hz.filter(|hz| (1.0..=1e9).contains(hz));
    (hz.map(|hz| hz as u32)).with_context(|| format!("{} is no rate such as 12MHz", quoted(text)))
}

/// A word of the file, fit for a message whatever is in it.
pub(super) fn quoted(word: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = word.chars().take(LONGEST).collect();
    format!("`{}`", start.escape_debug())
}
