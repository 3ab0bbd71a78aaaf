//! A value that is still on its way through rust-hdl's simulator fails nothing. A settled one does.

use std::cell::Cell;

use crate::Button;
use crate::hdl::stepping::{NeverSettles, settle};
use crate::prelude::*;
use crate::testing::{Bench, Player, netlist_tests};

#[derive(LogicBlock, Default)]
struct Inverter {
    from: Signal<In, Bits<4>>,
    to: Signal<Out, Bits<4>>,
}

impl Logic for Inverter {
    #[kernel]
    fn update(&mut self) {
        self.to.next = !self.from.val();
    }
}

#[derive(LogicBlock)]
struct Chain {
    from: Signal<In, Bits<4>>,
    to: Signal<Out, Bits<4>>,
    links: Vec<Inverter>,
}

impl Logic for Chain {
    #[kernel]
    fn update(&mut self) {
        let mut value = self.from.val();
        for i in 0..self.links.len() {
            self.links[i].from.next = value;
            value = self.links[i].to.val();
        }
        self.to.next = value;
    }
}

#[test]
fn a_long_chain_of_parts_is_no_loop() {
    let mut chain = Bench::unclocked(Chain {
        from: Signal::default(),
        to: Signal::default(),
        links: (0..301).map(|_| Inverter::default()).collect(),
    });
    chain.from.next = 5.into();
    chain.settle();
    assert_eq!(chain.to.val(), 10);
}

#[derive(LogicBlock, Default)]
struct Ring {
    inverter: Inverter,
}

impl Logic for Ring {
    fn update(&mut self) {
        self.inverter.from.next = self.inverter.to.val();
    }
}

#[test]
fn a_loop_that_oscillates_is_still_found() {
    assert!(matches!(settle(&mut Ring::default()), Err(NeverSettles)));
}

#[derive(LogicBlock, Default)]
struct Watched {
    clock: Signal<In, Clock>,
    a: Signal<In, Bits<4>>,
    bit: Signal<In, Bits<4>>,
    y: Signal<Out, Bits<2>>,
    inverter: Inverter,
    count: DFF<Bits<4>>,
    _prints: Cell<u32>,
}

impl Logic for Watched {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, count);
        self.count.d.next = self.count.q.val() + 1;
        self.inverter.from.next = self.a.val();
        assert!(self.inverter.to.val() == !self.a.val());
        assert!(self.count.q.val() < 9, "it has counted too far");
        print!("{}", self.counted());
        // It is 0 once the inverter has answered, and until then it fits nowhere.
        let lag = !(self.a.val() ^ self.inverter.to.val());
        let level = self.a.val().get_bit(lag.index() + self.bit.val().index());
        self.y.next = lag.index().to_bits::<2>().replace_bit(lag.index(), level);
    }
}

impl Watched {
    fn counted(&self) -> &'static str {
        self._prints.set(self._prints.get() + 1);
        ""
    }
}

#[test]
fn what_holds_once_all_has_settled_passes_and_prints_once_a_cycle() {
    let mut block = Bench::new(Watched::default(), |block| &mut block.clock);
    for a in [15, 0, 9, 6] {
        block.a.next = bits(a);
        block.step();
        assert_eq!(block.y.val(), a % 2);
    }
    assert_eq!(block._prints.get(), 4);
}

#[test]
#[should_panic(expected = "it has counted too far")]
fn an_assertion_fails_in_the_step_that_breaks_it() {
    Bench::new(Watched::default(), |block| &mut block.clock).steps(9);
}

#[test]
#[should_panic(expected = "4 bits has no bit 4")]
fn a_settled_index_past_the_top_panics() {
    let mut block = Bench::new(Watched::default(), |block| &mut block.clock);
    block.bit.next = 4.into();
    block.step();
}

#[derive(LogicBlock, Game, Default)]
struct Strict {
    io: Ports,
    clock: Signal<Local, Clock>,
    works: DFF<bool>,
}

impl Logic for Strict {
    #[kernel]
    fn update(&mut self) {
        self.clock.next = self.io.clock.val();
        dff_setup!(self, clock, works);
        self.works.d.next = self.io.tick.val();
        self.io.busy.next = self.works.q.val();
        assert!(!(self.io.tick.val() && self.works.q.val()));
        assert!(!self.io.pressed.val().select, "select is forbidden");
    }
}

fn strict() -> Design {
    Design::new(Look::new("strict", "Strict"), Strict::default)
}

#[test]
#[should_panic(expected = "select is forbidden")]
fn a_game_asserts_only_in_the_states_that_the_chip_has() {
    let mut player = Player::new(&strict());
    player.press(Button::Up);
    player.press(Button::Select);
}

#[test]
fn random_play_is_not_held_to_a_games_assertions() {
    crate::testing::vetting::vet_game(&strict(), &|line| panic!("{line}")).unwrap();
}

netlist_tests!(
    a_long_chain_of_parts_is_no_loop,
    what_holds_once_all_has_settled_passes_and_prints_once_a_cycle,
);
