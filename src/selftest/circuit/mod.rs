//! The self-test's circuits. The `Conductor` takes the console's place among the drivers.
//!
//! ```text
//! contacts ─┬─▶ Walk ──▶ lamps, buzzer, digits        Painter ──▶ matrix, LcdCheck
//!           │    ▲ hold                               TestCard ─▶ VGA
//!           └─▶ Reporter ◀── LcdCheck, KnobMeter
//!                └──▶ serial port
//! ```
//!
//! None of them waits for another, so a broken part takes no other test with it.

pub(crate) mod digits;
mod filler;
pub(crate) mod knob_meter;
pub(crate) mod lcd_check;
mod line_sender;
pub(crate) mod painter;
pub(crate) mod reporter;
pub(crate) mod test_card;
pub(crate) mod walk;

use icecade_hdl::prelude::*;

use super::plan::{self, CONTACTS};
use crate::flow::board::Board;
use crate::hdl::parts::bounce_filter::BounceFilter;
use crate::hdl::parts::constant::constant;
use crate::hdl::parts::divider::Divider;
use crate::hdl::parts::synchronizer::Synchronizer;
use crate::rtl::composer::Stroke;
use crate::rtl::console::ticker;
use crate::rtl::controls::{BUTTONS, SWITCHES};
use crate::rtl::note::Note;
use crate::rtl::step_rate::StepRate;
use knob_meter::Measurement;
use lcd_check::Finding;
use painter::Painter;
use reporter::Reporter;
use walk::Walk;

/// Keeps time, debounces the contacts, and tells the drivers what to show.
///
/// Its ports that the `Console` has too mean the same here, which lets the games' drivers join it.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct Conductor {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) buttons: Signal<In, Bits<BUTTONS>>,
    pub(crate) switches: Signal<In, Bits<SWITCHES>>,
    pub(crate) finding: Signal<In, Finding>,
    pub(crate) measurement: Signal<In, Measurement>,
    pub(crate) rx: Signal<In, Bit>,
    pub(crate) tx: Signal<Out, Bit>,

    pub(crate) tick: Signal<Out, Bit>,
    pub(crate) step: Signal<Out, Bit>,
    pub(crate) survey: Signal<Out, Bit>,
    pub(crate) stroke: Signal<Out, Stroke>,
    pub(crate) lamps: Signal<Out, Bits<4>>,
    pub(crate) status: Signal<Out, Bits<8>>,
    pub(crate) note: Signal<Out, Note>,
    /// As in a `Cue`.
    pub(crate) shape: Signal<Out, Bits<8>>,
    pub(crate) digits: Signal<Out, Bits<6>>,

    ticker: Divider,
    stepper: Divider,
    ticks: Reg<Bits<3>>,
    /// The contacts that the board has. The assembly closes one that it lacks, to hand the games' knob to a potentiometer.
    #[default(constant(0_u64))]
    listed: Constant<Bits<CONTACTS>>,
    contact_sync: Synchronizer<Bits<CONTACTS>>,
    filters: [BounceFilter; CONTACTS],
    walk: Walk,
    painter: Painter,
    /// None on a board without a serial port, which may have no block RAM for the text either.
    reporter: Vec<Reporter>,
}

impl Conductor {
    pub(crate) fn new(board: &Board) -> Self {
        let contacts = plan::contacts(board);
        Self {
            ticker: ticker(board.clock.hz),
            stepper: Divider::new(StepRate::new(board.clock.hz).cycles_per_step()),
            listed: constant(contacts.map(|(bit, _)| 1 << bit).sum::<u64>()),
            walk: Walk::new(&plan::walk(board)),
            painter: Painter::new(board.has("potentiometer")),
            reporter: Vec::from_iter(board.has("uart").then(|| Reporter::new(board))),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Conductor {
    fn update(&mut self) {
        let tick = self.keep_time();
        let closed = self.debounce(tick);
        self.report(tick, closed);

        self.walk.tick.next = tick;
        self.walk.closed.next = closed;
        let cue = self.walk.cue.val();
        self.lamps.next = cue.lamps;
        self.status.next = if cue.status { Bits::mask() } else { 0 };
        self.note.next = cue.note;
        self.shape.next = cue.shape;
        self.digits.next = cue.digits;

        self.painter.tick.next = tick;
        self.painter.rise.next = self.measurement.val().rise;
        self.stroke.next = self.painter.stroke.val();
    }
}

#[kernel]
impl Conductor {
    /// Gives the tick.
    fn keep_time(&mut self) -> bool {
        let tick = self.ticker.tick();
        if tick {
            self.ticks.next += 1;
        }
        self.tick.next = tick;
        self.survey.next = tick && self.ticks.val() == 0;
        self.step.next = self.stepper.tick();
        tick
    }

    /// Gives the contacts that are closed. A switch is filtered as a button is.
    fn debounce(&mut self, tick: bool) -> Bits<CONTACTS> {
        let contacts = cat!(self.switches.val(), self.buttons.val());
        let levels = self.contact_sync.sample(contacts & self.listed.val());
        let mut closed = bits::<CONTACTS>(0);
        for i in 0..CONTACTS {
            self.filters[i].tick.next = tick;
            self.filters[i].fourth.next = self.ticks.val()[0..2] == 0;
            self.filters[i].contact.next = levels[i];
            closed[i] = self.filters[i].held.val();
        }
        closed
    }

    fn report(&mut self, tick: bool, closed: Bits<CONTACTS>) {
        self.tx.next = true;
        for i in 0..self.reporter.len() {
            self.reporter[i].tick.next = tick;
            self.reporter[i].repeat.next = self.walk.lap_ends.val();
            self.reporter[i].closed.next = closed;
            self.reporter[i].finding.next = self.finding.val();
            self.reporter[i].measurement.next = self.measurement.val();
            self.reporter[i].rx.next = self.rx.val();
            self.tx.next = self.reporter[i].tx.val();
            self.walk.hold.next = self.reporter[i].hold.val();
            self.walk.held_step.next = self.reporter[i].held_step.val();
        }
    }
}
