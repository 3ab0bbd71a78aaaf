//! The parts that only plain circuits use.

use crate::parts::{Debouncer, DigitScanner, VgaTiming};
use crate::peripherals::digits::Digits;
use crate::peripherals::digits::model::Display;
use crate::peripherals::kit::model::US;
use crate::testing::{Bench, netlist_tests};

#[test]
fn a_bouncing_press_is_one_pulse_and_a_glitch_is_none() {
    const CYCLES_PER_MS: usize = 5;
    let mut button = Bench::new(Debouncer::new(5_000), |block| &mut block.clock);
    let mut pulses_in = |closed: bool, ms: usize| {
        button.contact.next = closed;
        let cycles = (0..ms * CYCLES_PER_MS).map(|_| {
            button.step();
            u32::from(button.pressed.val())
        });
        (cycles.sum::<u32>(), button.held.val())
    };
    assert_eq!([pulses_in(true, 1), pulses_in(false, 9)], [(0, false); 2]);
    assert_eq!(pulses_in(true, 4), (1, true));
    assert_eq!([pulses_in(false, 11), pulses_in(true, 40)], [(0, true); 2]);
    assert_eq!(
        [pulses_in(false, 12), pulses_in(false, 6)],
        [(0, true), (0, false)]
    );
}

#[test]
fn the_scanner_satisfies_the_strict_model_of_a_display() {
    const ONE_TWO_THREE: [u64; 3] = [0x06, 0x5B, 0x4F];
    let mut scanner = Bench::new(DigitScanner::<3>::new(100_000), |block| &mut block.clock);
    let mut display = Display::new(Digits::Scanned(3), false);
    for cycle in 1..800 {
        scanner.pattern.next = ONE_TWO_THREE[scanner.place.val().index()].into();
        scanner.step();
        let (segments, selects) = (
            scanner.segments.val().to_u64(),
            scanner.selects.val().to_u8(),
        );
        display.see(cycle * 10 * US, segments, selects).unwrap();
    }
    assert_eq!(display.digits(), "321");
}

#[test]
fn the_beam_visits_each_pixel_once_and_in_order() {
    let mut beam = Bench::new(VgaTiming::default(), |block| &mut block.clock);
    let mut pixels = 0;
    while !beam.frame_ends.val() {
        beam.step();
        if beam.visible.val() {
            assert_eq!(
                [beam.x.val().index(), beam.y.val().index()],
                [pixels % 640, pixels / 640]
            );
            pixels += 1;
        }
    }
    assert_eq!(pixels, 640 * 480);
}

netlist_tests!(
    a_bouncing_press_is_one_pulse_and_a_glitch_is_none,
    the_scanner_satisfies_the_strict_model_of_a_display,
    the_beam_visits_each_pixel_once_and_in_order
);
