//! A game that does not come to rest is stopped by the `rust` engine, and refused by every command.

use std::cell::RefCell;

use crate::panel::control::Control;
use crate::prelude::*;
use crate::rtl_tests::parts::assert_refused;
use crate::sim::rust_engine::RustEngine;
use crate::testing::Player;
use crate::testing::vetting::vet_game;
use crate::{Button, MAX_BUSY_CYCLES};

const NOTHING: u8 = 0;
const COUNTS_EVERY_CYCLE: u8 = 1;
const TAKES_A_PRESS_WITHOUT_THE_TICK: u8 = 2;
const READS_A_ROM_LATE: u8 = 3;
const WRITES_A_RAM_WITHOUT_THE_TICK: u8 = 4;
const IS_BUSY_TO_THE_LIMIT: u8 = 5;
const IS_BUSY_TOO_LONG: u8 = 6;
const MOVES_TO_THE_LIMIT: u8 = 7;
const MOVES_TOO_LONG: u8 = 8;
const SLIPS_IN_ONE_LATE_MILLISECOND: u8 = 9;
const COUNTS_READS_AFTER_A_PRESS: u8 = 10;
const WRITES_A_RAM_WHEN_READ: u8 = 11;

const SLIP_MS: u64 = 77;
const SOME_CELL: u64 = 9;

#[derive(LogicBlock, SmartDefault)]
struct Restless<const FAULT: u8> {
    io: Ports,
    debug: Signal<Out, bool>,
    clock: Signal<Local, Clock>,
    count: DFF<Bits<8>>,
    ms: DFF<Bits<8>>,
    work_left: DFF<Bits<11>>,
    /// It answers a read of the grid in the next cycle, as it may.
    cell: DFF<Colour>,
    #[default(Rom::new((0..=255).map(bits)))]
    tune: Rom<Bits<8>, 8>,
    log: Ram<Bits<8>, 4>,
}

impl<const FAULT: u8> Game for Restless<FAULT> {
    fn io(&mut self) -> &mut Ports {
        &mut self.io
    }
}

impl<const FAULT: u8> Logic for Restless<FAULT> {
    #[kernel]
    fn update(&mut self) {
        self.clock.next = self.io.clock.val();
        dff_setup!(self, clock, count, ms, work_left, cell);
        clock!(self, clock, tune, log);
        let tick = self.io.tick.val();
        let select = self.io.pressed.val().select;
        let is_read = self.io.cell_address.val() == SOME_CELL;
        self.ms.d.next = self.ms.q.val() + tick;
        let counts = match FAULT {
            COUNTS_EVERY_CYCLE => true,
            TAKES_A_PRESS_WITHOUT_THE_TICK => select,
            SLIPS_IN_ONE_LATE_MILLISECOND => self.ms.q.val() == SLIP_MS,
            COUNTS_READS_AFTER_A_PRESS => select && is_read,
            _ => tick && select,
        };
        let coming = self.count.q.val() + counts;
        self.count.d.next = coming;
        self.tune.address.next = if FAULT == READS_A_ROM_LATE {
            self.count.q.val()
        } else {
            coming
        };
        self.log.write.next = match FAULT {
            WRITES_A_RAM_WITHOUT_THE_TICK => select,
            WRITES_A_RAM_WHEN_READ => is_read,
            _ => select && tick,
        };
        self.log.write_address.next = 1.into();
        self.log.write_data.next = self.ms.q.val();
        self.log.read_address.next = 0.into();

        let has_work = self.work_left.q.val() != 0;
        self.io.busy.next = has_work && FAULT <= IS_BUSY_TOO_LONG;
        if has_work {
            self.work_left.d.next = self.work_left.q.val() - 1;
        } else if tick && select {
            self.work_left.d.next = match FAULT {
                IS_BUSY_TO_THE_LIMIT | MOVES_TO_THE_LIMIT => MAX_BUSY_CYCLES.into(),
                IS_BUSY_TOO_LONG => (MAX_BUSY_CYCLES + 1).into(),
                MOVES_TOO_LONG => (MAX_BUSY_CYCLES + 5).into(),
                _ => 0.into(),
            };
        }
        let is_lit = bit_cast::<8, 6>(self.io.cell_address.val()) < self.count.q.val();
        self.cell.d.next = if is_lit {
            Colour::Red
        } else {
            Colour::default()
        };
        self.io.cell.next = self.cell.q.val();
        self.debug.next = select;
    }
}

fn design<const FAULT: u8>() -> Design {
    Design::new(
        Look::new("restless", "Restless"),
        Restless::<FAULT>::default,
    )
}

fn press_twice<const FAULT: u8>() -> Player {
    let mut player = Player::new(&design::<FAULT>());
    player.wait(20);
    player.press(Button::Select);
    player.press(Button::Select);
    player
}

#[test]
fn a_game_that_comes_to_rest_plays() {
    for mut player in [
        press_twice::<NOTHING>(),
        press_twice::<READS_A_ROM_LATE>(),
        press_twice::<WRITES_A_RAM_WITHOUT_THE_TICK>(),
        press_twice::<IS_BUSY_TO_THE_LIMIT>(),
        press_twice::<MOVES_TO_THE_LIMIT>(),
    ] {
        assert_eq!(player.grid()[0], "rr......");
    }
}

