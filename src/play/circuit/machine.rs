//! A circuit on its virtual board, which obeys requests and describes itself. It is told the time, and reads no clock.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::console::harmless;
use super::fittings;
use super::hands::{Hands, Times};
use super::pace::Pace;
use super::request::Request;
use super::scene::{Lights, Scene, Sound};
use crate::flow::build::folder::Folder;
use crate::flow::payload::Mounted;
use crate::flow::sim::engine::Engine;
use crate::flow::sim::pins::{PinEngine, Setup, Source, ports};
use crate::flow::sim::script::{Command, board_heading, recording_heading};
use crate::hdl::testing::words_of_a_panic;
use crate::hdl::waveform::{Format, WaveformFile};
use crate::panel::backlog::push_bounded;
use crate::panel::sound::{self, SAMPLES_PER_MS};
use crate::panel::{LAMP_COLOURS, Panel};
use crate::peripherals::kit::levels::Levels;
use crate::peripherals::{lamps, serial, vga};
use crate::play::recording::{Moment, Recording};

const MS_S: f64 = 0.001;
/// A monitor's frame takes so many cycles. Without one, a frame is a sixtieth of a second.
const FRAME_CYCLES: u64 = 800 * 525;
const FRAMES_PER_S: u64 = 60;
/// Enough that a page which misses a few views still hears it all.
const KEPT_SOUND_MS: usize = 120;
const MOST_SIGNALS: usize = 100;
const SEGMENT_LETTERS: &str = "abcdefgp";

pub(super) struct Machine {
    pub(super) engine: PinEngine,
    pub(super) is_paused: bool,
    name: &'static str,
    now: Moment,
    wall_s: f64,
    pace: Pace,
    hands: Hands,
    lights: Vec<(String, Vec<usize>)>,
    sound: VecDeque<u64>,
    recording: Option<Recording>,
    out: PathBuf,
    /// Why it can go no further.
    stop: Option<String>,
    sought: String,
    answer: String,
}

impl Machine {
    /// Waveforms go into a folder under `out`.
    pub(super) fn power_up(design: &Mounted, out: &Path) -> Result<Self> {
        let (board, lights) = (&design.board, fittings::lights(&design.board));
        let leds = lights.iter().flat_map(|(_, pins)| pins);
        let setup = Setup {
            raw_uart: true,
            outlasts_faults: true,
            leds: leds.fold(Levels::default(), |all, &pin| all | Levels::of_number(pin)),
            bounce_seed: None,
        };
        let mut engine = PinEngine::power_up(Source::Netlist.load(design)?, board, &setup, None)?;
        engine.keep_the_past();
        let ports = engine.show()?.ports.unwrap_or_default();
        Ok(Self {
            engine,
            is_paused: false,
            name: design.name,
            now: Moment::at(0),
            wall_s: 0.0,
            pace: Pace::default(),
            hands: Hands::new(fittings::inputs(board, |port| ports[port])),
            lights,
            sound: VecDeque::new(),
            recording: None,
            out: out.into(),
            stop: None,
            sought: String::new(),
            answer: String::new(),
        })
    }

    /// Records from power-up.
    pub(super) fn record(&mut self, path: &Path, overwrite: bool) -> Result<()> {
        let heading = [
            recording_heading(self.name),
            board_heading(self.engine.board()),
        ];
        self.recording = Some(Recording::create(path, &heading.join("\n"), overwrite)?);
        Ok(())
    }

    /// Brings the recording up to date.
    pub(super) fn save(&mut self) -> Result<()> {
        (self.recording.as_mut()).map_or(Ok(()), |recording| recording.save(self.now))
    }

    /// Fails only if the recording cannot be written.
    pub(super) fn obey(&mut self, request: Request) -> Result<()> {
        self.answer.clear();
        match request {
            Request::Hold(index) => self.hands.hold(index.into(), self.is_paused),
            Request::Release(index) => self.hands.release(index.into()),
            Request::Flip(index) => self.hands.flip(index.into()),
            // It is played as its line will be read, and a script's spaces are all plain ones.
            Request::Send(text) => match Command::parse(&Command::Send(text).to_string()) {
                Ok(Some(command)) => self.apply(command)?,
                _ => self.answer = "That text cannot be sent.".into(),
            },
            Request::Pause(is_paused) => self.pause(is_paused)?,
            Request::Cycle => self.step_by_hand(1)?,
            Request::Frame => self.step_by_hand(match self.engine.board().has(vga::NAME) {
                true => FRAME_CYCLES,
                false => self.clock_hz() / FRAMES_PER_S,
            })?,
            Request::Speed(speed) => self.pace = Pace::at(speed),
            Request::Find(text) => self.sought = searchable(text.trim()),
            Request::Waveform => {
                self.pause(true)?;
                self.answer = match self.write_waveform() {
                    Ok(path) => format!("The last cycles are in {}", path.display()),
                    Err(error) => format!("There is no waveform: {error:#}"),
                };
            }
            Request::Restart | Request::Quit => {}
        }
        self.move_the_inputs()
    }

