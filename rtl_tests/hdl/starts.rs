//! A value that the constructor gives a signal is on the chip too.

use crate::hdl::emit;
use crate::prelude::*;
use crate::rtl_tests::parts::assert_refused;
use crate::testing::{Bench, Player, netlist_tests};

#[derive(LogicBlock, SmartDefault)]
struct Preset {
    clock: Signal<In, Clock>,
    y: [Signal<Out, Bits<8>>; 5],
    count: DFF<Bits<8>>,
    #[default(DFFWithInit::new(bits(0x10)))]
    inner: DFFWithInit<Bits<8>>,
    copies: [DFF<Bits<8>>; 2],
    #[default(Rom::new([1, 2].map(bits)))]
    rom: Rom<Bits<8>, 1>,
}

impl Logic for Preset {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, count, inner);
        clock!(self, clock, rom);
        self.rom.address.next = 0.into();
        self.count.d.next = self.count.q.val() + 1;
        for i in 0..2 {
            self.copies[i].clock.next = self.clock.val();
            self.y[i].next = self.copies[i].q.val();
        }
        self.copies[0].d.next = self.rom.data.val();
        self.y[2].next = self.count.q.val();
        self.y[3].next = self.inner.q.val();
    }
}

#[test]
fn registers_and_skipped_elements_keep_what_they_were_given() {
    let mut block = Preset::default();
    block.copies[0].q = Signal::new_with_default(bits(6));
    block.copies[1].d.next = 7.into();
    block.count.q.next = 5.into();
    block.inner.dff.q.next = 1.into();
    block.y[4].next = 9.into();
    let mut block = Bench::new(block, |block| &mut block.clock);
    let outputs = |block: &Preset| block.y.each_ref().map(|y| y.val().to_u8());
    block.settle();
    assert_eq!(outputs(&block), [6, 0, 5, 0x11, 9]);
    block.steps(2);
    assert_eq!(outputs(&block), [1, 7, 7, 0x11, 9]);
}

#[test]
fn a_start_value_for_a_block_rams_output_is_refused() {
    let mut block = Preset::default();
    block.rom.data.next = 5.into();
    assert_refused(emit(&mut block, "top"), &["`rom.data`", "`Reg`"]);
}

#[test]
fn rust_hdls_printer_does_not_drop_one() {
    let printed = |start| {
        let mut block = Preset::default();
        block.count.q.next = bits(start);
        block.connect_all();
        generate_verilog_unchecked(&block)
    };
    assert!(printed(5).contains("only icecade prints a `DFF` whose"));
    assert!(!printed(0).contains("only icecade"));
}

#[derive(LogicBlock, Game, Default)]
struct Idle {
    io: Ports,
}

impl Logic for Idle {
    #[kernel]
    fn update(&mut self) {
        self.io.status.next = 1.into();
    }
}

#[test]
fn a_games_output_that_its_kernel_leaves_alone_keeps_what_it_was_given() {
    let lit = || {
        let mut game = Idle::default();
        game.io.lamps.next = 0b0101.into();
        game
    };
    let mut player = Player::new(&Design::new(Look::new("idle", "Idle"), lit));
    player.wait(2);
    assert_eq!(player.lamps(), [true, false, true, false]);
}

netlist_tests!(
    registers_and_skipped_elements_keep_what_they_were_given,
    a_games_output_that_its_kernel_leaves_alone_keeps_what_it_was_given,
);
