//! The machine's netlist, on the interpreter. No kernel runs as Rust.

use std::rc::Rc;

use anyhow::Result;

use super::{Inputs, Outputs, Sight, Stepped, Strobe, Work};
use crate::hdl::netlist::{Netlist, Simulator, Word};
use crate::hdl::waveform::Traced;

pub(crate) struct Printed {
    simulator: Simulator,
    clock: Word,
    strobes: [(Strobe, Word); 3],
    contacts: [Word; 2],
    work: [Word; 5],
    outputs: [Word; 5],
    debounced: [Word; 5],
}

impl Printed {
    pub(crate) fn new(netlist: Rc<Netlist>) -> Self {
        let word = |name: &str| netlist.find(name).expect("a machine has it").words[0];
        let of_the_game = |name| word(&format!("slot.io.{name}"));
        Self {
            clock: word("clock"),
            strobes: [
                (Strobe::Tick, word("tick")),
                (Strobe::Refresh, word("refresh")),
                (Strobe::RefreshAtOnce, word("refresh_at_once")),
            ],
            contacts: ["contacts", "switch_contacts"].map(word),
            work: [
                "slot.io.busy",
                "busy",
                "stroke.draws",
                "stroke.prints",
                "stroke.data",
            ]
            .map(word),
            outputs: ["lamps", "status", "note", "asleep", "look"].map(word),
            debounced: ["held.pads", "held.select", "restart", "switches", "knob"].map(of_the_game),
            simulator: Simulator::new(netlist.clone()),
        }
    }

    fn read(&self, words: [Word; 5]) -> [u64; 5] {
        words.map(|word| self.simulator.word(word))
    }
}

impl Stepped for Printed {
    fn drive(&mut self, inputs: Inputs) -> Result<()> {
        let simulator = &mut self.simulator;
        simulator.set_word(self.clock, 0);
        for (strobe, word) in self.strobes {
            simulator.set_word(word, (inputs.strobe == Some(strobe)).into());
        }
        simulator.set_word(self.contacts[0], inputs.contacts);
        simulator.set_word(self.contacts[1], inputs.switch_contacts);
        simulator.settle();
        simulator.speak(false);
        Ok(())
    }

    fn rise(&mut self, _: bool) -> Result<()> {
        self.simulator.speak(true);
        self.simulator.set_word(self.clock, 1);
        self.simulator.settle();
        Ok(())
    }

    fn work(&self) -> Work {
        let [is_game_busy, is_busy, draws, prints, data] = self.read(self.work);
        Work {
            is_game_busy: is_game_busy != 0,
            is_busy: is_busy != 0,
            draws: draws != 0,
            prints: prints != 0,
            data: data as u8,
        }
    }

    fn outputs(&self) -> Outputs {
        let [lamps, status, note, asleep, look] = self.read(self.outputs);
        Outputs {
            lamps,
            status,
            note,
            asleep: asleep != 0,
            look,
        }
    }

    fn debounced(&self) -> [u64; 5] {
        self.read(self.debounced)
    }

    fn sight(&mut self) -> Sight<'_> {
        Sight::Netlist(&self.simulator)
    }

    fn trace(&self, write: &mut dyn FnMut(&dyn Traced) -> Result<()>) -> Result<()> {
        write(&self.simulator)
    }
}
