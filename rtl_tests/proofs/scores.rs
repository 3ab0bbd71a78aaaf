//! A score rises only on a fully correct round, and a high score never falls.

use rust_hdl::prelude::*;

use super::anyone::{Anyone, Whims, proof_with_taps};
use super::prover::Proof;
use crate::rtl::design::Design;
use crate::rtl::games::{colors, invaders, restore, simon};
use crate::rtl::parts::decimal_counter::DecimalCounter;

#[derive(LogicBlock, Default)]
struct HighScore {
    whims: Whims,
    score: Signal<In, Bits<16>>,
    best: Signal<In, Bits<16>>,
    beaten: Signal<In, Bit>,
    fault_falls: Signal<Out, Bit>,
    /// A step that the prover would not find alone.
    fault_leader_trails: Signal<Out, Bit>,
    cover_rises: Signal<Out, Bit>,
    player: Anyone,
    best_before: DFF<Bits<16>>,
}

impl Logic for HighScore {
    #[hdl_gen]
    fn update(&mut self) {
        Whims::link(&mut self.whims, &mut self.player.whims);
        self.best_before.clock.next = self.whims.clock.val();
        self.best_before.d.next = self.best.val();
        self.fault_falls.next = self.best.val() < self.best_before.q.val();
        self.fault_leader_trails.next = self.beaten.val() && self.score.val() < self.best.val();
        self.cover_rises.next = self.best.val() > self.best_before.q.val();
    }
}

#[test]
#[ignore = "needs yosys"]
fn a_high_score_never_falls() {
    for design in [
        colors::design(),
        simon::design(),
        restore::design(),
        invaders::design(),
    ] {
        println!("{}", design.name());
        proof_with_taps(
            HighScore {
                player: Anyone::playing(design.game()),
                ..HighScore::default()
            },
            &[
                ("score", "score.score"),
                ("best", "score.best"),
                ("beaten", "score.beaten"),
            ],
        )
        .assert_holds();
    }
}

/// For both Simons. Since the sequencer was last rewound, every press must have matched its colour and
/// moved it on by one, and the press that scores must be number score + 1.
#[derive(LogicBlock, Default)]
struct Repeated {
    whims: Whims,
    score: Signal<In, Bits<16>>,
    rewinds: Signal<In, Bit>,
    advances: Signal<In, Bit>,
    colour: Signal<In, Bits<4>>,
    position: Signal<In, Bits<16>>,
    fault_unearned_point: Signal<Out, Bit>,
    /// A step that the prover would not find alone.
    fault_miscounted: Signal<Out, Bit>,
    cover_second_point: Signal<Out, Bit>,
    player: Anyone,
    clock: Signal<Local, Clock>,
    right_presses: DecimalCounter<3>,
    flawless: DFF<Bit>,
    earned: DFF<Bit>,
    score_before: DFF<Bits<16>>,
    right: Signal<Local, Bit>,
}

impl Logic for Repeated {
    #[hdl_gen]
    fn update(&mut self) {
        Whims::link(&mut self.whims, &mut self.player.whims);
        self.clock.next = self.whims.clock.val();
        dff_setup!(self, clock, flawless, earned, score_before);
        clock!(self, clock, right_presses);

        self.right.next =
            self.player.tick.val() && self.player.pressed.val().pads == self.colour.val();
        self.right_presses.clear.next = self.rewinds.val();
        self.right_presses.step.next = self.right.val();
        if self.rewinds.val() {
            self.flawless.d.next = true;
        } else if self.advances.val()
            || (self.player.tick.val() && self.player.pressed.val().pads != 0)
        {
            self.flawless.d.next = self.flawless.q.val() && self.advances.val() && self.right.val();
        }
        self.earned.d.next = self.flawless.q.val()
            && self.right.val()
            && self.right_presses.count.val() == self.score.val();
        self.score_before.d.next = self.score.val();

        self.fault_unearned_point.next =
            self.score.val() > self.score_before.q.val() && !self.earned.q.val();
        self.fault_miscounted.next =
            self.flawless.q.val() && self.right_presses.count.val() != self.position.val();
        self.cover_second_point.next = self.score.val() == 2;
    }
}

