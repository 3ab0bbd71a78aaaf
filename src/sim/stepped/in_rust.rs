//! The machine's kernels as Rust, with any netlists that must do the same beside them.

use anyhow::Result;
use icecade_hdl::prelude::*;

use super::rest::Signals;
use super::{Inputs, Outputs, Sight, Stepped, Strobe, Work};
use crate::hdl::stepping::{Pass, settle, watch};
use crate::hdl::testing::Follower;
use crate::hdl::waveform::Traced;
use crate::rtl::machine::Machine;

pub(crate) struct InRust {
    machine: Machine,
    printed: Option<Follower>,
    synthesized: Vec<Follower>,
    inputs: Inputs,
    /// They stand in for `printed`, if there is none.
    signals: Signals,
}

impl InRust {
    /// `machine` has been powered up.
    pub(crate) fn new(
        machine: Machine,
        printed: Option<Follower>,
        synthesized: Vec<Follower>,
    ) -> Self {
        Self {
            machine,
            printed,
            synthesized,
            inputs: Inputs::default(),
            signals: Signals::default(),
        }
    }
}

impl Stepped for InRust {
    fn drive(&mut self, inputs: Inputs) -> Result<()> {
        let machine = &mut self.machine;
        machine.clock.next = false.into();
        machine.tick.next = inputs.strobe == Some(Strobe::Tick);
        machine.refresh.next = inputs.strobe == Some(Strobe::Refresh);
        machine.refresh_at_once.next = inputs.strobe == Some(Strobe::RefreshAtOnce);
        machine.contacts.next = inputs.contacts.to_bits();
        machine.switch_contacts.next = inputs.switch_contacts.to_bits();
        settle(machine)?;
        if std::mem::replace(&mut self.inputs, inputs) != inputs {
            self.signals.forget();
        }
        for follower in self.printed.iter_mut().chain(&mut self.synthesized) {
            follower.follow(machine)?;
        }
        watch(machine, Pass::Settled);
        Ok(())
    }

    fn rise(&mut self, is_traced: bool) -> Result<()> {
        watch(&mut self.machine, Pass::Reporting);
        self.machine.clock.next = true.into();
        // The falling edge and the next inputs follow one pass behind, so that one settling serves all.
        Pass::Rippling.during(|| self.machine.update_all());
        if is_traced {
            settle(&mut self.machine)?;
        }
        for follower in self.printed.iter_mut().chain(&mut self.synthesized) {
            follower.edge(true);
        }
        self.signals.count_a_cycle();
        Ok(())
    }

    fn work(&self) -> Work {
        let stroke = self.machine.stroke.val();
        Work {
            is_game_busy: self.machine.slot.io.busy.val(),
            is_busy: self.machine.busy.val(),
            draws: stroke.draws,
            prints: stroke.prints,
            data: stroke.data.to_u8(),
        }
    }

    fn outputs(&self) -> Outputs {
        Outputs {
            lamps: self.machine.lamps.val().to_u64(),
            status: self.machine.status.val().to_u64(),
            note: self.machine.note.val() as u64,
            asleep: self.machine.asleep.val(),
            look: self.machine.look.val().to_u64(),
        }
    }

    fn debounced(&self) -> [u64; 5] {
        let io = &self.machine.slot.io;
        [
            io.held.val().pads.to_u64(),
            io.held.val().select.into(),
            io.restart.val().into(),
            io.switches.val().to_u64(),
            io.knob.val().to_u64(),
        ]
    }

    fn sight(&mut self) -> Sight<'_> {
        let game = self.machine.slot.game();
        match &self.printed {
            Some(printed) => Sight::Netlist(printed.simulator()),
            None => Sight::Signals(self.signals.follow(game), game),
        }
    }

    fn trace(&self, write: &mut dyn FnMut(&dyn Traced) -> Result<()>) -> Result<()> {
        match &self.printed {
            Some(printed) => write(printed.simulator()),
            None => write(&(&self.machine as &dyn Block)),
        }
    }
}
