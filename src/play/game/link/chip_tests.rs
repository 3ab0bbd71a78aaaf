//! The link from end to end: the play loop, a pseudo-terminal, and the arcade's Verilog at its pins.
//!
//! The chip runs slower than real time, so every limit here is in chip time.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::Result;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serialport::{SerialPort, TTYPort};

use super::Link;
use super::frame::{self, Decoder, Received};
use crate::drivers::vga::painter::paint;
use crate::flow::board::Board;
use crate::panel::control::{Button, Control, Controls};
use crate::play::game::request::Request;
use crate::play::game::session::{FrontEnd, Session};
use crate::play::game::view::View;
use crate::rtl::look::tiles;
use crate::rtl_tests::designs;
use crate::sim::engine::Engine;
use crate::sim::pins::{PinEngine, Setup, Source};

const HOST_PATIENCE: Duration = Duration::from_secs(120);
/// Far more than any step needs, even if the host's thread is kept waiting.
const STEP_LIMIT_MS: u64 = 2000;
/// Time for a press and its release, and for the LCD to show a change.
const SETTLE_MS: u64 = 60;
const WELCOME: &str = "Welcome to the Restore the Light Game. Press Key B1 to Start";

/// The arcade on a Cu with an Io.
struct Chip {
    engine: PinEngine,
}

impl Chip {
    fn start() -> Self {
        Self::of("arcade", "cu-io")
    }

    fn of(game: &str, board: &str) -> Self {
        // Without its clock divider the same console simulates several times as fast.
        let board = Board::load(board).unwrap().clocked_directly();
        let setup = Setup {
            raw_uart: true,
            ..Setup::default()
        };
        Self {
            engine: PinEngine::start(&designs::named(game), &board, Source::Verilog, &setup)
                .unwrap(),
        }
    }

    /// Sends `bytes`, lets time pass, and gives what the chip sent meanwhile.
    fn exchange(&mut self, bytes: &[u8], ms: u64) -> Vec<u8> {
        self.engine.uart_send(bytes);
        (0..ms).for_each(|_| self.engine.tick().unwrap());
        self.engine.uart_take()
    }

    fn set_own_button(&mut self, button: Button, down: bool) {
        self.engine.set(Control::Button { button, down }).unwrap();
    }

    /// Gives what the chip sent meanwhile.
    fn press_own_button(&mut self, button: Button) -> Vec<u8> {
        let halves = [true, false].map(|down| {
            self.set_own_button(button, down);
            self.exchange(&[], SETTLE_MS / 2)
        });
        halves.concat()
    }

    /// The menu's entry, as the LCD shows it.
    fn entry(&mut self) -> String {
        self.engine.show().unwrap().text.unwrap()[0].trim().into()
    }
}

/// A front end that hands each view to the test, and takes its requests.
impl FrontEnd for (Sender<View>, Receiver<Request>) {
    fn listen(&mut self, patience: Duration) -> Result<Vec<Request>> {
        Ok(Vec::from_iter(self.1.recv_timeout(patience)))
    }

    fn show(&mut self, view: &View, changed: bool) -> Result<()> {
        if changed {
            self.0.send(view.clone())?;
        }
        Ok(())
    }
}

/// The chip, and the play loop on the other end of a pseudo-terminal.
struct Table {
    chip: Chip,
    cable: TTYPort,
    _host_end: TTYPort,
    requests: Sender<Request>,
    views: Receiver<View>,
    view: View,
    host: JoinHandle<Result<()>>,
}

impl Table {
    fn with(chip: Chip) -> Self {
        let (mut cable, host_end) = TTYPort::pair().unwrap();
        cable.set_timeout(HOST_PATIENCE).unwrap();
        let device = host_end.name().unwrap();
        let (requests, inbox) = mpsc::channel();
        let (outbox, views) = mpsc::channel();
        let host = std::thread::spawn(move || {
            let mut link = Link::open(&device, HOST_PATIENCE)?;
            Session::new(&designs::all()).run(&mut link, &mut (outbox, inbox), || false)
        });
        Self {
            chip,
            cable,
            _host_end: host_end,
            requests,
            views,
            view: View::default(),
            host,
        }
    }

    fn step(&mut self) {
        let mut from_host = vec![0; self.cable.bytes_to_read().unwrap() as usize];
        self.cable.read_exact(&mut from_host).unwrap();
        // The host repeats its frame by the wall clock, which can outrun a slow chip's UART.
        let mut frames = Vec::from_iter(from_host.chunks(holding(Button::Up).len()));
        frames.dedup();
        let from_chip = self.chip.exchange(&frames.concat(), 1);
        self.cable.write_all(&from_chip).unwrap();
        if let Some(view) = self.views.try_iter().last() {
            self.view = view;
        }
    }

    fn until(&mut self, what: &str, is_so: impl Fn(&View) -> bool) {
        let has_come = (0..STEP_LIMIT_MS).any(|_| {
            self.step();
            is_so(&self.view)
        });
        assert!(has_come, "no {what}: the host shows {:?}", self.view.text);
    }

    fn until_text(&mut self, text: &str) {
        self.until(text, |view| view.text.concat().contains(text));
    }

    fn ask(&mut self, request: Request) {
        self.requests.send(request).unwrap();
    }

    /// Holds `button` until it has had its effect. A tap in wall time is a glitch to a slow chip.
    fn press(&mut self, button: Button, what: &str, is_so: impl Fn(&View) -> bool) {
        self.ask(Request::Hold(button));
        self.until(what, is_so);
        self.ask(Request::Release(button));
        self.until("release", |view| !view.controls.is_down(button));
        (0..SETTLE_MS / 2).for_each(|_| self.step());
    }
}