fn repeated(design: &Design) -> Proof {
    proof_with_taps(
        Repeated {
            player: Anyone::playing(design.game()),
            ..Repeated::default()
        },
        &[
            ("score", "score.score"),
            ("rewinds", "sequencer.rewind"),
            ("advances", "sequencer.advance"),
            ("colour", "sequencer.lamp"),
            ("position", "sequencer.position.count"),
        ],
    )
}

#[test]
#[ignore = "needs yosys"]
fn colors_scores_only_on_a_fully_correct_round() {
    repeated(&colors::design()).assert_holds();
}

#[test]
#[ignore = "needs yosys"]
fn simon_scores_only_on_a_fully_correct_round() {
    repeated(&simon::design()).assert_holds();
}

/// Sees only the lamps. It remembers one of the four as it goes out, and checks the press that should
/// restore it. The prover chooses which, so the proof holds for all four.
#[derive(LogicBlock, Default)]
struct Restored {
    whims: Whims,
    choice: Signal<In, Bits<2>>,
    scores: Signal<In, Bit>,
    fault_unearned_point: Signal<Out, Bit>,
    cover_point: Signal<Out, Bit>,
    player: Anyone,
    clock: Signal<Local, Clock>,
    lamps_before: DFF<Bits<4>>,
    watched: DFF<Bits<3>>,
    remembered: DFF<Bits<4>>,
    /// Counts up as the lamps go out, and down with each press after the fourth.
    dark: DFF<Bits<3>>,
    answering: DFF<Bit>,
    gone_out: Signal<Local, Bits<4>>,
    remembered_now: Signal<Local, Bits<4>>,
    dark_now: Signal<Local, Bits<3>>,
    answering_now: Signal<Local, Bit>,
    earned: Signal<Local, Bit>,
}

impl Logic for Restored {
    #[hdl_gen]
    fn update(&mut self) {
        Whims::link(&mut self.whims, &mut self.player.whims);
        self.clock.next = self.whims.clock.val();
        dff_setup!(
            self,
            clock,
            lamps_before,
            watched,
            remembered,
            dark,
            answering
        );
        self.lamps_before.d.next = self.player.lamps.val();

        self.gone_out.next = self.lamps_before.q.val() & !self.player.lamps.val();
        self.remembered_now.next = self.remembered.q.val();
        self.dark_now.next = self.dark.q.val();
        self.answering_now.next = self.answering.q.val();
        if self.player.lamps.val().all() {
            self.watched.d.next = bit_cast::<3, 2>(self.choice.val()) + 1;
            self.dark_now.next = 0.into();
            self.answering_now.next = false;
        } else if self.gone_out.val().any() {
            self.dark_now.next = self.dark.q.val() + 1;
            self.answering_now.next = self.dark_now.val() == 4;
            if self.dark_now.val() == self.watched.q.val() {
                self.remembered_now.next = self.gone_out.val();
            }
        }
        self.remembered.d.next = self.remembered_now.val();
        self.dark.d.next = self.dark_now.val();
        self.answering.d.next = self.answering_now.val();

        self.earned.next = false;
        if self.answering_now.val() && self.player.tick.val() && self.player.pressed.val().pads != 0
        {
            self.dark.d.next = self.dark_now.val() - 1;
            if self.dark_now.val() == self.watched.q.val()
                && self.player.pressed.val().pads != self.remembered_now.val()
            {
                self.answering.d.next = false;
            } else {
                self.earned.next = self.dark_now.val() == 1;
            }
        }
        self.fault_unearned_point.next = self.scores.val() && !self.earned.val();
        self.cover_point.next = self.scores.val();
    }
}

#[test]
#[ignore = "needs yosys"]
fn restore_scores_only_on_all_four_lamps_in_reverse() {
    let monitor = Restored {
        player: Anyone::playing(restore::design().game()),
        ..Restored::default()
    };
    proof_with_taps(monitor, &[("scores", "score.points.step")]).assert_holds();
}
