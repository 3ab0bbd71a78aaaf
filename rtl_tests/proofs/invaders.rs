//! The ship in `invaders`.

use icecade_macros::kernel;
use rust_hdl::prelude::*;

use super::anyone::{Anyone, Whims, proof_with_taps};
use super::prover::Proof;
use crate::games::invaders::{self, look::Showing};

#[derive(LogicBlock, Default)]
struct ShipWatch {
    whims: Whims,
    lives: Signal<In, Bits<3>>,
    column: Signal<In, Bits<3>>,
    practice: Signal<In, Bit>,
    fault_lives_rise: Signal<Out, Bit>,
    /// Its column has three bits, so leaving the grid would be a jump to the other edge.
    fault_ship_jumps: Signal<Out, Bit>,
    cover_life_lost: Signal<Out, Bit>,
    cover_left_edge: Signal<Out, Bit>,
    cover_right_edge: Signal<Out, Bit>,
    cover_move_in_practice: Signal<Out, Bit>,
    player: Anyone,
    clock: Signal<Local, Clock>,
    was_playing: DFF<Bit>,
    lives_before: DFF<Bits<3>>,
    column_before: DFF<Bits<4>>,
}

impl Logic for ShipWatch {
    #[kernel]
    fn update(&mut self) {
        Whims::link(&mut self.whims, &mut self.player.whims);
        self.clock.next = self.whims.clock.val();
        clock!(self, clock, was_playing, lives_before, column_before);
        let page = self.player.page.val();
        let lives = self.lives.val();
        let column = bit_cast::<4, 3>(self.column.val());
        self.was_playing.d.next = false;
        for of_a_game in [
            Showing::Banner,
            Showing::Field,
            Showing::PracticeBanner,
            Showing::PracticeField,
        ] {
            let code: Bits<4> = of_a_game.into();
            self.was_playing.d.next |= page == code;
        }
        self.lives_before.d.next = lives;
        self.column_before.d.next = column;

        let playing = self.was_playing.q.val();
        let before = self.column_before.q.val();
        self.fault_lives_rise.next = playing && lives > self.lives_before.q.val();
        self.fault_ship_jumps.next = playing && (column > before + 1 || before > column + 1);
        self.cover_life_lost.next = playing && lives < self.lives_before.q.val();
        self.cover_left_edge.next = playing && column == 0;
        self.cover_right_edge.next = playing && column == 7;
        self.cover_move_in_practice.next = playing && self.practice.val() && column != before;
    }
}

fn ship() -> Proof {
    proof_with_taps(
        ShipWatch {
            player: Anyone::playing(invaders::design().game()),
            ..ShipWatch::default()
        },
        &[
            ("lives", "ship.lives"),
            ("column", "ship.column"),
            ("practice", "practice"),
        ],
    )
    .whatever_is_in(&["timer.count", "scanner.count", "behind_bomb"])
}

#[test]
#[ignore = "needs yosys"]
fn lives_never_rise_in_a_game_and_the_ship_stays_on_the_grid() {
    ship().assert_holds();
}

#[test]
#[ignore = "needs yosys"]
fn a_hit_that_gives_a_life_is_refuted() {
    ship()
        .with_bug("lives - 3'd1", "lives + 3'd1")
        .assert_refuted("fault_lives_rise");
}

#[test]
#[ignore = "needs yosys"]
fn a_ship_that_jumps_only_in_practice_is_refuted() {
    ship()
        .with_bug(
            ".new_game(ship_new_game)",
            ".new_game(ship_new_game || (practice && ship_column == 3'd6 && ship_lives == 3'd5))",
        )
        .assert_refuted("fault_ship_jumps");
}
