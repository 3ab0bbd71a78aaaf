//! Takes one digit's character out of each sweep.

use icecade_hdl::prelude::*;

use crate::hdl::parts::memory::Table;
use crate::peripherals::digits::MOST_DIGITS;
use crate::rtl::address;
use crate::rtl::composer::Stroke;
use crate::rtl::glyphs::GLYPHS;
use crate::rtl::look::Look;

/// The panel's six places, from the left, in the order in which a growing display gains them: as a rule, and
/// while the game raises `first_four`.
const USUAL_PLACES: [usize; MOST_DIGITS] = [5, 4, 3, 2, 1, 0];
const FIRST_PLACES: [usize; MOST_DIGITS] = [2, 1, 0, 3, 4, 5];

/// The places that a display of so many digits shows, from the right.
fn shown_places(digits: usize, look: &Look, first_four: bool) -> Vec<usize> {
    let mut places = Vec::new();
    let wishes = match first_four {
        true => FIRST_PLACES.to_vec(),
        false => [look.key_digits, &USUAL_PLACES].concat(),
    };
    for place in wishes {
        if places.len() < digits && !places.contains(&place) {
            places.push(place);
        }
    }
    places.sort_by(|one, other| other.cmp(one));
    places
}

/// The digits take turns, a sweep each, so that no display needs a copy of all six characters.
#[derive(LogicBlock, Default)]
pub(crate) struct Picker {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) stroke: Signal<In, Stroke>,
    pub(crate) look: Signal<In, Bits<3>>,
    pub(crate) first_four: Signal<In, Bit>,
    /// Whose turn it is, from the right.
    pub(crate) digit: Signal<In, Bits<3>>,
    /// That digit's character is going by, and `segments` is its shape, with segment a in bit 0.
    pub(crate) found: Signal<Out, Bit>,
    pub(crate) segments: Signal<Out, Bits<7>>,
    /// That digit's place among the panel's six.
    wanted: DFF<Bits<3>>,
    /// By look, by `first_four` and by digit.
    places: Table<Bits<3>, 7>,
    /// By the low five bits of a character.
    glyphs: Table<Bits<7>, 5>,
}

impl Picker {
    pub(super) fn new(digits: usize, looks: &[Look]) -> Self {
        let mut glyphs = [0; 32];
        for (character, segments) in GLYPHS {
            glyphs[character as usize % 32] =
                segments.bytes().map(|segment| 1 << (segment - b'a')).sum();
        }
        // The entries that are never read repeat the others, which leaves the least logic.
        let place = |index: usize| {
            let look = &looks[index / 16 % looks.len()];
            shown_places(digits, look, index / 8 % 2 == 1)[index % 8 % digits].to_bits()
        };
        Self {
            places: Table::new((0..128).map(place)),
            glyphs: Table::new(glyphs.map(bits)),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Picker {
    fn update(&mut self) {
        dff_setup!(self, clock, wanted);
        let stroke = self.stroke.val();
        let turn = self.digit.val();
        let look_and_turn = bit_cast::<7, 3>(self.look.val()) << 4 | bit_cast::<7, 3>(turn);
        self.places.address.next = look_and_turn.replace_bit(3, self.first_four.val());
        self.wanted.d.next = self.places.data.val();
        self.glyphs.address.next = bit_cast::<5, 7>(stroke.data);

        self.found.next = stroke.draws
            && stroke.address == bit_cast::<8, 3>(self.wanted.q.val()) | address::DIGITS;
        self.segments.next = self.glyphs.data.val();
    }
}
