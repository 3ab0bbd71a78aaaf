//! Circuits that work in Rust, and are wired differently or not at all on the chip.

use std::collections::BTreeMap;

use rust_hdl::prelude::*;

use super::assert_caught;
use crate::testing::Bench;

const ANSWER: bool = true;

#[derive(LogicBlock, Default)]
struct UsesConst {
    answer: Signal<Out, bool>,
}

impl Logic for UsesConst {
    #[hdl_gen]
    fn update(&mut self) {
        self.answer.next = ANSWER;
    }
}

#[test]
#[ignore = "needs yosys"]
fn a_rust_const_is_caught() {
    assert_caught("answer is used but has no driver", || {
        let mut block = Bench::unclocked(UsesConst::default());
        block.settle();
        assert!(block.answer.val());
    });
}

#[derive(LogicBlock, Default)]
struct LacksHdlGen {
    question: Signal<In, bool>,
    answer: Signal<Out, bool>,
}

impl Logic for LacksHdlGen {
    fn update(&mut self) {
        self.answer.next = !self.question.val();
    }
}

#[test]
#[ignore = "needs yosys"]
fn a_missing_hdl_gen_is_caught() {
    assert_caught("nothing drives", || {
        let mut block = Bench::unclocked(LacksHdlGen::default());
        block.settle();
        assert!(block.answer.val());
    });
}

#[derive(LogicBlock, Default)]
struct Latch {
    open: Signal<In, bool>,
    data: Signal<In, bool>,
    held: Signal<Out, bool>,
}

impl Logic for Latch {
    #[hdl_gen]
    fn update(&mut self) {
        if self.open.val() {
            self.held.next = self.data.val();
        }
    }
}

#[test]
#[ignore = "needs yosys"]
fn a_latch_is_caught() {
    assert_caught("Latch inferred for signal `\\top.\\held'", || {
        Bench::unclocked(Latch::default()).settle();
    });
}

#[derive(LogicBlock, Default)]
struct ClockWire {
    from: Signal<In, Clock>,
    to: Signal<Out, Clock>,
}

impl Logic for ClockWire {
    #[hdl_gen]
    fn update(&mut self) {
        self.to.next = self.from.val();
    }
}

/// Two registers in a row. In Rust the second one's clock comes late, after its input has changed.
#[derive(LogicBlock, Default)]
struct ClockThroughChild {
    clock: Signal<In, Clock>,
    data: Signal<In, bool>,
    delayed: Signal<Out, bool>,
    first: DFF<bool>,
    second: DFF<bool>,
    detour: [ClockWire; 2],
}

impl Logic for ClockThroughChild {
    #[hdl_gen]
    fn update(&mut self) {
        self.detour[0].from.next = self.clock.val();
        self.detour[1].from.next = self.detour[0].to.val();
        self.first.clock.next = self.clock.val();
        self.second.clock.next = self.detour[1].to.val();
        self.first.d.next = self.data.val();
        self.second.d.next = self.first.q.val();
        self.delayed.next = self.second.q.val();
    }
}

#[test]
#[ignore = "needs yosys"]
fn a_clock_routed_through_a_child_is_caught() {
    assert_caught(
        "`delayed` differs in cycle 8: Rust has 0x1, the netlist has 0x0",
        || {
            let mut block = Bench::new(ClockThroughChild::default(), |block| &mut block.clock);
            block.steps(7);
            block.data.next = true;
            block.steps(2);
        },
    );
}

/// Reads through a ROM in which address 5 was never filled.
fn read_rom_with_a_hole<const ADDRESS_BITS: usize>() {
    let filled = (0..1_u64 << ADDRESS_BITS).filter(|&address| address != 5);
    let words: BTreeMap<_, _> = filled
        .map(|address| (address.into(), address.into()))
        .collect();
    let rom = SyncROM::<Bits<8>, ADDRESS_BITS>::new(words);
    let mut rom = Bench::new(rom, |rom| &mut rom.clock);
    for address in 0..8 {
        rom.address.next = address.into();
        rom.step();
    }
}

#[test]
#[ignore = "needs yosys"]
fn a_hole_in_a_rom_is_caught_in_logic_and_in_block_ram() {
    let complaint = "`data` differs in cycle 6: Rust has 0x00, the netlist has 0xff";
    assert_caught(complaint, read_rom_with_a_hole::<3>);
    assert_caught(complaint, read_rom_with_a_hole::<8>);
}

#[test]
#[ignore = "needs yosys"]
fn reading_a_ram_before_writing_it_is_caught() {
    assert_caught("`read_data` differs in cycle 1", || {
        Bench::new(RAM::<Bits<8>, 8>::default(), |ram| &mut ram.read_clock).step();
    });
}
