//! The whole circuit: a game behind the drivers that a board has pins for.

use anyhow::{Context, Result, ensure};
use rust_hdl::prelude::*;

use super::drivers::buzzer::Buzzer;
use super::drivers::lcd::Lcd;
use super::drivers::link::receiver::HostControls;
use super::drivers::matrix::Matrix;
use super::drivers::potentiometer::Potentiometer;
use super::drivers::pull_down::PullDown;
use super::drivers::serial::Serial;
use super::drivers::seven_segment::SevenSegment;
use super::drivers::status_lamp::StatusLamp;
use super::drivers::step_rate::StepRate;
use super::drivers::vga::{Beam, Vga};
use super::hardware::Hardware;
use super::look::tiles::Screens;
use super::machine::Machine;
use super::parts::divider::Divider;
use super::parts::synchronizer::Synchronizer;
use super::parts::ticker::Ticker;

const SLOWEST_CLOCK_HZ: u32 = 1_000_000;
const FASTEST_CLOCK_HZ: u32 = 100_000_000;
/// A tick's work, a serial line and a sweep of the panel then take a small part of the millisecond.
const SLOWEST_DISPLAY_CLOCK_HZ: u32 = 8_000_000;

/// Every port is active high, but for the lines `uart_*`, `sda` and `potentiometer`. The module `top`, which
/// is generated from the board file, adds the polarities and the pads.
///
/// A driver is a `Vec` of one or none, and the kernel loops over it.
#[derive(LogicBlock)]
pub(crate) struct Console {
    pub(crate) clock: Signal<In, Clock>,
    /// Left, up, down, right, select and reset.
    pub(crate) buttons: Signal<In, Bits<6>>,
    pub(crate) switches: Signal<In, Bits<13>>,
    /// Pulls the contacts that have no resistor low.
    pub(crate) drain: Signal<Out, Bit>,
    pub(crate) lamps: Signal<Out, Bits<4>>,
    pub(crate) status: Signal<Out, Bit>,
    pub(crate) segments: Signal<Out, Bits<7>>,
    pub(crate) digits: Signal<Out, Bits<6>>,
    pub(crate) vga_red: Signal<Out, Bit>,
    pub(crate) vga_green: Signal<Out, Bit>,
    pub(crate) vga_blue: Signal<Out, Bit>,
    pub(crate) vga_hsync: Signal<Out, Bit>,
    pub(crate) vga_vsync: Signal<Out, Bit>,
    pub(crate) buzzer: Signal<Out, Bit>,
    pub(crate) matrix: Signal<Out, Bit>,
    pub(crate) sda: Signal<In, Bit>,
    pub(crate) sda_low: Signal<Out, Bit>,
    pub(crate) scl_low: Signal<Out, Bit>,
    pub(crate) potentiometer: Signal<In, Bit>,
    pub(crate) potentiometer_low: Signal<Out, Bit>,
    pub(crate) uart_rx: Signal<In, Bit>,
    pub(crate) uart_tx: Signal<Out, Bit>,

    ticker: Ticker,
    stepper: Divider,
    button_sync: Synchronizer<Bits<6>>,
    switch_sync: Synchronizer<Bits<13>>,
    potentiometer_sync: Synchronizer<Bit>,
    machine: Machine,
    pull_down: Vec<PullDown>,
    status_lamp: Vec<StatusLamp>,
    display: Vec<SevenSegment>,
    screen: Vec<Vga>,
    sounder: Vec<Buzzer>,
    led_panel: Vec<Matrix>,
    lcd: Vec<Lcd>,
    knob: Vec<Potentiometer>,
    serial: Vec<Serial>,
    tick: Signal<Local, Bit>,
    switch_contacts: Signal<Local, Bits<13>>,
    host: Signal<Local, HostControls>,
    no_host: Constant<HostControls>,
    beam: Signal<Local, Beam>,
    no_beam: Constant<Beam>,
    rgb: Signal<Local, Bits<3>>,
}

fn fitted<T>(driver: Option<T>) -> Vec<T> {
    driver.into_iter().collect()
}

impl Console {
    pub(crate) fn new(machine: Machine, screens: &Screens, hardware: &Hardware) -> Result<Self> {
        Self::fit(machine, screens, hardware).with_context(|| {
            let mhz = f64::from(hardware.clock_hz) / 1e6;
            format!("a clock of {mhz} MHz cannot serve this board (change the clock, or leave the part out of its file)")
        })
    }

