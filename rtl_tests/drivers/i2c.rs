//! The symbols on the bus. Their timing is judged in the LCD's tests.

use rust_hdl::prelude::*;

use crate::drivers::lcd::i2c::I2cWriter;
use crate::testing::{Bench, netlist_tests};

const BYTES: [u8; 6] = [0x4E, 0x00, 0xFF, 0xA5, 0x01, 0x80];
const ACKNOWLEDGES: [usize; 6] = [9, 18, 27, 36, 45, 54];

/// One transfer, with a part that pulls SDA low during the given clock pulses, counted from 1.
///
/// Gives what a bus analyzer would show, with `S` for a start and `P` for a stop, and the outcome.
fn transfer(pulled_pulses: &[usize]) -> (String, Vec<&'static str>) {
    let mut writer = Bench::new(I2cWriter::default(), |block| &mut block.clock);
    let (mut shown, mut outcome) = (String::new(), Vec::new());
    let (mut sda, mut scl, mut pulse) = (true, true, 0);
    writer.step.next = true;
    for cycle in 0..300 {
        // The second request comes while the writer is busy.
        writer.start.next = cycle == 0 || cycle == 10;
        writer.data.next = BYTES
            .get(writer.index.val().index())
            .unwrap_or(&0)
            .to_bits();
        writer.sda.next = sda;
        writer.settle();
        outcome.extend(writer.succeeded.val().then_some("succeeded"));
        outcome.extend(writer.failed.val().then_some("failed"));
        writer.step();

        let (sda_before, scl_before) = (sda, scl);
        scl = !writer.scl_low.val();
        pulse += usize::from(scl_before && !scl);
        sda = !writer.sda_low.val() && !pulled_pulses.contains(&pulse);
        if scl && !scl_before {
            shown.push(if sda { '1' } else { '0' });
        } else if scl && sda != sda_before {
            shown.push(if sda { 'P' } else { 'S' });
        }
    }
    assert!(sda && scl && !writer.busy.val(), "the bus is left free");
    (shown, outcome)
}

fn acknowledged(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:08b}0")).collect()
}

#[test]
fn six_bytes_go_high_bit_first_between_a_start_and_a_stop() {
    assert_eq!(
        transfer(&ACKNOWLEDGES),
        (format!("S{}0P", acknowledged(&BYTES)), vec!["succeeded"])
    );
}

#[test]
fn a_byte_that_is_not_acknowledged_ends_the_transfer() {
    for (count, refused) in BYTES.iter().enumerate() {
        let due = format!("S{}{refused:08b}10P", acknowledged(&BYTES[..count]));
        assert_eq!(transfer(&ACKNOWLEDGES[..count]), (due, vec!["failed"]));
    }
}

#[test]
fn a_one_that_reads_back_low_ends_the_transfer() {
    assert_eq!(transfer(&[2]), ("S000P".into(), vec!["failed"]));
}

netlist_tests!(
    six_bytes_go_high_bit_first_between_a_start_and_a_stop,
    a_byte_that_is_not_acknowledged_ends_the_transfer,
    a_one_that_reads_back_low_ends_the_transfer,
);
