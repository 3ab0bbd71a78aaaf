//! A score rises only on a fully correct round, and a record never gets worse.

use icecade_macros::kernel;
use rust_hdl::prelude::*;

use super::anyone::{Anyone, Whims, proof_with_taps};
use super::prover::Proof;
use crate::games::{self, colors, restore, simon};
use crate::hdl::parts::decimal_counter::DecimalCounter;
use crate::rtl::design::Design;
use crate::rtl::note::Note;
use crate::rtl::parts::score::NO_RECORD;
use crate::rtl_tests::designs;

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
    #[kernel]
    fn update(&mut self) {
        Whims::link(&mut self.whims, &mut self.player.whims);
        self.best_before.clock.next = self.whims.clock.val();
        self.best_before.d.next = self.best.val();
        self.fault_falls.next = self.best.val() < self.best_before.q.val();
        self.fault_leader_trails.next = self.beaten.val() && self.score.val() < self.best.val();
        self.cover_rises.next = self.best.val() > self.best_before.q.val();
    }
}

fn high_score(design: &Design) -> Proof {
    proof_with_taps(
        HighScore {
            player: Anyone::playing(design.game()),
            ..HighScore::default()
        },
        &[
            ("score", "the_score.score"),
            ("best", "the_score.best"),
            ("beaten", "the_score.beaten"),
        ],
    )
}

/// Watches both records of `letters`.
#[derive(LogicBlock, Default)]
struct BestTime {
    whims: Whims,
    best_short: Signal<In, Bits<16>>,
    best_long: Signal<In, Bits<16>>,
    fault_rises: Signal<Out, Bit>,
    cover_is_set: Signal<Out, Bit>,
    player: Anyone,
    clock: Signal<Local, Clock>,
    short_before: DFF<Bits<16>>,
    long_before: DFF<Bits<16>>,
    started: DFF<Bit>,
}

impl Logic for BestTime {
    #[kernel]
    fn update(&mut self) {
        Whims::link(&mut self.whims, &mut self.player.whims);
        self.clock.next = self.whims.clock.val();
        clock!(self, clock, short_before, long_before, started);
        self.short_before.d.next = self.best_short.val();
        self.long_before.d.next = self.best_long.val();
        self.started.d.next = true;
        let short_worsens = self.worsens(self.short_before.q.val(), self.best_short.val());
        let long_worsens = self.worsens(self.long_before.q.val(), self.best_long.val());
        self.fault_rises.next = self.started.q.val() && (short_worsens || long_worsens);
        self.cover_is_set.next = self.best_short.val() != NO_RECORD;
    }
}

#[kernel]
impl BestTime {
    fn worsens(&self, before: Bits<16>, now: Bits<16>) -> bool {
        before != NO_RECORD && (now > before || now == NO_RECORD)
    }
}

fn best_time(design: &Design) -> Proof {
    proof_with_taps(
        BestTime {
            player: Anyone::playing(design.game()),
            ..BestTime::default()
        },
        &[
            ("best_short", "scoreboard.best_short"),
            ("best_long", "scoreboard.best_long"),
        ],
    )
    .whatever_is_in(&["timer.count", "state"])
}

type RecordProof = fn(&Design) -> Proof;

const RECORDS: [(&str, RecordProof); 5] = [
    ("letters", best_time),
    ("colors", high_score),
    ("simon", high_score),
    ("restore", high_score),
    ("invaders", high_score),
];

#[test]
fn every_games_record_has_a_proof() {
    designs::assert_listed(&games::all(), RECORDS.map(|(game, _)| game));
}

#[test]
#[ignore = "needs yosys"]
fn a_record_never_gets_worse() {
    for (game, proof) in RECORDS {
        println!("{game}");
        proof(&designs::named(game)).assert_holds();
    }
}

#[test]
#[ignore = "needs yosys"]
fn a_high_score_that_follows_every_game_is_refuted() {
    high_score(&simon::design())
        .with_bug("if (tick && beaten)", "if (tick)")
        .whatever_is_in(&["timer.count", "beat"])
        .assert_refuted("fault_falls");
}

#[test]
#[ignore = "needs yosys"]
fn a_best_time_that_prefers_the_slower_is_refuted() {
    best_time(&games::letters())
        .with_bug(" < element", " > element")
        .assert_refuted("fault_rises");
}

/// For both Simons. Since the sequencer was last rewound, every press must have matched its colour and
/// moved it on by one, and the press that scores must be number score + 1.
#[derive(LogicBlock, Default)]
struct Repeated {
    whims: Whims,
    score: Signal<In, Bits<16>>,
    scores: Signal<In, Bit>,
    rewinds: Signal<In, Bit>,
    advances: Signal<In, Bit>,
    colour: Signal<In, Bits<4>>,
    fault_unearned_point: Signal<Out, Bit>,
    cover_second_point: Signal<Out, Bit>,
    player: Anyone,
    clock: Signal<Local, Clock>,
    advanced: DecimalCounter<3>,
    flawless: DFF<Bit>,
    earned: Signal<Local, Bit>,
    right: Signal<Local, Bit>,
}

