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
    stroke: Signal<In, Stroke>,
    /// The look, `first_four` and the digit, side by side.
    question: Signal<In, Bits<7>>,
    found: Signal<Out, Bit>,
    segments: Signal<Out, Bits<7>>,
    /// The digit's place among the panel's six.
    wanted: Reg<Bits<3>>,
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
        let stroke = self.stroke.val();
        self.wanted.next = self.places.read(self.question.val());
        self.found.next =
            stroke.draws && stroke.address == self.wanted.val() as Bits<8> | address::DIGITS;
        self.segments.next = self.glyphs.read(stroke.data[0..5]);
    }
}

#[kernel]
impl Picker {
    /// The shape of a digit, counted from the right, as its character goes by. Segment a is in bit 0.
    pub(super) fn pick(
        &mut self,
        stroke: Stroke,
        (look, first_four): (Bits<3>, Bit),
        digit: Bits<3>,
    ) -> Option<Bits<7>> {
        self.stroke.next = stroke;
        self.question.next = cat!(look, first_four, digit);
        self.found.val().then_some(self.segments.val())
    }
}
