//! The command line: one file a command.

mod build;
mod catalog;
mod completions;
mod doctor;
mod flash;
mod import;
mod list;
mod new;
mod pins;
mod play;
mod prove;
mod run;
#[cfg(test)]
mod tests;
mod verilog;
#[cfg(feature = "games")]
mod wiring_check;

use std::io::ErrorKind;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::hdl::circuit::{Circuit, Constructor};
use crate::remark::remark;
#[cfg(feature = "games")]
use crate::rtl::design::Design;
use crate::wrong_call::WrongCall;
use catalog::{Catalog, Entry};

const EXIT_WRONG_CALL: u8 = 2;

/// Hardware written in Rust: simulate a circuit or play a game here, or put it on an FPGA.
#[derive(Parser)]
#[command(name = "icecade", version, after_help = "Example:\n  icecade play")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    List(list::Args),
    Build(build::Args),
    Flash(flash::Args),
    Pins(pins::Args),
    Import(import::Args),
    Doctor(doctor::Args),
    Run(run::Args),
    Prove(prove::Args),
    Verilog(verilog::Args),
    New(new::Args),
    Completions(completions::Args),
}

/// Runs the `icecade` command with the built-in games.
#[cfg(feature = "games")]
pub fn main() -> ExitCode {
    main_with_games(crate::games::all())
}

/// Runs the `icecade` command with a game of your own in place of the built-in ones.
#[cfg(feature = "games")]
pub fn main_with(design: Design) -> ExitCode {
    serve(Ok(Catalog::of(vec![design])))
}

/// Runs the `icecade` command with one to six games, and with `arcade`, which has them all in its menu.
///
/// ```no_run
/// use icecade::games;
///
/// fn main() -> std::process::ExitCode {
/// #   let my_game = games::letters;
///     icecade::main_with_games(vec![my_game(), games::simon(), games::invaders()])
/// }
/// ```
#[cfg(feature = "games")]
pub fn main_with_games(games: Vec<Design>) -> ExitCode {
    serve(Catalog::with_arcade(games))
}

/// Runs the `icecade` command with a block that is no game. Each port meets the board's signal of its name.
///
/// `constructor` is the block's `default`, or a function that takes the clock's rate in hertz.
///
/// ```no_run
/// use icecade::prelude::*;
///
/// #[derive(LogicBlock, Default)]
/// struct Torch {
///     button_left: Signal<In, Bit>,
///     lamp_red: Signal<Out, Bit>,
/// }
///
/// impl Logic for Torch {
///     #[kernel]
///     fn update(&mut self) {
///         self.lamp_red.next = self.button_left.val();
///     }
/// }
///
/// fn main() -> std::process::ExitCode {
///     icecade::main_with_circuit("torch", Torch::default)
/// }
/// ```
pub fn main_with_circuit<A>(name: &'static str, constructor: impl Constructor<A>) -> ExitCode {
    serve(Circuit::new(name, constructor).map(Catalog::with_circuit))
}

fn serve(catalog: Result<Catalog>) -> ExitCode {
    let Err(error) = catalog.and_then(|catalog| obey(Cli::parse().command, &catalog)) else {
        return ExitCode::SUCCESS;
    };
    // A reader such as `head` has seen all that it wants.
    let reader_left = error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe);
    if !reader_left {
        remark!("error: {error:#}");
    }
    if error.is::<WrongCall>() {
        ExitCode::from(EXIT_WRONG_CALL)
    } else {
        ExitCode::FAILURE
    }
}

fn obey(command: Command, catalog: &Catalog) -> Result<()> {
    match command {
        Command::Play(args) => args.run(catalog),
        Command::List(args) => args.run(catalog),
        Command::Build(args) => args.run(catalog),
        Command::Flash(args) => args.run(catalog),
        Command::Pins(args) => args.run(catalog),
        Command::New(args) => args.run(),
        Command::Import(args) => args.run(),
        Command::Doctor(args) => args.run(),
        Command::Run(args) => args.run(catalog),
        Command::Prove(args) => args.run(catalog),
        Command::Verilog(args) => args.run(catalog),
        Command::Completions(args) => args.run(catalog),
    }
}
