//! Leads a person through the self-test, and names each fault with its pins and its cure.

mod contacts;
mod diagnosis;
pub(crate) mod fault;
mod knob;
mod lcd;
mod matrix;
pub(crate) mod person;
pub(crate) mod remote;
mod screen;
#[cfg(test)]
mod tests;
mod walk;

use anyhow::{Result, bail, ensure};

use super::plan::{self, Step};
use super::{NAME, SelfTest};
use crate::flow::board::Board;
use crate::peripherals::serial;
use fault::Fault;
use person::{Person, Skipped};
use remote::{Cable, Remote};

type Check = fn(&mut Visit) -> Result<()>;
/// Each check's title, and the peripherals of which a board needs one to get it.
const CHECKS: [(&str, &[&str], Check); 9] = [
    ("buttons", &["contacts", "charlieplex"], contacts::buttons),
    ("switches", &["contacts"], contacts::switches),
    ("lamps", &["lamps", "status", "charlieplex"], walk::lamps),
    ("digits", &["digits"], walk::digits),
    ("buzzer", &["buzzer", "charlieplex"], walk::buzzer),
    ("monitor", &["vga"], screen::check),
    ("matrix", &["matrix"], matrix::check),
    ("LCD", &["lcd"], lcd::check),
    ("potentiometer", &["potentiometer"], knob::check),
];

pub(crate) struct Guide<'a> {
    person: Person<'a>,
    remote: Remote<'a>,
    pub(crate) faults: Vec<Fault>,
    /// The titles of the checks that were cut short.
    pub(crate) skipped: Vec<&'static str>,
}

/// What one check works with.
struct Visit<'v, 'a> {
    board: &'v Board,
    person: &'v mut Person<'a>,
    remote: &'v mut Remote<'a>,
    faults: &'v mut Vec<Fault>,
}

impl Visit<'_, '_> {
    /// Stops the walk at this step. Gives whether the chip has said that it did.
    fn hold(&mut self, step: Step) -> Result<bool> {
        let number = plan::walk(self.board).into_iter().position(|s| s == step);
        number.map_or(Ok(false), |number| self.remote.hold(number))
    }
}

impl<'a> Guide<'a> {
    pub(crate) fn new(person: Person<'a>, cable: &'a mut dyn Cable) -> Self {
        Self {
            person,
            remote: Remote::new(cable),
            faults: Vec::new(),
            skipped: Vec::new(),
        }
    }

    /// With no `board`, it takes the built-in one that the chip names.
    pub(crate) fn run(&mut self, board: Option<Board>) -> Result<()> {
        let board = self.meet(board)?;
        self.person.say(&format!(
            "The self-test for {} answers. At each question, press Enter if all is as described. Type `skip` \
             to pass over a part, such as one that you have not connected.",
            board.name
        ))?;
        let outcome = self.check(&board);
        let released = self.remote.release();
        self.sum_up(outcome.is_ok())?;
        outcome.and(released)
    }

    fn meet(&mut self, board: Option<Board>) -> Result<Board> {
        let board = board.map(|board| SelfTest.fit(board)).transpose()?;
        if let Some(board) = &board {
            ensure!(
                board.has("uart"),
                "the file of {} lists no `{}`, so its self-test cannot speak: list that pin, or watch the board \
                 as docs/troubleshooting.md describes",
                board.name,
                serial::TX
            );
        }
        let (name, fingerprint) = self.remote.greet(&mut self.person)?;
        let board = match board {
            Some(board) => board,
            None if Board::names().any(|known| known == name) => {
                SelfTest.fit(Board::load(&name)?)?
            }
            None => bail!("the chip runs the self-test for `{name}`: name its file with `--board`"),
        };
        ensure!(
            plan::fingerprint(&board) == fingerprint,
            "the chip runs a self-test that was built for `{name}`, from other pins than {0} has now: give \
             `--board` the file that it was built from, or run `icecade flash {NAME}` again for {0}",
            board.name
        );
        Ok(board)
    }

    fn check(&mut self, board: &Board) -> Result<()> {
        let mut visit = Visit {
            board,
            person: &mut self.person,
            remote: &mut self.remote,
            faults: &mut self.faults,
        };
        if !visit.hold(Step::Dark)? && board.pin(serial::RX).is_some() {
            visit.faults.push(Fault::at(
                board,
                &[serial::RX],
                "The chip sends on the serial port, but does not hear it.",
                "Check the wire from the adapter's TX. The games run without it, but `play --port` does not.",
            ));
        }
        for (title, parts, check) in CHECKS {
            if !parts.iter().any(|part| board.has(part)) {
                continue;
            }
            visit.person.turn_to(title);
            match check(&mut visit) {
                Err(error) if error.is::<Skipped>() => self.skipped.push(title),
                outcome => outcome?,
            }
            visit.hold(Step::Dark)?;
        }
        Ok(())
    }

    fn sum_up(&mut self, is_complete: bool) -> Result<()> {
        self.person.turn_to("result");
        for (fault, number) in self.faults.iter().zip(1..) {
            self.person.quote(&fault.describe(number))?;
        }
        if !self.skipped.is_empty() {
            let skipped = self.skipped.join(", ");
            self.person.say(&format!("Not checked: {skipped}."))?;
        }
        if self.faults.is_empty() && is_complete {
            self.person.say("No fault was found.")?;
        }
        Ok(())
    }

    /// All that was said, by both the person and the chip.
    pub(crate) fn record(&self) -> String {
        format!(
            "# The dialogue\n\n{}\n# The serial port\n\n{}",
            self.person.transcript, self.remote.transcript
        )
    }
}
