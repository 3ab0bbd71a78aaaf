//! `arcade`: the menu, and the five games played through it.

use super::invaders::model::Model;
use super::invaders::play::{Mode, Refereed};
use super::support::*;
use super::{colors, invaders, letters, restore, simon};
use crate::panel::control::Button::{self, Down, Left, Reset, Right, Select, Up};
use crate::rtl::arcade;
use crate::rtl::look::tiles::{self, Shape, Source};
use crate::rtl_tests::designs;
use crate::rtl_tests::parts::assert_refused;
use crate::rtl_tests::parts::slot::Echo;
use crate::testing::{Player, netlist_tests};
use crate::{Design, Look, games};

pub(super) const GAMES: [&str; 5] = ["letters", "colors", "simon", "restore", "invaders"];

fn go_to(player: &mut Player, game: &str) {
    for _ in GAMES {
        if player.text()[0] == game {
            return;
        }
        player.tap(Down);
    }
    panic!("the menu has no {game}: {:?}", player.text());
}

pub(super) fn open(player: &mut Player, game: &str) {
    go_to(player, game);
    player.tap(Select);
}

#[test]
fn every_game_is_played_through_the_menu() {
    designs::assert_listed(&games::all(), GAMES);
}

#[test]
fn an_arcade_takes_one_to_six_games_with_names_of_their_own() {
    for count in [0, 7] {
        assert_refused(
            arcade::after(vec![games::simon(); count]),
            &["holds 1 to 6 games"],
        );
    }
    assert_refused(
        arcade::after(vec![games::simon(); 2]),
        &["two designs are named `simon`"],
    );

    let mut player = Player::new(&arcade::after(vec![games::simon()]).unwrap()[1]);
    for button in [Down, Up] {
        player.tap(button);
        assert_eq!(player.text(), ["simon", "Best: -"]);
    }
    player.tap(Select);
    assert_eq!(player.text()[0], "Simon");
}

#[test]
fn a_full_menu_has_a_divider_between_its_entries_and_the_record() {
    let sixth = Design::new(
        Look::new("echo", "A title too long to be wide"),
        Echo::default,
    );
    let designs = arcade::after([games::all(), vec![sixth]].concat()).unwrap();
    let tiles = tiles::compile(designs[6].looks()).unwrap().tiles;
    let rows: Vec<_> = tiles.split_inclusive(|tile| tile.last).collect();
    let rightmost = |row: usize| {
        rows[row]
            .last()
            .map(|tile| (tile.shape, tile.source))
            .unwrap()
    };
    assert_eq!(rightmost(16), (Shape::Small, Source::Fixed));
    assert_eq!(rightmost(18), (Shape::Divider, Source::Fixed));
    assert_eq!(rightmost(20), (Shape::Small, Source::Run));

    let mut player = Player::new(&designs[6]);
    player.tap(Up);
    assert_eq!(player.text()[0], "echo");
    player.tap(Select);
    assert_eq!(player.status(), 200);
}

#[test]
fn the_menu_starts_on_letters_and_down_and_up_move_and_wrap() {
    let mut player = power_up("arcade");
    assert_eq!(player.text(), ["letters", "Best: -"]);
    for (button, entries) in [(Down, [1, 2, 3, 4, 0]), (Up, [4, 3, 2, 1, 0])] {
        for entry in entries {
            player.tap(button);
            assert_eq!(player.text(), [GAMES[entry], "Best: -"]);
        }
    }
    player.tap(Left);
    player.tap(Right);
    assert_eq!(player.text()[0], "letters");
}

#[test]
fn the_digits_and_the_grid_tell_the_entries_apart() {
    let mut player = power_up("arcade");
    let (mut digits, mut grids) = (Vec::new(), Vec::new());
    for game in GAMES {
        go_to(&mut player, game);
        assert!(
            !digits.contains(&player.digits()) && !grids.contains(&player.grid()),
            "{game}"
        );
        digits.push(player.digits());
        grids.push(player.grid());
    }
}

/// What a game shows, apart from the status lamp, whose fade may be a millisecond ahead.
fn outlook(player: &mut Player) -> impl PartialEq + std::fmt::Debug + use<> {
    (
        player.lamps(),
        player.tone_hz(),
        player.digits(),
        player.text(),
        player.grid(),
        player.serial(),
    )
}