    pub(super) fn pass_time(&mut self, wall_s: f64) {
        self.wall_s += wall_s;
        if !self.is_paused {
            self.pace.pass(wall_s, self.step_s());
        }
    }

    /// Runs for up to a millisecond of the time that is due, and tells whether any was.
    pub(super) fn advance(&mut self) -> Result<bool> {
        self.move_the_inputs()?;
        let is_smooth = self.pace.is_smooth();
        let most = if is_smooth { 1 } else { self.clock_hz() / 1000 };
        let steps = self.pace.take(self.step_s(), most);
        if self.is_paused || steps == 0 {
            return Ok(false);
        }
        if is_smooth {
            self.now.ms += 1;
            self.run(PinEngine::tick)?;
            self.listen();
        } else {
            self.step(steps)?;
        }
        if let Some(recording) = &mut self.recording {
            recording.pass_time(self.now)?;
        }
        Ok(true)
    }

    fn clock_hz(&self) -> u64 {
        self.engine.board().clock.hz.into()
    }

    fn step_s(&self) -> f64 {
        match self.pace.is_smooth() {
            true => MS_S,
            false => 1.0 / self.clock_hz() as f64,
        }
    }

    fn pause(&mut self, is_paused: bool) -> Result<()> {
        self.is_paused = is_paused || self.stop.is_some();
        self.pace = Pace::at(self.pace.speed);
        if !self.is_paused {
            self.hands.unlatch();
        }
        self.save()
    }

    fn step_by_hand(&mut self, cycles: u64) -> Result<()> {
        self.is_paused = true;
        self.move_the_inputs()?;
        if self.stop.is_none() {
            self.step(cycles)?;
        }
        self.pause(true)
    }

    fn step(&mut self, cycles: u64) -> Result<()> {
        self.now.cycles += cycles;
        self.run(|engine| engine.step(cycles))
    }

