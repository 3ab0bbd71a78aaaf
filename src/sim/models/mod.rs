//! Models of the real parts that are wired to the chip.
//!
//! A model sees only times and levels. Its figures come from the part, never from the driver that
//! it judges. Call its `see` whenever one of its pins changes, and now and then in between so that
//! it notices silence. A broken limit is an error, to which the caller adds the time.

pub(crate) mod buzzer;
pub(crate) mod contact;
pub(crate) mod display;
mod hd44780;
mod i2c;
pub(crate) mod lcd;
pub(crate) mod led;
pub(crate) mod matrix;
pub(crate) mod potentiometer;
pub(crate) mod uart;
pub(crate) mod vga;

/// Nanoseconds: a span of time, or the time since power-up.
pub(crate) type Nanos = u64;
pub(crate) const US: Nanos = 1_000;
pub(crate) const MS: Nanos = 1_000_000;
pub(crate) const SECOND: Nanos = 1_000_000_000;

/// What the chip does with a pin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drive {
    Released,
    Low,
    High,
}

/// Checks that a model refused a signal, and for the right reason.
#[cfg(test)]
#[track_caller]
fn assert_fault<T>(outcome: anyhow::Result<T>, complaint: &str) {
    let Err(fault) = outcome else {
        panic!("no fault, where `{complaint}` was due")
    };
    assert!(
        format!("{fault:#}").contains(complaint),
        "`{fault:#}` lacks `{complaint}`"
    );
}
