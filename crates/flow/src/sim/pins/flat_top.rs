//! The netlist of `top`, and how a chip meets it.

use std::rc::Rc;

use anyhow::Result;

use super::power_up::{self, HeldCycles};
use super::silicon::Time;
use crate::hdl::netlist::{Named, Netlist, WORD_BITS, Word};
use crate::payload::Mounted;
use crate::peripherals::kit::levels::Levels;
use crate::verilog::simulated::{self, DRIVEN, HIGH, IS_HELD, Inside, OUTSIDE};

pub(super) struct FlatTop {
    pub(super) netlist: Rc<Netlist>,
    pub(super) outside: Named,
    pub(super) is_held: Named,
    pub(super) driven: Named,
    pub(super) high: Named,
    pub(super) pull_ups: Levels,
    pub(super) time: Time,
    /// The clock rests for so many cycles from the start of `time`, and `is_held` is high.
    held_cycles: u64,
}

impl FlatTop {
    pub(super) fn new(design: &Mounted, inside: Inside) -> Result<Self> {
        let (board, root) = (&design.board, simulated::top(design, inside)?);
        let netlist = Rc::new(Netlist::of(&root)?);
        let port = |name| netlist.find(name).expect("`top` has this port").clone();
        Ok(Self {
            outside: port(OUTSIDE),
            is_held: port(IS_HELD),
            driven: port(DRIVEN),
            high: port(HIGH),
            netlist,
            pull_ups: power_up::pull_ups(board),
            time: Time::at_power_up(board.clock.hz),
            held_cycles: HeldCycles::of(design, &power_up::clocked_by_the_engine(board)).afterwards,
        })
    }

    /// How many cycles of the hold are left.
    pub(super) fn rest_of_hold(&self) -> u64 {
        self.held_cycles.saturating_sub(self.time.cycles)
    }
}

pub(super) fn words_of(levels: Levels) -> [u64; 2] {
    [levels.0 as u64, (levels.0 >> WORD_BITS) as u64]
}

pub(super) fn levels_on(port: &Named, mut value: impl FnMut(Word) -> u64) -> Levels {
    let words = port.words.iter();
    Levels(words.rfold(0, |high, &word| high << WORD_BITS | u128::from(value(word))))
}