/// Holds `select` from 20 ms on, and never reads the panel.
#[track_caller]
fn assert_stopped(design: &Design, words: &[&str]) {
    let outcome = RustEngine::new(design).and_then(|mut engine| {
        (0..20).try_for_each(|_| engine.tick())?;
        let button = Button::Select;
        engine.set(Control::Button { button, down: true });
        (0..80).try_for_each(|_| engine.tick())
    });
    assert_refused(outcome, words);
}

#[test]
fn a_game_that_does_not_come_to_rest_is_stopped_at_that_very_tick() {
    let restless = "the game does not come to rest, since `count`";
    assert_stopped(&design::<COUNTS_EVERY_CYCLE>(), &["at power-up", restless]);
    assert_stopped(&design::<TAKES_A_PRESS_WITHOUT_THE_TICK>(), &[restless]);
    assert_stopped(
        &design::<SLIPS_IN_ONE_LATE_MILLISECOND>(),
        &["at 77 ms", restless],
    );
    assert_stopped(&design::<MOVES_TOO_LONG>(), &["since `work_left` would"]);
    assert_stopped(
        &design::<IS_BUSY_TOO_LONG>(),
        &["busy for over 1000 cycles"],
    );
}

#[test]
fn a_game_that_a_read_would_change_is_stopped_though_nobody_reads_it() {
    assert_stopped(
        &design::<COUNTS_READS_AFTER_A_PRESS>(),
        &["the panel has changed `count`"],
    );
    assert_stopped(
        &design::<WRITES_A_RAM_WHEN_READ>(),
        &["the panel has changed `log`"],
    );
}

#[test]
#[should_panic(expected = "at 77 ms: the game does not come to rest, since `count`")]
fn a_player_fails_in_the_same_way() {
    press_twice::<SLIPS_IN_ONE_LATE_MILLISECOND>();
}

/// It has no `#[kernel]`, and so no netlist.
#[derive(LogicBlock, Game, Default)]
struct Plain<const FAULT: u8> {
    io: Ports,
    game: Restless<FAULT>,
}

impl<const FAULT: u8> Logic for Plain<FAULT> {
    fn update(&mut self) {
        self.io.link(&mut self.game.io);
    }
}

fn plain<const FAULT: u8>() -> Design {
    Design::new(Look::new("plain", "Plain"), Plain::<FAULT>::default)
}

#[test]
fn a_game_with_no_netlist_is_judged_by_its_signals() {
    let mut player = Player::new(&plain::<MOVES_TO_THE_LIMIT>());
    player.press(Button::Select);
    assert_eq!(player.grid()[0], "r.......");
    assert_stopped(
        &plain::<SLIPS_IN_ONE_LATE_MILLISECOND>(),
        &["at 77 ms", "`game.count`"],
    );

    let mut engine = RustEngine::new(&plain::<COUNTS_READS_AFTER_A_PRESS>()).unwrap();
    let button = Button::Select;
    engine.set(Control::Button { button, down: true });
    let outcome = (0..20).try_for_each(|_| engine.tick().and_then(|()| engine.show().map(drop)));
    assert_refused(outcome, &["the panel has changed `game.count`"]);
}

fn remarks_on(design: &Design) -> Vec<String> {
    let lines = RefCell::new(Vec::new());
    vet_game(design, &|line| lines.borrow_mut().push(line.into())).unwrap();
    lines.into_inner()
}

#[test]
fn an_output_that_reaches_no_pin_draws_a_warning() {
    let [stray] = &remarks_on(&design::<NOTHING>())[..] else {
        panic!("there should be one warning");
    };
    assert!(
        stray.starts_with("warning: the output `debug` of restless reaches no pin"),
        "{stray}"
    );
}

#[test]
fn every_command_refuses_a_game_that_breaks_the_rule() {
    let outcome = vet_game(&design::<COUNTS_EVERY_CYCLE>(), &|_| {});
    assert_refused(outcome, &["would not play", "since `count`"]);
}

#[test]
fn a_build_has_nothing_to_say_of_the_built_in_designs() {
    for design in crate::rtl_tests::designs::all() {
        assert_eq!(remarks_on(&design), [""; 0], "{}", design.name());
    }
}

#[derive(LogicBlock, Default)]
struct Ringing {
    io: Ports,
    gate: Table<Bits<1>, 1>,
}

impl Game for Ringing {
    fn io(&mut self) -> &mut Ports {
        &mut self.io
    }
}

impl Logic for Ringing {
    #[kernel]
    fn update(&mut self) {
        let rings = self.io.held.val().select;
        self.gate.address.next = if rings {
            !self.gate.data.val()
        } else {
            0.into()
        };
    }
}

#[test]
fn a_loop_that_oscillates_is_an_error_and_no_panic() {
    let ringing = || Ringing {
        gate: Table::new([0, 1].map(bits)),
        ..Ringing::default()
    };
    let design = Design::new(Look::new("ringing", "Ringing"), ringing);
    assert_stopped(&design, &["`gate.address`", "loop"]);
}
