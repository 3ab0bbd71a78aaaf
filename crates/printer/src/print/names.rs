//! Turns Rust's names into names that every Verilog tool takes, and that differ from each other.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// The words of Verilog and SystemVerilog, then those that Icarus and Verilator add, and then those
/// of C++, which Verilator translates into.
static KEYWORDS: LazyLock<BTreeSet<&str>> =
    LazyLock::new(|| include_str!("keywords.txt").split_whitespace().collect());

#[derive(Clone, Default)]
pub(crate) struct Names {
    taken: BTreeSet<String>,
    /// For each name that was wanted, how many of its forms have been tried.
    tried: BTreeMap<String, usize>,
}

impl Names {
    /// Takes a name that is known to be fit.
    pub(crate) fn exactly(&mut self, name: &str) -> String {
        self.taken.insert(name.into());
        name.into()
    }

    pub(crate) fn is_free(&self, wanted: &str) -> bool {
        !self.taken.contains(&legal(wanted))
    }

    /// `wanted`, or the nearest name to it that is legal and free.
    pub(crate) fn add(&mut self, wanted: &str) -> String {
        let tried = self.tried.entry(wanted.into()).or_default();
        loop {
            *tried += 1;
            let name = match *tried {
                1 => legal(wanted),
                number => legal(&format!("{wanted}_{number}")),
            };
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}

pub fn is_keyword(name: &str) -> bool {
    KEYWORDS.contains(name)
}

fn legal(name: &str) -> String {
    let spell = |letter: char| match letter {
        '.' => "_".into(),
        '_' | '0'..='9' | 'a'..='z' | 'A'..='Z' => letter.to_string(),
        _ => format!("u{:x}", u32::from(letter)),
    };
    let name: String = name.chars().map(spell).collect();
    match is_keyword(&name) {
        true => name + "_",
        false => name,
    }
}
