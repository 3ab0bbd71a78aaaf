use std::collections::HashSet;

use rust_hdl::prelude::*;

use crate::hdl::parts::decimal_counter::decimal;
use crate::rtl::parts::sequencer::Sequencer;
use crate::testing::{Bench, netlist_tests};

fn powered_up() -> Bench<Sequencer> {
    Bench::new(Sequencer::default(), |block| &mut block.clock)
}

fn shuffle(sequencer: &mut Bench<Sequencer>, ticks: usize) {
    sequencer.shuffle.next = true;
    sequencer.steps(ticks);
    sequencer.shuffle.next = false;
}

/// The lamps of a round, up to the one that the sequencer calls its last.
fn round(sequencer: &mut Bench<Sequencer>, number: u16) -> Vec<u64> {
    sequencer.rounds_done.next = bits(decimal(number - 1));
    (sequencer.rewind.next, sequencer.advance.next) = (true, true);
    sequencer.step();
    sequencer.rewind.next = false;
    let mut lamps = vec![sequencer.lamp.val().to_u64()];
    while !sequencer.at_last.val() {
        assert!(lamps.len() < 2000, "the round never ends");
        sequencer.step();
        lamps.push(sequencer.lamp.val().to_u64());
    }
    sequencer.advance.next = false;
    lamps
}

#[test]
fn round_n_is_the_first_n_colours_of_one_sequence() {
    let mut sequencer = powered_up();
    shuffle(&mut sequencer, 1234);
    let longest = round(&mut sequencer, 1000);
    assert_eq!(
        HashSet::from_iter(longest.clone()),
        HashSet::from([1, 2, 4, 8])
    );
    for number in [1, 2, 9, 10, 11, 100, 101, 999, 1000] {
        assert_eq!(round(&mut sequencer, number), longest[..number.into()]);
    }
}

#[test]
fn each_millisecond_starts_another_game() {
    let mut sequencer = powered_up();
    let mut games = HashSet::new();
    for _ in 0..300 {
        shuffle(&mut sequencer, 1);
        assert!(games.insert(round(&mut sequencer, 8)));
    }
}

#[test]
fn only_the_right_pad_alone_is_correct() {
    let mut sequencer = powered_up();
    shuffle(&mut sequencer, 77);
    for number in 1..20 {
        let lamp = round(&mut sequencer, number).pop();
        for pads in 0..16 {
            sequencer.answer.next = bits(pads);
            sequencer.step();
            assert_eq!(sequencer.correct.val(), Some(pads) == lamp);
        }
    }
}

netlist_tests!(
    round_n_is_the_first_n_colours_of_one_sequence,
    each_millisecond_starts_another_game,
    only_the_right_pad_alone_is_correct,
);
