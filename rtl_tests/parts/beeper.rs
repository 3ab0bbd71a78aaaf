use crate::rtl::note::Note;
use crate::rtl::parts::beeper::Beeper;
use crate::testing::{Bench, netlist_tests};

const LENGTH_MS: u64 = 40;

/// Plays each note at its millisecond, and gives what sounds in each of the first 200.
fn heard(score: &[(usize, Note)]) -> Vec<Note> {
    let mut beeper = Bench::new(Beeper::<LENGTH_MS>::default(), |block| &mut block.clock);
    let millisecond = |ms| {
        let note = score.iter().find(|(at, _)| *at == ms);
        (beeper.tick.next, beeper.play.next) = (true, note.map_or(Note::Rest, |(_, note)| *note));
        beeper.step();
        (beeper.tick.next, beeper.play.next) = (false, Note::Rest);
        beeper.step();
        beeper.note.val()
    };
    (0..200).map(millisecond).collect()
}

#[test]
fn a_beep_has_its_length_whenever_it_starts() {
    for start in 0..90 {
        let mut due = [Note::Rest; 200];
        due[start..][..LENGTH_MS as usize].fill(Note::A4);
        assert_eq!(heard(&[(start, Note::A4)]), due);
    }
}

#[test]
fn a_new_beep_cuts_the_last_one_short() {
    for gap in 1..=LENGTH_MS as usize {
        let mut due = [Note::Rest; 200];
        due[..gap].fill(Note::A4);
        due[gap..][..LENGTH_MS as usize].fill(Note::E6);
        assert_eq!(heard(&[(0, Note::A4), (gap, Note::E6)]), due);
    }
}

netlist_tests!(a_new_beep_cuts_the_last_one_short);
