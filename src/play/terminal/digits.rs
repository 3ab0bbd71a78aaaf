//! Large seven-segment digits, drawn in half blocks.

use crate::play::view::segments;

pub(super) const ROWS: usize = 5;

/// Which of the segments, a to g, light each pixel. Two rows of pixels make one of text.
const PIXELS: [[&str; 5]; 2 * ROWS] = [
    ["", "", "", "", ""],
    ["af", "a", "a", "a", "ab"],
    ["f", "", "", "", "b"],
    ["f", "", "", "", "b"],
    ["f", "", "", "", "b"],
    ["efg", "g", "g", "g", "bcg"],
    ["e", "", "", "", "c"],
    ["e", "", "", "", "c"],
    ["e", "", "", "", "c"],
    ["de", "d", "d", "d", "cd"],
];

/// One row of text through all of `digits`.
pub(super) fn row(digits: &str, row: usize) -> String {
    let glyph = |digit| {
        let is_lit = |pixel: &str| {
            pixel
                .chars()
                .any(|segment| segments(digit).contains(segment))
        };
        let block = |(upper, lower)| match (is_lit(upper), is_lit(lower)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        };
        let pairs = PIXELS[2 * row].into_iter().zip(PIXELS[2 * row + 1]);
        pairs.map(block).collect::<String>()
    };
    digits.chars().map(glyph).collect::<Vec<_>>().join(" ")
}
