//! How the enemies march, fire and speed up.

use std::collections::BTreeMap;

use super::super::support::*;
use super::play::*;
use super::{Model, design_from, with_game, with_game_from};
use crate::testing::{Player, netlist_tests};

/// The first wave in which the enemies step every 20 rounds. It has the first pattern.
const FASTEST_WAVE: u16 = 321;

#[test]
fn enemies_zigzag_down_and_landing_ends_the_game() {
    with_game_from(FASTEST_WAVE, 0, Mode::Practice, |game| {
        for (row, cells) in [
            (0, "...bbb.."),
            (1, "...bbb.."),
            (1, "..bbb..."),
            (2, "..bbb..."),
        ] {
            game.play_rounds(20, IDLE);
            let grid = game.player.grid();
            assert_eq!(grid.iter().position(|line| line.contains('b')), Some(row));
            assert_eq!(grid[row], cells);
        }
        game.look_away(Refereed::idle_until_over);
        assert_eq!((game.model.round, game.model.lives), (200, 5));
    });
}

#[test]
fn a_shot_and_an_enemy_that_steps_down_never_pass_each_other() {
    // The enemies step down in round 40. The first shot has just risen into one, and the second
    // is in the cell that it steps into.
    for (firing_round, hits_before_the_step) in [(32, 1), (34, 0)] {
        with_game_from(FASTEST_WAVE, 0, Mode::Practice, |game| {
            game.look_away(|game| game.play_rounds(firing_round - 1, IDLE));
            game.play_round(FIRE);
            game.play_rounds(40 - firing_round, IDLE);
            assert_eq!(game.model.hits_before_a_step, hits_before_the_step);
            assert_eq!(game.player.grid()[2..4], ["...bbb..", "...b.b.."]);
        });
    }
}

#[test]
fn five_hits_on_the_ship_end_the_game() {
    with_game(Mode::Real, |game| {
        game.idle_until_over();
        assert_eq!(game.model.lives, 0);
    });
}

#[test]
fn lost_lives_stay_lost_in_the_next_wave() {
    with_game(Mode::Real, |game| {
        while game.model.lives == 5 {
            game.play_round(IDLE);
        }
        game.fight_wave();
        game.play_round(IDLE);
        assert_eq!(game.model.wave, 2);
        assert!(lives(game.player) < 5);
    });
}

/// Too long to run twice, so it has only its netlist twin.
fn four_waves_speed_the_game_up_and_the_fifth_lands() {
    with_game(Mode::Practice, |game| {
        for _ in 0..4 {
            game.play_rounds(2, FIRE);
            game.look_away(Refereed::fight_wave);
        }
        assert_pace(game, 46, 99);
        game.look_away(Refereed::idle_until_over);
        assert!(game.model.has_landed());
    });
}

/// Checks a wave's first rounds, in which a rising shot shows their length, and its first step.
fn assert_pace(game: &mut Refereed, round_ms: u64, rounds_per_step: u64) {
    assert_eq!(
        (game.model.round_ms(), game.model.rounds_per_step()),
        (round_ms, rounds_per_step)
    );
    game.play_rounds(8, FIRE);
    game.look_away(|game| game.play_rounds(rounds_per_step - 10, IDLE));
    game.play_rounds(2, IDLE);
}

#[test]
fn a_round_lasts_50_ms_at_first_and_never_under_22() {
    for (wave, round_ms, rounds_per_step) in
        [(1, 50, 100), (28, 26, 94), (29, 22, 93), (33, 22, 92)]
    {
        with_game_from(wave, 0, Mode::Practice, |game| {
            assert_pace(game, round_ms, rounds_per_step)
        });
    }
}

#[test]
fn enemies_step_at_most_every_20_rounds() {
    for (wave, rounds_per_step) in [(320, 21), (321, 20), (325, 20), (999, 20)] {
        with_game_from(wave, 0, Mode::Practice, |game| {
            assert_pace(game, 22, rounds_per_step)
        });
    }
}

#[test]
#[ignore = "long"]
fn each_enemy_fires_with_an_independent_chance_of_1_percent() {
    // Wave 32 has 28 enemies and the shortest rounds. Column 7 is the safest place to watch from.
    let mut player = Player::new(&design_from(32, 0));
    let mut random = seeded(6);
    let mut volleys = Vec::new();
    while volleys.len() < 5000 {
        player.dawdle(&mut random, 100);
        let mut game = Refereed::start(&mut player, Mode::Real, Model::new(32, 0));
        while !game.model.is_over() {
            game.play_round(RIGHT);
        }
        volleys.append(&mut game.volleys);
        player.wait(DEAF_MS);
    }

    let chances: usize = volleys.iter().map(|(gunners, _)| gunners).sum();
    let shots: usize = volleys.iter().map(|(_, cells)| cells.len()).sum();
    let percent = 100.0 * shots as f64 / chances as f64;
    assert!(
        (0.9..=1.1).contains(&percent),
        "{shots} shots in {chances} chances"
    );

    // Independent enemies fire together, and in consecutive rounds, as often as chance has it.
    let counts: Vec<usize> = volleys.iter().map(|(_, cells)| cells.len()).collect();
    let together: usize = counts
        .iter()
        .map(|count| count * count.saturating_sub(1))
        .sum();
    let in_a_row: usize = counts.windows(2).map(|pair| pair[0] * pair[1]).sum();
    let by_chance = (shots * shots) as f64 / counts.len() as f64;
    for pairs in [together, in_a_row] {
        assert!(
            (0.75..1.25).contains(&(pairs as f64 / by_chance)),
            "{pairs}, not {by_chance:.0}"
        );
    }

    // Neighbours draw their lots one after another, which is where a weak shift register shows.
    for rows_apart in 1..=3 {
        let has_such_a_pair = |(_, cells): &(usize, Vec<_>)| {
            cells
                .iter()
                .any(|&(row, column)| cells.contains(&(row + rows_apart, column)))
        };
        assert!(
            volleys.iter().any(has_such_a_pair),
            "none fire together {rows_apart} rows apart"
        );
    }

    // The block of enemies covers columns 1 to 6 wherever it stands.
    let mut by_column = BTreeMap::new();
    for &(_, column) in volleys.iter().flat_map(|(_, cells)| cells) {
        *by_column.entry(column).or_insert(0) += 1;
    }
    assert_uniform(&Vec::from_iter(
        by_column.range(1..=6).map(|(_, &count)| count),
    ));
}

netlist_tests!(
    four_waves_speed_the_game_up_and_the_fifth_lands,
    enemies_step_at_most_every_20_rounds
);
