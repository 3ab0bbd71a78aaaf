//! Every command makes the same checks of a design, and writes nothing if one fails.

use clap::Parser;

use super::{Catalog, Cli, obey};
use crate::hdl::circuit::Circuit;
use crate::prelude::*;

#[track_caller]
fn assert_all_refuse(catalog: &Catalog, commands: &[&str], cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    for command in commands {
        let words = command.split(' ').map(|word| word.replace("OUT", out));
        let cli = Cli::parse_from(["icecade".into()].into_iter().chain(words));
        let error = format!("{:#}", obey(cli.command, catalog).unwrap_err());
        assert!(error.contains(cause), "{command}: {error}");
    }
    for product in ["cu-io/faulty/faulty.v", "de1-soc/faulty/faulty.v"] {
        assert!(!folder.path().join(product).exists(), "{product}");
    }
}

const COMMANDS: [&str; 4] = [
    "verilog --out OUT",
    "verilog --board de1-soc --out OUT",
    "build --out OUT",
    "run faulty OUT/script.txt",
];

/// It counts every cycle, and not only on a tick.
#[derive(LogicBlock, Game, Default)]
struct Restless {
    io: Ports,
    count: Reg<Bits<4>>,
}

impl Logic for Restless {
    #[kernel]
    fn update(&mut self) {
        self.count.next += 1;
        self.io.lamps.next = self.count.val();
    }
}

#[test]
fn a_game_that_never_comes_to_rest_is_refused() {
    let game = Design::new(Look::new("faulty", "Faulty"), Restless::default);
    let commands = [&COMMANDS[..], &["play", "verilog --game-only --out OUT"]].concat();
    let cause = "`count` would still change";
    assert_all_refuse(&Catalog::of(vec![game]), &commands, cause);
}

/// Its Rust cannot take every input, so its Verilog cannot be compared with it.
#[derive(LogicBlock, Default)]
struct Fragile {
    switch: Signal<In, Bits<2>>,
    lamp_red: Signal<Out, Bit>,
}

impl Logic for Fragile {
    fn update(&mut self) {
        self.lamp_red.next = [false, true, false][self.switch.val().index()];
    }

    fn connect(&mut self) {
        self.lamp_red.connect();
    }

    fn hdl(&self) -> Verilog {
        Verilog::Custom("always @* lamp_red = switch == 1;".into())
    }
}

#[test]
#[ignore = "needs yosys"]
fn a_comparison_that_ends_early_fails_the_command() {
    let catalog = Catalog::with_circuit(Circuit::new("faulty", Fragile::default).unwrap());
    let commands = [&COMMANDS[..], &["pins"]].concat();
    assert_all_refuse(&catalog, &commands, "it panics under random inputs");
}
