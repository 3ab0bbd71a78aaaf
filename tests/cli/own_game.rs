//! A game from outside the library gets the whole command, and the same `top`.

use std::fs;

use assert_cmd::Command;

/// Runs `examples/reaction.rs` as its author would, and returns what it printed.
fn reaction(arguments: &[&str], script: &str) -> String {
    let mut command = Command::new(env!("CARGO"));
    command.args([
        "run",
        "--locked",
        "--profile=test",
        "--quiet",
        "--example",
        "reaction",
        "--",
    ]);
    let outcome = command
        .args(arguments)
        .write_stdin(script)
        .assert()
        .success();
    String::from_utf8_lossy(&outcome.get_output().stdout).into_owned()
}

const SCRIPT: &str = "wait 40ms
    press select
    expect lamps red
    press select
    wait 50ms
    expect text[0] Too soon!
    expect digits ----
    show";

#[test]
fn it_plays_and_plugs_into_the_same_top_as_a_built_in_game() {
    assert!(reaction(&["run", "reaction", "-"], SCRIPT).contains("Too soon!"));

    let out = tempfile::tempdir().unwrap();
    let folder = out.path().to_str().unwrap();
    reaction(&["verilog", "reaction", "--out", folder], "");
    let selftest = reaction(&["verilog", "selftest", "--out", folder], "");
    assert!(selftest.contains("selftest.pcf"));
    let mut icecade = Command::new(env!("CARGO_BIN_EXE_icecade"));
    icecade
        .args(["verilog", "simon", "--out", folder])
        .assert()
        .success();
    let top = |game: &str| {
        let verilog =
            fs::read_to_string(out.path().join(format!("cu-io/{game}/{game}.v"))).unwrap();
        let start = verilog.find("module top").unwrap();
        verilog[start..verilog.find("endmodule").unwrap()].to_owned()
    };
    assert_eq!(top("reaction"), top("simon"));
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn its_bitstream_plays_at_the_pins() {
    let arguments = ["run", "reaction", "-", "--engine", "bitstream", "--json"];
    let panel = reaction(&arguments, "hold select\nwait 20ms\nshow");
    assert!(
        panel.contains(r#""lamps":[true,false,false,false]"#),
        "{panel}"
    );
}