    fn fit(machine: Machine, screens: &Screens, hardware: &Hardware) -> Result<Self> {
        let clock_hz = hardware.clock_hz;
        ensure!(
            (SLOWEST_CLOCK_HZ..=FASTEST_CLOCK_HZ).contains(&clock_hz),
            "the games need 1 to 100 MHz"
        );
        let has_serial = hardware.uart_tx || hardware.uart_rx;
        let has_display =
            hardware.digits > 0 || hardware.lcd.is_some() || hardware.matrix.is_some();
        ensure!(
            !(has_display || has_serial) || clock_hz >= SLOWEST_DISPLAY_CLOCK_HZ,
            "the digits, the LCD, the matrix and the UART need 8 MHz or more"
        );
        let rate = StepRate::new(clock_hz);
        Ok(Self {
            clock: Signal::default(),
            buttons: Signal::default(),
            switches: Signal::default(),
            drain: Signal::default(),
            lamps: Signal::default(),
            status: Signal::default(),
            segments: Signal::default(),
            digits: Signal::default(),
            vga_red: Signal::default(),
            vga_green: Signal::default(),
            vga_blue: Signal::default(),
            vga_hsync: Signal::default(),
            vga_vsync: Signal::default(),
            buzzer: Signal::default(),
            matrix: Signal::default(),
            sda: Signal::default(),
            sda_low: Signal::default(),
            scl_low: Signal::default(),
            potentiometer: Signal::default(),
            potentiometer_low: Signal::default(),
            uart_rx: Signal::default(),
            uart_tx: Signal::default(),
            ticker: Ticker::new(clock_hz),
            stepper: Divider::new(rate.cycles_per_step()),
            button_sync: Synchronizer::default(),
            switch_sync: Synchronizer::default(),
            potentiometer_sync: Synchronizer::default(),
            machine,
            pull_down: fitted(hardware.pull_downs.then(PullDown::default)),
            status_lamp: fitted(
                hardware
                    .status_lamp
                    .then(|| StatusLamp::new(clock_hz))
                    .transpose()?,
            ),
            display: fitted(
                (hardware.digits > 0).then(|| SevenSegment::new(hardware.digits, rate)),
            ),
            screen: fitted(
                hardware
                    .vga
                    .then(|| Vga::new(clock_hz, screens))
                    .transpose()?,
            ),
            sounder: fitted(hardware.buzzer.then(|| Buzzer::new(rate))),
            led_panel: fitted(
                hardware
                    .matrix
                    .map(|order| Matrix::new(clock_hz, order))
                    .transpose()?,
            ),
            lcd: fitted(hardware.lcd.map(Lcd::new)),
            knob: fitted(hardware.potentiometer.then(|| Potentiometer::new(rate))),
            serial: fitted(has_serial.then(|| Serial::new(clock_hz)).transpose()?),
            tick: Signal::default(),
            switch_contacts: Signal::default(),
            host: Signal::default(),
            no_host: Constant::new(HostControls::default()),
            beam: Signal::default(),
            no_beam: Constant::new(Beam::default()),
            rgb: Signal::default(),
        })
    }
}

