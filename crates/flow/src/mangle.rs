//! Seeded damage to a good sample, for the property tests of the parsers.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

/// What parsers stumble over: quotes and brackets, numbers at their limits, and odd characters.
const SNAGS: [&str; 20] = [
    "\"",
    "'",
    "\\",
    "#",
    "[",
    "]",
    "{",
    "}",
    "=",
    ",",
    ".",
    "-",
    " ",
    "\n",
    "\r",
    "\0",
    "0",
    "18446744073709551616",
    "é",
    "\u{feff}",
];

/// So many copies of `sample`, each with a few pieces deleted, repeated, added or changed. They are the same in every run.
pub(crate) fn mangled(sample: impl AsRef<[u8]>, copies: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut random = StdRng::seed_from_u64(1);
    (0..copies).map(move |_| {
        let mut bytes = sample.as_ref().to_vec();
        for _ in 0..random.random_range(1..=3) {
            let start = random.random_range(0..=bytes.len());
            let end = random.random_range(start..=bytes.len().min(start + 12));
            let piece = match random.random_range(0..5) {
                0 => Vec::new(),
                1 => bytes[start..end].repeat(random.random_range(2..40)),
                2 => vec![random.random()],
                _ => SNAGS[random.random_range(0..SNAGS.len())].into(),
            };
            let replaced = if random.random() {
                start..end
            } else {
                start..start
            };
            bytes.splice(replaced, piece);
        }
        bytes
    })
}
