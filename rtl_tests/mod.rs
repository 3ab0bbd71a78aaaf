//! The testbenches. They mirror `src/rtl`, and are part of the library's test build so that they
//! reach its private blocks.

pub(crate) mod circuits;
pub(crate) mod designs;
mod drivers;
mod flow;
mod games;
mod harness;
mod hdl;
mod parts;
mod pins;
mod proofs;
