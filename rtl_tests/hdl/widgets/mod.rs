//! rust-hdl's own blocks under our printer, and our blocks under rust-hdl's.

mod refused;
mod shaken;

use std::collections::BTreeMap;

use crate::flow::tools::Tool;
use crate::hdl::emit;
use crate::prelude::*;
use crate::testing::{Bench, netlist_tests};

/// Reads through a ROM in which address 5 was never filled.
fn read_rom_with_a_hole<const ADDRESS_BITS: usize>() {
    let filled = (0..1_u64 << ADDRESS_BITS).filter(|&address| address != 5);
    let words: BTreeMap<_, _> = filled
        .map(|address| (address.into(), address.into()))
        .collect();
    let mut rom = Bench::new(SyncROM::<Bits<8>, ADDRESS_BITS>::new(words), |rom| {
        &mut rom.clock
    });
    for address in 0..8 {
        rom.address.next = address.into();
        rom.step();
        assert_eq!(rom.data.val(), if address == 5 { 0 } else { address });
    }
}

#[test]
fn an_address_that_was_never_filled_holds_zero() {
    read_rom_with_a_hole::<3>();
    read_rom_with_a_hole::<8>();
    let mut ram = Bench::new(RAM::<Bits<8>, 8>::default(), |ram| &mut ram.read_clock);
    ram.step();
    assert_eq!(ram.read_data.val(), 0);
}

#[test]
fn our_rom_holds_zero_between_its_last_bank_and_the_next_power_of_two() {
    let words = (0..3000_u64).map(|address| bits::<4>(address % 15 + 1));
    let mut rom = Bench::new(Rom::<_, 12>::new(words), |rom| &mut rom.clock);
    for (address, word) in [(2999, 15), (3000, 0), (3072, 0), (4095, 0), (1, 2)] {
        rom.address.next = address.into();
        rom.step();
        assert_eq!(rom.data.val(), word);
    }
}

#[derive(LogicBlock, SmartDefault)]
struct Mixed {
    clock: Signal<In, Clock>,
    square: Signal<Out, Bits<8>>,
    #[default(DFFWithInit::new(2.into()))]
    count: DFFWithInit<Bits<4>>,
    #[default(Strobe::new(1000, 250.0))]
    strobe: Strobe<8>,
    #[default((0..16_u64).map(|number| bits(number * number)).into())]
    squares: ROM<Bits<8>, 4>,
}

impl Logic for Mixed {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, count);
        clock!(self, clock, strobe);
        self.strobe.enable.next = true;
        self.count.d.next = self.count.q.val() + self.strobe.strobe.val();
        self.squares.address.next = self.count.q.val();
        self.square.next = self.squares.data.val();
    }
}

#[test]
fn a_kernel_holds_widgets_and_a_rom() {
    let mut block = Bench::new(Mixed::default(), |block| &mut block.clock);
    block.steps(14);
    assert_eq!(block.square.val(), 25);
}

netlist_tests!(
    an_address_that_was_never_filled_holds_zero,
    our_rom_holds_zero_between_its_last_bank_and_the_next_power_of_two,
    a_kernel_holds_widgets_and_a_rom,
);

#[derive(LogicBlock, Default)]
struct Pad {
    pin: Signal<InOut, bool>,
    low: Signal<In, bool>,
    level: Signal<Out, bool>,
    buffer: TristateBuffer<bool>,
}

impl Logic for Pad {
    #[kernel]
    fn update(&mut self) {
        Signal::<InOut, bool>::link(&mut self.pin, &mut self.buffer.bus);
        self.buffer.write_enable.next = self.low.val();
        self.buffer.write_data.next = false;
        self.level.next = self.buffer.read_data.val();
    }
}

#[test]
fn a_linked_pin_that_goes_both_ways_is_one_net() {
    let verilog = emit(&mut Pad::default(), "top").unwrap();
    assert!(
        verilog.contains("inout  wire pin") && verilog.contains(".bus(pin)"),
        "{verilog}"
    );
}

#[test]
#[ignore = "needs yosys"]
fn rust_hdls_own_printer_makes_the_same_circuit_of_our_parts() {
    let mut theirs = Score::<2>::default();
    theirs.connect_all();
    let folder = tempfile::tempdir().unwrap();
    let ours = emit(&mut Score::<2>::default(), "ours").unwrap();
    std::fs::write(
        folder.path().join("both.v"),
        ours + &generate_verilog(&theirs),
    )
    .unwrap();
    let script = "read_verilog both.v; proc; miter -equiv -flatten -make_assert ours top both; \
        hierarchy -top both; flatten; check -assert; sat -verify -prove-asserts -seq 14 both";
    Tool::Yosys
        .find()
        .unwrap()
        .run(["-q", "-p", script], folder.path(), "log")
        .unwrap();
}
