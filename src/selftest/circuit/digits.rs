//! Shows any shape on any of the digits, where the games' drivers know only characters.

use icecade_hdl::prelude::*;

use crate::hdl::parts::constant::constant;
use crate::hdl::parts::timer::Timer;

const POINT: usize = 7;

/// In steps of 3 µs from the tick: what happens in the dark between two digits, after the old select has gone off.
const SEGMENTS_OFF: u64 = 12;
const TURN_ENDS: u64 = 24;
const SEGMENTS_ON: u64 = 36;
const SELECT_ON: u64 = 48;

/// Digits that take turns, a millisecond each. Both the selects and the segments go dark for the change, so it
/// serves a select for each digit and one select for a pair alike.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct ScannedShapes {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    pub(crate) step: Signal<In, Bit>,
    /// As in a `Cue`.
    pub(crate) shape: Signal<In, Bits<8>>,
    pub(crate) digits: Signal<In, Bits<6>>,
    pub(crate) segments: Signal<Out, Bits<7>>,
    pub(crate) point: Signal<Out, Bit>,
    pub(crate) selects: Signal<Out, Bits<6>>,
    /// High for the right digit of a pair.
    pub(crate) select: Signal<Out, Bit>,
    since_tick: Timer,
    turn: DFF<Bits<3>>,
    on_the_right: DFF<Bit>,
    lit: DFF<Bits<8>>,
    selected: DFF<Bits<6>>,
    #[default(constant(0_u64))]
    leftmost: Constant<Bits<3>>,
}

impl ScannedShapes {
    pub(crate) fn new(digits: usize) -> Self {
        Self {
            leftmost: constant(digits as u64 - 1),
            ..Self::default()
        }
    }
}

impl Logic for ScannedShapes {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, turn, on_the_right, lit, selected);
        clock!(self, clock, since_tick);
        let turn = self.turn.q.val();
        self.segments.next = self.lit.q.val().get_bits::<7>(0);
        self.point.next = self.lit.q.val().get_bit(POINT);
        self.selects.next = self.selected.q.val();
        self.select.next = self.on_the_right.q.val();

        // The count stops after its last event, until the next tick.
        let count = self.since_tick.count.val();
        self.since_tick.tick.next = self.step.val() && count <= SELECT_ON;
        self.since_tick.restart.next = self.tick.val();
        self.since_tick.limit.next = (SELECT_ON + 1).into();
        let is_wanted = self.digits.val().get_bit(turn.index());
        if self.tick.val() {
            self.selected.d.next = 0.into();
        } else if self.step.val() {
            match count.to_u64() {
                SEGMENTS_OFF => self.lit.d.next = 0.into(),
                TURN_ENDS => {
                    let wraps = turn == self.leftmost.val();
                    self.turn.d.next = if wraps { 0.into() } else { turn + 1 };
                    self.on_the_right.d.next = wraps;
                }
                SEGMENTS_ON if is_wanted => self.lit.d.next = self.shape.val(),
                SELECT_ON => self.selected.d.next = bits::<6>(1) << turn,
                _ => {}
            }
        }
    }
}

/// Digits with seven pins each.
#[derive(LogicBlock, Default)]
pub(crate) struct SteadyShapes {
    pub(crate) shape: Signal<In, Bits<8>>,
    pub(crate) digits: Signal<In, Bits<6>>,
    /// Seven bits a digit, from segment a of the rightmost.
    pub(crate) segments: Signal<Out, Bits<42>>,
    pub(crate) point: Signal<Out, Bit>,
}

impl Logic for SteadyShapes {
    #[kernel]
    fn update(&mut self) {
        let shape = bit_cast::<42, 7>(self.shape.val().get_bits::<7>(0));
        let mut segments = bits::<42>(0);
        for digit in (0..6).rev() {
            let is_wanted = self.digits.val().get_bit(digit);
            segments = segments << 7 | if is_wanted { shape } else { 0.into() };
        }
        self.segments.next = segments;
        self.point.next = self.shape.val().get_bit(POINT);
    }
}
