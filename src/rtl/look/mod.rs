//! What a game looks like: data that is turned into the contents of ROMs when the circuit is constructed.

mod arrows;
mod font;
mod layout;
pub(crate) mod program;
pub(crate) mod screen;
pub(crate) mod sprites;
mod template;
pub(crate) mod tiles;

use std::collections::BTreeMap;

use icecade_hdl::prelude::Synth;
pub use icecade_macros::{Pages, Values};

use super::colour::Colour;
use super::picture::Picture;
use screen::Screen;
use sprites::Sprites;

/// An enum that names the numbers which a game shows. Its first variant is the game's record.
///
/// Derive it, and give it to [`Look::values_of`] and to a [`Decoder`](crate::parts::Decoder).
pub trait Values: Synth + 'static {
    /// The variants, in order.
    const ALL: &'static [Self];
    /// Their names in a template: `HighScore` is `{high_score}`.
    const NAMES: &'static [&'static str];
}

/// All that a game shows but does not compute: its name, its rules, its pictures, and the templates of
/// its pages.
///
/// A template is ASCII text in which braces name one of the game's [`Values`]:
///
/// | template | shows 42 as | |
/// |---|---|---|
/// | `{score}` | `42` | takes up to four places |
/// | `{score:3}` | ` 42` | the last 1 to 4 digits, right-aligned |
/// | `{score:03}` | `042` | with leading zeros |
/// | `{letter:c}` | | the value is a character in ASCII |
///
/// ```
/// use icecade::prelude::*;
///
/// #[derive(Clone, Copy, Debug, PartialEq, LogicState, Pages)]
/// enum Showing {
///     Title,
///     Playing,
/// }
///
/// #[derive(Clone, Copy, Debug, PartialEq, LogicState, Values)]
/// enum Value {
///     HighScore,
///     Score,
/// }
///
/// let look = Look::new("snake", "Snake")
///     .theme(Colour::Green)
///     .icon(Pads::PICTURE)
///     .values_of::<Value>()
///     .page(Showing::Title, Page::new("Snake", "Best: {high_score}"))
///     .page(Showing::Playing, Page::new("Eat!", "").digits("  {score:4}"));
/// ```
#[derive(Clone)]
pub struct Look {
    /// Lower case, 16 characters at most. `Panel::game` holds it while the game is showing.
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    /// One paragraph, to be wrapped by whoever shows it.
    pub(crate) rules: &'static str,
    /// Pairs of a control ("select", "switch 9") and what it does.
    pub(crate) controls: &'static [(&'static str, &'static str)],
    pub(crate) theme: Colour,
    /// For the arcade's menu.
    pub(crate) icon: Picture,
    values: &'static [&'static str],
    pages: BTreeMap<usize, Page>,
    readouts: &'static [&'static str],
    /// What the arcade's menu says of the record, if `Best: 12` will not do.
    record_lines: &'static [&'static str],
    screen: Option<Screen>,
    has_pads: bool,
    sprites: Sprites,
    /// How many of the keys from `a` on set the switches.
    pub(crate) letter_keys: u8,
    pub(crate) key_digits: &'static [usize],
    /// The rest is for `play` alone, and takes no room on the chip.
    pub(crate) switch_hints: &'static [(usize, &'static str)],
    pub(crate) sleep_hint: Option<&'static str>,
    pub(crate) taps_step: bool,
}

impl Look {
    /// `name` is for the command line and for file names, in lower case. `title` heads the screen.
    pub fn new(name: &'static str, title: &'static str) -> Self {
        Self {
            name,
            title,
            rules: "",
            controls: &[],
            theme: Colour::Cyan,
            icon: Picture::new(["........"; 8]),
            values: &[],
            pages: BTreeMap::new(),
            readouts: &[],
            record_lines: &[],
            screen: None,
            has_pads: false,
            sprites: Sprites::PLAIN,
            letter_keys: 0,
            key_digits: &[],
            switch_hints: &[],
            sleep_hint: None,
            taps_step: false,
        }
    }

    /// The rules, as one paragraph.
    pub fn rules(self, rules: &'static str) -> Self {
        Self { rules, ..self }
    }

    /// Each control, and in a few words what it does.
    pub fn controls(self, controls: &'static [(&'static str, &'static str)]) -> Self {
        Self { controls, ..self }
    }

    /// Lets the templates name the variants of `V`.
    pub fn values_of<V: Values>(self) -> Self {
        self.values(V::NAMES)
    }

