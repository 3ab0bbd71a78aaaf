//! What a game says about itself: its card, and what else its look asks of a front end.

use serde::Serialize;

use crate::rtl::arcade;
use crate::rtl::design::Design;
use crate::rtl::look::Look;

const BACK_TO_THE_MENU: (&str, &str) = ("reset", "back to the menu");

#[derive(Clone, Default, PartialEq, Serialize)]
pub(super) struct About {
    pub(super) name: String,
    pub(super) title: String,
    pub(super) rules: &'static str,
    pub(super) controls: Vec<(&'static str, &'static str)>,
    /// The keys that set the switches, in upper case. The first sets them to 0.
    pub(super) letters: String,
    /// It is the arcade's menu, or one of the games behind it.
    #[serde(skip)]
    pub(super) in_arcade: bool,
    #[serde(skip)]
    pub(super) switch_hints: &'static [(usize, &'static str)],
    #[serde(skip)]
    pub(super) sleep_hint: Option<&'static str>,
    #[serde(skip)]
    pub(super) taps_step: bool,
}

impl About {
    /// Each game by itself, and each again as the arcade holds it.
    pub(super) fn all(designs: &[Design]) -> Vec<Self> {
        let of_design = |design: &Design| {
            let looks = design.looks().iter();
            Vec::from_iter(looks.map(|look| Self::new(look, design.is_arcade())))
        };
        designs.iter().flat_map(of_design).collect()
    }

    pub(super) fn unknown(name: String, in_arcade: bool) -> Self {
        Self {
            title: name.clone(),
            name,
            rules: "The board holds a game that this program does not know, so its rules are not \
                    here. It plays all the same.",
            in_arcade,
            ..Self::default()
        }
    }

    fn new(look: &Look, in_arcade: bool) -> Self {
        let is_behind_the_menu = in_arcade && look.name != arcade::NAME;
        let way_back = is_behind_the_menu.then_some(BACK_TO_THE_MENU);
        Self {
            name: look.name.into(),
            title: look.title.into(),
            rules: look.rules,
            controls: look.controls.iter().copied().chain(way_back).collect(),
            letters: ('A'..='Z').take(look.letter_keys.into()).collect(),
            in_arcade,
            switch_hints: look.switch_hints,
            sleep_hint: look.sleep_hint,
            taps_step: look.taps_step,
        }
    }

    pub(super) fn is_menu(&self) -> bool {
        self.in_arcade && self.name == arcade::NAME
    }
}
