//! `build` with the real tools, from an empty cache.

use super::Home;

fn build(home: &Home, arguments: &str) -> super::Ending {
    let data = std::env::var("XDG_DATA_HOME")
        .or_else(|_| std::env::var("HOME").map(|home| home + "/.local/share"));
    let path = std::env::var("PATH").unwrap();
    home.run_with(
        arguments,
        &[
            ("PATH", &path),
            ("XDG_DATA_HOME", &data.unwrap_or_default()),
        ],
    )
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack"]
fn the_same_input_gives_the_same_bytes_under_any_path() {
    let [first, second] = [(); 2].map(|()| {
        let home = Home::with(&[]);
        build(&home, "build simon --board lp384").succeeds();
        ["v", "pcf", "bin"]
            .map(|kind| std::fs::read(home.path(&format!("out/lp384/simon/simon.{kind}"))).unwrap())
    });
    assert!(first == second);
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack"]
fn a_game_that_does_not_fit_says_so_with_the_counts() {
    let home = Home::with(&[]);
    build(&home, "build invaders --board lp384").fails(
        1,
        &[
            "does not fit the iCE40LP384-QN32",
            "block RAMs where there are 0",
        ],
    );
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack"]
fn a_game_that_the_board_cannot_start_names_the_missing_button() {
    let complaints = ["lp384 lacks: button_select", "nothing of the game is left"];
    build(&Home::with(&[]), "build letters --board lp384").fails(1, &complaints);
}
