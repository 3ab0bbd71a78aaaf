//! Testbenches for games and blocks.
//!
//! A [`Player`] plays a whole game, and a [`Bench`] steps one block. Both run the Rust, and beside it the circuit
//! that is printed for the chip, and fail if those differ. A [`FastBench`] runs only that circuit, compiled, for a
//! test of millions of cycles. None needs a tool, and a test that fails leaves a waveform in `target/waveforms`.
//!
//! [`netlist_tests!`] runs a test once more, with every cycle replayed on the circuit as yosys
//! synthesizes it, which checks the tools. A [`Proof`] shows that a block's assertions hold for all time.
//!
//! ```
//! use icecade::testing::{Bench, netlist_tests};
//! use icecade::prelude::*;
//!
//! # /*
//! #[test]
//! # */
//! fn a_rom_answers_in_the_next_cycle() {
//!     let mut rom = Bench::new(Rom::<Bits<8>, 1>::new([7, 42].map(bits)), |block| &mut block.clock);
//!     rom.address.next = 1.into();
//!     rom.step();
//!     assert_eq!(rom.data.val(), 42);
//! }
//!
//! netlist_tests!(a_rom_answers_in_the_next_cycle);
//! # fn main() { a_rom_answers_in_the_next_cycle() }
//! ```

mod comparison;
mod netlist;
#[cfg(feature = "games")]
mod player;
#[cfg(feature = "games")]
pub(crate) mod vetting;

#[doc(inline)]
pub use crate::flow::proof::Proof;
use crate::hdl::testing::or_fail;
#[doc(inline)]
pub use crate::hdl::testing::{Bench, FastBench};
#[doc(inline)]
pub use crate::netlist_tests;
pub use comparison::with_netlist;
#[cfg(feature = "games")]
pub use player::Player;

/// Proves that no `assert!` in `block` ever fails, for any inputs that its `assume!`s allow. It needs yosys.
///
/// # Panics
///
/// As [`Proof::assert_holds`] does.
#[track_caller]
pub fn prove(block: impl icecade_hdl::prelude::Block) {
    Proof::of(block).assert_holds();
}

/// The Verilog of one block, as a module called `top`, to read or to run in another simulator.
///
/// # Panics
///
/// If the block cannot be printed exactly, with the cause and the cure.
#[track_caller]
pub fn verilog(mut block: impl icecade_hdl::prelude::Block) -> String {
    or_fail(crate::hdl::emit(&mut block, "top"))
}

/// The Verilog of a `#[kernel]` function, as a module of its name. Its parameters are the inputs, and the output is `result`.
///
/// # Panics
///
/// If the function cannot be printed exactly, with the cause and the cure.
#[track_caller]
pub fn function_verilog<Shape>(function: impl crate::hdl::support::Callable<Shape>) -> String {
    or_fail(crate::hdl::emit_function(function))
}

/// Gives each of the named tests a twin that runs it [`with_netlist`].
///
/// Use it once in a module. The twins are named `netlist::NAME`. They need yosys, so they run only
/// with `cargo test -- --include-ignored`.
#[doc(hidden)]
#[macro_export]
macro_rules! netlist_tests {
    ($($test:ident),+ $(,)?) => {
        #[cfg(test)]
        mod netlist {
            $(
                #[test]
                #[ignore = "needs yosys"]
                fn $test() {
                    $crate::testing::with_netlist(super::$test);
                }
            )+
        }
    };
}
