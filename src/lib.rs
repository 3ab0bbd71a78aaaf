//! Hardware written in Rust: test it cycle by cycle, read its Verilog, and put it on an FPGA.
//!
//! Any [rust-hdl](https://docs.rs/rust-hdl) block can go on a board. [`main_with_circuit`] gives it the `icecade` command,
//! with `play`, `run`, `verilog`, `build` and `flash`, and its ports meet the board's pins by their names.
//!
//! A game is a block with a field `io: `[`Ports`]. Together with its [`Look`] it makes a [`Design`], and
//! [`main_with`] gives that a console with every display as well. [`main_with_games`] puts it in an arcade beside
//! any of the built-in [`games`]. [`testing`] steps a block or plays a game, and compares it with its netlist.
//!
//! The course in `docs/course` leads from a blinking LED to a game and a computer, and `icecade new` starts a crate.
//!
//! All that is for games, and the self-test, need the feature `games`. It is on by default, and a crate for a circuit compiles sooner without it.
#![warn(missing_docs)]

// The games name this crate as any other user of it would.
extern crate self as icecade;

mod cli;
mod play;
mod rtl;
pub mod testing;

#[cfg(feature = "games")]
mod assembly;
#[cfg(feature = "games")]
mod drivers;
#[cfg(feature = "games")]
pub mod games;
#[cfg(feature = "games")]
mod selftest;
#[cfg(feature = "games")]
mod sim;

#[cfg(test)]
#[path = "../rtl_tests/mod.rs"]
mod rtl_tests;

use icecade_flow::{
    self as flow, panel, peripherals, remark, spelling, system, text_file, wrong_call,
};
use icecade_hdl as hdl;

#[doc(hidden)]
pub use hdl::support as __kernel;
#[doc(hidden)]
pub use icecade_flow::imported as __verilog;

pub use cli::main_with_circuit;
#[cfg(feature = "games")]
pub use cli::{main, main_with, main_with_games};
pub use hdl::circuit::Constructor;
pub use panel::Panel;
pub use panel::control::Button;
pub use rtl::{buttons::Buttons, colour::Colour, note::Note, picture::Picture};
#[cfg(feature = "games")]
pub use rtl::{
    design::Design,
    look::screen::{Place, Screen, Size, Window},
    look::sprites::Sprites,
    look::{Look, Page, Pages, Values},
    ports::{Game, MAX_BUSY_CYCLES, Ports},
};

/// Blocks to build a game or a circuit from.
pub mod parts {
    #[doc(inline)]
    pub use icecade_hdl::parts::public::*;

    #[cfg(feature = "games")]
    pub use crate::rtl::parts::decoder::Decoder;
    pub use crate::rtl::parts::{
        beeper::Beeper,
        pads::Pads,
        score::{NO_RECORD, Score},
        sequencer::Sequencer,
        tiny_text::{TinyFont, TinyText},
    };
}

/// One import for a game or a circuit: rust-hdl's core, its sound widgets, this crate's types, and its parts.
///
/// Each widget that is listed here is tested against its netlist. rust-hdl's others are refused:
///
/// | rust-hdl's | is at fault in that | use |
/// |---|---|---|
/// | `Shot`, `Pulser` | they last one clock too long | [`Timer`](parts::Timer), [`Divider`](parts::Divider) |
/// | `AsynchronousFIFO`, `CrossWidenFIFO`, `CrossNarrowFIFO` | their memory gets its clock late in Rust | [`TwoClockFifo`](parts::TwoClockFifo) |
/// | `OpenDrainBuffer` | it synthesizes to a pin that is stuck low | the ports `NAME`, `NAME_enable` and `NAME_in` of a pin |
/// | the FIR filter, the SDRAM and I2C controllers, and all of `hls` and `sim` | `#[hdl_gen]` loses some of what they mean | a block with [`kernel`](prelude::kernel) |
///
/// [`Table`](parts::Table), [`Rom`](parts::Rom) and [`Lfsr`](parts::Lfsr) take less room than `ROM`, `SyncROM` and `LFSRSimple`.
///
/// [`SmartDefault`](prelude::SmartDefault) derives `Default` for a block in which some fields have contents:
/// `#[default(Table::new(..))]`.
pub mod prelude {
    pub use icecade_hdl::prelude::*;

    pub use crate::{Buttons, Colour, Note, Picture, parts::*};
    #[cfg(feature = "games")]
    pub use crate::{
        Design, Game, Look, Page, Pages, Ports, Screen, Size, Sprites, Values, Window,
    };
}

/// The course's whole programs are doc tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/course/1-blinky.md")]
#[doc = include_str!("../docs/course/2-counter.md")]
#[doc = include_str!("../docs/course/3-decoder.md")]
#[doc = include_str!("../docs/course/4-crossing.md")]
#[doc = include_str!("../docs/course/5-pattern.md")]
#[doc = include_str!("../docs/course/7-game.md")]
#[doc = include_str!("../docs/parts.md")]
#[doc = include_str!("../docs/proofs.md")]
mod course {}