    /// A kernel's failed `assert!` stops the circuit where it is, so that it can be looked into.
    fn run(&mut self, run: impl FnOnce(&mut PinEngine) -> Result<()>) -> Result<()> {
        self.stop = match catch_unwind(AssertUnwindSafe(|| run(&mut self.engine))) {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(error)) => Some(format!("{error:#}")),
            Err(panic) => Some(words_of_a_panic(&*panic).into()),
        };
        self.pause(true)
    }

    fn move_the_inputs(&mut self) -> Result<()> {
        let now = Times {
            ms: self.engine.ms(),
            wall_ms: (self.wall_s / MS_S) as u64,
        };
        while self.stop.is_none()
            && let Some(command) = self.hands.next_move(now, self.is_paused)
        {
            self.apply(command)?;
        }
        Ok(())
    }

    fn apply(&mut self, command: Command) -> Result<()> {
        let outcome = match &command {
            Command::SetPort { name, value } => self.engine.set_port(name, *value),
            Command::RunClock { name, runs } => self.engine.run_clock(name, *runs),
            Command::Set(control) => self.engine.set(*control),
            Command::Send(text) => self.engine.send(text.as_bytes()),
            _ => unreachable!("a player only moves inputs"),
        };
        match (outcome, &mut self.recording) {
            (Err(error), _) => self.answer = format!("{error:#}"),
            (Ok(()), Some(recording)) => recording.add(self.now, command)?,
            (Ok(()), None) => {}
        }
        Ok(())
    }

    fn listen(&mut self) {
        if let sound::Sound::Levels(samples) = self.engine.sound() {
            push_bounded(&mut self.sound, samples, KEPT_SOUND_MS);
        }
    }

    fn write_waveform(&self) -> Result<PathBuf> {
        let draft = tempfile::NamedTempFile::new()?;
        let (file, format) = (draft.reopen()?, Format::Vcd);
        self.engine.write_the_past(WaveformFile { file, format })?;
        let name = format!("cycle-{}.vcd", self.engine.cycles());
        Folder::open(&self.out, "waveforms", self.name)?.write(&name, &std::fs::read(draft)?)
    }

    pub(super) fn scene(&mut self) -> Result<Scene> {
        let panel = self.engine.show()?;
        let mut signals = match self.is_paused {
            true => self.engine.readings(),
            false => Vec::new(),
        };
        signals.retain(|signal| searchable(&signal.name).contains(&self.sought));
        let more_signals = signals.len().saturating_sub(MOST_SIGNALS);
        let signals = signals.into_iter().take(MOST_SIGNALS);
        let lights = self.lights(&panel);
        let stop = self
            .stop
            .iter()
            .map(|why| format!("The circuit has stopped: {why}"));
        let at_the_pins = (self.engine.faults().into_iter()).map(|fault| match fault.is_over {
            true => format!("Earlier, {}", fault.words),
            false => fault.words,
        });
        let faults = stop.chain(at_the_pins);
        let monitor = self
            .engine
            .board()
            .has(vga::NAME)
            .then(|| self.screen_note());
        let (board, cycles) = (self.engine.board(), self.engine.cycles());
        Ok(Scene {
            name: harmless(self.name.as_bytes()),
            place: harmless(board.name.as_bytes()),
            is_recorded: self.recording.is_some(),
            time: format!(
                "{:.3} s, cycle {cycles}",
                cycles as f64 / self.clock_hz() as f64
            ),
            is_paused: self.is_paused,
            speeds: Pace::names(),
            speed: self.pace.speed,
            lag: self.pace.lag(),
            lights,
            inputs: self.hands.inputs.clone(),
            digits: (self.engine.shapes()).map(|shapes| shapes.into_iter().map(letters).collect()),
            text: (panel.text).map(|lines| lines.map(|line| harmless(line.as_bytes()))),
            grid: panel.grid,
            tone_hz: panel.tone_hz,
            sound: self.sound(),
            monitor,
            serial: (self.engine.board().has(serial::NAME))
                .then(|| ports::check_listens(board).is_ok()),
            faults: faults.map(|fault| harmless(fault.as_bytes())).collect(),
            signals: signals.map(|signal| (signal.name, signal.value)).collect(),
            more_signals,
            answer: harmless(self.answer.as_bytes()),
        })
    }

    fn lights(&mut self, panel: &Panel) -> Vec<Lights> {
        let lights = |port: &str, brightness| Lights {
            port: port.into(),
            colour: fittings::colour_of(port).into(),
            brightness,
        };
        let blurs = self.pace.is_smooth() && !self.is_paused;
        let mut brightness = |&pin: &usize| match blurs {
            true => self.engine.brightness(pin),
            false => u8::MAX * u8::from(self.engine.is_lit(pin)),
        };
        let of_ports = (self.lights.iter())
            .map(|(port, pins)| lights(port, pins.iter().map(&mut brightness).collect()));
        let mut all = Vec::from_iter(of_ports);
        // Charlieplexed lamps have no port.
        let lamps = panel
            .lamps
            .filter(|_| !self.engine.board().has(lamps::NAME));
        for (colour, is_lit) in LAMP_COLOURS.into_iter().zip(lamps.into_iter().flatten()) {
            all.push(lights(
                &format!("lamp_{colour}"),
                vec![u8::MAX * u8::from(is_lit)],
            ));
        }
        all
    }

    fn screen_note(&self) -> String {
        match self.engine.frames() {
            Some(_) => String::new(),
            None => "No picture: the monitor has not found a whole frame between its syncs".into(),
        }
    }

    fn sound(&self) -> Sound {
        let moves = |&samples: &u64| samples != 0 && samples.count_ones() != SAMPLES_PER_MS;
        let is_heard = self.pace.speed == 0 && !self.is_paused && self.sound.iter().any(moves);
        let samples = Vec::from_iter(self.sound.iter().copied().filter(|_| is_heard));
        Sound {
            first_ms: self.now.ms - samples.len() as u64,
            samples,
        }
    }
}

/// An array's element is listed as `cells.3`, and may be sought as `cells[3]`.
fn searchable(name: &str) -> String {
    name.to_lowercase().replace('[', ".").replace(']', "")
}

fn letters(shape: u8) -> String {
    let lit = SEGMENT_LETTERS
        .char_indices()
        .filter(|(bit, _)| shape >> bit & 1 == 1);
    lit.map(|(_, letter)| letter).collect()
}
