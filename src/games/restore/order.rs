//! The order in which the lamps go out.

use icecade::prelude::*;

const ORDERS: u64 = 24;

/// Draws one of the 24 orders of four lamps.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct Order {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    #[command]
    pub(crate) draw: Signal<In, Bit>,
    /// 0 asks for the first lamp to go out.
    pub(crate) place: Signal<In, Bits<2>>,
    pub(crate) lamp: Signal<Out, Bits<4>>,
    wheel: Wheel<0, { ORDERS - 1 }>,
    drawn: Reg<Bits<5>>,
    /// For each order, its four lamps.
    #[default(Table::new((0..ORDERS as usize).flat_map(nth_order)))]
    orders: Table<Bits<2>, 7>,
}

/// The first lamp is one of four, the second one of the three that are left, and so on.
fn nth_order(mut number: usize) -> impl Iterator<Item = Bits<2>> {
    let mut left = vec![0, 1, 2, 3];
    (1..=4).rev().map(move |choices| {
        let lamp = left.remove(number % choices);
        number /= choices;
        bits(lamp)
    })
}

#[kernel]
impl Logic for Order {
    fn update(&mut self) {
        self.wheel.spin.next = self.tick.val();
        if self.draw.val() {
            self.drawn.next = self.wheel.value.val()[0..5];
        }
        self.lamp.next = 1 << self.orders.read(cat!(self.drawn.val(), self.place.val()));
    }
}
