//! The circuits that are timed. They use only the public library, so any program can include this module.

mod arithmetic;
mod blinky;
mod life;
mod plaid;
mod pong;
mod processor;
mod program;
mod uarts;

use std::process::ExitCode;

pub use arithmetic::Arithmetic;
pub use blinky::Blinky;
pub use life::Life;
pub use plaid::Plaid;
pub use pong::Pong;
pub use processor::Processor;
pub use uarts::Uarts;

/// Runs the `icecade` command with the circuit of this name.
pub fn main_with(name: &str) -> ExitCode {
    match name {
        "blinky" => icecade::main_with_circuit("blinky", Blinky::new),
        "pong" => icecade::main_with_circuit("pong", Pong::default),
        "plaid" => icecade::main_with_circuit("plaid", Plaid::default),
        "processor" => icecade::main_with_circuit("processor", Processor::default),
        "uarts" => icecade::main_with_circuit("uarts", Uarts::new),
        "arithmetic" => icecade::main_with_circuit("arithmetic", Arithmetic::default),
        "life" => icecade::main_with_circuit("life", Life::default),
        _ => panic!("there is no circuit `{name}`"),
    }
}
