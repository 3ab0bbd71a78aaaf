//! What a front end can ask of the play loop.

use crate::panel::control::Button;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Request {
    Hold(Button),
    /// The keyboard has begun to repeat this button's key, so it was no tap.
    Repeat(Button),
    Release(Button),
    /// Flips the switch with this index, which is below `SWITCH_COUNT`.
    Flip(usize),
    /// Sets the knob to a level. It stops at its ends.
    Knob(u8),
    /// Turns the knob by so many levels.
    Turn(i8),
    /// A typed character, which counts only in a game that takes letters.
    Type(char),
    /// Goes to the game with this name.
    Open(String),
    Quit,
}
