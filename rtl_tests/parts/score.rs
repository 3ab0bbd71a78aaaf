use super::from_decimal;
use crate::rtl::parts::score::{NO_RECORD, Score};
use crate::testing::{Bench, netlist_tests};

fn powered_up() -> Bench<Score<3>> {
    let mut score = Bench::new(Score::default(), |block| &mut block.clock);
    score.tick.next = true;
    score.step();
    score
}

/// Plays a new game, and gives the best score and whether this game beat it.
fn play(score: &mut Bench<Score<3>>, points: usize) -> (u64, bool) {
    score.clear.next = true;
    score.step();
    (score.clear.next, score.point.next) = (false, true);
    score.steps(points);
    score.point.next = false;
    score.step();
    assert_eq!(from_decimal(score.score.val()), points.min(999) as u64);
    (from_decimal(score.best.val()), score.beaten.val())
}

#[test]
fn there_is_no_record_until_a_point_is_scored() {
    let mut score = powered_up();
    assert_eq!(play(&mut score, 0), (0, false));
    assert_eq!(score.record.val(), NO_RECORD);
    assert_eq!(play(&mut score, 1), (1, true));
    assert_eq!(score.record.val(), 1);
}

#[test]
fn only_a_higher_score_beats_the_record() {
    let mut score = powered_up();
    assert_eq!(play(&mut score, 12), (12, true));
    assert_eq!(play(&mut score, 11), (12, false));
    assert_eq!(play(&mut score, 12), (12, false), "a tie");
    assert_eq!(play(&mut score, 13), (13, true));
    assert_eq!(play(&mut score, 1005), (999, true));
    assert_eq!(play(&mut score, 1005), (999, false), "a tie at the top");
}

#[test]
fn practice_sets_no_record() {
    let mut score = powered_up();
    play(&mut score, 3);
    score.practice.next = true;
    assert_eq!(play(&mut score, 20), (3, false));
}

#[test]
fn a_point_just_before_a_new_game_is_kept() {
    let mut score = powered_up();
    score.point.next = true;
    score.steps(7);
    score.point.next = false;
    assert_eq!(play(&mut score, 0), (7, false));
}

netlist_tests!(
    there_is_no_record_until_a_point_is_scored,
    only_a_higher_score_beats_the_record,
    practice_sets_no_record,
    a_point_just_before_a_new_game_is_kept,
);
