//! `#[kernel]` on functions, and the values and jumps of ordinary Rust.

use super::{bench, refused};
use crate::prelude::*;
use crate::testing::{function_verilog, netlist_tests};

mod decoding {
    use crate::prelude::*;

    #[kernel]
    pub fn branch_offset(word: Bits<32>) -> Bits<32> {
        cat!(word[31], word[7], word[25..31], word[8..12], false).sign_extend()
    }

    #[kernel]
    pub fn lowest_one<const N: usize>(value: Bits<N>) -> Option<u8> {
        for place in 0..N {
            if value[place] {
                return Some(place as u8);
            }
        }
        None
    }
}

use decoding::{branch_offset, lowest_one as first};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Operation {
    Load = 0x03,
    Branch = 0x63,
    Jump = 0x6F,
}

impl Operation {
    #[kernel]
    fn of(word: Bits<32>) -> Option<Self> {
        match word[0..7] {
            0x03 => Some(Self::Load),
            0x63 => Some(Self::Branch),
            0x6F => Some(Self::Jump),
            _ => None,
        }
    }

    #[kernel]
    fn leaves_the_path(self) -> bool {
        self != Self::Load
    }
}

#[kernel]
fn half_adder(a: Bit, b: Bit) -> (Bit, Bit) {
    (a ^ b, a & b)
}

#[test]
fn a_function_is_plain_rust_too() {
    assert_eq!(branch_offset(bits(0xFE00_0EE3)), 0xFFFF_FFFC);
    assert_eq!(first(bits::<9>(0x140)), Some(6));
    assert_eq!(half_adder(true, true), (false, true));
}

#[test]
fn a_function_is_printed_as_a_module() {
    let verilog = function_verilog(half_adder);
    for line in [
        "module half_adder",
        "result_0 = a ^ b;",
        "result_1 = a && b;",
    ] {
        assert!(verilog.contains(line), "{line:?} is not in {verilog}");
    }
}

#[test]
fn a_kernel_calls_functions_from_anywhere() {
    let mut bench = bench!(
        { word: Signal<In, Bits<32>>, answer: Signal<Out, Bits<32>> },
        fn update(&mut self) {
            let word = self.word.val();
            self.answer.next = match Operation::of(word) {
                Some(Operation::Branch) => branch_offset(word),
                Some(other) if other.leaves_the_path() => other as Bits<32>,
                _ => first(word[8..20]).unwrap_or(99),
            };
        }
    );
    for (word, answer) in [
        (0xFE00_0EE3, 0xFFFF_FFFC),
        (0x6F, 0x6F),
        (0x1803, 3),
        (0, 99),
    ] {
        bench.word.next = bits(word);
        bench.settle();
        assert_eq!(bench.answer.val(), answer);
    }
}

#[test]
fn patterns_take_values_apart_and_jumps_skip_the_rest() {
    let mut bench = bench!(
        { data: Signal<In, Bits<8>>, sum: Signal<Out, Bits<8>> },
        fn update(&mut self) {
            let data = self.data.val();
            self.sum.next = 0;
            let Some(lowest) = first(data) else { return };
            let [mut a, _, mut b] = [lowest, 1, 100];
            if let (true, 0..=3) = (data[7], lowest) {
                (a, b) = (b, a);
            }
            for (place, worth) in [(4, 1_u8), (5, 2), (6, 4)] {
                if place == 4 && !data[4] {
                    continue;
                }
                if !data[place] {
                    break;
                }
                a += worth;
            }
            self.sum.next = a + a + b;
        }
    );
    for (data, sum) in [(0, 0), (0x04, 104), (0x82, 201), (0x61, 112), (0x51, 102)] {
        bench.data.next = bits(data);
        bench.settle();
        assert_eq!(bench.sum.val(), sum, "for {data:#x}");
    }
}

#[test]
fn a_change_is_worked_out_before_the_index_of_its_place() {
    #[kernel]
    fn changed(first: u8, second: u8) -> u8 {
        let (mut row, mut change) = ([0_u8; 2], first);
        row[{
            change = second;
            1
        }] += change;
        row[1] + change - second
    }
    assert_eq!(changed(3, 50), 3);
}

#[test]
fn a_loop_can_number_its_passes_and_swap_elements() {
    let mut bench = bench!(
        { data: Signal<In, Bits<2>>, order: Reg<[u8; 4], Out>, lamp: Signal<Out, Bits<4>> },
        fn update(&mut self) {
            for (place, worth) in [5_u8, 6, 7, 8].into_iter().rev().enumerate().rev() {
                self.order.next[place] = worth;
            }
            self.order.next.swap(0, self.data.val());
            self.lamp.next = 0b1000 >> self.data.val();
            self.lamp.next |= self.data.val()[1];
        }
    );
    bench.data.next = bits(2);
    bench.step();
    assert_eq!(bench.order.val(), [6, 7, 8, 5]);
    assert_eq!(bench.lamp.val(), 0b0011);
}

#[test]
fn pieces_and_places_are_worked_out_once_from_the_left() {
    let mut bench = bench!(
        { data: Signal<In, Bits<4>>, pair: Signal<Out, Bits<8>>, rows: Reg<[[u8; 2]; 2], Out> },
        fn update(&mut self) {
            let mut number = self.data.val();
            self.pair.next = cat!(
                {
                    number += 1;
                    number
                },
                number
            );
            let mut rows: [[u8; 2]; 2] = [[self.data.val() as u8 & 1, 1], [2, 3]];
            rows[rows[0][0] as usize].swap(0, 1);
            self.rows.next = rows;
        }
    );
    bench.step();
    assert_eq!(bench.pair.val(), 0x11);
    assert_eq!(bench.rows.val(), [[1, 0], [2, 3]]);
}

#[test]
fn a_pattern_takes_a_fields_name_and_a_character() {
    #[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
    struct Key {
        is_down: Bit,
        code: Bits<8>,
    }
    let mut bench = bench!(
        { key: Signal<In, Key>, letter: Signal<Out, Bits<8>> },
        fn update(&mut self) {
            self.letter.next = match self.key.val() {
                Key { is_down: true, code } => match code {
                    b'a'..=b'z' => code - 32,
                    b' ' => b'_',
                    _ => code,
                },
                _ => 0,
            };
        }
    );
    for (is_down, code, letter) in [(true, b'q', b'Q'), (true, b' ', b'_'), (false, b'q', 0)] {
        let code = code.to_bits();
        bench.key.next = Key { is_down, code };
        bench.step();
        assert_eq!(bench.letter.val().to_u8(), letter);
    }
}

#[test]
fn a_function_without_the_attribute_is_refused() {
    fn doubled(value: Bits<4>) -> Bits<4> {
        value + value
    }
    refused!(
        {},
        &["doubled` is none", "write `#[kernel]` above it"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = doubled(self.data.val());
        }
    );
}

netlist_tests!(
    a_kernel_calls_functions_from_anywhere,
    pieces_and_places_are_worked_out_once_from_the_left,
    a_loop_can_number_its_passes_and_swap_elements,
    patterns_take_values_apart_and_jumps_skip_the_rest
);