impl Logic for Repeated {
    #[kernel]
    fn update(&mut self) {
        Whims::link(&mut self.whims, &mut self.player.whims);
        self.clock.next = self.whims.clock.val();
        dff_setup!(self, clock, flawless);
        clock!(self, clock, advanced);

        self.right.next =
            self.player.tick.val() && self.player.pressed.val().pads == self.colour.val();
        self.advanced.clear.next = self.rewinds.val();
        self.advanced.step.next = self.advances.val();
        if self.rewinds.val() {
            self.flawless.d.next = true;
        } else if self.advances.val()
            || (self.player.tick.val() && self.player.pressed.val().pads != 0)
        {
            self.flawless.d.next = self.flawless.q.val() && self.advances.val() && self.right.val();
        }
        self.earned.next = self.flawless.q.val()
            && self.right.val()
            && self.advanced.count.val() == self.score.val();

        self.fault_unearned_point.next = self.scores.val() && !self.earned.val();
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
            ("score", "the_score.score"),
            ("scores", "the_score.points.step"),
            ("rewinds", "sequencer.rewind"),
            ("advances", "sequencer.advance"),
            ("colour", "sequencer.lamp"),
        ],
    )
    .whatever_is_in(&[
        "timer.count",
        "beat",
        "seed.value",
        "replay.value",
        "raised",
        "the_score.best",
        "done",
    ])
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

#[test]
#[ignore = "needs yosys"]
fn a_sequencer_that_takes_more_than_the_right_pad_is_refuted() {
    for design in [colors::design(), simon::design()] {
        repeated(&design)
            .with_bug("correct = answer == ", "correct = answer >= ")
            .assert_refuted("fault_unearned_point");
    }
}

/// Remembers one of the four lamps as it goes out, and checks the press that should restore it. The
/// prover chooses which, so the proof holds for all four.
#[derive(LogicBlock, Default)]
struct Restored {
    whims: Whims,
    choice: Signal<In, Bits<2>>,
    round_begins: Signal<In, Bit>,
    /// `E4` is the sound of a lamp that goes out.
    beep: Signal<In, Note>,
    lamp: Signal<In, Bits<4>>,
    scores: Signal<In, Bit>,
    fault_unearned_point: Signal<Out, Bit>,
    fault_lamp_stays_lit: Signal<Out, Bit>,
    cover_point: Signal<Out, Bit>,
    player: Anyone,
    clock: Signal<Local, Clock>,
    just_out: DFF<Bits<4>>,
    watched: DFF<Bits<2>>,
    remembered: DFF<Bits<4>>,
    /// Counts up as the lamps go out, and down with each press after the fourth.
    place: DFF<Bits<2>>,
    /// All four are out, and the watched one has not been missed.
    answering: DFF<Bit>,
    earned: Signal<Local, Bit>,
}

impl Logic for Restored {
    #[kernel]
    fn update(&mut self) {
        Whims::link(&mut self.whims, &mut self.player.whims);
        self.clock.next = self.whims.clock.val();
        dff_setup!(self, clock, just_out, watched, remembered, place, answering);

        self.just_out.d.next = 0.into();
        self.earned.next = false;
        if self.round_begins.val() {
            self.watched.d.next = self.choice.val();
            self.place.d.next = 0.into();
            self.answering.d.next = false;
        } else if self.beep.val() == Note::E4 {
            self.just_out.d.next = self.lamp.val();
            if self.place.q.val() == self.watched.q.val() {
                self.remembered.d.next = self.lamp.val();
            }
            if self.place.q.val().all() {
                self.answering.d.next = true;
            } else {
                self.place.d.next = self.place.q.val() + 1;
            }
        } else if self.answering.q.val()
            && self.player.tick.val()
            && self.player.pressed.val().pads != 0
        {
            self.place.d.next = self.place.q.val() - 1;
            if self.place.q.val() == self.watched.q.val()
                && self.player.pressed.val().pads != self.remembered.q.val()
            {
                self.answering.d.next = false;
            } else if !self.place.q.val().any() {
                self.answering.d.next = false;
                self.earned.next = true;
            }
        }
        self.fault_unearned_point.next = self.scores.val() && !self.earned.val();
        self.fault_lamp_stays_lit.next = (self.player.lamps.val() & self.just_out.q.val()).any();
        self.cover_point.next = self.scores.val();
    }
}

fn restored() -> Proof {
    proof_with_taps(
        Restored {
            player: Anyone::playing(restore::design().game()),
            ..Restored::default()
        },
        &[
            ("round_begins", "order.draw"),
            ("beep", "beeper.play"),
            ("lamp", "order.lamp"),
            ("scores", "the_score.points.step"),
        ],
    )
    .whatever_is_in(&["timer.count", "laps", "wheel.value", "t1.value", "interval"])
}

#[test]
#[ignore = "needs yosys"]
fn restore_scores_only_on_all_four_lamps_in_reverse() {
    restored().assert_holds();
}

#[test]
#[ignore = "needs yosys"]
fn a_restore_that_takes_any_pad_is_refuted() {
    restored()
        .with_bug("io_pressed_pads == order_lamp", "(|io_pressed_pads)")
        .assert_refuted("fault_unearned_point");
}