fn holding(button: Button) -> [u8; 6] {
    let controls = Controls {
        buttons: 1 << button as u8,
        ..Controls::default()
    };
    frame::encode(controls)
}

#[test]
#[ignore = "needs verilator"]
fn the_chip_is_played_from_the_host_and_from_its_own_buttons() {
    let mut table = Table::with(Chip::start());
    table.until_text("letters");
    assert_eq!(table.view.readouts, ["3 rounds:   - s", "6 rounds:   - s"]);
    table.press(Button::Select, "game", |view| view.digits == "000---");
    assert!(table.view.offers("simon") && !table.view.about.letters.is_empty());
    table.ask(Request::Flip(9));
    table.until("caption", |view| view.caption == "TURN 9 OFF");
    let design = designs::named("arcade");
    let screens = tiles::compile(design.looks()).unwrap();
    (0..SETTLE_MS).for_each(|_| table.step());
    let painted = paint(
        &screens,
        design.find_look("letters").unwrap(),
        &table.view.sweep,
    );
    assert!(
        painted == table.chip.engine.screenshot().unwrap(),
        "the host's screen is not the monitor's"
    );
    table.ask(Request::Flip(9));
    table.until("no caption", |view| view.caption.is_empty());
    table.press(Button::Select, "round", |view| view.digits.ends_with("1A"));
    table.ask(Request::Type('f'));
    table.until("letter F", |view| view.digits.ends_with("1F"));
    table.press(Button::Reset, "menu", |view| view.about.name == "arcade");

    table.press(Button::Up, "invaders", |view| {
        view.text[0].contains("invaders")
    });
    let icon = table.chip.engine.show().unwrap().grid.unwrap();
    assert!(icon.concat().contains('c'), "{icon:?}");
    table.until("same grid as the matrix", |view| view.grid == icon);
    table.chip.set_own_button(Button::Up, true);
    table.until_text("restore");
    table.chip.set_own_button(Button::Up, false);
    table.press(Button::Select, "welcome", |view| {
        view.log.iter().any(|line| line == WELCOME)
    });
    let at_level_1 = table.view.text.clone();
    table.ask(Request::Knob(3));
    table.until("level 3", |view| {
        view.text != at_level_1 && view.text.concat().contains('3')
    });
    table.until("fade", |view| view.status > 0);
    table.press(Button::Left, "start", |view| {
        view.log.len() > 1 && view.log.back().unwrap() == "Go!"
    });
    assert_eq!(table.view.log[table.view.log.len() - 2], WELCOME);
    table.ask(Request::Quit);
    table.host.join().unwrap().unwrap();
}

#[test]
#[ignore = "needs verilator"]
fn noise_modem_commands_and_broken_frames_press_nothing_and_start_no_link() {
    let mut chip = Chip::start();
    let mut random = StdRng::seed_from_u64(1);
    let mut rubbish = Vec::from_iter((0..1000).map(|_| random.random::<u8>()));
    rubbish.extend(b"AT\r\nATE0\r\nAT+GCAP\r\n~\x00\x78\xF0~ATI\r\n");
    let good = holding(Button::Down);
    for length in 1..good.len() {
        rubbish.extend(&good[..length]);
    }
    for bit in 0..good.len() * 8 {
        let mut bad = good;
        bad[bit / 8] ^= 1 << (bit % 8);
        rubbish.extend(bad);
    }
    let sending_ms = rubbish.len() as u64 / 11;
    let answer = chip.exchange(&rubbish, sending_ms + SETTLE_MS);
    assert!(answer.is_ascii(), "the chip sent a frame unasked");
    assert_eq!(chip.entry(), "letters");

    assert!(!chip.exchange(&good, SETTLE_MS).is_ascii());
    assert_eq!(chip.entry(), "colors");
}

#[test]
#[ignore = "needs verilator"]
fn frames_come_30_a_second_and_a_vanished_host_lets_go_within_500_ms() {
    let mut chip = Chip::start();
    chip.exchange(&[], 1);
    let (mut decoder, vanished_ms) = (Decoder::default(), chip.engine.ms());
    let answer = chip.exchange(&holding(Button::Down), 200);
    let received = decoder.feed(&answer).into_iter();
    let frames = received
        .filter(|item| matches!(item, Received::Panel(_)))
        .count();
    assert!(frames * 5 >= 30, "{frames} frames in 200 ms");

    // While the host's button is down, the board's own makes no new press.
    chip.press_own_button(Button::Down);
    chip.exchange(&[], vanished_ms + 500 - chip.engine.ms());
    assert_eq!(chip.entry(), "colors");
    let answer = chip.press_own_button(Button::Down);
    assert!(answer.is_ascii(), "the chip is still sending frames");
    assert_eq!(chip.entry(), "simon");
}

#[test]
#[ignore = "needs Verilator"]
fn each_game_is_started_on_the_icestick_over_usb() {
    for (game, start, first_line, in_play) in [
        ("letters", Button::Select, "Press select", "1 [A]"),
        ("colors", Button::Select, "Set difficulty", "Watch"),
        ("simon", Button::Left, "Simon", "Score: 0"),
        ("restore", Button::Left, "Level: 1", "Go!"),
        ("invaders", Button::Select, "Space Invaders", "Lives"),
    ] {
        let mut table = Table::with(Chip::of(game, "icestick"));
        let shows = |words| move |view: &View| view.text.concat().contains(words);
        table.until(first_line, shows(first_line));
        table.press(start, in_play, shows(in_play));
    }
}
