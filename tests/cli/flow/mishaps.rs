//! A tool that gets stuck, a damaged cache, a full disk and a signal: none passes for success, or leaves a mess.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;

use super::{BUILD_TOOLS, Home, assert_has};

const BUILD: &str = "build simon";
const BITSTREAM: &str = "out/cu-io/simon/simon.bin";
const ENDLESS_ROUTER: &str =
    "while echo 'Info: 1000 | 942 44 | 942 44 | 49| 0.09 0.09|'; do :; done";

/// The names on one shelf of the cache that have this extension.
fn stored(home: &Home, shelf: &str, extension: Option<&str>) -> Vec<PathBuf> {
    let items = fs::read_dir(home.path("cache").join(shelf)).unwrap();
    (items.map(|item| item.unwrap().path()))
        .filter(|path| path.extension() == extension.map(AsRef::as_ref))
        .collect()
}

fn placements(home: &Home) -> usize {
    let calls = home.take_calls();
    calls.iter().filter(|call| *call == "nextpnr").count()
}

#[test]
fn a_stuck_router_or_a_near_miss_gets_the_next_seed() {
    for (mishap, note) in [
        (ENDLESS_ROUTER, "no progress with 49 connections left"),
        ("timing 25 24.9", "only up to 24.90 MHz"),
    ] {
        let home = Home::with(&BUILD_TOOLS);
        let mishap = format!("if [ $seed -lt 9 ]; then {mishap}; else timing 25 3$seed; fi");
        let ending = home.run_with("build simon --seed 7", &[("AFTER_nextpnr", &mishap)]);
        assert_has(
            &ending.stderr,
            &["simon: with seed 7", note, "Trying seed 9"],
        );
        assert_has(&ending.succeeds(), &["Fmax 39.0 MHz"]);
        assert_eq!(placements(&home), 3);
    }
}

#[test]
fn after_five_seeds_the_best_is_reported_and_a_wide_miss_gets_no_second() {
    for (mishap, complaints, tries) in [
        (
            ENDLESS_ROUTER,
            ["router made no progress", "seeds 1 to 5"],
            5,
        ),
        (
            "timing 25 24.$((seed % 4))",
            ["24.30 MHz. None", "`--seed 6`"],
            5,
        ),
        ("timing 25 20", ["20.00 MHz", "slowest path"], 1),
    ] {
        let home = Home::with(&BUILD_TOOLS);
        home.run_with(BUILD, &[("AFTER_nextpnr", mishap)])
            .fails(1, &complaints);
        assert_eq!(placements(&home), tries);
    }
}

#[test]
fn a_stage_that_falls_silent_is_ended() {
    let home = Home::with(&BUILD_TOOLS);
    let silent = [
        ("AFTER_icepack", "/bin/sleep 1000"),
        ("ICECADE_PATIENCE", "4"),
    ];
    home.run_with(BUILD, &silent)
        .fails(1, &["icepack printed nothing for 4 s", "icepack.log"]);
}

#[test]
fn a_damaged_entry_is_made_again_with_a_note() {
    let home = Home::with(&BUILD_TOOLS);
    home.run(BUILD).succeeds();
    let bitstream = fs::read(home.path(BITSTREAM)).unwrap();
    for (shelf, file, arguments, calls) in [
        ("builds", "top.bin", BUILD, &["nextpnr", "icepack"][..]),
        ("builds", "timing.json", BUILD, &["nextpnr", "icepack"]),
        (
            "netlists",
            "top.json",
            "build simon --seed 2",
            &["yosys", "nextpnr", "icepack"],
        ),
    ] {
        let path = stored(&home, shelf, None)[0].join(file);
        let mut content = fs::read(&path).unwrap();
        content[20] ^= 1;
        fs::write(path, content).unwrap();
        home.take_calls();
        assert_has(
            &home.run(arguments).stderr,
            &["is damaged, so it is made again"],
        );
        assert_eq!(home.take_calls(), calls);
        assert!(fs::read(home.path(BITSTREAM)).unwrap() == bitstream);
    }
}

#[test]
fn a_cache_over_its_cap_keeps_only_what_is_in_use() {
    let home = Home::with(&BUILD_TOOLS);
    let [first, second] = ["simon", "colors"].map(|game| {
        home.run_with(&format!("build {game}"), &[("ICECADE_CACHE_MB", "0")])
            .succeeds();
        stored(&home, "builds", None)
    });
    assert!(second.len() == 1 && second != first, "{second:?}");
    assert_has(
        &home.run("doctor").succeeds(),
        &["holds 1 of at most 1000 MB"],
    );
    home.run_with(BUILD, &[("ICECADE_CACHE_MB", "1 GB")])
        .fails(1, &["whole number of megabytes"]);
}

#[test]
fn a_signal_ends_the_tool_and_what_that_started_and_leaves_nothing() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let home = Home::with(&BUILD_TOOLS);
        // The tool and its child both have our standard output as descriptor 3, so it ends only once they have.
        let mishap = format!(": >$TMPDIR/litter; /bin/sleep 1000 & kill -{name} $PPID; wait");
        let output = (home.shell("exec \"$ICECADE\" build simon 3>&1"))
            .env("AFTER_nextpnr", mishap)
            .output()
            .unwrap();
        assert_eq!(output.status.signal(), Some(number));
        assert!(stored(&home, "builds", Some("partial")).is_empty());
        assert!(!home.path("litter").exists() && !home.path(BITSTREAM).exists());
    }
}

#[test]
fn under_nohup_a_hangup_does_not_end_a_build() {
    let home = Home::with(&BUILD_TOOLS);
    let mut build = home.shell("trap '' HUP; exec \"$ICECADE\" build simon");
    build.env("AFTER_yosys", "kill -HUP $PPID");
    assert!(build.output().unwrap().status.success());
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs unshare, to mount a small disk"]
fn a_full_disk_is_named_and_nothing_of_that_build_is_kept() {
    let path = std::env::var("PATH").unwrap();
    for tool in ["yosys", "nextpnr", "icepack"] {
        let home = Home::with(&BUILD_TOOLS);
        let script = "/bin/mkdir cache && /bin/mount -t tmpfs -o size=4m none cache
            \"$ICECADE\" build simon; echo \"exit $?\"
            /bin/rm \"$HOME/cache/other\"; unset AFTER_yosys AFTER_nextpnr AFTER_icepack
            \"$ICECADE\" build simon";
        let unshare = which::which_in("unshare", Some(&path), ".").unwrap();
        let output = (home.command(unshare))
            .args(["--map-root-user", "--mount", "/bin/sh", "-c", script])
            .env(
                format!("AFTER_{tool}"),
                "/bin/cat /dev/zero >\"$HOME/cache/other\"; exit 0",
            )
            .output()
            .unwrap();
        assert_has(
            &String::from_utf8_lossy(&output.stderr),
            &["the disk is full"],
        );
        assert_has(
            &String::from_utf8_lossy(&output.stdout),
            &["exit 1", BITSTREAM],
        );
        assert_eq!(
            home.take_calls()
                .iter()
                .filter(|call| *call == tool)
                .count(),
            2
        );
    }
}
