//! The VGA screen of whichever game is showing.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};

use crate::drivers::vga::painter::paint;
use crate::panel::picture::Picture;
use crate::play::game::view::View;
use crate::rtl::design::Design;
use crate::rtl::look::tiles::{self, Screens};

pub(super) struct Monitor<'a> {
    /// Each design with its ROMs. A screen that is at fault does not keep its game from being played.
    designs: Vec<(&'a Design, Result<Screens>)>,
    shown: Shown,
}

pub(super) struct Shown {
    /// It is replaced only when it changes.
    pub(super) picture: Arc<Picture>,
    /// Why the picture is black, if it is.
    pub(super) note: String,
}

impl<'a> Monitor<'a> {
    pub(super) fn new(designs: &'a [Design]) -> Self {
        let with_roms = |design: &'a Design| (design, tiles::compile(design.looks()));
        Self {
            designs: designs.iter().map(with_roms).collect(),
            shown: Shown {
                picture: Arc::new(Picture::black()),
                note: String::new(),
            },
        }
    }

    pub(super) fn show(&mut self, view: &View) -> &Shown {
        let (picture, note) = match self.paint(view) {
            _ if view.asleep => (Picture::black(), "No signal".into()),
            Ok(picture) => (picture, String::new()),
            Err(error) => (Picture::black(), format!("No picture: {error:#}")),
        };
        if picture != *self.shown.picture {
            self.shown.picture = Arc::new(picture);
        }
        self.shown.note = note;
        &self.shown
    }

    fn paint(&self, view: &View) -> Result<Picture> {
        let holders = (self.designs.iter())
            .filter_map(|(design, roms)| Some((design, roms, design.find_look(&view.about.name)?)));
        let (_, roms, look) = holders
            .max_by_key(|(design, roms, _)| {
                (roms.is_ok(), design.is_arcade() == view.about.in_arcade)
            })
            .context("this program does not know the game on the board")?;
        let roms = roms.as_ref().map_err(|fault| anyhow!("{fault:#}"))?;
        Ok(paint(roms, look, &view.sweep))
    }
}

#[test]
fn a_screen_that_cannot_be_painted_says_why() {
    use crate::play::game::view::Reading;
    use crate::rtl::look::Look;

    let simon = crate::games::simon();
    let crowded = Look::new("crowded", "Crowded").controls(&[("select", "start"); 7]);
    let designs = [simon.with_look(crowded), simon];
    let mut monitor = Monitor::new(&designs);
    for (name, words, is_black) in [
        ("simon", "", false),
        ("crowded", "list fewer controls", true),
        ("pong", "does not know the game", true),
    ] {
        let mut reading = Reading::default();
        reading.sweep.0 = format!("{:112}{name:16}", "").into();
        let mut view = View::new(&designs);
        view.update(reading);
        let shown = monitor.show(&view);
        assert!(
            shown.note.contains(words) && shown.note.is_empty() == words.is_empty(),
            "{}",
            shown.note
        );
        assert_eq!(*shown.picture == Picture::black(), is_black);
    }
}
