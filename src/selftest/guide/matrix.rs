//! The matrix. What the person sees of the pattern tells how their panel is chained.

use anyhow::Result;

use super::Visit;
use super::fault::Fault;
use crate::drivers::matrix::cell_of;
use crate::peripherals::matrix::layout::Layout;
use crate::peripherals::matrix::{LedPanel, SIGNAL};
use crate::rtl::colour::COLOUR_LETTERS;
use crate::rtl::picture::{Picture, SIDE};
use crate::selftest::plan::PATTERN;

/// One row could fit a wrong layout by a slip of the finger.
const FEWEST_ROWS: usize = 2;

pub(super) fn check(visit: &mut Visit) -> Result<()> {
    let mut parts = visit.board.parts.iter();
    let Some(&LedPanel(listed)) = parts.find_map(|part| part.as_a()) else {
        return Ok(());
    };
    (visit.person).say("Hold the panel as you will play it. With w, r, g and b for white, red, green and blue, it should show:")?;
    for row in PATTERN {
        let cells: Vec<String> = row.chars().map(String::from).collect();
        visit
            .person
            .quote(&format!("      {}\n", cells.join(" ")))?;
    }
    let answers = ["ok", "another-picture", "dark", "flickering"];
    let (symptom, cure) = match visit.person.choose("What do you see?", &answers)? {
        "ok" => return Ok(()),
        "dark" => (
            "The matrix stays dark.",
            "The wire must go to DIN, and not DOUT. Check the panel's 5 V, the common ground, and that /OE of the 74AHCT125 is at ground.".into(),
        ),
        "flickering" => (
            "The matrix flickers.",
            "Its data is marginal. Use the 74AHCT125, a common ground and a short wire.".into(),
        ),
        _ => match identify(visit, listed)? {
            Some(real) if real == listed => return visit.person.say("That is the right picture."),
            Some(real) => (
                "The matrix is not chained as the board file says.",
                format!(
                    "Nothing needs rewiring. Near the top of your copy of the board file, write {}.",
                    real.keys_unlike(listed).join(", ")
                ),
            ),
            None => (
                "The matrix shows a picture that no order of its LEDs explains.",
                "It must be 8×8, with three colours an LED and no fourth for white. If it is right up to one LED, that LED is broken.".into(),
            ),
        },
    };
    (visit.faults).push(Fault::at(visit.board, &[SIGNAL], symptom, &cure));
    Ok(())
}

/// Asks for rows until they fit only one layout, or none.
fn identify(visit: &mut Visit, listed: Layout) -> Result<Option<Layout>> {
    let mut fitting: Vec<Layout> = Layout::all().collect();
    for row in 0..SIDE {
        let cells = ask_for_row(visit, row)?;
        fitting.retain(|real| shown(listed, *real)[row] == cells);
        if fitting.len() <= 1 && row + 1 >= FEWEST_ROWS {
            break;
        }
    }
    Ok(fitting.pop())
}

fn ask_for_row(visit: &mut Visit, row: usize) -> Result<String> {
    let question = format!(
        "Type row {} from the top, as eight letters and dots.",
        row + 1
    );
    loop {
        let cells = visit.person.ask(&question, PATTERN[row])?.replace(' ', "");
        if cells.len() == SIDE && cells.chars().all(|cell| COLOUR_LETTERS.contains(&cell)) {
            return Ok(cells);
        }
        (visit.person).say("Give a colour's first letter for each LED that is lit, and a dot for each that is dark.")?;
    }
}

/// What a panel with the `real` layout makes of the pattern, when that is sent for the `listed` one.
fn shown(listed: Layout, real: Layout) -> Vec<String> {
    let pattern: Vec<_> = Picture::new(PATTERN).cells().collect();
    let mut cells = ['.'; SIDE * SIDE];
    for led in 0..cells.len() as u64 {
        let sent = pattern[cell_of(led, listed) as usize] as usize;
        let channels = listed.colours.into_iter().zip(real.colours);
        let colour: usize = channels.map(|(from, to)| (sent >> from & 1) << to).sum();
        cells[cell_of(led, real) as usize] = COLOUR_LETTERS[colour];
    }
    cells.chunks(SIDE).map(String::from_iter).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_pattern_tells_every_layout_from_every_other() {
        for listed in Layout::all() {
            assert_eq!(shown(listed, listed), PATTERN);
            let pictures: BTreeSet<_> = Layout::all().map(|real| shown(listed, real)).collect();
            assert_eq!(pictures.len(), 96);
        }
    }
}
