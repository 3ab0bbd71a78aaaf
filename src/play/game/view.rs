//! What a front end draws.

use std::collections::VecDeque;

use super::about::About;
use crate::panel::backlog::push_bounded;
use crate::panel::control::Controls;
use crate::rtl::design::Design;
use crate::rtl::glyphs::GLYPHS;
use crate::rtl::note::PITCHES;
use crate::sim::sweep::Sweep;

const LOG_LINES: usize = 40;
/// Enough that a page which misses a few views still hears every note.
const TONES_KEPT: usize = 32;

/// All of a machine's outputs at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Reading {
    pub(super) sweep: Sweep,
    pub(super) lamps: [bool; 4],
    pub(super) status: u8,
    pub(super) tone_hz: u32,
    pub(super) asleep: bool,
    pub(super) in_arcade: bool,
}

/// The panel and the controls as they stand. All its text is printable ASCII.
#[derive(Clone, Default, PartialEq)]
pub(super) struct View {
    pub(super) lamps: [bool; 4],
    pub(super) status: u8,
    pub(super) digits: String,
    pub(super) text: [String; 2],
    pub(super) grid: [String; 8],
    /// Empty unless it has words: the menu's is only a cursor for the screen.
    pub(super) caption: String,
    /// Those that are not blank.
    pub(super) readouts: Vec<String>,
    /// What the screen is painted from.
    pub(super) sweep: Sweep,
    pub(super) asleep: bool,
    /// The latest changes of tone, oldest first: when, in milliseconds, and to how many hertz.
    pub(super) tones: VecDeque<(u64, u32)>,
    /// The latest serial lines, oldest first.
    pub(super) log: VecDeque<String>,
    /// How many serial lines there have been in all.
    pub(super) log_total: u64,
    pub(super) controls: Controls,
    /// The game that is showing.
    pub(super) about: About,
    /// Where it runs, in a few words.
    pub(super) place: String,
    /// Why the last request came to nothing.
    pub(super) complaint: Option<String>,
    known_games: Vec<About>,
}

impl View {
    pub(super) fn new(designs: &[Design]) -> Self {
        Self {
            known_games: About::all(designs),
            ..Self::default()
        }
    }

    /// Takes in all of a reading but its tone, which `sound` takes with its exact time.
    pub(super) fn update(&mut self, reading: Reading) {
        let panel = reading.sweep.panel();
        self.lamps = reading.lamps;
        self.status = reading.status;
        self.digits = printable(&panel.digits.unwrap_or_default());
        self.text = panel.text.unwrap_or_default().map(|line| printable(&line));
        self.grid = panel.grid.unwrap_or_default();
        self.caption = printable(reading.sweep.caption().trim());
        if !self.caption.contains(char::is_alphanumeric) {
            self.caption.clear();
        }
        let readouts = reading.sweep.readouts().map(|line| printable(line.trim()));
        self.readouts = readouts.filter(|line| !line.is_empty()).collect();

        let name = printable(&reading.sweep.name());
        if name != self.about.name || reading.in_arcade != self.about.in_arcade {
            self.about = self.about_game(name, reading.in_arcade);
        }
        self.asleep = reading.asleep;
        self.sweep = reading.sweep;
    }

    /// What a player who is stuck needs to know.
    pub(super) fn hint(&self) -> Option<&str> {
        let asleep = (self.asleep).then(|| self.about.sleep_hint.unwrap_or("The game is asleep."));
        let mut switches = self.about.switch_hints.iter();
        let switch = switches.find(|&&(switch, _)| self.controls.is_on(switch));
        (self.complaint.as_deref().or(asleep)).or(switch.map(|&(_, hint)| hint))
    }

    /// Whether the picker can go to this game.
    pub(super) fn offers(&self, name: &str) -> bool {
        let is_in_the_arcade = |game: &About| game.name == name && game.in_arcade;
        self.about.in_arcade && self.known_games.iter().any(is_in_the_arcade)
    }

    pub(super) fn log_line(&mut self, line: &str) {
        push_bounded(&mut self.log, printable(line), LOG_LINES);
        self.log_total += 1;
    }

    pub(super) fn sound(&mut self, ms: u64, hz: u32) {
        if hz != self.tone_hz() {
            push_bounded(&mut self.tones, (ms, hz), TONES_KEPT);
        }
    }

    /// Such as `E4 330 Hz`, or `None` in silence.
    pub(super) fn tone_name(&self) -> Option<String> {
        let is_sounding = |&&(_, hz): &&(&str, u32)| hz != 0 && hz == self.tone_hz();
        let (name, hz) = PITCHES.iter().find(is_sounding)?;
        Some(format!("{name} {hz} Hz"))
    }

    pub(super) fn tone_hz(&self) -> u32 {
        self.tones.back().map_or(0, |&(_, hz)| hz)
    }

    fn about_game(&self, name: String, in_arcade: bool) -> About {
        let named = self.known_games.iter().filter(|about| about.name == name);
        match named.max_by_key(|about| about.in_arcade == in_arcade) {
            Some(known) => About {
                in_arcade,
                ..known.clone()
            },
            None => About::unknown(name, in_arcade),
        }
    }
}

/// The segments that show `digit`: `a` is the top, `b` to `f` follow clockwise, `g` is the middle.
pub(super) fn segments(digit: char) -> &'static str {
    let glyph = GLYPHS.iter().find(|&&(known, _)| known == digit);
    glyph.map_or("", |&(_, segments)| segments)
}

/// A board may send anything, and an escape code must not reach the terminal.
pub(super) fn printable(text: &str) -> String {
    let harmless = |c: char| if matches!(c, ' '..='~') { c } else { '?' };
    text.chars().map(harmless).collect()
}
