//! Five small games as synchronous circuits, and all that a sixth needs.
//!
//! A game is a [rust-hdl](rust_hdl) block with a field `io: `[`Ports`]. Together with its [`Look`] it
//! makes a [`Design`], and [`main_with`] gives that the whole `icecade` command: `play`, `run`, `build`
//! and `flash`. [`testing`] plays it in tests, and compares it with its netlist.
//!
//! `examples/reaction.rs` is a whole game in one file, and `docs/tutorial.md` walks through it.
#![warn(missing_docs)]

mod cli;
mod flow;
mod play;
mod remark;
mod rtl;
mod sim;
mod spelling;
pub mod testing;

#[cfg(test)]
#[path = "../rtl_tests/mod.rs"]
mod rtl_tests;

pub use cli::{main, main_with};
pub use rtl::buttons::Buttons;
pub use rtl::colour::Colour;
pub use rtl::design::Design;
pub use rtl::look::{Look, Page};
pub use rtl::note::Note;
pub use rtl::ports::{Game, Ports};
pub use sim::control::Button;
pub use sim::panel::Panel;

/// Blocks to build a game from.
pub mod parts {
    pub use crate::rtl::parts::beeper::Beeper;
    pub use crate::rtl::parts::decimal_counter::DecimalCounter;
    pub use crate::rtl::parts::fixed::{Fixed, Ms};
    pub use crate::rtl::parts::pads::Pads;
    pub use crate::rtl::parts::score::NO_RECORD;
    pub use crate::rtl::parts::timer::Timer;
    pub use crate::rtl::parts::wheel::Wheel;
}

/// One import for a game: rust-hdl's own prelude, this crate's types, and its parts.
pub mod prelude {
    #[doc(no_inline)]
    pub use rust_hdl::prelude::*;

    pub use crate::parts::*;
    pub use crate::{Buttons, Colour, Design, Game, Look, Note, Page, Ports};
}
