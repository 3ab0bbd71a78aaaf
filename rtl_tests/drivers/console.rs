//! The whole circuit, around a game that is too small to matter.

use anyhow::Result;
use rust_hdl::prelude::*;

use super::link::frame;
use super::stimulus::Stopwatch;
use crate::rtl::console::Console;
use crate::rtl::design::Design;
use crate::rtl::drivers::serial::Serial;
use crate::rtl::hardware::{Hardware, LcdAddress, MatrixOrder};
use crate::rtl::look::{Look, Page};
use crate::rtl_tests::parts::assert_refused;
use crate::rtl_tests::parts::slot::Echo;
use crate::sim::models::display::Display;
use crate::sim::models::{MS, Nanos, US, uart};
use crate::testing::{Bench, netlist_tests};

fn console(hardware: &Hardware) -> Result<Console> {
    let page = Page::new("Echo", "").digits("123456").sends("Hi");
    Design::new(
        Look::new("echo", "Echo").page(bits::<4>(0), page),
        Echo::default,
    )
    .console(hardware)
}

fn bare(clock_hz: u32) -> Hardware {
    Hardware {
        clock_hz,
        ..Hardware::default()
    }
}

/// Each pin that belongs to a driver, and whether it is away from its resting level.
fn activity(console: &Console) -> [(&'static str, bool); 15] {
    [
        ("drain", console.drain.val()),
        ("status", console.status.val()),
        ("segments", console.segments.val().any()),
        ("digits", console.digits.val().any()),
        ("vga_red", console.vga_red.val()),
        ("vga_green", console.vga_green.val()),
        ("vga_blue", console.vga_blue.val()),
        ("vga_hsync", console.vga_hsync.val()),
        ("vga_vsync", console.vga_vsync.val()),
        ("buzzer", console.buzzer.val()),
        ("matrix", console.matrix.val()),
        ("sda_low", console.sda_low.val()),
        ("scl_low", console.scl_low.val()),
        ("potentiometer_low", console.potentiometer_low.val()),
        ("uart_tx", !console.uart_tx.val()),
    ]
}

/// Runs from power-up until `end`, and calls `watch` after each cycle.
fn run(
    hardware: &Hardware,
    end: Nanos,
    mut watch: impl FnMut(Nanos, &mut Console),
) -> Bench<Console> {
    let mut console = Bench::new(console(hardware).unwrap(), |block| &mut block.clock);
    (console.sda.next, console.uart_rx.next) = (true, true);
    let mut time = Stopwatch::new(hardware.clock_hz);
    while time.now() < end {
        console.step();
        watch(time.cycle(), &mut console);
    }
    console
}

#[test]
fn with_no_driver_a_press_lights_its_lamp_and_every_other_pin_rests() {
    let console = run(&bare(1_000_000), 3100 * US, |_, console| {
        console.buttons.next = 0b0110.into();
        assert_eq!(activity(console).iter().find(|(_, active)| *active), None);
    });
    assert_eq!(console.lamps.val(), 0b0110);
}

#[test]
#[ignore = "long"]
fn with_every_driver_each_reaches_its_pins() {
    let hardware = Hardware {
        clock_hz: 25_000_000,
        pull_downs: true,
        digits: 4,
        status_lamp: true,
        vga: true,
        buzzer: true,
        matrix: Some(MatrixOrder::Straight),
        lcd: Some(LcdAddress::Search),
        potentiometer: true,
        uart_tx: true,
        uart_rx: true,
    };
    let (mut display, mut computer) = (Display::new(4), uart::Receiver::default());
    let (mut received, mut ever_active) = (Vec::new(), [false; 15]);
    // Long enough for the beam to reach the red digits.
    let console = run(&hardware, 6 * MS, |now, console| {
        console.buttons.next = 0b1001.into();
        display
            .see(
                now,
                console.segments.val().to_u8(),
                console.digits.val().to_u8(),
            )
            .unwrap();
        received.extend(computer.see(now, console.uart_tx.val()).unwrap());
        for (ever, (_, active)) in ever_active.iter_mut().zip(activity(console)) {
            *ever |= active;
        }
    });
    assert_eq!(console.lamps.val(), 0b1001);
    assert_eq!(
        (display.digits().as_str(), &received[..]),
        ("3456", &b"Hi\r\n"[..])
    );
    for ((pin, _), active) in activity(&console).into_iter().zip(ever_active) {
        assert!(active, "{pin} never moves");
    }
}

#[test]
#[ignore = "long"]
fn a_hosts_controls_join_the_boards() {
    const SELECT: u8 = 1 << 4;
    const SWITCH_9: u8 = 1 << 2;
    let hardware = Hardware {
        uart_tx: true,
        uart_rx: true,
        ..bare(8_000_000)
    };
    // The board's knob is at level 2, and `Echo` shows switch 9 above the level.
    for (host_level, lamps) in [(1, 8 + 2), (3, 8 + 3)] {
        let mut host = uart::Sender::default();
        host.send(
            10 * US,
            &frame(&[b'C', SELECT, 0, SWITCH_9 | (host_level - 1) << 3]),
        );
        let console = run(&hardware, 10_100 * US, |now, console| {
            console.switches.next = bits(1 << 10);
            console.uart_rx.next = host.level(now);
        });
        assert_eq!(console.lamps.val(), lamps);
    }
}

#[test]
fn a_clock_that_cannot_serve_a_driver_is_refused_with_the_reason() {
    let matrix = Some(MatrixOrder::Zigzag);
    for (hardware, reason) in [
        (bare(0), "the games need 1 to 100 MHz"),
        (bare(999_999), "the games need 1 to 100 MHz"),
        (bare(100_000_001), "the games need 1 to 100 MHz"),
        (
            Hardware {
                digits: 4,
                ..bare(7_000_000)
            },
            "need 8 MHz or more",
        ),
        (
            Hardware {
                lcd: Some(LcdAddress::Search),
                ..bare(7_000_000)
            },
            "need 8 MHz or more",
        ),
        (
            Hardware {
                matrix,
                ..bare(7_000_000)
            },
            "need 8 MHz or more",
        ),
        (
            Hardware {
                uart_tx: true,
                ..bare(7_000_000)
            },
            "need 8 MHz or more",
        ),
        (
            Hardware {
                status_lamp: true,
                ..bare(6_000_000)
            },
            "the status lamp needs a clock of 7 MHz",
        ),
        (
            Hardware {
                vga: true,
                ..bare(12_000_000)
            },
            "VGA needs a clock of 25 MHz",
        ),
        (
            Hardware {
                vga: true,
                ..bare(50_000_000)
            },
            "VGA needs a clock of 25 MHz",
        ),
        (
            Hardware {
                matrix,
                ..bare(16_000_000)
            },
            "as at 12, 25 or 50 MHz",
        ),
    ] {
        assert_refused(
            console(&hardware),
            &["MHz cannot serve this board", "change the clock", reason],
        );
    }
    for clock_hz in [12_000_000, 25_000_000, 50_000_000] {
        assert!(
            console(&Hardware {
                matrix,
                ..bare(clock_hz)
            })
            .is_ok(),
            "the advice is wrong"
        );
    }
    // No clock of 8 MHz or more is this far off.
    assert_refused(Serial::new(1_000_000), &["within 2 % of 115200 baud"]);
}

netlist_tests!(
    with_no_driver_a_press_lights_its_lamp_and_every_other_pin_rests,
    with_every_driver_each_reaches_its_pins,
    a_hosts_controls_join_the_boards,
);
