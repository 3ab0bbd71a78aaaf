//! `import`.

use std::fs;

use super::{Home, assert_has};

const PCF: &str =
    "set_io clk 21 # près\r\nset_io -nowarn D1 99\r\nset_io -pullup yes button_left 78\r\n";

#[test]
fn a_pin_file_is_pointed_to_import_and_becomes_a_board_without_overwriting() {
    let home = Home::new();
    let utf16 = format!("\u{feff}{PCF}");
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(home.path("mine.pcf"), utf16).unwrap();
    fs::write(home.path("pins.txt"), "pin led A11;").unwrap();
    for file in ["mine.pcf", "pins.txt"] {
        let pointer = format!("`icecade import {file}`");
        home.run(&format!("pins --board {file}"))
            .fails(2, &[&pointer]);
    }

    home.run("import mine.pcf")
        .fails(2, &["--device hx1k --package tq144"]);
    let import = "import mine.pcf --device hx1k --package tq144 --oscillator 12MHz";
    let printed = home.run(&format!("{import} --out -"));
    assert_has(&printed.stderr, &["only a plain circuit"]);
    assert_has(&printed.succeeds(), &["clock = { ball = \"21\" } # près\n"]);
    assert!(!home.path("mine.toml").exists());

    let written = home.run(&format!("{import} --rename D1=lamp_red"));
    assert_eq!(written.succeeds(), "mine.toml\n");
    let board = home.read("mine.toml");
    home.run(import).fails(2, &["mine.toml exists", "--out"]);
    assert_eq!(home.read("mine.toml"), board);

    home.run("verilog simon --board mine.toml").succeeds();
    let pins = home.read("out/mine/simon/simon.pcf");
    assert_has(&pins, &["lamp_red 99", "-pullup yes button_left 78"]);
}
