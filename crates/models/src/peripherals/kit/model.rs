//! What every model of a real part is written in: times, and what the chip does with a pin.
//!
//! A model sees only times and levels. Its figures come from the part, never from the driver that
//! it judges. Call its `see` whenever one of its pins changes, and now and then in between so that
//! it notices silence. A broken limit is an error, to which the caller adds the time.

/// Nanoseconds: a span of time, or the time since power-up.
pub type Nanos = u64;
pub const US: Nanos = 1_000;
pub const MS: Nanos = 1_000_000;
pub const SECOND: Nanos = 1_000_000_000;

/// What the chip does with a pin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drive {
    Released,
    Low,
    High,
}

/// Checks that a model refused a signal, and for the right reason.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_fault<T>(outcome: anyhow::Result<T>, complaint: &str) {
    let Err(fault) = outcome else {
        panic!("no fault, where `{complaint}` was due")
    };
    assert!(
        format!("{fault:#}").contains(complaint),
        "`{fault:#}` lacks `{complaint}`"
    );
}
