//! Writes blocks of seeded random expressions and statements, for `tests/random_kernels.rs`.
//!
//! The attribute runs when the tests are compiled, so the kernels must exist by then. After a failure,
//! the block's source is in `kernels.rs` in this package's `OUT_DIR`.

mod code;
mod expressions;
mod ordinary;
mod statements;

use std::path::Path;

use fastrand::Rng;

const BLOCKS: u64 = 42;
const EXPRESSIONS_IN_A_BLOCK: usize = 32;
const STATEMENTS_IN_A_BLOCK: usize = 12;
/// Block n has the nth of these and the one after it in turn, so that each occurs. rust-hdl changes its
/// representation after 32 bits, and its literals end at 64.
const WIDE_WIDTHS: [usize; 14] = [13, 16, 17, 24, 31, 32, 33, 40, 48, 63, 64, 65, 72, 130];

/// What one block is made from.
struct Generator {
    random: Rng,
    widths: Vec<usize>,
    /// All that an expression may read, as Rust spells it.
    readable: Vec<(String, code::Type)>,
    /// The counters of the loops around, which run from 0 to 3 at most.
    counters: Vec<String>,
    /// Inside a method, which must not call itself.
    in_method: bool,
    names_given: usize,
}

fn main() {
    let mut source = String::new();
    for seed in 0..BLOCKS {
        let mut random = Rng::with_seed(seed);
        let wide = WIDE_WIDTHS[seed as usize % WIDE_WIDTHS.len()];
        let widths = vec![
            1 + seed as usize % 4,
            5 + seed as usize % 8,
            random.usize(1..=12),
            wide,
        ];
        let mut generator = Generator {
            random,
            widths,
            readable: Vec::new(),
            counters: Vec::new(),
            in_method: false,
            names_given: 0,
        };
        source += &format!(
            "pub mod seed_{seed} {{\nuse super::*;\n{}\ncompare!();\n}}\n",
            generator.block()
        );
    }
    let folder = std::env::var_os("OUT_DIR").expect("cargo runs this");
    std::fs::write(Path::new(&folder).join("kernels.rs"), source).expect("the folder is ours");
    println!("cargo::rerun-if-changed=generator");
}
