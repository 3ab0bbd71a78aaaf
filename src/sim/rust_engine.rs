//! The games' `rust` engine: debouncers, game and composer, in just the cycles in which something changes.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};

use super::serial_pace::SerialPace;
use super::stepped::{InRust, Inputs, Printed, Sight, Stepped, Strobe};
use crate::drivers::vga::painter::paint;
use crate::hdl::Root;
use crate::hdl::netlist::{Influence, Netlist};
use crate::hdl::testing::Follower;
use crate::hdl::testing::twin::Summon;
use crate::hdl::waveform::{Waveform, WaveformFile};
use crate::panel::Panel;
use crate::panel::backlog::Backlog;
use crate::panel::control::{Control, Controls};
use crate::panel::picture::Picture;
use crate::peripherals::kit::model::MS;
use crate::rtl::controls::KNOB_SWITCH;
use crate::rtl::design::Design;
use crate::rtl::look::tiles;
use crate::rtl::note::PITCHES;
use crate::rtl::ports::MAX_BUSY_CYCLES;
use crate::sim::sweep::Sweep;

/// The registers that give the addresses at which the game is read.
const READERS: [&str; 2] = ["composer.cursor", "composer.ops"];
/// A game that has been busy to the limit still needs these to answer a read, and to be seen at rest.
const SETTLING_CYCLES: u64 = 4;
/// Far more than a serial line and a sweep take.
const MOST_COMPOSER_CYCLES: u64 = 10_000;
/// As on the Cu, at 25 MHz.
const HALF_CYCLE_NS: u64 = 20;
const MOST_NAMES: usize = 4;

