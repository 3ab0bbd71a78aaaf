//! Breaks a look's screen into items, each of which has its own place.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::Look;
use super::screen::{Element, Place, Screen, Size, Window};
use crate::rtl::address;
use crate::rtl::colour::Colour;
use crate::rtl::picture::SIDE;

/// So many places of the panel make one item, if the first one's address is a multiple of it.
pub(crate) const RUN_LENGTH: u64 = 8;

#[derive(Clone, Copy, Debug)]
pub(super) enum Content {
    Character(char),
    /// A horizontal line of this many columns.
    Divider(usize),
    /// Whatever the composer last wrote at this address.
    Live(u64),
    /// The same for `RUN_LENGTH` addresses from this one on.
    Run(u64),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub(super) place: Place,
    pub(super) size: Size,
    pub(super) colour: Colour,
    pub(super) content: Content,
}

impl Item {
    pub(super) fn columns(&self) -> usize {
        match self.content {
            Content::Divider(columns) => columns,
            Content::Run(_) => RUN_LENGTH as usize * self.size.columns(),
            Content::Character(_) | Content::Live(_) => self.size.columns(),
        }
    }

    pub(super) fn rows(&self) -> Range<usize> {
        self.place.1..self.place.1 + self.size.rows()
    }
}

/// Every item is on the screen, but two may still overlap.
pub(super) fn lay_out(look: &Look) -> Result<Vec<Item>> {
    let standard = Screen::standard(look.readouts.len(), look.has_pads);
    let mut layout = Layout {
        look,
        items: Vec::new(),
    };
    layout.add_screen(look.screen.as_ref().unwrap_or(&standard))?;
    Ok(layout.items)
}

struct Layout<'a> {
    look: &'a Look,
    items: Vec<Item>,
}

impl Layout<'_> {
    fn add_screen(&mut self, screen: &Screen) -> Result<()> {
        for element in &screen.0 {
            match *element {
                Element::Heading => self.add_screen(&heading(self.look))?,
                Element::Rules(place, width) => self.add_screen(&rules(self.look, place, width))?,
                Element::Controls(place) => self.add_screen(&controls(self.look, place))?,
                Element::Text(place, size, colour, ref text) => {
                    self.add_row(place, size, colour, text.chars().map(Content::Character))?;
                }
                Element::Divider(place, columns, colour) => {
                    let divider = (columns > 0).then_some(Content::Divider(columns));
                    self.add_row(place, Size::Small, colour, divider)?;
                }
                Element::Window(place, size, colour, window, ref range) => {
                    let addresses = addresses(self.look, window, range.clone())?;
                    self.add_row(place, size, colour, live_contents(addresses))?;
                }
            }
        }
        Ok(())
    }

    fn add_row(
        &mut self,
        (mut column, row): Place,
        size: Size,
        colour: Colour,
        contents: impl IntoIterator<Item = Content>,
    ) -> Result<()> {
        for content in contents {
            let item = Item {
                place: (column, row),
                size,
                colour,
                content,
            };
            column = column.saturating_add(item.columns());
            if matches!(content, Content::Character(' ')) {
                continue;
            }
            ensure!(
                row <= Screen::ROWS - size.rows(),
                "row {row} runs off the bottom: shorten the rules, or move it up"
            );
            ensure!(
                column <= Screen::COLUMNS,
                "row {row} runs off the right edge: shorten the title or the controls, or move it left"
            );
            self.items.push(item);
        }
        Ok(())
    }
}

fn heading(look: &Look) -> Screen {
    let fits_big = look.title.chars().count() * Size::Big.columns() <= Screen::COLUMNS;
    let size = if fits_big { Size::Big } else { Size::Wide };
    Screen::default()
        .centred(1, size, look.theme, &look.title.to_uppercase())
        .divider((2, 3), 76, Colour::Blue)
}

fn rules(look: &Look, (column, top): Place, width: usize) -> Screen {
    let lines = textwrap::wrap(look.rules, width).into_iter().enumerate();
    lines.fold(Screen::default(), |screen, (index, line)| {
        let place = (column, top.saturating_add(index));
        screen.text(place, Size::Small, Colour::White, &line)
    })
}

fn controls(look: &Look, (column, top): Place) -> Screen {
    let widths = look.controls.iter().map(|(name, _)| name.chars().count());
    let beside = column.saturating_add(widths.max().unwrap_or(0) + 2);
    let controls = look.controls.iter().enumerate();
    controls.fold(Screen::default(), |screen, (index, (name, meaning))| {
        let row = top.saturating_add(index);
        screen
            .text((column, row), Size::Small, Colour::Yellow, name)
            .text((beside, row), Size::Small, Colour::White, meaning)
    })
}

fn addresses(look: &Look, window: Window, range: Option<Range<usize>>) -> Result<Range<u64>> {
    let line = address::LINE_LENGTH;
    let (first, length, index, how_many) = match window {
        Window::Line(index) => (address::TEXT, line, index, 2),
        Window::Digits => (address::DIGITS, address::CAPTION - address::DIGITS, 0, 1),
        Window::Caption => (address::CAPTION, address::NAME - address::CAPTION, 0, 1),
        Window::Readout(index) => (address::READOUTS, line, index, look.readouts.len()),
        Window::GridRow(index) => (address::GRID, SIDE as u64, index, SIDE),
    };
    ensure!(
        index < how_many,
        "there is no {window:?}: the look has {how_many} of those, counted from 0"
    );
    let range = range.map_or(0..length, |range| range.start as u64..range.end as u64);
    ensure!(
        range.start <= range.end && range.end <= length,
        "{window:?} has no part {range:?}: keep within 0..{length}"
    );
    let first = first + index as u64 * length;
    Ok(first + range.start..first + range.end)
}

/// Takes runs wherever it can, since a run is stored as one tile.
fn live_contents(mut addresses: Range<u64>) -> impl Iterator<Item = Content> {
    std::iter::from_fn(move || {
        let first = addresses.next()?;
        if first % RUN_LENGTH == 0 && first + RUN_LENGTH <= addresses.end {
            addresses.start = first + RUN_LENGTH;
            Some(Content::Run(first))
        } else {
            Some(Content::Live(first))
        }
    })
}
