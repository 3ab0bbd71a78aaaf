//! Large seven-segment digits, drawn in half blocks.

pub(in crate::play) const ROWS: usize = 5;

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

/// One row of text through some digits. Each is the letters of its lit segments, with `p` for the point.
pub(in crate::play) fn row(digits: &[impl AsRef<str>], row: usize) -> String {
    let glyph = |segments: &str| {
        let is_lit = |pixel: &str| pixel.chars().any(|segment| segments.contains(segment));
        let block = |(upper, lower)| match (is_lit(upper), is_lit(lower)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        };
        let pairs = PIXELS[2 * row].into_iter().zip(PIXELS[2 * row + 1]);
        let has_a_point = row == ROWS - 1 && is_lit("p");
        let gap = if has_a_point { '.' } else { ' ' };
        pairs.map(block).chain([gap]).collect::<String>()
    };
    digits.iter().map(|digit| glyph(digit.as_ref())).collect()
}
