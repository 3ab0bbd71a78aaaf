//! The rules of `letters`.

use icecade_macros::kernel;
use rust_hdl::prelude::*;

use super::anyone::{Anyone, Whims, proof_with_taps};
use super::prover::Proof;
use crate::games::letters;

/// Keeps its own list of the removed letters, and its own count of the right answers.
#[derive(LogicBlock, Default)]
struct Rounds {
    whims: Whims,
    removing: Signal<In, Bit>,
    letter: Signal<In, Bits<3>>,
    chosen: Signal<In, Bits<3>>,
    in_round: Signal<In, Bit>,
    abandoned: Signal<In, Bit>,
    fault_removed_twice: Signal<Out, Bit>,
    fault_round_ends_unanswered: Signal<Out, Bit>,
    cover_third_letter_removed: Signal<Out, Bit>,
    cover_game_won: Signal<Out, Bit>,
    player: Anyone,
    clock: Signal<Local, Clock>,
    gone: DFF<Bits<8>>,
    count: DFF<Bits<3>>,
    order: [DFF<Bits<3>>; 6],
    right_so_far: DFF<Bits<3>>,
    /// A round was on, and was neither abandoned nor answered in full.
    must_go_on: DFF<Bit>,
    expected: Signal<Local, Bits<3>>,
    one_more: Signal<Local, Bits<3>>,
    /// The lamps of a won game, after which the letters are back.
    won: Signal<Local, Bit>,
    gone_now: Signal<Local, Bits<8>>,
    count_now: Signal<Local, Bits<3>>,
}

impl Logic for Rounds {
    #[kernel]
    fn update(&mut self) {
        Whims::link(&mut self.whims, &mut self.player.whims);
        self.clock.next = self.whims.clock.val();
        dff_setup!(self, clock, gone, count, right_so_far, must_go_on);

        self.won.next = self.player.lamps.val().all();
        self.gone_now.next = self.gone.q.val();
        self.count_now.next = self.count.q.val();
        if self.won.val() {
            self.gone_now.next = 0.into();
            self.count_now.next = 0.into();
        }
        self.expected.next = 0.into();
        for i in 0..6 {
            self.order[i].clock.next = self.clock.val();
            self.order[i].d.next = self.order[i].q.val();
            if self.removing.val() && self.count_now.val().index() == i {
                self.order[i].d.next = self.letter.val();
            }
            if self.right_so_far.q.val().index() == i {
                self.expected.next = self.order[i].q.val();
            }
        }
        if self.removing.val() {
            self.gone.d.next = self
                .gone_now
                .val()
                .replace_bit(self.letter.val().index(), true);
            self.count.d.next = self.count_now.val() + 1;
        }

        self.one_more.next = self.right_so_far.q.val() + 1;
        self.must_go_on.d.next = self.in_round.val();
        if self.in_round.val()
            && self.player.tick.val()
            && self.player.pressed.val().select
            && self.chosen.val() < 6
        {
            self.right_so_far.d.next = 0.into();
            if self.chosen.val() == self.expected.val() && self.one_more.val() == self.count.q.val()
            {
                self.must_go_on.d.next = false;
            } else if self.chosen.val() == self.expected.val() {
                self.right_so_far.d.next = self.one_more.val();
            }
        }
        if self.abandoned.val() {
            self.gone.d.next = 0.into();
            self.count.d.next = 0.into();
            self.right_so_far.d.next = 0.into();
            self.must_go_on.d.next = false;
        }

        self.fault_removed_twice.next = self.removing.val()
            && (self.gone_now.val().get_bit(self.letter.val().index()) || self.letter.val() > 5);
        self.fault_round_ends_unanswered.next = self.must_go_on.q.val() && !self.in_round.val();
        self.cover_third_letter_removed.next = self.removing.val() && self.count_now.val() == 2;
        self.cover_game_won.next = self.won.val();
    }
}

