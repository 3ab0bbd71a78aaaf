//! Finds out what is on the LCD's two wires, and shows a line there if it can.

use icecade_hdl::prelude::*;

use crate::drivers::lcd::Lcd;
use crate::drivers::lcd::i2c::I2cWriter;
use crate::hdl::parts::memory::Table;
use crate::hdl::parts::synchronizer::Synchronizer;
use crate::hdl::parts::timer::Timer;
use crate::rtl::composer::Stroke;
use crate::selftest::protocol::Bus;
use Search::*;

/// An attempt's low four bits choose the address, and this one crosses the wires.
const CROSSED_BIT: usize = 4;
/// The backpack's pins with only the backlight on, which clocks nothing into the LCD.
const BACKLIGHT_ONLY: u64 = 0x08;
const MS_BETWEEN_SEARCHES: u64 = 250;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Finding {
    pub(crate) bus: Bus,
    /// 0 if nothing answers.
    pub(crate) address: Bits<7>,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Search {
    /// For the tick that starts a transfer.
    Waiting,
    Calling,
    Answered,
    /// The games' driver has the bus.
    Over,
}

/// Calls the sixteen addresses of a backpack, 2 ms each, and then all of them again with SDA and SCL in each other's
/// role. It searches again four times a second, so that a wire can be mended while it runs.
///
/// The search runs at half speed. Then no level lasts less than I2C allows, whichever wire a part takes for its clock.
#[derive(LogicBlock, Default)]
pub(crate) struct LcdCheck {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    pub(crate) step: Signal<In, Bit>,
    pub(crate) stroke: Signal<In, Stroke>,
    pub(crate) sda: Signal<In, Bit>,
    pub(crate) scl: Signal<In, Bit>,
    pub(crate) sda_low: Signal<Out, Bit>,
    pub(crate) scl_low: Signal<Out, Bit>,
    pub(crate) finding: Reg<Finding, Out>,
    sda_sync: Synchronizer<Bit>,
    scl_sync: Synchronizer<Bit>,
    caller: I2cWriter,
    odd_step: Reg<Bit>,
    search: Reg<Search>,
    attempt: Reg<Bits<5>>,
    addresses: Table<Bits<7>, 4>,
    pause: Timer,
    driver: Lcd,
}

impl LcdCheck {
    /// The board file's `address` is called first, and the text goes only there, as a game's does.
    pub(crate) fn new(address: Option<u8>) -> Self {
        let mut addresses: Vec<u8> = (0x38..=0x3F).chain(0x20..=0x27).rev().collect();
        addresses.sort_by_key(|other| Some(*other) != address);
        Self {
            addresses: Table::new(addresses.iter().map(|address| address.to_bits())),
            driver: Lcd::new(address),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for LcdCheck {
    fn update(&mut self) {
        self.sda_sync.pins.next = self.sda.val();
        self.scl_sync.pins.next = self.scl.val();
        self.call();
        self.move_on(self.search.val());

        // The driver starts a transfer only as a sweep ends, and is through with it before the next tick.
        let may_write = self.search.val() == Over && self.finding.val().bus == Bus::Answers;
        self.driver.stroke.next = self.stroke.val();
        self.driver.stroke.next.sweep_ends = self.stroke.val().sweep_ends && may_write;
        self.driver.step.next = self.step.val();
        self.driver.asleep.next = false;
        self.driver.sda.next = self.sda.val();

        if self.is_crossed() {
            self.sda_low.next = self.caller.scl_low.val();
            self.scl_low.next = self.caller.sda_low.val();
        } else {
            self.sda_low.next = self.caller.sda_low.val() || self.driver.sda_low.val();
            self.scl_low.next = self.caller.scl_low.val() || self.driver.scl_low.val();
        }
    }
}

#[kernel]
impl LcdCheck {
    fn is_crossed(&self) -> bool {
        self.attempt.val()[CROSSED_BIT]
    }

    fn call(&mut self) {
        self.odd_step.next ^= self.step.val();
        self.addresses.address.next = self.attempt.val()[0..4];
        self.caller.step.next = self.step.val() && self.odd_step.val();
        self.caller.start.next = self.tick.val() && self.search.val() == Waiting;
        self.caller.data.next = if self.caller.index.val() == 0 {
            cat!(self.addresses.data.val(), false)
        } else {
            BACKLIGHT_ONLY
        };
        self.caller.sda.next = if self.is_crossed() {
            self.scl_sync.levels.val()
        } else {
            self.sda_sync.levels.val()
        };
    }

    fn move_on(&mut self, search: Search) {
        self.pause.restart.next = search != Over;
        let pause_ends = self.pause.run(self.tick.val(), MS_BETWEEN_SEARCHES);

        let call_is_over = self.tick.val() && !self.caller.busy.val();
        let address = self.addresses.data.val();
        match search {
            Waiting if self.tick.val() => self.search.next = Calling,
            Calling if self.caller.succeeded.val() => self.search.next = Answered,
            Calling if call_is_over && self.attempt.val().all() => {
                self.conclude(self.idle_bus(), 0)
            }
            Calling if call_is_over => {
                self.attempt.next += 1;
                self.search.next = Waiting;
            }
            Answered if call_is_over && self.is_crossed() => self.conclude(Bus::Crossed, address),
            Answered if call_is_over => self.conclude(Bus::Answers, address),
            Over if pause_ends => self.search.next = Waiting,
            _ => {}
        }
    }

    /// Both wires should be high while nobody calls.
    fn idle_bus(&self) -> Bus {
        match (self.sda_sync.levels.val(), self.scl_sync.levels.val()) {
            (true, true) => Bus::Silent,
            (false, true) => Bus::SdaLow,
            (true, false) => Bus::SclLow,
            (false, false) => Bus::BothLow,
        }
    }

    fn conclude(&mut self, bus: Bus, address: Bits<7>) {
        self.finding.next = Finding { bus, address };
        self.attempt.next = 0;
        self.search.next = Over;
    }
}
