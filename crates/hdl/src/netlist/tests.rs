//! The words' operations against big integers, and native code against the interpreter, on seeded random circuits.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use num_bigint::BigUint;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::bus::Bus;
use super::native::Rates;
use super::*;
use crate::expr::{Expr, Operator};

const WIDTHS: [usize; 12] = [1, 2, 7, 32, 33, 63, 64, 65, 100, 128, 129, 256];

/// Long runs of ones and zeros, which carries need, and small numbers, which shifts do.
fn random_number(random: &mut StdRng, width: usize) -> Expr {
    let mut word = |_| *[0, u64::MAX, 1, random.random()].choose(random).unwrap();
    let words = Vec::from_iter((0..width.div_ceil(WORD_BITS)).map(&mut word));
    let number = (words.iter()).fold(BigUint::ZERO, |high, &low| (high << WORD_BITS) + low);
    match random.random_ratio(1, 3) {
        true => Expr::constant(random.random_range(0..width + 70), width),
        false => Expr::constant(number, width),
    }
}

#[test]
fn every_operation_on_words_agrees_with_big_integers() {
    use Operator::*;
    const OPERATORS: [Operator; 14] = [
        Add, Subtract, Multiply, And, Or, Xor, ShiftLeft, ShiftRight, Equal, Unequal, Less, AtMost,
        Greater, AtLeast,
    ];
    let random = &mut StdRng::seed_from_u64(1);
    for width in WIDTHS.repeat(60) {
        let (a, b) = (random_number(random, width), random_number(random, width));
        let mut builder = Builder::default();
        let [x, y] = [&a, &b].map(|number| match random.random_ratio(1, 4) {
            true => builder.number(number.value().unwrap(), width),
            false => builder.held_bus(number.value().unwrap(), width),
        });
        let mut results: Vec<(String, Expr, Bus)> = Vec::new();
        for operator in OPERATORS {
            let got = builder.binary(&x, operator, &y);
            results.push((format!("{operator:?}"), a.binary(operator, &b), got));
        }
        for operator in [And, Or, Xor] {
            let got = builder.reduce(operator, &x);
            results.push((format!("all {operator:?}"), a.reduce(operator), got));
        }
        let (inverse, low) = (builder.invert(&y), random.random_range(0..3 * width));
        let row = builder.concat(&[x.clone(), inverse, x]);
        let wanted = Expr::concat([a.clone(), b.not(), a.clone()]);
        let length = random.random_range(1..=3 * width - low);
        let slice = builder.slice(&row, low, length);
        results.push((format!("from {low}"), wanted.slice(low, length), slice));
        let index = builder.held(low as u64, 10);
        results.push((
            format!("bit {low}"),
            wanted.slice(low, 1),
            builder.pick(&row, index),
        ));

        let simulator = Simulator::new(Rc::new(builder.finish()));
        for (what, wanted, got) in results {
            let got = simulator.number(&got.words);
            assert_eq!(Some(&got), wanted.value(), "{what} of {a:?} and {b:?}");
        }
    }
}

fn port(builder: &mut Builder, role: Role, word: Word) -> Named {
    let port = Named {
        name: format!("{word:?}"),
        width: WORD_BITS,
        role,
        variants: Rc::default(),
        is_signed: false,
        most: None,
        source: None,
        words: vec![word],
    };
    builder.name(port.clone());
    port
}

/// As a kernel's loop makes it: each bit by the same logic, from a few bits of other words.
fn made_bit_by_bit(builder: &mut Builder, random: &mut StdRng, words: &[Word]) -> Word {
    use Operation::*;
    let is_wide = |word: &Word| builder.mask(*word) == u64::MAX;
    let wide = Vec::from_iter(words.iter().copied().filter(is_wide));
    let sources = [(); 3].map(|()| (*wide.choose(random).unwrap(), random.random_range(0..9)));
    let (logic, mut whole) = (random.random(), builder.constant(0));
    for place in 0..random.random_range(30..=WORD_BITS) {
        let random = &mut StdRng::seed_from_u64(logic);
        let bits = sources.map(|(word, offset)| builder.bits(word, (place + offset) % 62, 2));
        let mut last = bits[0];
        for _ in 0..8 {
            let other = *bits.choose(random).unwrap();
            last = match random.random_range(0..8) {
                0 => builder.choose(other, last, bits[1]),
                1 => {
                    let [a, b] = [0, 1].map(|bit| builder.bits(other, bit, 1));
                    builder.case(last, vec![(0, a), (2, a), (3, b)], b)
                }
                pick => builder.operation([Add, Add, Xor, Or, Equal, Less][pick - 2], last, other),
            };
        }
        let bit = builder.bits(last, 0, 1);
        let placed = builder.with(ShiftLeft, bit, place as u64);
        whole = builder.operation(Or, whole, placed);
    }
    whole
}

