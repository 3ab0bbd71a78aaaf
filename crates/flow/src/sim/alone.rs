//! A block with no board round it: a script sets and reads its ports directly.

use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};

use super::engine::Engine;
use crate::hdl::Root;
use crate::hdl::circuit::board_name;
use crate::hdl::netlist::{Named, Netlist, Role, Simulator, ones};
use crate::hdl::waveform::{Waveform, WaveformFile};
use crate::panel::Panel;
use crate::panel::control::Control;
use crate::panel::picture::Picture;
use crate::panel::sound::Sound;
use crate::peripherals::kit::model::SECOND;
use crate::spelling::suggest;

const NO_BOARD: &str =
    "with `--alone` there is no board: use `set`, `step`, `wait`, `show` and `expect port`";

pub struct AloneEngine {
    simulator: Simulator,
    clock_hz: u64,
    /// Half cycles of the main clock. An edge that a script sets takes one too.
    moments: u64,
    waveform: Option<Waveform>,
}

impl AloneEngine {
    pub fn new(root: &Root, clock_hz: u32) -> Result<Self> {
        if let Some(reason) = root.needs_rust.first() {
            bail!("{reason}, which needs a board: leave out `--alone`");
        }
        Ok(Self {
            simulator: Simulator::new(Rc::new(Netlist::of(root)?)),
            clock_hz: clock_hz.into(),
            moments: 0,
            waveform: None,
        })
    }

    pub fn trace_to(&mut self, file: WaveformFile) -> Result<()> {
        self.waveform = Some(Waveform::new(file, &self.simulator)?);
        Ok(())
    }

    fn now_ns(&self) -> u64 {
        (u128::from(self.moments) * u128::from(SECOND) / u128::from(2 * self.clock_hz)) as u64
    }

    /// Shows the circuit as it has settled, for one moment.
    fn pass_a_moment(&mut self) -> Result<()> {
        self.simulator.settle();
        let now_ns = self.now_ns();
        self.moments += 1;
        (self.waveform.as_mut()).map_or(Ok(()), |waveform| waveform.record(now_ns, &self.simulator))
    }

    fn ports(&self) -> impl Iterator<Item = &Named> {
        let signals = self.simulator.netlist().signals.iter();
        signals.filter(|signal| matches!(signal.role, Role::Input | Role::Output))
    }

    fn port(&self, name: &str, value: u64) -> Result<&Named> {
        let port =
            (self.ports().find(|port| board_name(&port.name) == name)).with_context(|| {
                let names = Vec::from_iter(self.ports().map(|port| board_name(&port.name)));
                format!(
                    "the circuit has no port `{name}`: {}",
                    suggest(name, names.iter().map(String::as_str))
                )
            })?;
        let largest = ones(port.width);
        ensure!(
            value <= largest,
            "the port `{name}` cannot be {value}: it holds 0 to {largest}"
        );
        Ok(port)
    }
}

impl Engine for AloneEngine {
    fn ms(&self) -> u64 {
        self.moments * 1000 / (2 * self.clock_hz)
    }

    fn set(&mut self, _: Control) -> Result<()> {
        bail!(NO_BOARD)
    }

    fn tick(&mut self) -> Result<()> {
        self.step(self.clock_hz / 1000)
    }

    fn step(&mut self, cycles: u64) -> Result<()> {
        let clock = self.simulator.netlist().main_clock();
        for _ in 0..cycles {
            self.pass_a_moment()?;
            self.simulator.speak(true);
            clock.inspect(|&clock| self.simulator.set_word(clock, 1));
            self.pass_a_moment()?;
            clock.inspect(|&clock| self.simulator.set_word(clock, 0));
        }
        Ok(())
    }

    fn set_port(&mut self, name: &str, value: u64) -> Result<()> {
        let port = self.port(name, value)?.clone();
        ensure!(
            port.role == Role::Input,
            "the port `{name}` is an output, which only the circuit sets: check it with `expect port {name} {value}`"
        );
        let is_a_clock = self.simulator.netlist().clocks().contains(&port.words[0]);
        if is_a_clock {
            self.pass_a_moment()?;
        }
        self.simulator.set(&port, &[value]);
        if is_a_clock {
            self.simulator.settle();
        }
        Ok(())
    }

    fn check_port(&self, name: &str, value: u64) -> Result<()> {
        self.port(name, value).map(drop)
    }

    fn step_clock(&mut self, name: &str, cycles: u64) -> Result<()> {
        let level = self.simulator.word(self.port(name, 0)?.words[0]);
        (0..cycles).try_for_each(|_| {
            self.set_port(name, level ^ 1)
                .and_then(|()| self.set_port(name, level))
        })
    }

    fn run_clock(&mut self, _: &str, _: bool) -> Result<()> {
        bail!(NO_BOARD)
    }

    fn send(&mut self, _: &[u8]) -> Result<()> {
        bail!(NO_BOARD)
    }

    fn sound(&self) -> Sound {
        Sound::Tone { hz: 0 }
    }

    fn show(&mut self) -> Result<Panel> {
        self.simulator.settle();
        let value = |port: &Named| (board_name(&port.name), self.simulator.word(port.words[0]));
        Ok(Panel {
            ms: self.ms(),
            ports: Some(self.ports().map(value).collect()),
            ..Panel::default()
        })
    }

    fn screenshot(&mut self) -> Result<Picture> {
        bail!(NO_BOARD)
    }

    fn flush(&mut self) -> Result<()> {
        let now_ns = self.now_ns();
        self.waveform
            .as_mut()
            .map_or(Ok(()), |waveform| waveform.flush(now_ns))
    }
}
