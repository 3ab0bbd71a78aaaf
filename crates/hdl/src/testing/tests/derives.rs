//! Our derives reach a block's ports, and give the words that a probe does.

use crate::PortWords;
use crate::prelude::*;
use crate::stepping::settle;
use crate::testing::Bench;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(super) enum Mode {
    Idle,
    Load,
    Run,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Packet {
    pub(super) mode: Mode,
    pub(super) wide: Bits<70>,
    pub(super) offset: Signed<5>,
    pub(super) flag: bool,
}

#[derive(LogicInterface, Default)]
#[join = "Taker"]
struct Giver {
    wire: Signal<Out, Packet>,
    taken: Signal<In, bool>,
}

#[derive(LogicInterface, Default)]
#[join = "Giver"]
struct Taker {
    wire: Signal<In, Packet>,
    taken: Signal<Out, bool>,
}

#[derive(LogicBlock, Default)]
struct Relay {
    from: Taker,
    to: Giver,
    reg: [Signal<In, Bits<40>>; 2],
    _note: String,
}

impl Logic for Relay {
    #[kernel]
    fn update(&mut self) {
        self.to.wire.next = self.from.wire.val();
        self.from.taken.next = self.to.taken.val() ^ (self.reg[0].val() < self.reg[1].val());
    }
}

#[test]
fn ports_are_set_and_read_as_words() {
    let mut relay = Relay::default();
    let mut ports = PortWords::of(&mut relay);
    assert_eq!(ports.out_of_reach, None);
    let packet = [2, 1 << 63, 0b10_0001, 0b11101, 1];
    let inputs = [&packet[..], &[0; 6], &[0, 1 << 38, 1 << 39]].concat();
    ports.words_mut().copy_from_slice(&inputs);
    ports.write(&mut relay);
    settle(&mut relay).unwrap();

    let expected = Packet {
        mode: Mode::Run,
        wide: (1_u128 << 63 | 1 << 64 | 1 << 69).to_bits(),
        offset: signed(-3),
        flag: true,
    };
    assert_eq!(relay.to.wire.val(), expected);
    let all = [&packet[..], &[1], &packet, &[0, 1 << 38, 1 << 39]].concat();
    for out_of_reach in [None, Some("by a probe".into())] {
        ports.out_of_reach = out_of_reach;
        ports.words_mut().fill(0);
        ports.read(&mut relay);
        assert_eq!(ports.words(), all);
    }
}

#[derive(LogicBlock, Default)]
struct TwoRelays {
    from: Taker,
    to: Giver,
    relays: [Relay; 2],
}

impl Logic for TwoRelays {
    #[kernel]
    fn update(&mut self) {
        Taker::link(&mut self.from, &mut self.relays[0].from);
        Giver::link(&mut self.to, &mut self.relays[1].to);
        self.relays[1].from.wire.next = self.relays[0].to.wire.val();
    }
}

#[test]
fn interfaces_link_and_join() {
    let mut bench = Bench::unclocked(TwoRelays::default());
    bench.from.wire.next.mode = Mode::Load;
    bench.settle();
    let mut taker = Taker::default();
    bench.to.join(&mut taker);
    assert_eq!(taker.wire.next.mode, Mode::Load);
}

#[derive(rust_hdl_core::prelude::LogicBlock, Default)]
struct Foreign {
    relay: Relay,
    level: Signal<Out, bool>,
}

impl Logic for Foreign {
    #[kernel]
    fn update(&mut self) {
        self.level.next = !self.relay.from.taken.val();
    }
}

#[test]
fn a_part_does_not_answer_for_a_block_with_rust_hdls_derive() {
    let mut bench = Bench::unclocked(Foreign::default());
    let mut ports = PortWords::of(&mut *bench);
    ports.read(&mut *bench);
    assert_eq!(ports.out_of_reach.as_deref(), Some("level"));
    assert_eq!(ports.words(), [1]);
}
