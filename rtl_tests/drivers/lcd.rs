use super::stimulus::{Stopwatch, Sweep, open_drain};
use crate::drivers::lcd::Lcd;
use crate::peripherals::kit::model::MS;
use crate::peripherals::lcd::model;
use crate::rtl::address;
use crate::testing::{Bench, netlist_tests};

/// Its steps are the shortest that any clock has, which is the hardest case for the bus's timing.
const CLOCK_HZ: u32 = 8_000_000;
const SYNCHRONIZER_CYCLES: usize = 2;
/// The search, the LCD's power-up, its start-up and 32 characters.
const READY_MS: u64 = 110;
const CHANGE_MS: u64 = 50;

const FIRST: [&str; 2] = ["Set difficulty  ", "Level: MAX     !"];
const SECOND: [&str; 2] = ["0123456789abcdef", "ABCDEFGHIJKLMNOP"];

const SEARCH: Option<u8> = None;

fn powered_up(address: Option<u8>) -> Bench<Lcd> {
    Bench::new(Lcd::new(address), |block| &mut block.clock)
}

/// The model fails on any time that I2C or the HD44780 does not allow.
struct Rig {
    driver: Bench<Lcd>,
    lcd: model::Lcd,
    time: Stopwatch,
    /// The level of SDA at each rise of SCL in the last millisecond.
    clocked: Vec<bool>,
}

impl Rig {
    fn new(address: Option<u8>, plugged_in_at: Option<u8>) -> Self {
        let mut lcd = model::Lcd::absent(true);
        if let Some(address) = plugged_in_at {
            lcd.plug_in(0, address);
        }
        Self {
            driver: powered_up(address),
            lcd,
            time: Stopwatch::new(CLOCK_HZ),
            clocked: Vec::new(),
        }
    }

    fn cycle(&mut self, step: bool) {
        let driver = &mut self.driver;
        if driver.sda.val() != self.lcd.sda() {
            (driver.sda.next, driver.step.next) = (self.lcd.sda(), false);
            driver.steps(SYNCHRONIZER_CYCLES);
        }
        let scl_was_low = driver.scl_low.val();
        driver.step.next = step;
        driver.step();
        let now = if step {
            self.time.step()
        } else {
            self.time.cycle()
        };
        self.lcd
            .see(
                now,
                open_drain(driver.sda_low.val()),
                open_drain(driver.scl_low.val()),
            )
            .unwrap();
        if scl_was_low && !driver.scl_low.val() {
            self.clocked.push(self.lcd.sda());
        }
    }

    fn millisecond(&mut self, text: [&str; 2]) {
        let end = (self.time.now() / MS + 1) * MS;
        self.clocked.clear();
        for stroke in Sweep::new().text(address::TEXT, &text.concat()).strokes() {
            self.driver.stroke.next = stroke;
            self.cycle(false);
        }
        while self.time.now() < end {
            self.cycle(true);
        }
    }

    fn shows_within(&mut self, ms: u64, text: [&str; 2]) -> bool {
        (0..ms).any(|_| {
            self.millisecond(text);
            self.lcd.text().is_some_and(|shown| shown == text)
        })
    }
}

#[test]
fn it_starts_up_by_the_book_and_shows_a_change_within_50_ms() {
    let mut rig = Rig::new(SEARCH, Some(0x3F));
    assert!(rig.shows_within(READY_MS, FIRST));
    // One change as a pass begins, and one in the middle of a pass.
    assert!(rig.shows_within(CHANGE_MS, SECOND));
    (0..9).for_each(|_| rig.millisecond(SECOND));
    assert!(rig.shows_within(CHANGE_MS, FIRST));
}

#[test]
fn with_no_display_it_tries_each_address_in_turn_for_ever() {
    let tried = |address| {
        let mut rig = Rig::new(address, None);
        let mut attempt = || {
            rig.millisecond(FIRST);
            rig.clocked[..7]
                .iter()
                .fold(0, |address, &bit| address << 1 | u8::from(bit))
        };
        let mut addresses: Vec<u8> = (0..32).map(|_| attempt()).collect();
        addresses.sort();
        addresses
    };
    let twice_each = (0x20..=0x27)
        .chain(0x38..=0x3F)
        .flat_map(|address| [address; 2]);
    assert_eq!(tried(SEARCH), twice_each.collect::<Vec<u8>>());
    assert_eq!(
        tried(Some(0x21)),
        [0x21; 32],
        "another part on the bus is left alone"
    );
}

#[test]
fn the_backlight_is_bit_3_of_every_byte() {
    let mut rig = Rig::new(Some(0x21), Some(0x21));
    for lit in [true, false, true] {
        rig.driver.asleep.next = !lit;
        rig.millisecond(FIRST);
        let bit_3: Vec<bool> = rig
            .clocked
            .chunks_exact(9)
            .skip(1)
            .map(|byte| byte[7 - 3])
            .collect();
        assert_eq!(bit_3, [lit; 5]);
    }
}

#[test]
fn it_finds_a_display_at_either_end_of_both_ranges_and_at_a_fixed_address() {
    for address in [0x20, 0x27, 0x38, 0x3F] {
        assert!(
            Rig::new(SEARCH, Some(address)).shows_within(READY_MS, FIRST),
            "at {address:#x}"
        );
    }
    assert!(Rig::new(Some(0x21), Some(0x21)).shows_within(READY_MS, FIRST));
}

#[test]
fn a_display_may_be_plugged_in_late_and_again() {
    let mut rig = Rig::new(SEARCH, None);
    for address in [0x27, 0x3A] {
        assert!(!rig.shows_within(20, FIRST));
        rig.lcd.plug_in(rig.time.now(), address);
        assert!(rig.shows_within(READY_MS, FIRST));
        rig.lcd.unplug();
    }
}

#[test]
fn it_recovers_from_a_stuck_bus() {
    let mut rig = Rig::new(SEARCH, Some(0x27));
    assert!(rig.shows_within(READY_MS, FIRST));
    rig.lcd.short(true);
    assert!(!rig.shows_within(20, SECOND));
    rig.lcd.short(false);
    assert!(rig.shows_within(READY_MS, SECOND));
}

#[test]
fn it_recovers_from_a_reset_of_the_chip_in_mid_transfer() {
    let mut rig = Rig::new(SEARCH, Some(0x27));
    assert!(rig.shows_within(READY_MS, FIRST));
    rig.lcd.catch_mid_transfer();
    rig.driver = powered_up(SEARCH);
    assert!(rig.shows_within(READY_MS, SECOND));
}

netlist_tests!(
    it_starts_up_by_the_book_and_shows_a_change_within_50_ms,
    with_no_display_it_tries_each_address_in_turn_for_ever,
    the_backlight_is_bit_3_of_every_byte,
    it_recovers_from_a_reset_of_the_chip_in_mid_transfer,
);
