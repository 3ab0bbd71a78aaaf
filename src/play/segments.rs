//! The shapes of the digits, for both front ends.

/// The segments that show `digit`: `a` is the top, `b` to `f` follow clockwise, `g` is the middle.
pub(super) fn segments(digit: char) -> &'static str {
    match digit {
        '0' => "abcdef",
        '1' => "bc",
        '2' => "abdeg",
        '3' => "abcdg",
        '4' => "bcfg",
        '5' => "acdfg",
        '6' => "acdefg",
        '7' => "abc",
        '8' => "abcdefg",
        '9' => "abcdfg",
        'A' => "abcefg",
        'B' => "cdefg",
        'C' => "adef",
        'D' => "bcdeg",
        'E' => "adefg",
        'F' => "aefg",
        '-' => "g",
        '_' => "d",
        _ => "",
    }
}
