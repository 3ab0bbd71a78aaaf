//! What the code that `#[verilog]` writes calls, as `icecade::__verilog`. It is no part of the public library.

mod includes;
mod running;
mod sources;

pub use running::{Core, Port};
pub use sources::{Parameter, Sources};
