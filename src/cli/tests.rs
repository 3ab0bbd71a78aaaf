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

/// Nothing shows that its Verilog does what its Rust does.
#[derive(LogicBlock, Default)]
struct Twinned {
    switch: Signal<In, Bit>,
    lamp_red: Signal<Out, Bit>,
}

impl Logic for Twinned {
    fn update(&mut self) {
        self.lamp_red.next = self.switch.val();
    }

    fn connect(&mut self) {
        self.lamp_red.connect();
    }

    fn hdl(&self) -> Verilog {
        Verilog::Custom("always @* lamp_red = !switch;".into())
    }
}

#[test]
fn a_block_with_a_twin_in_verilog_is_refused() {
    let catalog = Catalog::with_circuit(Circuit::new("faulty", Twinned::default).unwrap());
    let commands = [&COMMANDS[..], &["pins", "prove --out OUT"]].concat();
    assert_all_refuse(&catalog, &commands, "`#[verilog(");
}

#[test]
#[ignore = "needs yosys"]
fn a_failed_proof_leaves_a_script_that_fails_in_the_same_way() {
    #[derive(LogicBlock, Default)]
    struct Stairs {
        clock: Signal<In, Clock>,
        button_up: Signal<In, Bit>,
        led: Reg<Bits<3>, Out>,
    }

    #[kernel]
    impl Logic for Stairs {
        fn update(&mut self) {
            assert!(self.led.val() < 6, "past the top");
            self.led.next += self.button_up.val();
        }
    }

    let catalog = Catalog::with_circuit(Circuit::new("stairs", Stairs::default).unwrap());
    let complaint = |words: &[&str]| {
        let call = Cli::parse_from([&["icecade"], words].concat());
        format!("{:#}", obey(call.command, &catalog).unwrap_err())
    };
    let out = tempfile::tempdir().unwrap();
    let said = complaint(&["prove", "--out", out.path().to_str().unwrap()]);
    assert!(said.contains("after 6 cycles, and no sooner"), "{said}");
    let folder = out.path().join("proofs/stairs");
    assert!(folder.join("failure.vcd").is_file());
    let script = folder.join("failure.txt");
    let said = complaint(&["run", "stairs", script.to_str().unwrap(), "--alone"]);
    assert!(said.contains("past the top"), "{said}");
}
