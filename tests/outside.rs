//! Games in crates of their own, where only the public library is in reach: the built-in ones once more,
//! and `examples/trail.rs` in an arcade with them.

#[path = "../src/games/mod.rs"]
mod games;

use assert_cmd::Command;
use icecade::Button::Select;
use icecade::testing::Player;

#[test]
fn each_game_plays_outside_as_it_does_inside() {
    assert_eq!(games::all().len(), icecade::games::all().len());
    for pair in games::all().into_iter().zip(icecade::games::all()) {
        let [outside, inside] = <[_; 2]>::from(pair).map(|design| {
            let mut player = Player::new(&design);
            player.press(Select);
            player.wait(1200);
            player.panel()
        });
        assert_eq!(outside, inside);
    }
}

/// Runs `examples/trail.rs` as its author would, and returns the one line of JSON that it printed.
fn trail(arguments: &[&str], script: &str) -> serde_json::Value {
    let mut command = Command::new(env!("CARGO"));
    command.args([
        "run",
        "--locked",
        "--profile=test",
        "--quiet",
        "--example",
        "trail",
        "--",
    ]);
    command.args(arguments).arg("--json").write_stdin(script);
    serde_json::from_slice(&command.assert().success().get_output().stdout).unwrap()
}

#[test]
fn a_sixth_game_is_opened_from_the_menu_and_its_record_is_kept() {
    let script = "press up
        expect text[0] trail
        press select
        press select
        wait 3s
        expect text[0] Game Over
        press reset
        show";
    let panel = trail(&["run", "arcade", "-"], script);
    assert_eq!(panel["text"][1], "Best: 8         ");
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack"]
fn six_games_with_every_driver_fit_the_up5k() {
    const UP5K_BLOCK_RAMS: u64 = 30;
    const UP5K_CELLS: u64 = 5280;
    let out = tempfile::tempdir().unwrap();
    let report = trail(
        &["build", "arcade", "--out", out.path().to_str().unwrap()],
        "",
    );
    assert!(
        report["brams"].as_u64().unwrap() <= UP5K_BLOCK_RAMS,
        "{report}"
    );
    assert!(report["cells"].as_u64().unwrap() <= UP5K_CELLS, "{report}");
}
