//! Hardware written in Rust: test it cycle by cycle, read its Verilog, and put it on an FPGA.
//!
//! Any [rust-hdl](https://docs.rs/rust-hdl) block can go on a board. [`main_with_circuit`] gives it the `icecade` command,
//! with `run`, `verilog`, `build` and `flash`, and its ports meet the board's pins by their names.
//!
//! A game is a block with a field `io: `[`Ports`]. Together with its [`Look`] it makes a [`Design`], and
//! [`main_with`] gives that `play` and every display as well. [`main_with_games`] puts it in an arcade beside
//! any of the built-in [`games`]. [`testing`] steps a block or plays a game, and compares it with its netlist.
//!
//! The course in `docs/course` leads from a blinking LED to a game, and `icecade new` starts a crate.
#![warn(missing_docs)]

// The games name this crate as any other user of it would.
extern crate self as icecade;

mod assembly;
mod cli;
mod drivers;
pub mod games;
mod play;
mod rtl;
mod selftest;
mod sim;
pub mod testing;

#[cfg(test)]
#[path = "../rtl_tests/mod.rs"]
mod rtl_tests;

use icecade_flow::{
    self as flow, panel, peripherals, remark, spelling, system, text_file, wrong_call,
};
use icecade_hdl as hdl;

#[doc(hidden)]
pub use hdl::support as __kernel;

pub use cli::{main, main_with, main_with_circuit, main_with_games};
pub use hdl::circuit::Constructor;
pub use panel::Panel;
pub use panel::control::Button;
pub use rtl::buttons::Buttons;
pub use rtl::colour::Colour;
pub use rtl::design::Design;
pub use rtl::look::screen::{Place, Screen, Size, Window};
pub use rtl::look::sprites::Sprites;
pub use rtl::look::{Look, Page, Pages, Values};
pub use rtl::note::Note;
pub use rtl::picture::Picture;
pub use rtl::ports::{Game, MAX_BUSY_CYCLES, Ports};

/// Blocks to build a game or a circuit from.
pub mod parts {
    #[doc(inline)]
    pub use icecade_hdl::parts::public::*;

    pub use crate::rtl::parts::beeper::Beeper;
    pub use crate::rtl::parts::decoder::Decoder;
    pub use crate::rtl::parts::pads::Pads;
    pub use crate::rtl::parts::score::{NO_RECORD, Score};
    pub use crate::rtl::parts::sequencer::Sequencer;
    pub use crate::rtl::parts::tiny_text::{TinyFont, TinyText};
}

/// One import for a game or a circuit: rust-hdl's core, its sound widgets, this crate's types, and its parts.
///
/// Each widget that is listed here is tested against its netlist. rust-hdl's others are refused:
///
/// | rust-hdl's | is at fault in that | use |
/// |---|---|---|
/// | `Shot`, `Pulser` | they last one clock too long | [`Timer`](parts::Timer), [`Divider`](parts::Divider) |
/// | `AsynchronousFIFO`, `CrossWidenFIFO`, `CrossNarrowFIFO` | their memory gets its clock late in Rust | [`SynchronousFIFO`](prelude::SynchronousFIFO) |
/// | `OpenDrainBuffer` | it synthesizes to a pin that is stuck low | the ports `NAME`, `NAME_enable` and `NAME_in` of a pin |
/// | the FIR filter, the SDRAM and I2C controllers, and all of `hls` and `sim` | `#[hdl_gen]` loses some of what they mean | a block with [`kernel`](prelude::kernel) |
///
/// [`Table`](parts::Table), [`Rom`](parts::Rom) and [`Lfsr`](parts::Lfsr) take less room than `ROM`, `SyncROM` and `LFSRSimple`.
///
/// [`SmartDefault`](prelude::SmartDefault) derives `Default` for a block in which some fields have contents:
/// `#[default(Table::new(..))]`.
pub mod prelude {
    pub use icecade_hdl::prelude::*;

    pub use crate::parts::*;
    pub use crate::{Buttons, Colour, Design, Game, Look, Note, Page, Ports};
    pub use crate::{Pages, Picture, Screen, Size, Sprites, Values, Window};
}

/// The course's whole programs are doc tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/course/1-blinky.md")]
#[doc = include_str!("../docs/course/2-counter.md")]
#[doc = include_str!("../docs/course/3-decoder.md")]
#[doc = include_str!("../docs/course/4-crossing.md")]
#[doc = include_str!("../docs/course/5-pattern.md")]
#[doc = include_str!("../docs/course/6-game.md")]
mod course {}
