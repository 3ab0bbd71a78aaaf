//! How long a WS2812's bits last, in cycles of a clock.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};

/// The times that suit both the old parts and the V5.
const ZERO_HIGH_NS: RangeInclusive<u64> = 250..=380;
const ZERO_LOW_NS: RangeInclusive<u64> = 700..=1000;
const ONE_HIGH_NS: RangeInclusive<u64> = 650..=950;
const ONE_LOW_NS: RangeInclusive<u64> = 580..=600;

/// The longest bit that the driver's counter can time.
const MAX_PERIOD: u64 = 128;

/// A bit's period, and how long a zero and a one stay high, in cycles.
pub struct BitTiming {
    pub period: u64,
    pub zero_high: u64,
    pub one_high: u64,
}

impl BitTiming {
    pub fn at(clock_hz: u32) -> Result<Self> {
        let fits = |cycles: u64, window: &RangeInclusive<u64>| {
            window.contains(&(cycles * 1_000_000_000 / u64::from(clock_hz)))
        };
        let timing = (2..=MAX_PERIOD).find_map(|period| {
            let highs = |high_ns, low_ns| {
                (1..period).filter(move |&high| fits(high, high_ns) && fits(period - high, low_ns))
            };
            let zero_highs: Vec<u64> = highs(&ZERO_HIGH_NS, &ZERO_LOW_NS).collect();
            Some(Self {
                period,
                zero_high: *zero_highs.get(zero_highs.len() / 2)?,
                one_high: highs(&ONE_HIGH_NS, &ONE_LOW_NS).next()?,
            })
        });
        timing.context("the matrix needs a whole number of cycles to last 580 to 600 ns, as at 12, 25 or 50 MHz")
    }
}
