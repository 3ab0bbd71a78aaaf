//! `flash`. No real programmer is on the `PATH`, so no board can be written to. Its decisions are
//! tested in `crates/flow/src/flash/tests`.

use std::fs;

use super::{BUILD_TOOLS, Home};

#[test]
fn flash_builds_the_arcade_first_and_then_says_why_it_cannot_write() {
    let home = Home::with(&BUILD_TOOLS);
    home.install("bin", &["openFPGALoader"]);
    let board = include_str!("../../../constraints/cu.toml");
    fs::write(
        home.path("rare.toml"),
        board.replace("= \"Alchitry Cu\"", "= \"Nobody's Board\""),
    )
    .unwrap();
    // Whatever is plugged into this machine, it is not that board.
    let complaint = home.run("flash --board rare.toml").fails(1, &[]).stderr;
    assert!(
        ["Nobody's Board", "several boards"]
            .iter()
            .any(|words| complaint.contains(words)),
        "{complaint}"
    );
    assert!(home.path("out/rare/arcade/arcade.bin").exists());
    assert_eq!(home.take_calls(), ["yosys", "nextpnr", "icepack"]);
}

#[test]
fn nothing_is_flashed_after_a_failed_build() {
    let home = Home::with(&["yosys", "nextpnr-ice40", "icepack", "openFPGALoader"]);
    home.run_with("flash simon --force", &[("AFTER_yosys", "exit 1")])
        .fails(1, &["cannot build simon"]);
    assert_eq!(home.take_calls(), ["yosys"]);
}

#[test]
fn a_board_with_another_programmer_is_built_but_not_flashed() {
    let home = Home::with(&BUILD_TOOLS);
    let board = include_str!("../../../constraints/cu.toml");
    fs::write(
        home.path("other.toml"),
        format!("usb_id = '1d50:602b'\n{board}"),
    )
    .unwrap();
    let bitstream = "out/other/simon/simon.bin";
    home.run("flash simon --board other.toml")
        .fails(2, &["a programmer of your own", bitstream]);
    assert!(home.path(bitstream).exists());
}
