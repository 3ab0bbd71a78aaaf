//! The next version of `svg`, under the number that rust-hdl asks for.

pub use mended::*;
