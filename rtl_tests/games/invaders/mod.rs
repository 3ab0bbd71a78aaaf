//! `invaders`. Most tests only steer: the referee compares each round with the model.

mod enemies;
mod field;
pub(super) mod model;
mod pace;
pub(super) mod play;
mod scores;
mod ship;

use model::{Keys, Model};
use play::*;
use rand::RngExt;

use super::support::*;
use crate::games::invaders::pace::{MAX_CYCLES, PATTERNS};
use crate::games::invaders::{Invaders, look::look};
use crate::prelude::{DecimalCounter, Design, Reg, Score};
use crate::testing::{Player, netlist_tests};

/// Every game begins at `wave` with `score`, which is also the high score.
fn design_from(wave: u16, score: u16) -> Design {
    Design::new(look(), move || {
        let (mut game, cleared) = (Invaders::default(), u64::from(wave - 1));
        game.score = Score::starting_at(score);
        game.pace.wave_counter = DecimalCounter::starting_at(wave);
        game.pace.pattern = Reg::new(cleared % PATTERNS);
        game.pace.cycles = Reg::new((cleared / PATTERNS).min(MAX_CYCLES));
        game
    })
}

/// Runs `test` on a game that has just started.
fn with_game(mode: Mode, test: impl FnOnce(&mut Refereed)) {
    test(&mut Refereed::start(
        &mut power_up("invaders"),
        mode,
        Model::new(1, 0),
    ));
}

/// Like `with_game`, on a circuit whose games start at `wave` with `score`.
fn with_game_from(wave: u16, score: u16, mode: Mode, test: impl FnOnce(&mut Refereed)) {
    let mut player = Player::new(&design_from(wave, score));
    test(&mut Refereed::start(
        &mut player,
        mode,
        Model::new(wave, score),
    ));
}

/// Plays until the game is over or `last_wave` is cleared. Aiming keeps the waves coming, and the
/// random spells between reach what aiming never would.
pub(super) fn play_at_random(game: &mut Refereed, seed: u64, last_wave: u16) {
    let mut random = seeded(seed);
    let mut spell = None;
    while !game.model.is_over() && game.model.wave <= last_wave {
        if random.random_ratio(1, 4) {
            let keys = Keys {
                left: random.random(),
                right: random.random(),
                fire: random.random(),
            };
            spell = random.random_ratio(1, 3).then_some(keys);
        }
        game.play_round(spell.unwrap_or(aim(&game.model)));
    }
}

#[test]
fn random_play_under_fire_matches_the_model() {
    with_game(Mode::Real, |game| play_at_random(game, 0, 2));
}

#[test]
#[ignore = "long"]
fn random_play_in_later_waves_matches_the_model() {
    // Between them: the two large patterns, and steps in odd rounds as well as in even ones.
    let games = [(8, Mode::Real), (103, Mode::Practice), (302, Mode::Real)];
    for (wave, mode) in games {
        with_game_from(wave, 0, mode, |game| {
            play_at_random(game, wave.into(), wave)
        });
    }
}

netlist_tests!(random_play_under_fire_matches_the_model);
