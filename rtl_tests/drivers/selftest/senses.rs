//! The search for the LCD, and the potentiometer's stopwatch.

use rust_hdl::prelude::*;

use crate::peripherals::kit::model::{Drive, MS};
use crate::peripherals::lcd::model::Lcd;
use crate::peripherals::potentiometer::model::{BarePin, Potentiometer};
use crate::rtl_tests::drivers::stimulus::{Stopwatch, open_drain};
use crate::selftest::circuit::knob_meter::{KnobMeter, Measurement};
use crate::selftest::circuit::lcd_check::LcdCheck;
use crate::selftest::protocol::Bus;
use crate::testing::{Bench, netlist_tests};

#[derive(Clone, Copy, Default)]
struct Wires {
    lcd: Option<u8>,
    crossed: bool,
    sda_shorted: bool,
    scl_shorted: bool,
}

/// What is found in the first 70 ms. The model holds the bus to I2C's timing all the while.
fn search(listed: Option<u8>, wires: Wires) -> (Bus, u8) {
    let mut check = Bench::new(LcdCheck::new(listed), |block| &mut block.clock);
    let (mut lcd, mut time) = (Lcd::absent(true), Stopwatch::new(25_000_000));
    wires.lcd.inspect(|address| lcd.plug_in(0, *address));
    while time.now() < 70 * MS && check.finding.val().address == 0 {
        let before = time.now();
        let now = time.step();
        // A step, and one more cycle for the synchronizers.
        for step in [false, true] {
            check.step.next = step;
            check.tick.next = !step && now / MS != before / MS;
            check.step();
        }
        let mut drives = [
            open_drain(check.sda_low.val()),
            open_drain(check.scl_low.val()),
        ];
        drives.rotate_left(wires.crossed.into());
        lcd.see(now, drives[0], drives[1]).unwrap();
        let mut levels = [lcd.sda(), drives[1] == Drive::Released];
        levels.rotate_left(wires.crossed.into());
        check.sda.next = levels[0] && !wires.sda_shorted;
        check.scl.next = levels[1] && !wires.scl_shorted;
    }
    let finding = check.finding.val();
    (finding.bus, finding.address.to_u8())
}

#[test]
fn an_lcd_is_found_at_any_address_and_with_its_wires_crossed() {
    for (listed, address, crossed, bus) in [
        (None, 0x27, false, Bus::Answers),
        (None, 0x38, false, Bus::Answers),
        (Some(0x3A), 0x20, false, Bus::Answers),
        (None, 0x38, true, Bus::Crossed),
    ] {
        let wires = Wires {
            lcd: Some(address),
            crossed,
            ..Wires::default()
        };
        assert_eq!(search(listed, wires), (bus, address));
    }
}

#[test]
fn an_empty_bus_is_told_from_each_kind_of_stuck_one() {
    for (sda_shorted, scl_shorted, bus) in [
        (false, false, Bus::Silent),
        (true, false, Bus::SdaLow),
        (false, true, Bus::SclLow),
        (true, true, Bus::BothLow),
    ] {
        let wires = Wires {
            sda_shorted,
            scl_shorted,
            ..Wires::default()
        };
        assert_eq!(search(None, wires), (bus, 0));
    }
}

/// The second measurement, as the capacitor is empty for the first.
fn measure(mut pin: impl FnMut(u64, Drive) -> bool) -> Measurement {
    const CLOCK_HZ: u32 = 1_000_000;
    let mut meter = Bench::new(KnobMeter::new(CLOCK_HZ), |block| &mut block.clock);
    let mut time = Stopwatch::new(CLOCK_HZ);
    for cycle in 0..=16_000 {
        (meter.step.next, meter.survey.next) = (cycle % 4 == 0, cycle % 8_000 == 0);
        meter.step();
        meter.pin.next = pin(time.cycle(), open_drain(meter.pull_low.val()));
    }
    meter.measurement.val()
}

#[test]
fn the_rise_is_timed_in_hundredths_of_a_millisecond() {
    // The model's own test has 120 and 810 µs for the two ends.
    for (travel, rise, level) in [(0.0, 0x012, 1), (1.0, 0x081, 4)] {
        let mut knob = Potentiometer::default();
        knob.turn(travel);
        let measured = measure(|now, drive| {
            knob.see(now, drive).unwrap();
            knob.level()
        });
        let due = Measurement {
            answers: true,
            rise: bits(rise),
            level: bits(level),
        };
        assert_eq!(measured, due);
    }
}

#[test]
fn a_bare_pin_that_leaks_is_no_answer() {
    let mut bare = BarePin::leaking(20);
    let measured = measure(|now, drive| bare.level(now, drive));
    assert_eq!((measured.answers, measured.rise.to_u64()), (false, 0));
}

netlist_tests!(
    an_lcd_is_found_at_any_address_and_with_its_wires_crossed,
    an_empty_bus_is_told_from_each_kind_of_stuck_one,
    the_rise_is_timed_in_hundredths_of_a_millisecond,
    a_bare_pin_that_leaks_is_no_answer,
);
