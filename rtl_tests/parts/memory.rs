use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::assert_refused;
use crate::hdl::try_out;
use crate::prelude::*;
use crate::testing::{Bench, netlist_tests};

fn word(address: u64) -> Bits<8> {
    bits(address * 37 % 255 + 1)
}

#[test]
fn a_table_answers_at_once_and_has_no_holes() {
    let mut table = Bench::unclocked(Table::<_, 4>::new((0..5).map(word)));
    for address in 0..16 {
        table.address.next = bits(address);
        table.settle();
        // Five words take eight places, and the address bit beyond those is ignored.
        let place = address % 8;
        assert_eq!(
            table.data.val(),
            if place < 5 { word(place) } else { bits(0) }
        );
    }
}

#[test]
fn a_rom_answers_a_cycle_later_and_is_padded_with_zeros() {
    const WORDS: u64 = 2100;
    const THREE_BANKS: u64 = 3072;
    let mut rom = Bench::new(Rom::<_, 12>::new((0..WORDS).map(word)), |block| {
        &mut block.clock
    });
    for address in 0..THREE_BANKS {
        let before = rom.data.val();
        rom.address.next = bits(address);
        rom.settle();
        assert_eq!(rom.data.val(), before);
        rom.step();
        assert_eq!(
            rom.data.val(),
            if address < WORDS {
                word(address)
            } else {
                bits(0)
            }
        );
    }
}

/// Half of the writes go to the address that is being read.
fn read_and_write<const N: usize>(ram: Ram<Bits<8>, N>, skips_collisions: bool) {
    let mut ram = Bench::new(ram, |block| &mut block.clock);
    let mut random = StdRng::seed_from_u64(1);
    let (mut written, mut due) = (vec![0; 1 << N], 0);
    for _ in 0..5000 {
        let [read, other] = [(); 2].map(|()| random.random_range(0..written.len()));
        let write = if random.random() { read } else { other };
        let (data, writes) = (random.random_range(0..256), random.random());
        ram.read_address.next = read.to_bits();
        ram.write_address.next = write.to_bits();
        ram.write_data.next = bits(data);
        ram.write.next = writes;
        ram.step();
        if !(skips_collisions && writes && read == write) {
            due = written[read];
        }
        assert_eq!(ram.read_data.val(), due);
        if writes {
            written[write] = data;
        }
    }
}

#[test]
fn a_ram_gives_the_old_word_while_it_is_written() {
    read_and_write::<1>(Ram::default(), false);
    read_and_write::<8>(Ram::default(), false);
    read_and_write::<10>(Ram::default(), false);
}

#[test]
fn a_ram_that_skips_collisions_keeps_its_last_answer() {
    read_and_write::<1>(Ram::skipping_collisions(), true);
    read_and_write::<10>(Ram::skipping_collisions(), true);
}

#[derive(Clone, Copy, Debug, PartialEq, LogicStruct, SmartDefault)]
struct Stock {
    #[default(bits(0xA5))]
    count: Bits<8>,
}

/// Its registers catch what the memories give at each edge, and so also before the first.
#[derive(LogicBlock, SmartDefault)]
struct Stores<T: Synth> {
    clock: Signal<In, Clock>,
    address: Signal<In, Bits<8>>,
    write: Signal<In, Bit>,
    caught: [Signal<Out, T>; 2],
    rom: Rom<T, 8>,
    ram: Ram<T, 8>,
    from_rom: DFF<T>,
    from_ram: DFF<T>,
}

impl<T: Synth> Logic for Stores<T> {
    #[kernel]
    fn update(&mut self) {
        clock!(self, clock, rom, ram, from_rom, from_ram);
        self.rom.address.next = self.address.val();
        self.ram.read_address.next = self.address.val();
        self.ram.write_address.next = self.address.val() + 1;
        self.ram.write.next = self.write.val();
        self.ram.write_data.next = self.rom.data.val();
        self.from_rom.d.next = self.rom.data.val();
        self.from_ram.d.next = self.ram.read_data.val();
        self.caught[0].next = self.from_rom.q.val();
        self.caught[1].next = self.from_ram.q.val();
    }
}

fn starts_with_the_default<T: Synth>(word: impl Fn(u64) -> T) {
    const PAST_THE_WORDS: u64 = 255;
    let stores = Stores {
        rom: Rom::new((0..200).map(&word)),
        ..Stores::default()
    };
    let mut stores = Bench::new(stores, |block| &mut block.clock);
    let blank = T::default();
    for (address, from_rom) in [(7, blank), (PAST_THE_WORDS, word(7)), (0, blank)] {
        stores.address.next = bits(address);
        stores.step();
        assert_eq!(
            stores.caught.each_ref().map(|word| word.val()),
            [from_rom, blank]
        );
    }
}

#[test]
fn a_memory_gives_its_types_default_until_it_has_a_word() {
    starts_with_the_default(word);
    starts_with_the_default(|address| Stock {
        count: word(address),
    });
}

#[test]
fn contents_that_no_address_reaches_are_refused() {
    let mut table = Table::<_, 4>::new((0..17).map(word));
    assert_refused(try_out(&mut table), &["address of 4 bits", "to 5"]);
}

#[test]
fn a_table_or_a_rom_that_was_given_no_words_is_refused() {
    let mut table = Table::<Bit, 4>::default();
    assert_refused(try_out(&mut table), &["`Table::new(words)`"]);
    let words = ["`rom`, a part of `Stores`", "`Rom::new(words)`"];
    assert_refused(try_out(&mut Stores::<Bit>::default()), &words);
}

netlist_tests!(
    a_table_answers_at_once_and_has_no_holes,
    a_rom_answers_a_cycle_later_and_is_padded_with_zeros,
    a_ram_gives_the_old_word_while_it_is_written,
    a_ram_that_skips_collisions_keeps_its_last_answer,
    a_memory_gives_its_types_default_until_it_has_a_word,
);
