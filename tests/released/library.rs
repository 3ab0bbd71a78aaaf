//! The released items that the two programs do not use, under their released names and types.

use std::process::ExitCode;

use icecade::parts::{Beeper, DecimalCounter, NO_RECORD, Pads, Timer, Wheel};
use icecade::testing::{Bench, Player, with_netlist};
use icecade::{Button, Buttons, Colour, Design, Game, Look, Note, Page, Panel, Ports};
// A program may import both preludes, if it names the derives that differ, as the changelog says.
use icecade::prelude::{LogicBlock, LogicState, *};
#[allow(unused_imports, reason = "it must not clash with ours")]
use rust_hdl::prelude::*;

const _: fn() -> ExitCode = icecade::main;
const _: fn(Design) -> ExitCode = icecade::main_with;
const _: fn(fn()) = with_netlist;

#[derive(Clone, Copy, Debug, PartialEq, LogicState, Values)]
enum Value {
    Best,
    Knob,
}

/// Shows its inputs on its outputs, with every port of a game.
#[derive(LogicBlock, Default)]
struct Mirror {
    io: Ports,
    clock: Signal<Local, Clock>,
    held: Signal<Local, Buttons>,
    beeper: Beeper<100>,
    pads: Pads,
}

impl Game for Mirror {
    fn io(&mut self) -> &mut Ports {
        &mut self.io
    }
}

impl Logic for Mirror {
    #[kernel]
    fn update(&mut self) {
        self.clock.next = self.io.clock.val();
        clock!(self, clock, beeper);
        self.held.next = self.io.held.val();
        self.pads.lamps.next = self.held.val().pads;
        self.pads.cell_address.next = self.io.cell_address.val();
        self.beeper.tick.next = self.io.tick.val();
        self.beeper.play.next = Note::Rest;
        if self.io.tick.val() && self.io.pressed.val().left {
            self.beeper.play.next = self.pads.note.val();
        }

        self.io.busy.next = false;
        self.io.asleep.next = self.io.restart.val();
        self.io.lamps.next = self.held.val().pads;
        self.io.status.next = bit_cast::<8, 10>(self.io.switches.val());
        self.io.note.next = self.beeper.note.val();
        self.io.page.next = 0.into();
        self.io.first_four.next = false;
        self.io.cell.next = self.pads.colour.val();
        if self.held.val().select {
            self.io.cell.next = Colour::White;
        }
        self.io.value.next = NO_RECORD.into();
        if self.io.value_address.val() == 1 {
            self.io.value.next = bit_cast::<16, 3>(self.io.knob.val());
        }
    }
}

#[test]
fn a_game_reaches_every_port() {
    let page = Page::new("{best} {knob:02}", "").digits("{knob:3}");
    let look = Look::new("mirror", "Mirror")
        .values_of::<Value>()
        .page(bits::<4>(0), page.sends("Hello"));
    let mut player = Player::new(&Design::new(look, Mirror::default));
    player.switch(2, true);
    player.knob(3);
    player.hold(Button::PADS[0]);
    player.wait(30);
    assert_eq!((player.ms(), player.status()), (30, 4));
    assert_eq!(player.tone_hz(), 330);
    assert_eq!(player.text(), ["- 03", ""]);
    assert_eq!(player.digits(), "  3   ");
    assert_eq!(player.grid()[3], "rrr.....");
    assert_eq!(player.serial(), ["Hello"]);

    player.release(Button::Left);
    player.wait(100);
    let panel: Panel = player.panel();
    assert_eq!((panel.lamps, panel.tone_hz), (Some([false; 4]), Some(0)));
}

#[test]
fn the_parts_count_as_they_did() {
    let mut timer = Bench::new(Timer::default(), |block| &mut block.clock);
    timer.limit.next = 3.into();
    timer.restart.next = true;
    timer.step();
    timer.restart.next = false;
    timer.tick.next = true;
    let expiries = [(); 6].map(|()| {
        timer.step();
        timer.expired.val()
    });
    assert_eq!(expiries, [false, true, false, false, true, false]);

    let mut counter = Bench::new(DecimalCounter::<2>::default(), |block| &mut block.clock);
    counter.clear.next = false;
    counter.step.next = true;
    counter.steps(120);
    assert!(counter.count.val() == 0x99 && counter.full.val());

    let mut wheel = Bench::new(Wheel::<5, 7>::default(), |block| &mut block.clock);
    wheel.spin.next = true;
    let draws = [(); 4].map(|()| {
        wheel.step();
        wheel.value.val().index()
    });
    assert_eq!(draws, [5, 6, 7, 5]);

    let mut pads = Bench::unclocked(Pads::default());
    pads.lamps.next = 0b1000.into();
    pads.settle();
    assert_eq!(pads.note.val(), Note::B5);
}
