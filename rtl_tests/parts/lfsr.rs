use std::collections::HashSet;

use rust_hdl::prelude::*;

use crate::hdl::parts::lfsr::{Lfsr16, Lfsr23};
use crate::testing::{Bench, netlist_tests};

#[test]
fn sixteen_bits_run_through_one_cycle_of_65_535_with_uniform_colours() {
    let mut register = Bench::new(Lfsr16::default(), |block| &mut block.clock);
    register.step.next = true;
    let mut seen = HashSet::new();
    let mut colour_pairs = [0; 16];
    let mut before = 0;
    for _ in 0..65_535 {
        register.step();
        let value = register.value.val().index();
        assert!(seen.insert(value), "{value:#06x} comes twice");
        assert_eq!(value >> 2, before & 0x3FFF, "two bits are fresh");
        colour_pairs[value & 0xF] += 1;
        before = value;
    }
    // Back at the power-up state: so every seed that can be reached lies on this cycle.
    assert_eq!(register.value.val(), 0);
    assert!(
        colour_pairs
            .iter()
            .all(|count| (4095..=4096).contains(count)),
        "{colour_pairs:?}"
    );
}

#[test]
fn a_load_wins_over_a_step_and_the_value_holds_without_either() {
    let mut register = Bench::new(Lfsr16::default(), |block| &mut block.clock);
    register.seed.next = 0xACE1.into();
    (register.load.next, register.step.next) = (true, true);
    register.step();
    (register.load.next, register.step.next) = (false, false);
    register.steps(3);
    assert_eq!(register.value.val(), 0xACE1);
}

/// A map made of exclusive ors, which is known by what it makes of 0 and of each single bit.
#[derive(Clone)]
struct Affine {
    of_zero: u64,
    of_bits: Vec<u64>,
}

impl Affine {
    fn sample(width: usize, mut map: impl FnMut(u64) -> u64) -> Self {
        Self {
            of_zero: map(0),
            of_bits: (0..width).map(|bit| map(1 << bit)).collect(),
        }
    }

    fn apply(&self, value: u64) -> u64 {
        let ones = self
            .of_bits
            .iter()
            .enumerate()
            .filter(|(bit, _)| value >> bit & 1 == 1);
        ones.fold(self.of_zero, |sum, (_, image)| sum ^ image ^ self.of_zero)
    }

    /// What `times` steps make of 0, by repeated squaring.
    fn after(&self, times: u64) -> u64 {
        let (mut power, mut value) = (self.clone(), 0);
        for bit in 0..=times.ilog2() {
            if times >> bit & 1 == 1 {
                value = power.apply(value);
            }
            power = Self::sample(self.of_bits.len(), |value| power.apply(power.apply(value)));
        }
        value
    }
}

/// Eight million cycles would be slow, so the step is measured and its period calculated.
#[test]
fn the_invaders_23_bits_have_the_longest_period() {
    const PRIME_FACTORS: [u64; 2] = [47, 178_481];
    const PERIOD: u64 = PRIME_FACTORS[0] * PRIME_FACTORS[1];
    const { assert!(PERIOD == (1 << 23) - 1) };

    let mut register = Bench::new(Lfsr23::default(), |block| &mut block.clock);
    register.step.next = true;
    let step = Affine::sample(23, |seed| {
        (register.seed.next, register.load.next) = (bits(seed), true);
        register.step();
        register.load.next = false;
        register.step();
        register.value.val().to_u64()
    });
    for _ in 0..2000 {
        let due = step.apply(register.value.val().to_u64());
        register.step();
        assert_eq!(
            register.value.val(),
            due,
            "the step is not made of exclusive ors"
        );
    }

    assert_eq!(step.after(PERIOD), 0);
    for factor in PRIME_FACTORS {
        assert_ne!(step.after(PERIOD / factor), 0);
    }
}

netlist_tests!(
    sixteen_bits_run_through_one_cycle_of_65_535_with_uniform_colours,
    a_load_wins_over_a_step_and_the_value_holds_without_either,
    the_invaders_23_bits_have_the_longest_period,
);
