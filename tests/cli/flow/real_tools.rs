//! `build` with the real tools, from an empty cache.

use super::{Home, assert_has};

/// With the variables by which this user's tools are found.
fn build(home: &Home, arguments: &str) -> super::Ending {
    let names = [
        "PATH",
        "PATHEXT",
        "HOME",
        "USERPROFILE",
        "XDG_DATA_HOME",
        "LOCALAPPDATA",
    ];
    let values = names.map(|name| std::env::var(name).unwrap_or_default());
    let chosen: Vec<_> = names
        .into_iter()
        .zip(values.iter().map(String::as_str))
        .collect();
    home.run_with(arguments, &chosen)
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack"]
fn the_same_input_gives_the_same_bytes_under_any_path() {
    let [first, second] = [(); 2].map(|()| {
        let home = Home::new();
        build(&home, "build simon --board lp384").succeeds();
        ["v", "pcf", "bin"]
            .map(|kind| std::fs::read(home.path(&format!("out/lp384/simon/simon.{kind}"))).unwrap())
    });
    assert!(first == second);
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack"]
fn a_game_that_does_not_fit_says_so_with_the_counts() {
    let home = Home::new();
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
    build(&Home::new(), "build letters --board lp384").fails(1, &complaints);
}

#[test]
#[cfg(unix)]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn a_simulator_or_an_unpacked_bitstream_that_is_cut_short_is_made_again() {
    let home = Home::new();
    std::fs::write(home.path("script.txt"), "press red\nwait 300ms\nshow").unwrap();
    let run = || {
        build(
            &home,
            "run simon script.txt --board lp384 --engine bitstream --json",
        )
    };
    let panel = run().succeeds();
    for (shelf, name) in [("simulators", "chip.so"), ("unpacked", "chip.v")] {
        let entries = home.path("cache").join(shelf).read_dir().unwrap();
        let mut files = entries.map(|entry| entry.unwrap().path().join(name));
        let path = files.find(|path| path.exists()).unwrap();
        let file = std::fs::File::options().write(true).open(path).unwrap();
        file.set_len(4096).unwrap();
    }
    let ending = run();
    assert_eq!(ending.stderr.matches("so it is made again").count(), 2);
    assert_eq!(ending.succeeds(), panel);
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack"]
fn a_build_shows_its_blocks_and_its_slowest_path_in_the_names_of_the_source() {
    let arguments = "build simon --board lp384 --blocks --critical-path";
    let said = build(&Home::new(), arguments).succeeds();
    assert_has(&said, &["Simon", "Sequencer", ".rs:", " ns"]);
}
