//! A 16×2 HD44780 LCD behind a PCF8574 backpack, and the two wires that lead to it.

mod hd44780;
mod i2c;

use anyhow::{Result, ensure};

use crate::peripherals::kit::model::{Drive, Nanos};
use hd44780::Hd44780;
use i2c::{Expander, Timing};

pub struct Lcd {
    timing: Timing,
    /// `None` while nothing is plugged in.
    module: Option<(Expander, Hd44780)>,
    /// Whether the chip's own pull-up holds SDA when the backpack's is not there.
    pulled_up: bool,
    /// A short circuit holds SDA low.
    shorted: bool,
    sda: bool,
    scl: bool,
}

impl Lcd {
    /// The wires alone.
    pub fn absent(pulled_up: bool) -> Self {
        Self {
            timing: Timing::default(),
            module: None,
            pulled_up,
            shorted: false,
            sda: true,
            scl: true,
        }
    }

    /// Connects and powers a display.
    pub fn plug_in(&mut self, now: Nanos, address: u8) {
        self.module = Some((
            Expander::new(address, self.sda, self.scl),
            Hd44780::powered_at(now),
        ));
    }

    pub fn see(&mut self, now: Nanos, sda: Drive, scl: Drive) -> Result<()> {
        ensure!(
            sda != Drive::High,
            "the chip drives SDA high, but I2C is open drain"
        );
        ensure!(
            scl != Drive::High,
            "the chip drives SCL high, but I2C is open drain"
        );
        self.timing.see(now, sda == Drive::Low, scl == Drive::Low)?;
        self.scl = scl == Drive::Released;
        let free = sda == Drive::Released && !self.shorted;
        let Some((expander, controller)) = &mut self.module else {
            self.sda = free && (self.pulled_up || self.sda);
            return Ok(());
        };
        if let Some(port) = expander.see(free && !expander.holds_sda_low(), self.scl)? {
            controller.see(now, port)?;
        }
        self.sda = free && !expander.holds_sda_low();
        Ok(())
    }

    /// The level of the data line.
    pub fn sda(&self) -> bool {
        self.sda
    }

    pub fn text(&self) -> Option<[String; 2]> {
        self.module
            .as_ref()
            .map(|(_, controller)| controller.text())
    }
}

/// What the panel does not show, and mishaps from which a driver has to recover.
impl Lcd {
    pub fn is_lit(&self) -> bool {
        self.module
            .as_ref()
            .is_some_and(|(_, controller)| controller.is_lit())
    }

    pub fn unplug(&mut self) {
        self.module = None;
    }

    /// Shorts SDA to ground, or mends that. Either garbles the byte that is under way.
    pub fn short(&mut self, shorted: bool) {
        self.shorted = shorted;
        if let Some((_, controller)) = &mut self.module {
            controller.confuse();
        }
    }

