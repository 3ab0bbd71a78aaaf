//! What a memory holds at first, and writes of single bytes.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::assert_refused;
use crate::hdl::try_out;
use crate::prelude::*;
use crate::testing::{Bench, netlist_tests};

fn words_of(contents: impl Contents<Bits<16>>) -> Vec<u64> {
    let mut ram = Bench::new(Ram::<_, 3>::new(contents), |block| &mut block.clock);
    let read = |address| {
        ram.read_address.next = bits(address);
        ram.step();
        ram.read_data.val().to_u64()
    };
    (0..8).map(read).collect()
}

#[test]
fn a_ram_starts_with_words_from_rust_or_from_a_file() {
    let words = [0x0102, 0xABCD, 7, 0, 0, 0, 0, 0];
    assert_eq!(words_of([0x0102, 0xABCD, 7].map(bits)), words);
    assert_eq!(words_of(BinaryFile(&[2, 1, 0xCD, 0xAB, 7])), words);
    let saved_on_windows =
        "\u{feff}// A program.\r\n0102 /* two\r\nlines */ aB_Cd // And on an old Mac.\r\t0x7\r\n";
    assert_eq!(words_of(HexFile(saved_on_windows)), words);
    assert_eq!(words_of(HexFile("@6 1 2 @1 3")), [0, 3, 0, 0, 0, 0, 1, 2]);
}

#[test]
fn a_file_that_does_not_suit_its_memory_is_refused() {
    for (text, complaint) in [
        ("1\n2 xx", "in line 2 of its file, `xx` is no hex number"),
        (
            "10000",
            "0x10000 is no value of its words, which have 16 bits",
        ),
        ("@8 1", "outgrow an address of 3 bits"),
        ("@80000000 1", "is beyond any memory"),
        (":00000001FF", "Intel HEX"),
        ("@00000000\n13 05 C0 01", "lists bytes"),
        ("1 /* 2", "has no end"),
    ] {
        assert_refused(
            try_out(&mut Ram::<Bits<16>, 3>::new(HexFile(text))),
            &[complaint],
        );
    }
}

#[test]
fn a_write_leaves_the_bytes_that_it_spares() {
    let mut ram = Bench::new(Ram::<Bits<32>, 8, 4>::default(), |block| &mut block.clock);
    let mut large = Bench::new(SinglePortRam::<Bits<32>, 8, 4>::default(), |block| {
        &mut block.clock
    });
    let (mut random, mut words) = (StdRng::seed_from_u64(1), [[0; 4]; 8]);
    for cycle in 0..2000 {
        // The first writes fill the words.
        let (address, data) = (
            if cycle < 8 {
                cycle
            } else {
                random.random_range(0..8)
            },
            random.random::<u32>(),
        );
        let (writes, spared) = (
            cycle < 8 || random.random(),
            if cycle < 8 {
                0
            } else {
                random.random_range(0..16)
            },
        );
        (ram.write.next, ram.spared.next, ram.write_data.next) =
            (writes, bits(spared), data.to_bits());
        (large.write.next, large.spared.next, large.write_data.next) =
            (writes, bits(spared), data.to_bits());
        [
            ram.read_address.next,
            ram.write_address.next,
            large.address.next,
        ] = [address.to_bits(); 3];
        ram.step();
        large.step();
        let old = u32::from_le_bytes(words[address]);
        assert_eq!(ram.read_data.val().to_u32(), old);
        assert_eq!(large.read_data.val().to_u32(), if writes { 0 } else { old });
        for byte in (0..4).filter(|byte| writes && spared >> byte & 1 == 0) {
            words[address][byte] = data.to_le_bytes()[byte];
        }
    }
}

#[derive(LogicBlock, Default)]
struct ByteWriter {
    clock: Signal<In, Clock>,
    enables: Signal<In, Bits<2>>,
    data: Signal<In, Bits<16>>,
    words: Signal<Out, Bits<32>>,
    ram: Ram<Bits<16>, 8, 2>,
    large: SinglePortRam<Bits<16>, 8, 2>,
}

#[kernel]
impl Logic for ByteWriter {
    fn update(&mut self) {
        let (enables, data) = (self.enables.val(), self.data.val());
        self.ram.write_bytes(enables, bits(1), data);
        self.ram.read_address.next = 1;
        self.large.write_bytes(enables, bits(1), data);
        self.words.next = cat!(self.ram.read_data.val(), self.large.read_data.val());
    }
}

#[test]
fn write_bytes_writes_those_that_it_enables() {
    let mut writer = Bench::new(ByteWriter::default(), |block| &mut block.clock);
    for (enables, data) in [(0b11, 0x1122), (0b01, 0x3344), (0b00, 0x5566)] {
        (writer.enables.next, writer.data.next) = (bits(enables), bits(data));
        writer.step();
    }
    assert_eq!(writer.words.val().to_u32(), 0x1144_1144);
}

#[test]
fn a_single_port_ram_does_not_start_with_zeros() {
    let mut ram = Bench::new(SinglePortRam::<Bits<8>, 9>::default(), |block| {
        &mut block.clock
    });
    let is_zero = |&address: &u64| {
        ram.address.next = bits(address);
        ram.step();
        ram.read_data.val() == 0
    };
    assert!((0..512).filter(is_zero).count() < 8);
}

netlist_tests!(
    a_ram_starts_with_words_from_rust_or_from_a_file,
    a_write_leaves_the_bytes_that_it_spares,
    a_single_port_ram_does_not_start_with_zeros,
);
