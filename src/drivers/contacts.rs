//! `select` and reset, for a board that has only the four pads.

use icecade_hdl::prelude::*;

use crate::hdl::parts::memory::Table;
use crate::panel::control::Button;
use crate::rtl::controls::{BUTTONS, PADS, RESET, SELECT};
use crate::rtl::look::Look;

/// The pad that is also `select`: the first to which the look's controls give no job by name.
///
/// A game that has no use for `select` gets none.
pub(crate) fn select_pad(look: &Look) -> Option<Button> {
    let free = [Button::Left, Button::Right, Button::Down, Button::Up]
        .into_iter()
        .find(|pad| !look.names(pad.name()));
    look.names(Button::Select.name())
        .then(|| free.unwrap_or(Button::Left))
}

/// One pad presses `select` as well, and all four together press reset.
#[derive(LogicBlock, Default)]
pub(crate) struct FourButtons {
    pub(crate) pads_closed: Signal<In, Bits<PADS>>,
    pub(crate) look: Signal<In, Bits<3>>,
    pub(crate) more_buttons: Signal<Out, Bits<BUTTONS>>,
    /// By look: the bit of its `select_pad`.
    select_pads: Table<Bits<PADS>, 3>,
}

impl FourButtons {
    pub(crate) fn new(looks: &[Look]) -> Self {
        let bit_of = |look| bits(select_pad(look).map_or(0, |pad| 1 << pad as u64));
        Self {
            select_pads: Table::new(looks.iter().map(bit_of)),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for FourButtons {
    fn update(&mut self) {
        let pads = self.pads_closed.val();
        self.more_buttons.next = 0;
        self.more_buttons.next[SELECT] = pads & self.select_pads.read(self.look.val()) != 0;
        self.more_buttons.next[RESET] = pads.all();
    }
}
