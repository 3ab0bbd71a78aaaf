//! A game from outside the library gets the comparison through `Player`.

use icecade_macros::kernel;
use rust_hdl::prelude::*;

use super::assert_caught;
use super::differences::CarelessRam;
use crate::panel::control::Button;
use crate::rtl::design::Design;
use crate::rtl::look::{Look, Page};
use crate::rtl::ports::{Game, Ports};
use crate::rtl_tests::parts::assert_refused;
use crate::testing::Player;
use crate::testing::vetting::vet_game;

/// Lights a lamp while `select` is down. Its one value is 1 in Rust, and 0 on the chip while the
/// switches are all on.
#[derive(LogicBlock, Default)]
struct Faulty {
    io: Ports,
    ram: CarelessRam,
}

impl Game for Faulty {
    fn io(&mut self) -> &mut Ports {
        &mut self.io
    }
}

impl Logic for Faulty {
    #[kernel]
    fn update(&mut self) {
        self.io.lamps.next = bit_cast::<4, 1>(self.io.held.val().select.into());
        self.ram.clock.next = self.io.clock.val();
        self.ram.write.next = self.io.switches.val().all();
        self.ram.write_address.next = bit_cast::<8, 1>(self.io.restart.val().into());
        self.ram.read_address.next = bit_cast::<8, 1>(self.io.restart.val().into()) << 1;
        self.io.value.next = bit_cast::<16, 1>((!self.ram.is_wrong.val()).into());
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
    assert_caught("at 251 ms: `stroke.data` differs in cycle", || {
        let mut player = faulty();
        (0..10).for_each(|switch| player.switch(switch, true));
        player.hold(Button::Select);
        player.wait(300);
        assert!(player.lamps()[0]);
    });
}

#[test]
#[ignore = "needs yosys"]
#[should_panic(expected = "waited 100 ms in vain")]
fn waiting_for_what_never_happens_fails() {
    faulty().wait_until(100, |player| player.lamps()[0]);
}

#[test]
#[ignore = "needs yosys"]
fn a_press_takes_80_ms_and_lets_go() {
    let mut player = faulty();
    player.press(Button::Select);
    assert_eq!((player.ms(), player.lamps()[0]), (80, false));
    assert_eq!(player.text(), ["1", ""]);
}

/// Turns its page at every tick.
#[derive(LogicBlock, Game, Default)]
struct Chatty {
    io: Ports,
    page: DFF<Bits<1>>,
}

impl Logic for Chatty {
    #[kernel]
    fn update(&mut self) {
        self.page.clock.next = self.io.clock.val();
        self.page.d.next = self.page.q.val() + self.io.tick.val();
        self.io.page.next = bit_cast(self.page.q.val());
    }
}

#[test]
fn a_game_that_outruns_the_serial_port_is_refused() {
    let vetted = |line| {
        let look = Look::new("chatty", "Chatty")
            .page(false, Page::new("", "").sends(line))
            .page(true, Page::new("", ""));
        vet_game(&Design::new(look, Chatty::default), &|line| {
            panic!("{line}")
        })
    };
    // The port sends 23 bytes in two milliseconds, and a line ends in two more.
    vetted("twenty-one characters").unwrap();
    assert_refused(vetted("and twenty-four of these"), &["would lose lines"]);
}
