//! Puts a number into a template.

use icecade_hdl::prelude::*;

use crate::hdl::parts::memory::Table;

/// The codes 0 to 3 become the hex digits of `value`, from the lowest. Any other character stays as it is.
#[derive(LogicBlock, SmartDefault)]
pub(super) struct Filler {
    pub(super) code: Signal<In, Bits<7>>,
    pub(super) value: Signal<In, Bits<16>>,
    pub(super) character: Signal<Out, Bits<7>>,
    #[default(Table::new(b"0123456789ABCDEF".map(|numeral| numeral.to_bits())))]
    numerals: Table<Bits<7>, 4>,
}

impl Logic for Filler {
    #[kernel]
    fn update(&mut self) {
        let code = self.code.val();
        let places = bit_cast::<4, 7>(code) << 2;
        self.numerals.address.next = bit_cast::<4, 16>(self.value.val() >> places);
        self.character.next = if code < 4 {
            self.numerals.data.val()
        } else {
            code
        };
    }
}
