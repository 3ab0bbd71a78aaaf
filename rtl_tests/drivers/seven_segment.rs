use super::stimulus::{Stopwatch, Sweep};
use crate::drivers::digits::{ScannedDigits, SteadyDigits};
use crate::peripherals::digits::Digits;
use crate::peripherals::digits::model::Display;
use crate::peripherals::digits::shapes::character;
use crate::peripherals::kit::model::{MS, Nanos, US};
use crate::rtl::address;
use crate::rtl::look::Look;
use crate::rtl::step_rate::StepRate;
use crate::testing::{Bench, netlist_tests};
use rust_hdl::prelude::*;

const CLOCK_HZ: u32 = 8_000_000;

fn looks() -> [Look; 2] {
    [
        Look::new("plain", "Plain"),
        Look::new("choosy", "Choosy").key_digits(&[3, 0]),
    ]
}

/// The display fails on two digits at once, on missing blanking, and on a change under a lit digit.
struct Rig {
    driver: Bench<ScannedDigits>,
    display: Display,
    wiring: Digits,
    time: Stopwatch,
    /// How long each digit has been lit.
    lit: [Nanos; 6],
}

impl Rig {
    fn new(digits: usize) -> Self {
        Self::wired(Digits::Scanned(digits))
    }

    fn wired(wiring: Digits) -> Self {
        let driver = ScannedDigits::new(wiring, &looks(), StepRate::new(CLOCK_HZ));
        Self {
            driver: Bench::new(driver, |block| &mut block.clock),
            display: Display::new(wiring, false),
            wiring,
            time: Stopwatch::new(CLOCK_HZ),
            lit: [0; 6],
        }
    }

    fn cycle(&mut self, step: bool) {
        let before = self.time.now();
        let now = if step {
            self.time.step()
        } else {
            self.time.cycle()
        };
        self.driver.step.next = step;
        self.driver.step();
        let selects = self.driver.selects.val().to_u8();
        let pins = match self.wiring {
            Digits::Paired => self.driver.select.val().into(),
            _ => selects,
        };
        self.display
            .see(now, self.driver.segments.val().to_u64(), pins)
            .unwrap();
        if selects != 0 {
            self.lit[selects.ilog2() as usize] += now - before;
        }
    }

    fn sweep(&mut self, digits: &str, period: Nanos) {
        let end = self.time.now() + period;
        for stroke in Sweep::new().text(address::DIGITS, digits).strokes() {
            self.driver.stroke.next = stroke;
            self.cycle(false);
        }
        while self.time.now() < end {
            self.cycle(true);
        }
    }

    /// What is read after 6 ms.
    fn show(&mut self, digits: &str) -> String {
        (0..6).for_each(|_| self.sweep(digits, MS));
        self.display.digits()
    }
}

#[test]
fn six_digits_show_every_glyph() {
    let mut rig = Rig::new(6);
    for digits in ["012345", "6789AB", "CDEF-_", " 1  2 "] {
        for first_four in [false, true] {
            rig.driver.first_four.next = first_four;
            assert_eq!(rig.show(digits), digits);
        }
    }
}

#[test]
fn four_digits_show_the_last_four_or_the_first() {
    let mut rig = Rig::new(4);
    assert_eq!(rig.show("123456"), "3456");
    rig.driver.first_four.next = true;
    assert_eq!(rig.show("123456"), "1234");
}

#[test]
fn a_smaller_display_keeps_the_digits_that_the_look_needs_most() {
    for (look, first_four, shown) in [
        (0, false, ["6", "56", "456", "23456"]),
        (1, false, ["4", "14", "146", "13456"]),
        (1, true, ["3", "23", "123", "12345"]),
    ] {
        for shown in shown {
            let mut rig = Rig::new(shown.len());
            (rig.driver.look.next, rig.driver.first_four.next) = (bits(look), first_four);
            assert_eq!(rig.show("123456"), shown);
        }
    }
}

#[test]
fn steady_digits_are_all_lit_at_once() {
    for shown in ["E", "4 B-_E"] {
        let driver = SteadyDigits::new(shown.len(), &looks());
        let mut driver = Bench::new(driver, |block| &mut block.clock);
        for stroke in Sweep::new()
            .text(address::DIGITS, "4 B-_E")
            .strokes()
            .repeat(6)
        {
            driver.stroke.next = stroke;
            driver.step();
        }
        let segments = driver.segments.val().to_u64();
        let digit = |digit: usize| character((segments >> (7 * digit)) as u8 & 0x7F).unwrap();
        assert_eq!((0..shown.len()).rev().map(digit).collect::<String>(), shown);
    }
}

#[test]
fn a_pair_changes_its_select_in_the_dark() {
    let mut rig = Rig::wired(Digits::Paired);
    for digits in ["123456", "1234 7", "12348 "] {
        assert_eq!(rig.show(digits), digits[4..]);
    }
}

#[test]
fn each_digit_has_an_equal_turn_with_blanking_after_it() {
    let mut rig = Rig::new(6);
    rig.show("888888");
    let is_equal = |lit: &Nanos| lit.abs_diff(rig.lit[0]) < US;
    assert!(rig.lit.iter().all(is_equal), "{:?}", rig.lit);
    assert!(
        (655 * US..=900 * US).contains(&rig.lit[0]),
        "{} ns",
        rig.lit[0]
    );
}

#[test]
fn an_early_sweep_changes_no_segment_under_a_lit_digit() {
    let mut rig = Rig::new(6);
    (0..12).for_each(|_| rig.sweep("123456", 600 * US));
    assert_eq!(rig.display.digits(), "123456");
}

netlist_tests!(
    six_digits_show_every_glyph,
    four_digits_show_the_last_four_or_the_first,
    a_smaller_display_keeps_the_digits_that_the_look_needs_most,
    steady_digits_are_all_lit_at_once,
    a_pair_changes_its_select_in_the_dark,
    each_digit_has_an_equal_turn_with_blanking_after_it,
    an_early_sweep_changes_no_segment_under_a_lit_digit,
);
