use super::stimulus::Stopwatch;
use crate::drivers::buzzer::Buzzer;
use crate::peripherals::buzzer::model;
use crate::peripherals::kit::model::MS;
use crate::rtl::note::Note::{self, *};
use crate::rtl::step_rate::StepRate;
use crate::testing::{Bench, netlist_tests};

/// As in docs/link.md.
#[rustfmt::skip]
const NOTES: [(Note, u32); 15] = [
    (E4, 330), (B4, 494), (E5, 659), (B5, 987), (B2, 123), (E3, 165), (G3, 196), (C4, 262),
    (G4, 392), (A4, 440), (C5, 523), (G5, 784), (A5, 880), (C6, 1047), (E6, 1319),
];

struct Rig {
    buzzer: Bench<Buzzer>,
    piezo: model::Buzzer,
    time: Stopwatch,
}

impl Rig {
    fn new(clock_hz: u32) -> Self {
        let mut buzzer = Bench::new(Buzzer::new(StepRate::new(clock_hz)), |block| {
            &mut block.clock
        });
        buzzer.step.next = true;
        Self {
            buzzer,
            piezo: Default::default(),
            time: Stopwatch::new(clock_hz),
        }
    }

    /// Gives the share of the time for which the pin was high.
    fn play(&mut self, note: Note, ms: u64) -> f64 {
        self.buzzer.note.next = note;
        let end = self.time.now() + ms * MS;
        let (mut high, mut steps) = (0, 0);
        while self.time.now() < end {
            self.buzzer.step();
            self.piezo
                .see(self.time.step(), self.buzzer.pin.val())
                .unwrap();
            high += u32::from(self.buzzer.pin.val());
            steps += 1;
        }
        f64::from(high) / f64::from(steps)
    }
}

fn is_in_tune_at(clock_hz: u32) {
    let mut rig = Rig::new(clock_hz);
    for (note, hz) in NOTES {
        // The last note's half period, and then two whole ones.
        rig.play(note, 6 + 2000 / u64::from(hz));
        let heard = rig.piezo.tone_hz();
        assert!(
            heard.abs_diff(hz) * 100 <= hz,
            "{note:?} is {heard} Hz with a clock of {clock_hz} Hz"
        );
    }
}

#[test]
fn every_note_is_within_1_percent_at_25_mhz() {
    is_in_tune_at(25_000_000);
}

#[test]
fn every_note_is_within_1_percent_at_1_and_12_mhz() {
    is_in_tune_at(1_000_000);
    is_in_tune_at(12_000_000);
}

#[test]
fn the_wave_is_square_and_the_pin_is_low_in_silence() {
    let mut rig = Rig::new(25_000_000);
    assert_eq!(rig.play(Rest, 2), 0.0);
    assert!((0.48..0.52).contains(&rig.play(E6, 25)));
    // The lowest note, cut off in its high half and in its low half.
    for ms in [2, 6] {
        assert!(rig.play(B2, ms) > 0.0);
        rig.play(Rest, 5);
        assert_eq!(rig.play(Rest, 10), 0.0);
    }
}

netlist_tests!(
    every_note_is_within_1_percent_at_25_mhz,
    the_wave_is_square_and_the_pin_is_low_in_silence
);