#[test]
fn select_opens_a_game_as_at_power_up_and_does_not_reach_it() {
    let mut arcade = power_up("arcade");
    for game in GAMES {
        // Leave the game in the middle of something first.
        open(&mut arcade, game);
        [Up, Select, Left, Reset]
            .into_iter()
            .for_each(|button| arcade.tap(button));
        assert_eq!(arcade.text()[0], game, "reset returns to the same entry");
        arcade.serial();

        arcade.hold(Select);
        arcade.wait(PRESS_LAG_MS + TOLERANCE_MS);
        let mut alone = power_up(game);
        arcade.wait(200);
        alone.wait(200);
        assert_eq!(outlook(&mut arcade), outlook(&mut alone), "in {game}");
        assert!(arcade.status().abs_diff(alone.status()) <= 1, "in {game}");
        arcade.release(Select);
        arcade.tap(Reset);
    }
}

#[test]
fn the_games_that_are_not_open_are_silent_and_deaf() {
    let mut player = power_up("arcade");
    open(&mut player, "letters");
    player.serial();
    Button::PADS.into_iter().for_each(|pad| player.tap(pad));
    assert_eq!(player.watch(2000).len(), 1);
    assert!(player.serial().is_empty());
}

#[test]
fn each_games_own_player_sets_a_record_and_the_menu_keeps_them_all() {
    let players: [fn(&mut Player) -> u64; 5] = [
        letters::play::win_a_game,
        |player| {
            colors::play::start(player, colors::play::MAX_LEVEL);
            colors::play::win_rounds(player, 3).len() as u64
        },
        |player| {
            simon::play::start(player);
            simon::play::win_rounds(player, 2).len() as u64
        },
        |player| {
            restore::play::start(player);
            restore::play::win_rounds(player, 1);
            1
        },
        |player| {
            let mut game = Refereed::start(player, Mode::Real, Model::new(1, 0));
            game.play_rounds(12, invaders::play::FIRE);
            game.player.release(Select);
            game.model.score.into()
        },
    ];
    let mut player = power_up("arcade");
    let mut records = Vec::new();
    for (game, play) in GAMES.into_iter().zip(players) {
        open(&mut player, game);
        records.push(play(&mut player));
        player.tap(Reset);
    }
    for (game, record) in GAMES.into_iter().zip(records) {
        go_to(&mut player, game);
        assert_eq!(player.text()[1], format!("Best: {record}"), "in {game}");
    }
}

#[test]
fn reset_leaves_a_game_that_is_in_deep_sleep() {
    let mut player = power_up("arcade");
    open(&mut player, "restore");
    player.wait(restore::play::IDLE_MS);
    assert!(restore::play::is_asleep(&mut player));
    player.tap(Reset);
    assert_eq!(player.text()[0], "restore");
}

#[test]
#[ignore = "long"]
fn whole_games_keep_their_rules_in_the_arcade() {
    let mut player = power_up("arcade");
    open(&mut player, "letters");
    letters::play::win_a_game(&mut player);
    player.tap(Reset);
    open(&mut player, "colors");
    colors::play::score(&mut player, 4);
    player.tap(Reset);
    open(&mut player, "simon");
    simon::play::score(&mut player, 4);
    player.tap(Reset);
    open(&mut player, "restore");
    restore::assert_times_after(&mut player, 4, 2);
    player.tap(Reset);
    open(&mut player, "invaders");
    let mut game = Refereed::start(&mut player, Mode::Real, Model::new(1, 0));
    invaders::play_at_random(&mut game, 7, 1);
    Button::ALL
        .into_iter()
        .for_each(|button| player.release(button));
    player.tap(Reset);
    open(&mut player, "simon");
    assert_eq!(simon::play::high_score(&mut player), 4);
}

netlist_tests!(
    the_menu_starts_on_letters_and_down_and_up_move_and_wrap,
    select_opens_a_game_as_at_power_up_and_does_not_reach_it,
    each_games_own_player_sets_a_record_and_the_menu_keeps_them_all,
);
