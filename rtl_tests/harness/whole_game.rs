//! A game from outside the library gets the comparison through `Player`.

use std::cell::RefCell;

use rust_hdl::prelude::*;

use super::assert_caught;
use crate::panel::control::Button;
use crate::rtl::design::Design;
use crate::rtl::look::{Look, Page};
use crate::rtl::ports::{Game, Ports};
use crate::rtl_tests::parts::assert_refused;
use crate::testing::Player;
use crate::testing::vetting::vet_game;

/// Lights a lamp while `select` is down. Its one value is 1 in Rust, and 0 on the chip while the
/// switches are all on, since `hdl_gen` drops the guard.
#[derive(LogicBlock, Default)]
struct Faulty {
    io: Ports,
}

impl Game for Faulty {
    fn io(&mut self) -> &mut Ports {
        &mut self.io
    }
}

impl Logic for Faulty {
    #[hdl_gen]
    fn update(&mut self) {
        self.io.lamps.next = bit_cast::<4, 1>(self.io.held.val().select.into());
        self.io.value.next = 1.into();
        match self.io.switches.val().index() {
            1023 if self.io.restart.val() => self.io.value.next = 0.into(),
            _ => {}
        }
    }
}

fn faulty() -> Player {
    let look = Look::new("faulty", "Faulty")
        .values(&["value"])
        .page(false, Page::new("{value}", ""));
    Player::new(&Design::new(look, Faulty::default))
}

#[test]
#[ignore = "needs yosys"]
fn a_fault_in_the_text_is_caught_though_the_test_reads_only_the_lamps() {
    assert_caught("at 251 ms: `stroke` differs in cycle", || {
        let mut player = faulty();
        (0..10).for_each(|switch| player.switch(switch, true));
        player.hold(Button::Select);
        player.wait(300);
        assert!(player.lamps()[0]);
    });
}

#[test]
#[ignore = "needs yosys"]
fn a_build_says_that_it_compares_such_a_game_and_fails_on_a_difference() {
    let design = Design::new(Look::new("traps", "Traps"), Guarded::default);
    let lines = RefCell::new(Vec::new());
    let outcome = vet_game(&design, &|line| lines.borrow_mut().push(line.to_owned()));
    assert_refused(outcome, &["write `#[kernel]`", "`lamps` differs"]);
    let [note] = &lines.into_inner()[..] else {
        panic!("there should be one line")
    };
    assert!(
        note.contains("#[hdl_gen]") && !note.contains('\n'),
        "{note}"
    );
}

/// On the chip, `left` lights the lamp by itself.
#[derive(LogicBlock, Default)]
struct Guarded {
    io: Ports,
}

impl Game for Guarded {
    fn io(&mut self) -> &mut Ports {
        &mut self.io
    }
}

impl Logic for Guarded {
    #[hdl_gen]
    fn update(&mut self) {
        match self.io.held.val().pads.index() {
            1 if self.io.held.val().select => self.io.lamps.next = 1.into(),
            _ => self.io.lamps.next = 0.into(),
        }
    }
}

#[test]
#[should_panic(expected = "waited 100 ms in vain")]
fn waiting_for_what_never_happens_fails() {
    faulty().wait_until(100, |player| player.lamps()[0]);
}

#[test]
fn a_press_takes_80_ms_and_lets_go() {
    let mut player = faulty();
    player.press(Button::Select);
    assert_eq!((player.ms(), player.lamps()[0]), (80, false));
    assert_eq!(player.text(), ["1", ""]);
}
