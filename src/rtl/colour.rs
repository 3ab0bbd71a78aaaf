//! The eight colours of the grid and the screen.

use icecade_hdl::prelude::LogicState;

/// As three bits: red in bit 0, green in bit 1 and blue in bit 2.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Colour {
    /// Dark.
    Black,
    /// Red.
    Red,
    /// Green.
    Green,
    /// Red and green.
    Yellow,
    /// Blue.
    Blue,
    /// Red and blue.
    Magenta,
    /// Green and blue.
    Cyan,
    /// All three.
    White,
}

/// The letter that stands for each colour in a picture, in the order of `Colour`.
pub(crate) const COLOUR_LETTERS: [char; 8] = ['.', 'r', 'g', 'y', 'b', 'm', 'c', 'w'];

pub(crate) const COLOURS: [Colour; 8] = {
    use Colour::*;
    [Black, Red, Green, Yellow, Blue, Magenta, Cyan, White]
};
