//! The common parts, and the blocks between a game and its drivers.

mod beeper;
pub(super) mod composer;
mod contents;
mod decimal_counter;
mod defaults;
mod divider;
mod inputs;
mod lfsr;
mod look;
mod memory;
mod pads;
mod page;
mod plain;
mod queues;
mod score;
mod sequencer;
pub(super) mod slot;
mod synchronizer;
mod timer;
mod tiny_text;
mod wheel;

/// Checks that `result` is an error whose message holds each of `words`.
#[track_caller]
pub(super) fn assert_refused<T>(result: anyhow::Result<T>, words: &[&str]) {
    let Err(error) = result else {
        panic!("accepted, though an error with {words:?} was due");
    };
    let message = format!("{error:#}");
    for word in words {
        assert!(message.contains(word), "{word:?} is not in {message:?}");
    }
}

/// The number that four decimal digits of four bits each stand for.
#[track_caller]
fn from_decimal(digits: rust_hdl::prelude::Bits<16>) -> u64 {
    let written = format!("{:x}", digits.to_u64());
    written.parse().expect("every digit is 0 to 9")
}
