//! The netlist of `top`, and how a chip meets it.

use std::rc::Rc;

use super::silicon::Time;
use crate::peripherals::kit::levels::Levels;
use icecade_hdl::netlist::{Named, Netlist, Simulator, WORD_BITS, Word};
use icecade_hdl::waveform::Part;

pub struct FlatTop {
    pub netlist: Rc<Netlist>,
    /// The name of the circuit's instance in it.
    pub circuit: &'static str,
    pub outside: Named,
    pub is_held: Named,
    pub driven: Named,
    pub high: Named,
    /// The levels outside until the parts have given theirs. No input is on, so none resets the circuit.
    pub idle: Levels,
    pub pull_ups: Levels,
    pub time: Time,
    /// The clock rests for so many cycles from the start of `time`, and `is_held` is high.
    pub held_cycles: u64,
}

impl FlatTop {
    /// The signals of the circuit, in a simulator of this netlist.
    pub fn circuit_in<'a>(&self, simulator: &'a Simulator) -> Part<'a> {
        Part {
            whole: simulator,
            path: self.circuit,
        }
    }

    /// How many cycles of the hold are left.
    pub fn rest_of_hold(&self) -> u64 {
        self.held_cycles.saturating_sub(self.time.cycles)
    }
}

pub fn words_of(levels: Levels) -> [u64; 2] {
    [levels.0 as u64, (levels.0 >> WORD_BITS) as u64]
}

pub fn levels_on(port: &Named, mut value: impl FnMut(Word) -> u64) -> Levels {
    let words = port.words.iter();
    Levels(words.rfold(0, |high, &word| high << WORD_BITS | u128::from(value(word))))
}
