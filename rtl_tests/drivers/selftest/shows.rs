//! The digits, the painter and the test card.

use rust_hdl::prelude::*;

use crate::panel::picture::WIDTH;
use crate::peripherals::digits::Digits;
use crate::peripherals::digits::model::Display;
use crate::peripherals::vga::model::{Cable, Monitor};
use crate::rtl::colour::COLOUR_LETTERS;
use crate::rtl::step_rate::StepRate;
use crate::rtl_tests::drivers::stimulus::Stopwatch;
use crate::selftest::circuit::digits::{ScannedShapes, SteadyShapes};
use crate::selftest::circuit::painter::Painter;
use crate::selftest::circuit::test_card::TestCard;
use crate::selftest::plan::PATTERN;
use crate::testing::{Bench, netlist_tests};

const CLOCK_HZ: u32 = 25_000_000;
const STEPS_A_MS: usize = 316;

/// What a strict display reads after 5 ms, at a step to a cycle.
fn scan(wiring: Digits, shape: u64, digits: u64) -> String {
    let scanner = ScannedShapes::new(wiring, StepRate::new(CLOCK_HZ));
    let mut scanner = Bench::new(scanner, |block| &mut block.clock);
    (scanner.shape.next, scanner.digits.next) = (bits(shape), bits(digits));
    scanner.step.next = true;
    let (mut time, mut display) = (Stopwatch::new(CLOCK_HZ), Display::new(wiring, false));
    for step in 0..5 * STEPS_A_MS {
        scanner.tick.next = step % STEPS_A_MS == STEPS_A_MS / 2;
        scanner.step();
        let selects = match wiring {
            Digits::Paired => scanner.select.val().into(),
            _ => scanner.selects.val().to_u8(),
        };
        display
            .see(
                time.step(),
                scanner.segments.val().to_u64() | u64::from(scanner.point.val()) << 7,
                selects,
            )
            .unwrap();
    }
    display.digits()
}

#[test]
fn a_shape_is_scanned_onto_the_wanted_digits_of_a_display_or_a_pair() {
    for (shape, digits, reads) in [(1, 0x3F, "^^^^"), (0x80, 0x3F, "...."), (0x7F, 2, "  8 ")] {
        assert_eq!(scan(Digits::Scanned(4), shape, digits), reads);
        assert_eq!(scan(Digits::Paired, shape, digits), reads[2..]);
    }
}

#[test]
fn steady_digits_each_get_the_shape_or_nothing() {
    let mut steady = Bench::unclocked(SteadyShapes::default());
    (steady.shape.next, steady.digits.next) = (0x85.into(), 0b100_001.into());
    steady.settle();
    assert_eq!(steady.segments.val(), 5 << 35 | 5);
    assert!(steady.point.val());
}

#[test]
fn a_sweep_has_the_pattern_and_the_text_with_the_rise() {
    for (has_knob, second_line) in [(true, "knob 1.46 ms    "), (false, "0123456789ABCDEF")] {
        let mut painter = Bench::new(Painter::new(has_knob), |block| &mut block.clock);
        painter.rise.next = 0x146.into();
        let mut swept = String::new();
        for cycle in 0..240 {
            painter.tick.next = cycle % 120 == 0;
            painter.step();
            let stroke = painter.stroke.val();
            swept.extend(stroke.sweep_begins.then_some('<'));
            if stroke.draws {
                assert_eq!(stroke.address.index() + 1, swept.len() % 98);
                swept.push(match stroke.address < 64 {
                    true => COLOUR_LETTERS[stroke.data.index()],
                    false => stroke.data.to_u8().into(),
                });
            }
            swept.extend(stroke.sweep_ends.then_some('>'));
        }
        let sweep = format!("<{}icecade selftest{second_line}>", PATTERN.concat());
        assert_eq!(swept, sweep.repeat(2));
    }
}

#[test]
fn the_test_card_has_a_frame_bars_squares_and_stripes() {
    let mut card = Bench::new(TestCard::default(), |block| &mut block.clock);
    let (mut monitor, mut time) = (Monitor::default(), Stopwatch::new(CLOCK_HZ));
    for _ in 0..800 * (525 + 20) {
        card.step();
        let cable = Cable {
            colour: card.rgb.val().to_u32(),
            hsync: !card.hsync.val(),
            vsync: !card.vsync.val(),
        };
        monitor.see(time.cycle(), cable).unwrap();
    }
    let picture = monitor.picture().unwrap();
    let row = |y: usize| -> String {
        let pixels = picture.0[y * WIDTH..][..WIDTH].iter();
        pixels
            .map(|pixel| COLOUR_LETTERS[*pixel as usize])
            .collect()
    };
    let framed = |inside: String| format!("w{}w", &inside[1..WIDTH - 1]);
    let runs = |letters: &str, width| -> String {
        let run = |letter: char| letter.to_string().repeat(width);
        framed(
            letters
                .chars()
                .cycle()
                .take(WIDTH / width)
                .map(run)
                .collect(),
        )
    };
    assert_eq!([row(0), row(479)], [runs("w", 1), runs("w", 1)]);
    assert_eq!(row(1), runs("rgbymcw.", 80));
    assert_eq!([row(320), row(336)], [runs(".w", 16), runs("w.", 16)]);
    assert_eq!(row(478), runs(".w", 1));
}

netlist_tests!(
    a_shape_is_scanned_onto_the_wanted_digits_of_a_display_or_a_pair,
    steady_digits_each_get_the_shape_or_nothing,
    a_sweep_has_the_pattern_and_the_text_with_the_rise,
    the_test_card_has_a_frame_bars_squares_and_stripes,
);
