//! How a person reads the shape that lit segments draw.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};

/// Where each segment lies on a face of three columns by five rows: its columns, and its rows.
const BARS: [(RangeInclusive<usize>, RangeInclusive<usize>); 7] = [
    (0..=2, 0..=0),
    (2..=2, 0..=2),
    (2..=2, 2..=4),
    (0..=2, 4..=4),
    (0..=0, 2..=4),
    (0..=0, 0..=2),
    (0..=2, 2..=2),
];
/// The characters that a reader knows, and what each looks like.
const KNOWN: &str = "0123456789ABCDEF-_ ";
const LOOKS: [&str; 5] = [
    "### ..# ### ### #.# ### ### ### ### ### ### #.. ### ..# ### ### ... ... ...",
    "#.# ..# ..# ..# #.# #.. #.. ..# #.# #.# #.# #.. #.. ..# #.. #.. ... ... ...",
    "#.# ..# ### ### ### ### ### ..# ### ### ### ### #.. ### ### ### ### ... ...",
    "#.# ..# #.. ..# ..# ..# #.# ..# #.# ..# #.# #.# #.. #.# #.. #.. ... ... ...",
    "### ..# ### ### ..# ### ### ..# ### ### #.# ### ### ### ### #.. ... ### ...",
];

/// How a segment reads that is lit alone, from a to the decimal point.
pub const LONE_SEGMENTS: [char; 8] = ['^', ']', ')', '_', '(', '[', '-', '.'];

/// Draws the lit segments, and reads the picture. Bit 7 is the decimal point, which no character has.
pub fn character(segments: u8) -> Result<char> {
    if segments.is_power_of_two() {
        return Ok(LONE_SEGMENTS[segments.ilog2() as usize]);
    }
    let is_lit = |bit: usize| segments >> bit & 1 == 1;
    let mut face = [[b'.'; 3]; 5];
    for (columns, rows) in (0..BARS.len())
        .filter(|&bit| is_lit(bit))
        .map(|bit| BARS[bit].clone())
    {
        for row in &mut face[rows] {
            row[columns.clone()].fill(b'#');
        }
    }
    let looks_like = |place: usize| {
        (LOOKS.iter().zip(&face)).all(|(row, seen)| row.as_bytes()[4 * place..].starts_with(seen))
    };
    let read = KNOWN
        .char_indices()
        .find(|&(place, _)| looks_like(place) && !is_lit(7));
    read.map(|(_, character)| character).with_context(|| {
        let lit = "abcdefg.".char_indices().filter(|&(bit, _)| is_lit(bit));
        let names: String = lit.map(|(_, name)| name).collect();
        format!("the segments `{names}` form no character")
    })
}
