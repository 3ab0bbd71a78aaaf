use rust_hdl::prelude::*;

use super::stimulus::Stopwatch;
use crate::hdl::parts::uart_rx::UartRx;
use crate::hdl::parts::uart_tx::UartTx;
use crate::peripherals::kit::model::{Nanos, SECOND};
use crate::peripherals::serial::model as uart;
use crate::testing::{Bench, netlist_tests};

const BIT: Nanos = SECOND / 115_200;
/// The slowest clock at which the console has a UART.
const CLOCK_HZ: u32 = 8_000_000;
const BYTES: [u8; 8] = [0x00, 0xFF, 0x55, 0xAA, 0x01, 0x80, 0xF1, 0x0D];

/// Offers the bytes as fast as they are taken. The computer's end fails on a rate that is 2 % off.
fn transmits(clock_hz: u32, bytes: &[u8]) {
    let mut tx = Bench::new(UartTx::new(clock_hz), |block| &mut block.clock);
    let mut computer = uart::Receiver::default();
    let mut time = Stopwatch::new(clock_hz);
    let (mut taken, mut received) = (0, Vec::new());
    // Back to back a byte takes ten bits, and the rest is for the first to start and the last to end.
    while time.now() < (10 * bytes.len() as u64 + 3) * BIT * 102 / 100 {
        tx.send.next = taken < bytes.len();
        tx.data.next = bytes.get(taken).unwrap_or(&0).to_bits();
        tx.settle();
        taken += usize::from(tx.send.val() && tx.ready.val());
        tx.step();
        received.extend(computer.see(time.cycle(), tx.line.val()).unwrap());
    }
    assert_eq!(received, bytes, "at {clock_hz} Hz");
}

#[test]
fn bytes_leave_back_to_back_at_115200_baud() {
    transmits(CLOCK_HZ, &BYTES);
}

#[test]
fn the_rate_is_the_same_at_other_clocks() {
    // The first two are the slowest that are taken, at either end of the tolerance.
    for clock_hz in [904_000, 940_000, 12_000_000, 25_000_000] {
        transmits(clock_hz, &BYTES);
        assert_eq!(received(clock_hz, &frames(&BYTES, BIT)), BYTES);
    }
}

#[test]
fn the_line_is_idle_from_power_up() {
    let mut tx = Bench::new(UartTx::new(CLOCK_HZ), |block| &mut block.clock);
    tx.settle();
    for _ in 0..1000 {
        assert!(tx.line.val());
        tx.step();
    }
}

/// Levels, each with how long it lasts.
type Wave = Vec<(bool, Nanos)>;

fn frames(bytes: &[u8], bit_time: Nanos) -> Wave {
    let frame = |&byte: &u8| {
        (0..10).map(move |bit| ((0x200 | u16::from(byte) << 1) >> bit & 1 == 1, bit_time))
    };
    bytes.iter().flat_map(frame).collect()
}

fn received(clock_hz: u32, wave: &[(bool, Nanos)]) -> Vec<u8> {
    let mut rx = Bench::new(UartRx::new(clock_hz), |block| &mut block.clock);
    let mut time = Stopwatch::new(clock_hz);
    let (mut end, mut bytes) = (0, Vec::new());
    for (level, span) in [&[(true, BIT)], wave, &[(true, 12 * BIT)]].concat() {
        rx.line.next = level;
        end += span;
        while time.now() < end {
            time.cycle();
            rx.step();
            bytes.extend(rx.received.val().then(|| rx.data.val().to_u8()));
        }
    }
    bytes
}

#[test]
fn bytes_arrive_from_a_sender_that_is_3_percent_off() {
    for percent in [97, 100, 103] {
        assert_eq!(
            received(CLOCK_HZ, &frames(&BYTES, BIT * percent / 100)),
            BYTES,
            "at {percent} %"
        );
    }
}

#[test]
fn a_glitch_starts_no_byte() {
    let wave = [vec![(false, BIT / 3), (true, BIT)], frames(b"A", BIT)].concat();
    assert_eq!(received(CLOCK_HZ, &wave), b"A");
}

#[test]
fn a_byte_with_no_stop_bit_is_dropped_and_so_is_a_break() {
    let mut cut = frames(b"X", BIT);
    cut[9].0 = false;
    for fault in [cut, vec![(false, 35 * BIT)]] {
        let wave = [fault, vec![(true, BIT)], frames(b"A", BIT)].concat();
        assert_eq!(received(CLOCK_HZ, &wave), b"A");
    }
}

netlist_tests!(
    bytes_leave_back_to_back_at_115200_baud,
    the_line_is_idle_from_power_up,
    bytes_arrive_from_a_sender_that_is_3_percent_off,
    a_glitch_starts_no_byte,
    a_byte_with_no_stop_bit_is_dropped_and_so_is_a_break,
);
