//! The UP5K's large RAMs and DSP blocks.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::answers::built;
use super::engines::{assert_engines_agree, random_script};
use super::{named, run_on};
use crate::prelude::*;
use crate::sim::pins::Source;
use crate::testing::{Bench, netlist_tests};

pub(super) const BOARD: &str =
    "format = 1\ndevice = 'up5k'\npackage = 'sg48'\noscillator_hz = 6_000_000
    [pins]\n[extra]\ngiven = [2, 3, 4, 6, 9, 10, 11, 12]\nshown = [13, 18, 19, 20, 21, 23, 25, 26]";

#[derive(LogicBlock, Default)]
struct Products {
    clock: Signal<In, Clock>,
    given: Signal<In, Bits<8>>,
    shown: Reg<Bits<8>, Out>,
    factors: Reg<Bits<32>>,
    plain: Reg<Bits<32>>,
    signed: Reg<Signed<32>>,
}

#[kernel]
impl Logic for Products {
    fn update(&mut self) {
        let (a, b) = (self.factors.val()[0..16], self.factors.val()[16..32]);
        self.factors.next = cat!(
            self.factors.val()[0..24],
            self.given.val() ^ self.shown.val()
        );
        self.plain.next = a as Bits<32> * b as Bits<32>;
        self.signed.next = a as Signed<16> as Signed<32> * b as Signed<16> as Signed<32>;
        let all = self.plain.val() + ((self.signed.val() as Bits<32>) >> 3);
        self.shown.next = all[0..8] ^ all[8..16] ^ all[16..24] ^ all[24..32];
    }
}

#[test]
fn products_are_exact() {
    let (mut block, mut random) = (
        Bench::new(Products::default(), |it| &mut it.clock),
        StdRng::seed_from_u64(1),
    );
    for _ in 0..500 {
        let factors = block.factors.val().to_u32();
        block.given.next = bits(random.random_range(0..256));
        block.step();
        assert_eq!(
            block.plain.val().to_u32(),
            (factors >> 16) * (factors & 0xFFFF)
        );
        let signed = i64::from((factors >> 16) as i16) * i64::from(factors as i16);
        assert_eq!(block.signed.val(), signed.into());
    }
}

netlist_tests!(products_are_exact);

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn each_product_takes_one_dsp_block() {
    let circuit = named(Products::default);
    assert_engines_agree(&circuit, BOARD, &random_script(&[("given", 256)]));
    let report = built(&circuit, BOARD).unwrap();
    assert!(report.dsps == 2 && report.cells < 200, "{report}");
}

/// Counts through all 128 KiB, and writes what it is given unless that is 0.
#[derive(LogicBlock, Default)]
struct Store {
    clock: Signal<In, Clock>,
    given: Signal<In, Bits<8>>,
    shown: Reg<Bits<8>, Out>,
    byte: Reg<Bits<8>>,
    address: Reg<Bits<15>>,
    ram: SinglePortRam<Bits<32>, 15, 4>,
}

#[kernel]
impl Logic for Store {
    fn update(&mut self) {
        let (byte, address, word) = (
            self.byte.val(),
            self.address.val(),
            self.ram.read_data.val(),
        );
        self.byte.next = self.given.val();
        self.address.next += 1;
        self.ram
            .write_bytes(byte[0..4], address, cat!(address, byte, byte, true));
        self.shown.next = word[0..8] | word[8..16] & word[16..24] ^ word[24..32];
    }
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn a_single_port_ram_is_the_spram_and_no_engine_starts_it_with_zeros() {
    let circuit = named(Store::default);
    let script = "set given 0xFF\nwait 6ms\n".to_owned()
        + &random_script(&[("given", 256)])
        + "\nset given 0\nstep 5\nshow\n";
    assert_engines_agree(&circuit, BOARD, &(script + &"step 1021\nshow\n".repeat(64)));
    let report = built(&circuit, BOARD).unwrap();
    assert_eq!((report.sprams, report.brams), (4, 0));
    for source in [Source::Netlist, Source::Verilog, Source::Bitstream] {
        let error = run_on(source, &circuit, BOARD, "wait 1ms\nexpect port shown 0").unwrap_err();
        assert!(
            format!("{error:#}").contains("shown"),
            "{source:?}: {error:#}"
        );
    }
}
