use rust_hdl::prelude::*;

use crate::rtl::colour::Colour;
use crate::rtl::note::PITCHES;
use crate::rtl::parts::pads::Pads;
use crate::testing::{Bench, netlist_tests};

/// For each lamp: its colour, the middle of its edge of the grid (left, up, down, right), and its tone.
const LAMPS: [(Colour, usize, u32); 4] = [
    (Colour::Red, 8 * 3, 330),
    (Colour::Yellow, 3, 494),
    (Colour::Green, 8 * 7 + 3, 659),
    (Colour::Blue, 8 * 3 + 7, 987),
];

#[test]
fn lit_pads_are_laid_out_like_the_buttons_and_a_lone_one_sounds() {
    let mut pads = Bench::unclocked(Pads::default());
    for lamps in 0..16 {
        pads.lamps.next = bits(lamps);
        let cell = |address| {
            pads.cell_address.next = bits(address);
            pads.settle();
            pads.colour.val()
        };
        let grid: Vec<Colour> = (0..64).map(cell).collect();
        let tone = PITCHES[pads.note.val() as usize].1;

        for (lamp, (colour, place, hz)) in LAMPS.into_iter().enumerate() {
            let lit = lamps >> lamp & 1 == 1;
            assert_eq!(grid[place], if lit { colour } else { Colour::Black });
            assert_eq!(grid.contains(&colour), lit);
            assert_eq!(tone == hz, lamps == 1 << lamp);
        }
        assert_eq!(tone == 0, lamps.count_ones() != 1);
    }
}

netlist_tests!(lit_pads_are_laid_out_like_the_buttons_and_a_lone_one_sounds);
