//! The `rust` engine: debouncers, game and composer in rust-hdl's simulator.

use anyhow::{Context, Result, ensure};
use icecade_hdl::prelude::*;

use super::serial_pace::SerialPace;
use super::tick_rule::{Breach, TickRule};
use crate::drivers::vga::painter::paint;
use crate::hdl::stepping::{Pass, power_up, pulse, settle, watch};
use crate::panel::Panel;
use crate::panel::backlog::Backlog;
use crate::panel::control::{Control, Controls};
use crate::panel::picture::Picture;
use crate::rtl::controls::KNOB_SWITCH;
use crate::rtl::design::Design;
use crate::rtl::look::tiles;
use crate::rtl::machine::Machine;
use crate::rtl::note::PITCHES;
use crate::rtl::ports::MAX_BUSY_CYCLES;
use crate::sim::sweep::Sweep;

/// Watches every simulated clock cycle, for a waveform or a netlist comparison.
pub(crate) trait Observer {
    /// Called twice a cycle with the circuit settled: with the clock low just before its rising
    /// edge, and with it high just after. The circuit's clock port is named `clock`.
    fn observe(&mut self, circuit: &dyn Block, ms: u64, clock_high: bool) -> Result<()>;
}

impl Observer for () {
    fn observe(&mut self, _: &dyn Block, _: u64, _: bool) -> Result<()> {
        Ok(())
    }
}

/// The outputs that cost nothing to read, unlike the whole panel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Glance {
    pub(crate) lamps: [bool; 4],
    pub(crate) status: u8,
    pub(crate) tone_hz: u32,
    pub(crate) asleep: bool,
    /// Which of the design's looks is showing.
    pub(crate) look: usize,
}

/// Simulates only the cycles in which something can change: each tick, and those that the circuit is busy.
///
/// Not `Send`: make it on the thread that runs it.
pub(crate) struct RustEngine<O = ()> {
    pub(crate) observer: Option<O>,
    design: Design,
    machine: Box<Machine>,
    tick_rule: TickRule,
    controls: Controls,
    ms: u64,
    /// An input has changed since the circuit last settled.
    unsettled: bool,
    /// The last sweep of the panel, and whether the game has had no tick since.
    sweep: Sweep,
    sweep_is_fresh: bool,
    /// The serial line that is being printed, and the whole ones since the panel was last read.
    printing: String,
    printed: Backlog,
    port: SerialPace,
}

impl RustEngine {
    pub(crate) fn new(design: &Design) -> Result<Self> {
        Self::observed(design, None)
    }
}

impl<O: Observer> RustEngine<O> {
    pub(crate) fn observed(design: &Design, observer: Option<O>) -> Result<Self> {
        let mut machine = Box::new(design.machine()?);
        power_up(&mut *machine)?;
        Ok(Self {
            observer,
            design: design.clone(),
            machine,
            tick_rule: TickRule::new(design),
            controls: Controls::default(),
            ms: 0,
            unsettled: false,
            sweep: Sweep::default(),
            sweep_is_fresh: false,
            printing: String::new(),
            printed: Backlog::default(),
            port: SerialPace::default(),
        })
    }

    pub(crate) fn ms(&self) -> u64 {
        self.ms
    }

    pub(crate) fn set(&mut self, control: Control) {
        self.controls.apply(control);
        let knob = u16::from(self.controls.knob_level - 1) << KNOB_SWITCH;
        self.machine.contacts.next = self.controls.buttons.to_bits();
        self.machine.switch_contacts.next = (self.controls.switches | knob).to_bits();
        self.unsettled = true;
    }

    /// Lets one millisecond pass.
    pub(crate) fn tick(&mut self) -> Result<()> {
        self.ms += 1;
        self.sweep_is_fresh = false;
        self.strobe(|machine| &mut machine.tick)?;
        self.tick_rule
            .check(&mut self.machine.slot, self.ms)
            .with_context(|| format!("at {} ms", self.ms))
    }

