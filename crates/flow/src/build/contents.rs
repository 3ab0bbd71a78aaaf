//! Puts a circuit's true contents into a layout that was made with stand-ins for them.
//!
//! Every build of such a circuit goes this way, so a change of contents alone needs no synthesis and no
//! placing, and gives the bytes that an empty cache would.

use std::collections::HashMap;

use num_bigint::BigUint;

use crate::hdl::stand_ins::{FEWEST_WORDS, StandIn};

/// A block RAM has 256 rows of 16 bits. Each line of a layout has 16 rows, the last first.
const COLUMNS: usize = 16;
const ROWS: usize = FEWEST_WORDS;
const DIGITS_IN_A_ROW: usize = COLUMNS / 4;
/// A narrower block RAM spreads one bit of its words over so many columns.
const STRIDES: [usize; 4] = [1, 2, 4, 8];

type Column = [bool; ROWS];

/// One bit of every `stride`th word of a memory, from `first` on.
#[derive(Clone, Copy)]
struct Slice {
    memory: usize,
    bit: usize,
    first: usize,
    stride: usize,
}

impl Slice {
    fn addresses(self) -> impl Iterator<Item = usize> {
        (self.first..).step_by(self.stride).take(ROWS)
    }

    fn column(self, words: &[BigUint]) -> Column {
        let word = |row| words.get(self.first + row * self.stride);
        std::array::from_fn(|row| word(row).is_some_and(|word| word.bit(self.bit as u64)))
    }
}

/// None unless every made-up bit is found, as when synthesis has dropped a memory that nothing reads.
pub(super) fn put_into(layout: &str, stand_ins: &[StandIn]) -> Option<String> {
    let slices = slices(stand_ins);
    let mut is_found = Vec::from_iter(
        stand_ins
            .iter()
            .map(|it| vec![false; it.words.len() * it.width]),
    );
    let mut lines = Vec::from_iter(layout.lines().map(String::from));
    let headings = (0..lines.len()).filter(|&line| lines[line].starts_with(".ram_data "));
    for heading in Vec::from_iter(headings) {
        let text = lines.get_mut(heading + 1..heading + 1 + ROWS / COLUMNS)?;
        let mut rows = read_rows(text)?;
        for column in 0..COLUMNS {
            let found: Column = std::array::from_fn(|row| rows[row] >> column & 1 == 1);
            let Some(&slice) = slices.get(&found) else {
                continue;
            };
            let StandIn { words, width, .. } = &stand_ins[slice.memory];
            for (row, is_high) in rows.iter_mut().zip(slice.column(words)) {
                *row = *row & !(1 << column) | u16::from(is_high) << column;
            }
            let addresses = slice.addresses().filter(|&address| address < words.len());
            addresses
                .for_each(|address| is_found[slice.memory][address * width + slice.bit] = true);
        }
        for (line, rows) in text.iter_mut().zip(rows.chunks(COLUMNS)) {
            *line = rows.iter().rev().map(|row| format!("{row:04x}")).collect();
        }
    }
    (is_found.iter().flatten().all(|&it| it)).then(|| lines.join("\n") + "\n")
}

/// Every column that yosys may have made. The shortest has 32 made-up bits.
fn slices(stand_ins: &[StandIn]) -> HashMap<Column, Slice> {
    let mut slices = HashMap::new();
    for (memory, StandIn { made_up, width, .. }) in stand_ins.iter().enumerate() {
        for stride in STRIDES {
            let firsts = (0..made_up.len()).filter(|first| first % (ROWS * stride) < stride);
            for (first, bit) in firsts.flat_map(|first| (0..*width).map(move |bit| (first, bit))) {
                let slice = Slice {
                    memory,
                    bit,
                    first,
                    stride,
                };
                slices.insert(slice.column(made_up), slice);
            }
        }
    }
    slices
}

fn read_rows(lines: &[String]) -> Option<Vec<u16>> {
    let row = |row: usize| {
        let digits = lines[row / COLUMNS].get((COLUMNS - 1 - row % COLUMNS) * DIGITS_IN_A_ROW..)?;
        u16::from_str_radix(digits.get(..DIGITS_IN_A_ROW)?, 16).ok()
    };
    (0..ROWS).map(row).collect()
}