fn rounds() -> Proof {
    proof_with_taps(
        Rounds {
            player: Anyone::playing(letters::design().game()),
            ..Rounds::default()
        },
        &[
            ("removing", "removed.remove"),
            ("letter", "removed.letter"),
            ("chosen", "chooser.letter"),
            ("in_round", "scoreboard.running"),
            ("abandoned", "answer.clear"),
        ],
    )
}

#[test]
#[ignore = "needs yosys"]
fn no_letter_goes_twice_and_a_round_ends_only_on_the_right_answer() {
    rounds().assert_holds();
}

#[test]
#[ignore = "needs yosys"]
fn a_randomizer_that_forgets_the_gaps_is_refuted() {
    rounds()
        .with_bug(
            "removed_present[1] && last_offered < 3'd1",
            "last_offered < 3'd1",
        )
        .assert_refuted("fault_removed_twice");
}

#[test]
#[ignore = "needs yosys"]
fn a_game_that_takes_any_letter_is_refuted() {
    rounds()
        .with_bug(
            ".expected(removed_letter_at_place)",
            ".expected(chooser_letter)",
        )
        .assert_refuted("fault_round_ends_unanswered");
}

#[derive(LogicBlock, Default)]
struct GameClock {
    whims: Whims,
    seconds: Signal<In, Bits<16>>,
    second_passes: Signal<In, Bit>,
    in_round: Signal<In, Bit>,
    abandoned: Signal<In, Bit>,
    fault_runs_between_rounds: Signal<Out, Bit>,
    fault_wraps: Signal<Out, Bit>,
    cover_paused_with_time_on_it: Signal<Out, Bit>,
    cover_a_second_passes_at_999: Signal<Out, Bit>,
    player: Anyone,
    clock: Signal<Local, Clock>,
    before_seconds: DFF<Bits<16>>,
    was_in_round: DFF<Bit>,
    /// The player gave up, or may have begun a new game.
    may_be_zeroed: DFF<Bit>,
}

impl Logic for GameClock {
    #[kernel]
    fn update(&mut self) {
        Whims::link(&mut self.whims, &mut self.player.whims);
        self.clock.next = self.whims.clock.val();
        clock!(self, clock, before_seconds, was_in_round, may_be_zeroed);
        self.before_seconds.d.next = self.seconds.val();
        self.was_in_round.d.next = self.in_round.val();
        self.may_be_zeroed.d.next = self.abandoned.val()
            || (self.player.lamps.val().all() && self.player.pressed.val().select);

        self.fault_runs_between_rounds.next =
            !self.was_in_round.q.val() && self.seconds.val() > self.before_seconds.q.val();
        self.fault_wraps.next =
            self.seconds.val() < self.before_seconds.q.val() && !self.may_be_zeroed.q.val();
        self.cover_paused_with_time_on_it.next =
            !self.was_in_round.q.val() && self.seconds.val().any();
        self.cover_a_second_passes_at_999.next =
            self.second_passes.val() && self.seconds.val() == 0x999;
    }
}

fn game_clock() -> Proof {
    proof_with_taps(
        GameClock {
            player: Anyone::playing(letters::design().game()),
            ..GameClock::default()
        },
        &[
            ("seconds", "scoreboard.seconds"),
            ("second_passes", "scoreboard.timer.expired"),
            ("in_round", "scoreboard.running"),
            ("abandoned", "answer.clear"),
        ],
    )
}

#[test]
#[ignore = "needs yosys"]
fn the_clock_never_runs_between_rounds_and_never_wraps() {
    game_clock().assert_holds();
}

#[test]
#[ignore = "needs yosys"]
fn a_clock_that_does_not_pause_is_refuted() {
    game_clock()
        .with_bug("ticks = tick && running", "ticks = tick")
        .whatever_is_in(&["timer.count"])
        .assert_refuted("fault_runs_between_rounds");
}
