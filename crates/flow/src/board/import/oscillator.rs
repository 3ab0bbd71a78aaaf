//! Which pin is the clock, and its rate.

use anyhow::{Result, bail};

use super::Wishes;
use super::pin_file::{Assignment, quoted};
use super::signals::{Entry, Name};
use super::target::Target;
use crate::board::clock::{self, megahertz};
use crate::wrong_call::WrongCall;

/// What a clock's name may have in it beside `clk` or `clock` and its rate.
const CLOCK_WORDS: [&str; 8] = ["", "i", "in", "sys", "ext", "osc", "m", "mhz"];
const NAME_THE_CLOCK: &str = "if the file has none, add a line for the clock, `set_io clock BALL`, with the \
     oscillator's ball. If it has one, name it with `--rename PORT=clock`";

/// Takes every name of the clock's ball out of `entries`. `None` is the chip's own oscillator.
pub(super) fn take_pin(
    entries: &mut Vec<Entry>,
    target: &Target,
    notes: &mut Vec<String>,
) -> Result<Option<Entry>> {
    let models = (target.model.as_ref()).and_then(|model| model.pin(clock::SIGNAL));
    let models_ball = models.and_then(|pin| target.chip.balls().find(|ball| *ball == pin.ball));
    // From the surest sign to the least sure. A sign counts if it points to one ball.
    let signs: [&dyn Fn(&Entry) -> bool; 4] = [
        &|entry| entry.name.flat() == clock::SIGNAL,
        &|entry| Some(entry.ball) == models_ball,
        &|entry| entry.given.traits.hz.is_some() && models.is_none(),
        &|entry| sounds_like_a_clock(&entry.name.stem) && models.is_none(),
    ];
    let found = signs.iter().find_map(|sign| {
        let mut signed = entries.iter().filter(|entry| sign(entry));
        let first = signed.next()?;
        signed
            .all(|other| other.ball == first.ball)
            .then(|| first.clone())
    });
    let clock = match (found, models_ball) {
        (Some(clock), _) => clock,
        (None, Some(ball)) => Entry {
            given: Assignment::default(),
            origin: String::new(),
            ball,
            header: None,
            name: Name::of(clock::SIGNAL)?,
            active_low: false,
        },
        (None, None) if target.chip.has_oscillator() => return Ok(None),
        (None, None) => bail!(WrongCall(format!(
            "it is not clear which pin is the clock: {NAME_THE_CLOCK}"
        ))),
    };
    for entry in entries.extract_if(.., |entry| entry.ball == clock.ball) {
        if entry.name.flat() != clock::SIGNAL {
            notes.push(format!("{} is the pin `clock`", quoted(&entry.given.port)));
        }
    }
    Ok(Some(clock))
}

/// Such as `clk`, `i_clock` and `CLK_12MHz`, but not `spi_clk` or `sclk`.
fn sounds_like_a_clock(name: &str) -> bool {
    let spaced = name.replace("clock", "_").replace("clk", "_");
    let mut words = spaced.split(|letter: char| !letter.is_alphabetic());
    spaced != name && words.all(|word| CLOCK_WORDS.contains(&word))
}

pub(super) fn rate(
    clock: Option<&Entry>,
    target: &Target,
    wishes: &Wishes,
    notes: &mut Vec<String>,
) -> Result<u32> {
    // A file's rate is what its design had to meet, which need not be the oscillator's. So it comes last.
    let models = target.model.as_ref().map(|model| model.clock.oscillator_hz);
    let known = wishes.oscillator_hz.or(models);
    let Some(hz) = known.or(clock.and_then(|clock| clock.given.traits.hz)) else {
        bail!(WrongCall(match clock {
            Some(_) =>
                "the file does not give the clock's rate: add it, as in `--oscillator 12MHz`".into(),
            None => format!(
                "no pin seems to be the clock: {NAME_THE_CLOCK}. To run on the chip's own oscillator instead, add \
                 only `--oscillator 12MHz`"
            ),
        }));
    };
    let mhz = megahertz(hz);
    match (clock, known) {
        (None, _) if !clock::is_inner_rate(hz) => bail!(WrongCall(format!(
            "no pin seems to be the clock, and the chip's own oscillator cannot give {mhz} MHz: {NAME_THE_CLOCK}"
        ))),
        (None, _) => notes.push(format!(
            "no pin is the clock, so the chip's own oscillator gives {mhz} MHz"
        )),
        (Some(_), None) => notes.push(format!("the oscillator has {mhz} MHz, going by the file")),
        (Some(_), Some(_)) => {}
    }
    Ok(hz)
}