    /// In the order of `Ports::value_address`. The record comes first.
    pub(crate) fn values(self, values: &'static [&'static str]) -> Self {
        Self { values, ..self }
    }

    /// What is shown while `Ports::page` equals `id`, a variant of an enum that derives [`Pages`].
    pub fn page(mut self, id: impl Synth, page: Page) -> Self {
        self.pages.insert(id.verilog().as_usize(), page);
        self
    }

    /// Which of the six digits a small display keeps, the most needed first. They are counted from 0 on the left.
    ///
    /// Any room that is left goes to the last digits. While `Ports::first_four` is high, a small display keeps the
    /// first three instead, from the third.
    ///
    /// ```
    /// # use icecade::Look;
    /// // Two digits then show the fourth and the sixth, and one digit shows the fourth.
    /// let look = Look::new("mine", "Mine").key_digits(&[3, 5]);
    /// ```
    pub fn key_digits(self, key_digits: &'static [usize]) -> Self {
        Self { key_digits, ..self }
    }

    /// Whether its controls mention this one, such as `select`.
    pub(crate) fn names(&self, control: &str) -> bool {
        self.controls
            .iter()
            .any(|(named, _)| named.contains(control))
    }

    /// Up to three templates of 16 characters that the screen and the terminal show on every page.
    pub fn readouts(self, readouts: &'static [&'static str]) -> Self {
        Self { readouts, ..self }
    }

    /// One or two templates of 16 characters that the arcade's menu shows for this game, in place of `Best: 12`.
    pub fn record_lines(self, record_lines: &'static [&'static str]) -> Self {
        Self {
            record_lines,
            ..self
        }
    }

    /// The colour of the title, on the screen and in the arcade's menu. It is cyan unless set.
    pub fn theme(self, theme: Colour) -> Self {
        Self { theme, ..self }
    }

    /// What the grid shows while the arcade's menu is on this game.
    pub fn icon(self, icon: Picture) -> Self {
        Self { icon, ..self }
    }

    /// How the screen draws the grid's cells, in place of plain tiles. An arcade has room for three sets.
    pub fn sprites(self, sprites: Sprites) -> Self {
        Self { sprites, ..self }
    }

    /// For a game whose grid is drawn by [`Pads`](crate::parts::Pads). The standard screen then shows four arrows in its place.
    pub fn pads(self) -> Self {
        Self {
            has_pads: true,
            ..self
        }
    }

    /// Replaces the standard screen, which has the grid, the text, the digits, the readouts, the caption and the rules.
    pub fn screen(self, screen: Screen) -> Self {
        Self {
            screen: Some(screen),
            ..self
        }
    }

    /// In `play`, lets the first `count` letters of the keyboard, 2 to 16, set the lowest switches in
    /// binary: `a` is 0, `b` is 1, and so on.
    pub fn letter_keys(self, count: u8) -> Self {
        Self {
            letter_keys: count,
            ..self
        }
    }

    /// Pairs of a switch and a sentence that `play` shows while it is on. Give one to a switch that would puzzle
    /// a player who has forgotten it.
    pub fn switch_hints(self, switch_hints: &'static [(usize, &'static str)]) -> Self {
        Self {
            switch_hints,
            ..self
        }
    }

    /// A sentence that `play` shows while `Ports::asleep` is high, to say how the game is woken.
    pub fn sleep_hint(self, hint: &'static str) -> Self {
        Self {
            sleep_hint: Some(hint),
            ..self
        }
    }

    /// For a game that moves while `left` or `right` is held. In `play`, a tap of either is then the shortest
    /// press that counts, however slow the finger, and the button is held only once it has been down for 200 ms.
    pub fn taps_step(self) -> Self {
        Self {
            taps_step: true,
            ..self
        }
    }
}

/// What the text lines and the digits show at one stage of a game. All its texts are templates.
#[derive(Clone, Default)]
pub struct Page {
    lines: [String; 2],
    digits: String,
    caption: String,
    serial: Option<String>,
    /// Templates that replace the look's readouts, and the values that they name.
    readouts: Option<(&'static [&'static str], &'static [&'static str])>,
}

impl Page {
    /// The two text lines, of up to 16 characters each.
    pub fn new(first: &str, second: &str) -> Self {
        Self {
            lines: [first.into(), second.into()],
            ..Self::default()
        }
    }

    /// The six digits, from the left. They can show `0` to `9`, `A` to `F`, `-`, `_` and a space, so a
    /// `{value:c}` here must keep to those.
    pub fn digits(self, digits: &str) -> Self {
        Self {
            digits: digits.into(),
            ..self
        }
    }

    /// A line of up to 100 characters, sent on the serial port each time that the game turns to this page.
    pub fn sends(self, line: &str) -> Self {
        Self {
            serial: Some(line.into()),
            ..self
        }
    }

    /// Up to ten characters that the terminal shows, and the screen in a [`Window::Caption`](screen::Window::Caption).
    pub fn caption(self, caption: &str) -> Self {
        Self {
            caption: caption.into(),
            ..self
        }
    }

    /// For a page of the arcade's menu, which reads the values of the game that it is on.
    pub(crate) fn with_record_lines_of(self, game: &Look) -> Self {
        let lines = (game.record_lines, game.values);
        Self {
            readouts: (!game.record_lines.is_empty()).then_some(lines),
            ..self
        }
    }
}
