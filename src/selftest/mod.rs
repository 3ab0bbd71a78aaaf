//! `selftest`: a design that works every part of a board, and the guide that leads a person through it.
//!
//! `plan` says what is shown on a given board, and `protocol` what is said on the serial port. The
//! `circuit` and the `guide` are the two ends of that port, and share only those two.

pub(crate) mod circuit;
pub(crate) mod guide;
pub(crate) mod plan;
pub(crate) mod protocol;

use anyhow::{Context, Result, ensure};
use icecade_hdl::prelude::Block;

use crate::assembly;
use crate::flow::board::{Board, Fitted, NO_OUTPUT};
use crate::flow::payload::{Mounted, Payload};
use crate::peripherals::digits::{DECIMAL_POINT, Digits};
use crate::peripherals::kit::pin::{Pad, Pin, Tap};
use crate::peripherals::lcd::TextDisplay;
use crate::rtl::step_rate::StepRate;
use circuit::Conductor;
use circuit::digits::{ScannedShapes, SteadyShapes};
use circuit::knob_meter::KnobMeter;
use circuit::lcd_check::LcdCheck;
use circuit::test_card::TestCard;

pub(crate) const NAME: &str = "selftest";

pub(crate) struct SelfTest;

impl Payload for SelfTest {
    fn name(&self) -> &'static str {
        NAME
    }

    fn title(&self) -> &str {
        "Tests a board's wiring: flash it, and run `doctor --port`"
    }

    fn mount(&self, board: Board) -> Result<Mounted> {
        let board = self.fit(board)?;
        let drivers = assembly::drivers(&board, |part| driver(part, &board))
            .with_context(|| format!("`{NAME}` cannot run on {}", board.name))?;
        assembly::mount(NAME, Conductor::new(&board), drivers, board)
    }
}

impl SelfTest {
    /// It uses two things that the games do without: the decimal point, and a serial port under `[extra]`.
    pub(crate) fn fit(&self, mut board: Board) -> Result<Board> {
        board.adopt("uart");
        ensure!(
            board.pins.iter().any(Pin::can_be_driven),
            "{}: {NO_OUTPUT} under `[pins]`, which has what `{NAME}` tests",
            board.name
        );
        for pin in board.pins.iter_mut().filter(|pin| pin.is(DECIMAL_POINT)) {
            pin.role.pad = Pad::Output(Tap::of("point"));
        }
        Ok(board)
    }
}

/// The games' own driver wherever that can show a test, so that what passes here works in a game.
fn driver(part: &Fitted, board: &Board) -> Result<Option<Box<dyn Block>>> {
    let clock_hz = board.clock.hz;
    if let Some(digits) = part.as_a::<Digits>() {
        return Ok(Some(match digits {
            Digits::Steady(_) => Box::new(SteadyShapes::default()),
            Digits::Scanned(_) | Digits::Paired => {
                Box::new(ScannedShapes::new(*digits, StepRate::new(clock_hz)))
            }
        }));
    }
    if let Some(lcd) = part.as_a::<TextDisplay>() {
        return Ok(Some(Box::new(LcdCheck::new(lcd.address))));
    }
    Ok(match part.name {
        "vga" => Some(Box::new(TestCard::default())),
        "potentiometer" => Some(Box::new(KnobMeter::new(clock_hz))),
        // The conductor meets these pins itself.
        "contacts" | "uart" => None,
        _ => crate::drivers::driver(part, clock_hz, &[])?,
    })
}