/// Registers in several blocks and on both edges, with memories and logic of every kind between them.
fn random_circuit(random: &mut StdRng) -> Netlist {
    use Operation::*;
    const OPERATIONS: [Operation; 14] = [
        Add,
        Subtract,
        Multiply,
        MultiplyHigh,
        And,
        And,
        Or,
        Or,
        Xor,
        Xor,
        ShiftLeft,
        ShiftRight,
        Equal,
        Less,
    ];
    let mut builder = Builder::default();
    let clock = builder.held(0, 1);
    port(&mut builder, Role::Input, clock);
    let mut words = Vec::from([0, 1, 5].map(|value| builder.constant(value)));
    for width in [1, 4, 64] {
        let input = builder.held(0, width);
        words.extend(port(&mut builder, Role::Input, input).words);
    }
    let widths = Vec::from_iter((0..30).map(|_| *[1, 1, 3, 8, 64].choose(random).unwrap()));
    let held = Vec::from_iter(widths.iter().map(|&width| builder.held(1, width)));
    words.extend(&held);
    let memories = ["a", "b"].map(|name| builder.memory(&name.into(), 64, &[3, 1, 4, 1]));
    for _ in 0..300 {
        let [a, b, c, d] = [(); 4].map(|()| *words.choose(random).unwrap());
        let low_bits = builder.bits(a, 0, random.random_range(1..3));
        words.push(match random.random_range(0..10) {
            0 | 1 => builder.choose(low_bits, b, c),
            2 => builder.case(low_bits, vec![(0, b), (1, c), (3, b)], d),
            3 => builder.read(*memories.choose(random).unwrap(), a),
            4 => low_bits,
            _ => builder.operation(*OPERATIONS.choose(random).unwrap(), a, b),
        });
    }
    for _ in 0..2 {
        let word = made_bit_by_bit(&mut builder, random, &words);
        words.extend(port(&mut builder, Role::Output, word).words);
    }
    let edges = [clock, clock, clock, builder.not(clock)];
    for (number, (held, width)) in held.into_iter().zip(widths).enumerate() {
        let next = builder.bits(*words.choose(random).unwrap(), 0, width);
        let name = format!("block{}.register{number}", number % 7).into();
        builder.clock(&name, held, *edges.choose(random).unwrap(), next);
    }
    for memory in memories {
        let [enable, address, data] = [(); 3].map(|()| *words.choose(random).unwrap());
        let enable = builder.bits(enable, 0, 1);
        builder.write(
            memory,
            Write {
                clock,
                enable,
                address,
                data,
            },
        );
    }
    for &word in words.sample(random, 20) {
        port(&mut builder, Role::Output, word);
    }
    builder.finish()
}

fn no_cache(
    _: &str,
    open: &mut dyn FnMut(&Path) -> Result<()>,
    fill: &dyn Fn(&Path) -> Result<()>,
) -> Result<()> {
    let folder = tempfile::tempdir()?;
    fill(folder.path())?;
    open(folder.path())
}

#[test]
fn native_code_agrees_with_the_interpreter_whatever_is_taken_to_be_busy() {
    let compiler = Compiler {
        cache: no_cache,
        complain: |error| panic!("{error:#}"),
    };
    for (seed, busy_share) in (0..).zip([0.0, 0.0, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0]) {
        let random = &mut StdRng::seed_from_u64(seed);
        let netlist = Rc::new(random_circuit(random));
        let outputs = Vec::from_iter(netlist.with_role(Role::Output).map(|it| it.words[0]));
        let logged = [(0, 0), (1, 2)].map(|(output, urgent_bits)| Logged {
            word: outputs[output],
            bits: u64::MAX,
            urgent_bits,
        });
        let mut plain = Simulator::new(netlist.clone());
        let mut fast = FastSimulator::new(plain.clone(), logged.into(), compiler);
        let rates = netlist
            .nodes
            .iter()
            .map(|_| f32::from(random.random_bool(busy_share)));
        fast.rates = Rates(rates.collect());
        assert!(fast.compile());

        let now = |plain: &Simulator| logged.map(|it| plain.word(it.word));
        let mut last = now(&plain);
        for round in 0..300 {
            let inputs = Vec::from_iter(netlist.with_role(Role::Input).skip(1));
            let (input, value) = (inputs.choose(random).unwrap(), [random.random()]);
            plain.set(input, &value);
            fast.set(input, &value);
            plain.settle();
            let mut log = Vec::new();
            for cycle in 0..=fast.run(random.random_range(0..8)) {
                if cycle > 0 {
                    plain.cycle();
                }
                if std::mem::replace(&mut last, now(&plain)) != last {
                    log.extend([cycle].into_iter().chain(last));
                }
            }
            assert_eq!(fast.log(), log, "seed {seed}, round {round}");
            let registers = netlist.registers.iter().map(|register| register.held);
            let mut words = Vec::from_iter(registers.chain(outputs.iter().copied()));
            // An inner signal takes the interpreter, and so tests the handing over.
            words.extend(Word::all(netlist.nodes.len()).filter(|_| round % 10 == 9));
            for word in words {
                assert_eq!(
                    fast.word(word),
                    plain.word(word),
                    "seed {seed}, round {round}"
                );
            }
        }
    }
}
