//! Five small games as synchronous circuits.
#![warn(missing_docs)]

mod cli;
mod flow;
mod play;
mod rtl;
mod sim;
mod spelling;
pub mod testing;

#[cfg(test)]
#[path = "../rtl_tests/mod.rs"]
mod rtl_tests;

pub use cli::{main, main_with};
pub use rtl::design::Design;
