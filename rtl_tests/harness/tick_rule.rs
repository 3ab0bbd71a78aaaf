//! A game that moves between ticks is stopped by the `rust` engine, and refused by every command.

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

#[derive(LogicBlock, SmartDefault)]
struct Restless<const FAULT: u8> {
    io: Ports,
    debug: Signal<Out, bool>,
    clock: Signal<Local, Clock>,
    count: DFF<Bits<8>>,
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
        dff_setup!(self, clock, count, work_left, cell);
        clock!(self, clock, tune, log);
        let tick = self.io.tick.val();
        let select = self.io.pressed.val().select;
        let counts = match FAULT {
            COUNTS_EVERY_CYCLE => true,
            TAKES_A_PRESS_WITHOUT_THE_TICK => select,
            _ => tick && select,
        };
        let coming = self.count.q.val() + counts;
        self.count.d.next = coming;
        self.tune.address.next = if FAULT == READS_A_ROM_LATE {
            self.count.q.val()
        } else {
            coming
        };
        self.log.write.next = select && (tick || FAULT == WRITES_A_RAM_WITHOUT_THE_TICK);
        self.log.write_address.next = 1.into();
        self.log.write_data.next = coming;
        self.log.read_address.next = 0.into();

        self.io.busy.next = self.work_left.q.val() != 0;
        if self.io.busy.val() {
            self.work_left.d.next = self.work_left.q.val() - 1;
        } else if tick && select && FAULT >= IS_BUSY_TO_THE_LIMIT {
            self.work_left.d.next =
                (MAX_BUSY_CYCLES + (FAULT - IS_BUSY_TO_THE_LIMIT) as u64).into();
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
fn a_game_that_waits_for_the_tick_plays_and_may_register_its_cell() {
    assert_eq!(press_twice::<NOTHING>().grid()[0], "rr......");
    assert_eq!(press_twice::<IS_BUSY_TO_THE_LIMIT>().grid()[0], "rr......");
}

#[test]
#[should_panic(expected = "at 1 ms: the register `count` changes in a cycle with no tick")]
fn counting_on_every_clock_is_stopped_at_once() {
    press_twice::<COUNTS_EVERY_CYCLE>();
}

#[test]
#[should_panic(expected = "the register `count` changes")]
fn a_slip_that_lasts_for_one_millisecond_is_stopped() {
    press_twice::<TAKES_A_PRESS_WITHOUT_THE_TICK>();
}

#[test]
#[should_panic(expected = "the memory `tune` answers in a cycle with no tick")]
fn a_rom_that_answers_after_the_tick_is_stopped() {
    press_twice::<READS_A_ROM_LATE>();
}

#[test]
#[should_panic(expected = "the memory `log` is written in a cycle with no tick")]
fn writing_a_ram_without_the_tick_is_stopped() {
    press_twice::<WRITES_A_RAM_WITHOUT_THE_TICK>();
}

#[test]
#[should_panic(expected = "busy for over 1000 cycles")]
fn staying_busy_one_cycle_too_long_is_stopped() {
    press_twice::<IS_BUSY_TOO_LONG>();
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
    assert_refused(outcome, &["would not play", "the register `count` changes"]);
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
    let mut engine = RustEngine::new(&design).unwrap();
    engine.tick().unwrap();
    engine.set(Control::Button {
        button: Button::Select,
        down: true,
    });
    let error = (0..20).try_for_each(|_| engine.tick()).unwrap_err();
    assert!(format!("{error:#}").contains("never settles"), "{error:#}");
}