impl Logic for Console {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            ticker,
            stepper,
            button_sync,
            switch_sync,
            potentiometer_sync,
            machine
        );
        self.stepper.run.next = true;
        self.button_sync.pins.next = self.buttons.val();
        self.switch_sync.pins.next = self.switches.val();
        self.potentiometer_sync.pins.next = self.potentiometer.val();
        self.lamps.next = self.machine.lamps.val();

        self.tick.next = self.ticker.tick.val();
        self.drain.next = false;
        for i in 0..self.pull_down.len() {
            self.pull_down[i].clock.next = self.clock.val();
            self.pull_down[i].early_tick.next = self.ticker.tick.val();
            self.tick.next = self.pull_down[i].tick.val();
            self.drain.next = self.pull_down[i].drain.val();
        }
        self.machine.tick.next = self.tick.val();
        self.machine.refresh.next = self.tick.val();

        self.host.next = self.no_host.val();
        self.uart_tx.next = true;
        for i in 0..self.serial.len() {
            self.serial[i].clock.next = self.clock.val();
            self.serial[i].tick.next = self.tick.val();
            self.serial[i].stroke.next = self.machine.stroke.val();
            self.serial[i].lamps.next = self.machine.lamps.val();
            self.serial[i].note.next = self.machine.note.val();
            self.serial[i].status.next = self.machine.status.val();
            self.serial[i].rx.next = self.uart_rx.val();
            self.uart_tx.next = self.serial[i].tx.val();
            self.host.next = self.serial[i].host.val();
        }

        // A host's controls join the board's ahead of the debouncers. Its knob counts once it is turned up.
        self.machine.contacts.next = self.button_sync.levels.val() | self.host.val().buttons;
        self.switch_contacts.next = self.switch_sync.levels.val();
        if self.host.val().knob != 0 {
            self.switch_contacts.next = (self.switch_contacts.val() & 0x3FF)
                | (bit_cast::<13, 2>(self.host.val().knob) << 10);
        }
        self.machine.switch_contacts.next = self.switch_contacts.val()
            | (bit_cast::<13, 3>(self.host.val().high_switches) << 7)
            | bit_cast::<13, 7>(self.host.val().low_switches);

        self.machine.potentiometer.next = 0.into();
        self.potentiometer_low.next = false;
        for i in 0..self.knob.len() {
            self.knob[i].clock.next = self.clock.val();
            self.knob[i].step.next = self.stepper.strobe.val();
            self.knob[i].start.next = self.machine.survey.val();
            self.knob[i].pin.next = self.potentiometer_sync.levels.val();
            self.machine.potentiometer.next = self.knob[i].reading.val();
            self.potentiometer_low.next = self.knob[i].pull_low.val();
        }

        self.status.next = false;
        for i in 0..self.status_lamp.len() {
            self.status_lamp[i].clock.next = self.clock.val();
            self.status_lamp[i].brightness.next = self.machine.status.val();
            self.status.next = self.status_lamp[i].pin.val();
        }

        self.buzzer.next = false;
        for i in 0..self.sounder.len() {
            self.sounder[i].clock.next = self.clock.val();
            self.sounder[i].step.next = self.stepper.strobe.val();
            self.sounder[i].note.next = self.machine.note.val();
            self.buzzer.next = self.sounder[i].pin.val();
        }

        self.segments.next = 0.into();
        self.digits.next = 0.into();
        for i in 0..self.display.len() {
            self.display[i].clock.next = self.clock.val();
            self.display[i].step.next = self.stepper.strobe.val();
            self.display[i].stroke.next = self.machine.stroke.val();
            self.display[i].first_four.next = self.machine.first_four.val();
            self.segments.next = self.display[i].segments.val();
            self.digits.next = self.display[i].selects.val();
        }

        self.sda_low.next = false;
        self.scl_low.next = false;
        for i in 0..self.lcd.len() {
            self.lcd[i].clock.next = self.clock.val();
            self.lcd[i].step.next = self.stepper.strobe.val();
            self.lcd[i].stroke.next = self.machine.stroke.val();
            self.lcd[i].backlight.next = !self.machine.asleep.val();
            self.lcd[i].sda.next = self.sda.val();
            self.sda_low.next = self.lcd[i].sda_low.val();
            self.scl_low.next = self.lcd[i].scl_low.val();
        }

        self.matrix.next = false;
        for i in 0..self.led_panel.len() {
            self.led_panel[i].clock.next = self.clock.val();
            self.led_panel[i].stroke.next = self.machine.stroke.val();
            self.matrix.next = self.led_panel[i].pin.val();
        }

        self.beam.next = self.no_beam.val();
        for i in 0..self.screen.len() {
            self.screen[i].clock.next = self.clock.val();
            self.screen[i].stroke.next = self.machine.stroke.val();
            self.screen[i].look.next = self.machine.look.val();
            self.screen[i].asleep.next = self.machine.asleep.val();
            self.beam.next = self.screen[i].beam.val();
        }
        self.rgb.next = self.beam.val().rgb;
        self.vga_hsync.next = self.beam.val().hsync;
        self.vga_vsync.next = self.beam.val().vsync;
        self.vga_red.next = self.rgb.val().get_bit(0);
        self.vga_green.next = self.rgb.val().get_bit(1);
        self.vga_blue.next = self.rgb.val().get_bit(2);
    }
}