    pub(crate) fn glance(&self) -> Glance {
        Glance {
            lamps: std::array::from_fn(|lamp| self.machine.lamps.val().get_bit(lamp)),
            status: self.machine.status.val().to_u8(),
            tone_hz: PITCHES[self.machine.note.val() as usize].1,
            asleep: self.machine.asleep.val(),
            look: self.machine.look.val().index(),
        }
    }

    /// The controls as they have passed the debouncers. The game acts on them at the next tick.
    pub(crate) fn debounced(&self) -> impl PartialEq + use<O> {
        let io = &self.machine.slot.io;
        (
            io.held.val(),
            io.restart.val(),
            io.switches.val(),
            io.knob.val(),
        )
    }

    /// Reads the whole panel, which takes some 250 clock cycles and no game time.
    pub(crate) fn sweep(&mut self) -> Result<&Sweep> {
        if !self.sweep_is_fresh {
            self.sweep.0.clear();
            self.strobe(|machine| &mut machine.refresh)?;
            self.sweep_is_fresh = true;
        }
        Ok(&self.sweep)
    }

    /// The serial lines that have been printed since the last call.
    pub(crate) fn take_lines(&mut self) -> Vec<String> {
        self.printed.take()
    }

    pub(crate) fn show(&mut self) -> Result<Panel> {
        let displays = self.sweep()?.panel();
        let glance = self.glance();
        Ok(Panel {
            ms: self.ms,
            lamps: Some(glance.lamps),
            status: Some(glance.status),
            tone_hz: Some(glance.tone_hz),
            serial: Some(self.take_lines()),
            ..displays
        })
    }

    /// What a monitor shows of the panel as it stands.
    pub(crate) fn screenshot(&mut self) -> Result<Picture> {
        let glance = self.glance();
        ensure!(
            !glance.asleep,
            "at {} ms: the monitor has no signal, since the game is asleep",
            self.ms
        );
        let screens = tiles::compile(self.design.looks())?;
        Ok(paint(&screens, glance.look, self.sweep()?))
    }

    /// Raises an input for one cycle, and runs until the work that it causes is done.
    fn strobe(&mut self, input: impl Fn(&mut Machine) -> &mut Signal<In, Bit>) -> Result<()> {
        input(&mut self.machine).next = true;
        self.unsettled = true;
        self.cycle()?;
        input(&mut self.machine).next = false;
        self.unsettled = true;
        let mut busy_cycles = 0;
        while self.machine.busy.val() {
            if !self.machine.slot.io.busy.val() {
                self.cycle()?;
                continue;
            }
            busy_cycles += 1;
            if busy_cycles > MAX_BUSY_CYCLES {
                return Err(Breach::Busy).with_context(|| format!("at {} ms", self.ms));
            }
            self.busy_cycle()?;
        }
        Ok(())
    }

    /// The debouncers and the composer wait for a busy game, so only an observer needs their cycles.
    fn busy_cycle(&mut self) -> Result<()> {
        if self.observer.is_some() {
            return self.cycle();
        }
        if std::mem::take(&mut self.unsettled) {
            settle(&mut *self.machine)?;
        }
        self.machine.slot.pulse()?;
        if !self.machine.slot.io.busy.val() {
            settle(&mut *self.machine)?;
        }
        Ok(())
    }

    fn cycle(&mut self) -> Result<()> {
        let machine = &mut *self.machine;
        if std::mem::take(&mut self.unsettled) {
            settle(machine)?;
        }
        if let Some(observer) = &mut self.observer {
            watch(machine, Pass::Reporting);
            observer.observe(machine, self.ms, false)?;
            machine.clock.next = true.into();
            settle(machine)?;
            observer.observe(machine, self.ms, true)?;
            machine.clock.next = false.into();
            settle(machine)?;
        } else {
            pulse(machine, |machine, high| machine.clock.next = high.into())?;
        }

        let stroke = machine.stroke.val();
        if stroke.draws {
            self.sweep.0.push(stroke.data.to_u8());
        } else if stroke.prints {
            self.port.queue(self.ms, self.printing.is_empty())?;
            match stroke.data.to_u8() {
                b'\r' => {}
                b'\n' => self.printed.add([std::mem::take(&mut self.printing)]),
                letter => self.printing.push(letter.into()),
            }
        }
        Ok(())
    }
}
