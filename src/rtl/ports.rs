//! The ports that every game has.

use icecade_hdl::prelude::*;
pub use icecade_macros::Game;

use super::buttons::Buttons;
use super::colour::Colour;
use super::note::Note;

/// A game must come to rest within this many cycles of a tick, whether or not it is `busy`.
pub const MAX_BUSY_CYCLES: u64 = 1000;

/// A game is a block with a field `io: Ports`, of exactly that name. Derive it.
pub trait Game: Block + 'static {
    /// Returns `&mut self.io`.
    fn io(&mut self) -> &mut Ports;
}

/// All that a game knows of the world: no pin, and no clock rate.
///
/// A game moves on a tick, and must then come to rest, which lets a simulator pass over the rest of
/// the millisecond. An output that the game never assigns is 0.
#[derive(LogicInterface, Default)]
pub struct Ports {
    /// The one clock of the whole design.
    pub clock: Signal<In, Clock>,
    /// High for one cycle in each millisecond. The controls below hold still from tick to tick.
    pub tick: Signal<In, Bit>,
    /// While this is high, stay at the start, but keep the record.
    pub restart: Signal<In, Bit>,
    /// The buttons that are down, debounced.
    pub held: Signal<In, Buttons>,
    /// The buttons that have just gone down. Each press is seen by exactly one tick.
    pub pressed: Signal<In, Buttons>,
    /// Switches 0 to 9, debounced.
    pub switches: Signal<In, Bits<10>>,
    /// The knob's level, 1 to 4.
    pub knob: Signal<In, Bits<3>>,

    /// High, from the cycle after a tick, while its work goes on: [`MAX_BUSY_CYCLES`] at most.
    pub busy: Signal<Out, Bit>,
    /// Puts the monitor and the LCD's backlight to sleep.
    pub asleep: Signal<Out, Bit>,
    /// Red in bit 0, then yellow, green and blue.
    pub lamps: Signal<Out, Bits<4>>,
    /// The status lamp's brightness, in steps that look even.
    pub status: Signal<Out, Bits<8>>,
    /// What the buzzer sounds.
    pub note: Signal<Out, Note>,
    /// Which of the look's pages is on the text lines and the digits.
    pub page: Signal<Out, Bits<4>>,
    /// A display of four digits shows the first four of the six, and not the last four.
    pub first_four: Signal<Out, Bit>,

    /// Which of the look's values is being read. Value 0 is the game's record.
    pub value_address: Signal<In, Bits<4>>,
    /// That value, in the same cycle: four decimal digits of four bits each, or a character.
    pub value: Signal<Out, Bits<16>>,
    /// Which cell of the grid is being read: eight times the row, plus the column.
    pub cell_address: Signal<In, Bits<6>>,
    /// That cell's colour, in the same cycle or the next.
    pub cell: Signal<Out, Colour>,

    /// Which of the design's looks is showing. Only the arcade has more than one.
    pub(crate) look: Signal<Out, Bits<3>>,
}