thread_local! {
    /// The last design whose netlist can run alone. A command vets a design and then runs it, and printing takes long.
    static PREPARED: RefCell<Option<(Design, Rc<Netlist>)>> = const { RefCell::new(None) };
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

/// After each tick it runs cycles until the next would change nothing. The chip then sweeps the panel, which
/// this does only when asked, or when that could make a difference.
///
/// Not `Send`: make it on the thread that runs it.
pub(crate) struct RustEngine {
    design: Design,
    machine: Box<dyn Stepped>,
    /// That of a read on the game. None if it has no netlist.
    influence: Option<Influence>,
    controls: Controls,
    ms: u64,
    /// There has been a tick or a sweep. Until then the composer is `busy`, and only waits.
    has_started: bool,
    /// The last sweep of the panel, and whether the game has had no tick since.
    sweep: Sweep,
    sweep_is_fresh: bool,
    /// The serial line that is being printed, and the whole ones since the panel was last read.
    printing: String,
    printed: Backlog,
    port: SerialPace,
    /// With the time of its last moment.
    waveform: Option<(Waveform, u64)>,
}

impl RustEngine {
    /// Runs the netlist alone, unless there is none, or the kernels' assertions and prints need the Rust.
    pub(crate) fn new(design: &Design) -> Result<Self> {
        let prepared = PREPARED.with_borrow(Clone::clone);
        if let Some((_, netlist)) = prepared.filter(|(known, _)| known.is(design)) {
            return Self::power_up(design, Box::new(Printed::new(netlist)));
        }
        Self::of_root(design, design.try_out()?.1.as_ref())
    }

    /// The same, given what has been printed of the design's machine.
    pub(crate) fn of_root(design: &Design, root: Option<&Root>) -> Result<Self> {
        let netlist = root.and_then(|root| Netlist::of(root).ok());
        let needs_rust = root.is_some_and(|root| !root.needs_rust.is_empty());
        match netlist {
            Some(netlist) if !needs_rust => {
                PREPARED.set(Some((design.clone(), netlist.into())));
                Self::new(design)
            }
            netlist => {
                let (mut machine, _) = design.try_out()?;
                let follow = |netlist| Follower::new(&mut machine, netlist, "the printed circuit");
                let printed = netlist.map(follow).transpose()?;
                Self::power_up(design, Box::new(InRust::new(machine, printed, Vec::new())))
            }
        }
    }

    /// Runs the Rust, and fails if the printed circuit differs from it, or the one that `synthesize` makes.
    pub(crate) fn comparing(design: &Design, synthesize: Option<Summon>) -> Result<Self> {
        let (mut machine, root) = design.try_out()?;
        let printed = Follower::printed(&mut machine, root.as_ref(), design.name())?;
        let synthesized = synthesize.map_or(Ok(Vec::new()), |make| make(&mut machine))?;
        Self::power_up(design, Box::new(InRust::new(machine, printed, synthesized)))
    }

    fn power_up(design: &Design, mut machine: Box<dyn Stepped>) -> Result<Self> {
        let mut engine = Self {
            design: design.clone(),
            influence: match machine.sight() {
                Sight::Netlist(machine) => Some(Influence::of(machine.netlist(), &READERS)),
                Sight::Signals(..) => None,
            },
            machine,
            controls: Controls::default(),
            ms: 0,
            has_started: false,
            sweep: Sweep::default(),
            sweep_is_fresh: false,
            printing: String::new(),
            printed: Backlog::default(),
            port: SerialPace::default(),
            waveform: None,
        };
        engine.come_to_rest().context("at power-up")?;
        Ok(engine)
    }

    /// Each millisecond of the waveform starts with a burst of cycles, and then stands still.
    pub(crate) fn trace_to(&mut self, file: WaveformFile) -> Result<()> {
        let mut file = Some(file);
        self.machine.trace(&mut |signals| {
            let mut waveform = Waveform::new(file.take().expect("it is called once"), signals)?;
            waveform.record(0, signals)?;
            self.waveform = Some((waveform, 0));
            Ok(())
        })
    }

    pub(crate) fn flush_trace(&mut self) -> Result<()> {
        let now_ns = self.ms * MS;
        (self.waveform.as_mut()).map_or(Ok(()), |(waveform, _)| waveform.flush(now_ns))
    }

    pub(crate) fn ms(&self) -> u64 {
        self.ms
    }

    /// The debouncers see it at the next tick.
    pub(crate) fn set(&mut self, control: Control) {
        self.controls.apply(control);
    }

    /// Lets one millisecond pass.
    pub(crate) fn tick(&mut self) -> Result<()> {
        self.ms += 1;
        self.sweep_is_fresh = false;
        let outcome = self
            .cycle(Some(Strobe::Tick))
            .and_then(|()| self.come_to_rest());
        let outcome = outcome.and_then(|()| match self.may_a_read_last() {
            Some(true) => self.read_the_panel(),
            _ => Ok(()),
        });
        outcome.with_context(|| format!("at {} ms", self.ms))
    }

    pub(crate) fn glance(&self) -> Glance {
        let outputs = self.machine.outputs();
        Glance {
            lamps: std::array::from_fn(|lamp| outputs.lamps >> lamp & 1 == 1),
            status: outputs.status as u8,
            tone_hz: PITCHES[outputs.note as usize].1,
            asleep: outputs.asleep,
            look: outputs.look as usize,
        }
    }

    /// The controls as they have passed the debouncers. The game acts on them at the next tick.
    pub(crate) fn debounced(&self) -> impl PartialEq + use<> {
        self.machine.debounced()
    }

    /// Reads the whole panel, which takes some 250 clock cycles and no game time.
    pub(crate) fn sweep(&mut self) -> Result<&Sweep> {
        if !self.sweep_is_fresh {
            self.read_the_panel()
                .with_context(|| format!("at {} ms", self.ms))?;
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

    /// None if that cannot be told without trying.
    fn may_a_read_last(&mut self) -> Option<bool> {
        match (self.influence.as_mut()?, self.machine.sight()) {
            (influence, Sight::Netlist(machine)) => Some(influence.may_last(machine)),
            _ => None,
        }
    }

    /// Sweeps the panel of a game that is at rest, and must be left as it was.
    fn read_the_panel(&mut self) -> Result<()> {
        let may_last = self.may_a_read_last().unwrap_or(true);
        let before = may_last.then(|| self.machine.sight().state());
        self.start_a_sweep(Strobe::Refresh)?;
        self.finish_the_work()?;
        let changed = before.map(|before| self.machine.sight().changed_since(&before));
        match changed {
            Some(names) if !names.is_empty() => bail!(
                "reading the panel has changed {}, and a read must leave a game as it was: \
                 let `io.cell_address` and `io.value_address` lead only to `io.cell` and `io.value`",
                listed(&names)
            ),
            _ => Ok(()),
        }
    }

    fn start_a_sweep(&mut self, strobe: Strobe) -> Result<()> {
        self.sweep.0.clear();
        self.sweep_is_fresh = true;
        self.cycle(Some(strobe))
    }

    /// Runs the cycles that follow a tick, or power-up.
    fn come_to_rest(&mut self) -> Result<()> {
        for cycles in 0.. {
            let is_busy = self.machine.work().is_game_busy;
            if !is_busy && self.machine.sight().is_game_at_rest() {
                break;
            }
            ensure!(
                !is_busy || cycles < MAX_BUSY_CYCLES,
                "the game stays busy for over {MAX_BUSY_CYCLES} cycles: it must finish a tick's work before the next"
            );
            if cycles == MAX_BUSY_CYCLES + SETTLING_CYCLES {
                return Err(self.restlessness());
            }
            // On the chip a sweep starts now, and so it meets the game in motion, and holds up a serial line.
            match !is_busy && self.has_started && !self.sweep_is_fresh && self.influence.is_some() {
                true => self.start_a_sweep(Strobe::RefreshAtOnce)?,
                false => self.cycle(None)?,
            }
        }
        self.finish_the_work()
    }

    /// Runs the composer's cycles, and those in which the game answers it.
    fn finish_the_work(&mut self) -> Result<()> {
        for _ in 0..MOST_COMPOSER_CYCLES {
            let is_busy = self.has_started && self.machine.work().is_busy;
            if !is_busy && self.machine.sight().is_at_rest() {
                return self.record();
            }
            self.cycle(None)?;
        }
        Err(self.restlessness())
    }

    fn restlessness(&mut self) -> anyhow::Error {
        anyhow::anyhow!(
            "the game does not come to rest, since {} would still change after {MAX_BUSY_CYCLES} cycles: \
             make that change inside `if self.io.tick.val()`",
            listed(&self.machine.sight().moving())
        )
    }

    fn cycle(&mut self, strobe: Option<Strobe>) -> Result<()> {
        let knob = u16::from(self.controls.knob_level - 1) << KNOB_SWITCH;
        let idle = Inputs {
            strobe: None,
            contacts: self.controls.buttons.into(),
            switch_contacts: (self.controls.switches | knob).into(),
        };
        if strobe.is_some() {
            self.has_started = true;
            self.machine.drive(Inputs { strobe, ..idle })?;
        }
        self.record()?;
        self.machine.rise(self.waveform.is_some())?;
        self.record()?;
        self.machine.drive(idle)?;

        let stroke = self.machine.work();
        if stroke.draws {
            self.sweep.0.push(stroke.data);
        } else if stroke.prints {
            self.port.queue(self.ms, self.printing.is_empty())?;
            match stroke.data {
                b'\r' => {}
                b'\n' => self.printed.add([std::mem::take(&mut self.printing)]),
                letter => self.printing.push(letter.into()),
            }
        }
        Ok(())
    }

    fn record(&mut self) -> Result<()> {
        let Some((waveform, now_ns)) = &mut self.waveform else {
            return Ok(());
        };
        *now_ns = (*now_ns + HALF_CYCLE_NS).max(self.ms * MS);
        self.machine
            .trace(&mut |signals| waveform.record(*now_ns, signals))
    }
}

/// The first few: `one`, `two`.
fn listed(names: &[String]) -> String {
    let names = names
        .iter()
        .take(MOST_NAMES)
        .map(|name| format!("`{name}`"));
    Vec::from_iter(names).join(", ")
}