    /// Leaves the backpack holding SDA low and the controller halfway through a byte, as when the
    /// chip restarts in mid-transfer.
    pub fn catch_mid_transfer(&mut self) {
        if let Some((expander, controller)) = &mut self.module {
            expander.strand();
            controller.confuse();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peripherals::kit::model::{MS, US, assert_fault};

    const BACKLIGHT: u8 = 0x08;

    /// Works the bus by hand.
    struct Master {
        lcd: Lcd,
        now: Nanos,
        quarter: Nanos,
    }

    impl Master {
        fn new() -> Self {
            let mut lcd = Lcd::absent(true);
            lcd.plug_in(0, 0x27);
            Self {
                lcd,
                now: 40 * MS,
                quarter: 2_500,
            }
        }

        /// Steps of SDA and SCL, a quarter of a clock each. Gives SDA as it was before the last.
        fn wiggle(&mut self, steps: &[(bool, bool)]) -> Result<bool> {
            let drive = |high| if high { Drive::Released } else { Drive::Low };
            let mut sda = true;
            for (data, clock) in steps {
                sda = self.lcd.sda();
                self.now += self.quarter;
                self.lcd.see(self.now, drive(*data), drive(*clock))?;
            }
            Ok(sda)
        }

        fn bit(&mut self, bit: bool) -> Result<bool> {
            self.wiggle(&[(bit, false), (bit, true), (bit, true), (bit, false)])
        }

        /// Gives whether every byte was acknowledged.
        fn transfer(&mut self, address: u8, bytes: &[u8]) -> Result<bool> {
            self.wiggle(&[
                (true, true),
                (true, true),
                (false, true),
                (false, true),
                (false, false),
            ])?;
            let mut acknowledged = true;
            for byte in [address << 1].iter().chain(bytes) {
                for bit in (0..8).rev() {
                    self.bit(byte >> bit & 1 == 1)?;
                }
                acknowledged &= !self.bit(true)?;
            }
            self.wiggle(&[(false, false), (false, true), (false, true), (true, true)])?;
            Ok(acknowledged)
        }

        fn nibble(&mut self, rs: u8, nibble: u8, pause: Nanos) -> Result<()> {
            let port = nibble << 4 | BACKLIGHT | rs;
            self.transfer(0x27, &[port, port | 0x04, port])?;
            self.now += pause;
            Ok(())
        }

        fn bytes(&mut self, rs: u8, bytes: &[u8], pause: Nanos) -> Result<()> {
            bytes.iter().try_for_each(|byte| {
                self.nibble(rs, byte >> 4, 0)?;
                self.nibble(rs, byte & 0x0F, pause)
            })
        }

        fn start_up(&mut self, first_pause: Nanos, command_pause: Nanos) -> Result<()> {
            for (nibble, pause) in [(3, first_pause), (3, 100 * US), (3, 0), (2, 0)] {
                self.nibble(0, nibble, pause)?;
            }
            self.bytes(0, &[0x28, 0x08, 0x01, 0x06, 0x0C], command_pause)
        }

        fn greet(&mut self) -> Result<[String; 2]> {
            self.bytes(1, b"Hello", 0)?;
            self.bytes(0, &[0xC2], 0)?;
            self.bytes(1, b"there", 0)?;
            Ok(self.lcd.text().unwrap())
        }
    }

    const GREETING: [&str; 2] = ["Hello           ", "  there         "];

    #[test]
    fn text_shows_after_a_start_up_by_the_book() {
        let mut master = Master::new();
        master.start_up(5 * MS, 2 * MS).unwrap();
        assert_eq!(master.greet().unwrap(), GREETING);
    }

    #[test]
    fn only_its_own_address_is_acknowledged() {
        let mut master = Master::new();
        assert!(master.transfer(0x27, &[BACKLIGHT]).unwrap());
        assert!(!master.transfer(0x3F, &[]).unwrap());
        master.lcd.unplug();
        assert!(!master.transfer(0x27, &[]).unwrap());
        assert_eq!(master.lcd.text(), None);
    }

    #[test]
    fn with_no_pull_up_an_empty_bus_floats_and_seems_to_answer() {
        let mut master = Master {
            lcd: Lcd::absent(false),
            ..Master::new()
        };
        assert!(master.transfer(0x27, &[]).unwrap());
    }

    #[test]
    fn after_a_broken_transfer_only_a_new_start_up_helps() {
        let mut master = Master::new();
        master.start_up(5 * MS, 2 * MS).unwrap();
        master.lcd.catch_mid_transfer();
        master.wiggle(&[(true, true)]).unwrap();
        assert!(!master.lcd.sda());
        master
            .wiggle(&[(true, true), (true, false), (true, false)])
            .unwrap();
        assert_ne!(master.greet().unwrap(), GREETING);
        master.start_up(5 * MS, 2 * MS).unwrap();
        assert_eq!(master.greet().unwrap(), GREETING);
    }

    #[test]
    fn bus_faults_are_caught() {
        assert_fault(
            Master::new().lcd.see(0, Drive::High, Drive::Low),
            "drives SDA high",
        );
        assert_fault(
            Master::new().lcd.see(0, Drive::Low, Drive::High),
            "drives SCL high",
        );
        let hurried = |quarter| {
            Master {
                quarter,
                ..Master::new()
            }
            .transfer(0x27, &[])
        };
        assert_fault(hurried(2_400), "SCL's period is 9600 ns");
        assert_fault(hurried(2_200), "SCL's low time is 4400 ns");
        assert_fault(hurried(625), "hold time of a start");
        assert_fault(
            Master::new().wiggle(&[(true, false), (true, false), (false, true)]),
            "SDA's set-up",
        );
    }

    #[test]
    fn controller_faults_are_caught() {
        assert_fault(
            Master {
                now: 30 * MS,
                ..Master::new()
            }
            .nibble(0, 3, 0),
            "before the controller is ready",
        );
        assert_fault(Master::new().start_up(3 * MS, 2 * MS), "needs 4100000 ns");
        assert_fault(
            Master::new().start_up(5 * MS, MS),
            "before the controller is ready",
        );
        assert_fault(Master::new().greet(), "before a start-up by the book");
        assert_fault(
            Master::new().transfer(0x27, &[0x30, 0x35]),
            "settle before E rises",
        );
        assert_fault(
            Master::new().transfer(0x27, &[0x30, 0x34, 0x00]),
            "hold while E falls",
        );
    }
}
