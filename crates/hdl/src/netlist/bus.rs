//! The printer's operators, at any width, in terms of operations on words.

use num_bigint::BigUint;

use super::Operation::{self, *};
use super::{Builder, WORD_BITS, Word, ones};
use crate::expr::Operator;

/// A value of any width. Its lowest word comes first, and no bit is set above its top.
#[derive(Clone)]
pub(super) struct Bus {
    pub(super) width: usize,
    pub(super) words: Vec<Word>,
}

impl Bus {
    fn bit(word: Word) -> Self {
        Self {
            width: 1,
            words: vec![word],
        }
    }
}

/// How many bits each word of a bus has. Even a bus of no bits has a word.
pub(super) fn word_widths(width: usize) -> impl Iterator<Item = usize> {
    let starts = (0..width.max(1)).step_by(WORD_BITS);
    starts.map(move |start| (width - start).min(WORD_BITS))
}

pub(super) fn word_of(value: &BigUint, word: usize) -> u64 {
    value.iter_u64_digits().nth(word).unwrap_or(0)
}

impl Builder {
    /// `make` gets each word's number and width.
    fn bus(&mut self, width: usize, mut make: impl FnMut(&mut Self, usize, usize) -> Word) -> Bus {
        let words = word_widths(width).enumerate().map(|(number, bits)| {
            let word = make(self, number, bits);
            self.with(And, word, ones(bits))
        });
        Bus {
            width,
            words: words.collect(),
        }
    }

    pub(super) fn number(&mut self, value: &BigUint, width: usize) -> Bus {
        self.bus(width, |this, word, _| this.constant(word_of(value, word)))
    }

    pub(super) fn held_bus(&mut self, first_value: &BigUint, width: usize) -> Bus {
        self.bus(width, |this, word, bits| {
            this.held(word_of(first_value, word), bits)
        })
    }

    pub(super) fn slice(&mut self, whole: &Bus, low: usize, width: usize) -> Bus {
        self.bus(width, |this, word, bits| {
            let (first, offset) = (low / WORD_BITS + word, low % WORD_BITS);
            let in_first = bits.min(WORD_BITS - offset);
            let lower = this.bits(whole.words[first], offset, in_first);
            if in_first == bits {
                return lower;
            }
            let upper = this.bits(whole.words[first + 1], 0, bits - in_first);
            this.placed(lower, upper, in_first)
        })
    }

    /// `word`, with `piece` added at bit `low`.
    fn placed(&mut self, word: Word, piece: Word, low: usize) -> Word {
        let piece = self.with(ShiftLeft, piece, low as u64);
        self.operation(Or, word, piece)
    }

    /// The lowest part comes first.
    pub(super) fn concat(&mut self, parts: &[Bus]) -> Bus {
        let (mut words, mut width) = (Vec::new(), 0);
        for part in parts {
            for (&piece, bits) in part.words.iter().zip(word_widths(part.width)) {
                let offset = width % WORD_BITS;
                match words.last_mut().filter(|_| offset > 0) {
                    Some(last) => *last = self.placed(*last, piece, offset),
                    None => words.push(piece),
                }
                if offset + bits > WORD_BITS {
                    let used = WORD_BITS - offset;
                    words.push(self.bits(piece, used, bits - used));
                }
                width += bits;
            }
        }
        Bus { width, words }
    }

    pub(super) fn repeat(&mut self, bit: Word, width: usize) -> Bus {
        let zero = self.constant(0);
        self.bus(width, |this, _, _| this.operation(Subtract, zero, bit))
    }

    pub(super) fn pick(&mut self, whole: &Bus, index: Word) -> Bus {
        let (number, offset) = self.word_and_offset(index);
        let arms = (0..).zip(whole.words.iter().copied()).collect();
        let word = self.case(number, arms, whole.words[0]);
        self.bus(1, |this, _, _| this.operation(ShiftRight, word, offset))
    }

    fn word_and_offset(&mut self, position: Word) -> (Word, Word) {
        (
            self.with(ShiftRight, position, WORD_BITS.ilog2().into()),
            self.with(And, position, WORD_BITS as u64 - 1),
        )
    }

    pub(super) fn invert(&mut self, a: &Bus) -> Bus {
        self.bus(a.width, |this, word, bits| {
            this.with(Xor, a.words[word], ones(bits))
        })
    }

    pub(super) fn choose_bus(&mut self, condition: Word, then: &Bus, otherwise: &Bus) -> Bus {
        self.bus(then.width, |this, word, _| {
            this.choose(condition, then.words[word], otherwise.words[word])
        })
    }

    /// `old` in each of the equal pieces whose bit of `spared` is high, and else `new`.
    pub(super) fn merged(&mut self, spared: &Bus, old: &Bus, new: &Bus) -> Bus {
        let width = new.width / spared.width;
        let mask = Vec::from_iter((0..spared.width).map(|piece| {
            let is_spared = self.slice(spared, piece, 1).words[0];
            self.repeat(is_spared, width)
        }));
        let mask = if width == 1 {
            spared
        } else {
            &self.concat(&mask)
        };
        let differences = self.bitwise(Xor, old, new);
        let kept = self.bitwise(And, &differences, mask);
        self.bitwise(Xor, new, &kept)
    }

    /// The first of `arms` that lists `subject`, or else `otherwise`.
    pub(super) fn case_bus(
        &mut self,
        subject: &Bus,
        arms: &[(&BigUint, Bus)],
        otherwise: Bus,
    ) -> Bus {
        let [narrow] = subject.words[..] else {
            return arms.iter().rfold(otherwise, |rest, (label, then)| {
                let label = self.number(label, subject.width);
                let matches = self.equal(subject, &label);
                self.choose_bus(matches, then, &rest)
            });
        };
        self.bus(otherwise.width, |this, word, _| {
            let arm = |(label, then): &(&BigUint, Bus)| (word_of(label, 0), then.words[word]);
            this.case(
                narrow,
                arms.iter().map(arm).collect(),
                otherwise.words[word],
            )
        })
    }

    fn joined(&mut self, operation: Operation, words: &[Word]) -> Word {
        (words[1..].iter()).fold(words[0], |all, &word| self.operation(operation, all, word))
    }

    pub(super) fn reduce(&mut self, operator: Operator, a: &Bus) -> Bus {
        let zero = self.number(&BigUint::ZERO, a.width);
        match operator {
            Operator::And => {
                let all = self.invert(&zero);
                Bus::bit(self.equal(a, &all))
            }
            Operator::Or => self.binary(a, Operator::Unequal, &zero),
            _ => {
                let mut word = self.joined(Xor, &a.words);
                for step in (0..a.width.min(WORD_BITS).next_power_of_two().ilog2()).rev() {
                    let upper = self.with(ShiftRight, word, 1 << step);
                    word = self.operation(Xor, word, upper);
                }
                Bus::bit(self.with(And, word, 1))
            }
        }
    }

    pub(super) fn binary(&mut self, a: &Bus, operator: Operator, b: &Bus) -> Bus {
        match operator {
            Operator::Add => self.carrying(Add, a, b),
            Operator::Subtract => self.carrying(Subtract, a, b),
            Operator::Multiply => self.product(a, b),
            Operator::And => self.bitwise(And, a, b),
            Operator::Or => self.bitwise(Or, a, b),
            Operator::Xor => self.bitwise(Xor, a, b),
            Operator::ShiftLeft => self.shift(ShiftLeft, a, b),
            Operator::ShiftRight => self.shift(ShiftRight, a, b),
            Operator::Equal => Bus::bit(self.equal(a, b)),
            Operator::Less => Bus::bit(self.less(a, b)),
            Operator::Greater => Bus::bit(self.less(b, a)),
            Operator::Unequal | Operator::AtLeast | Operator::AtMost => {
                let opposite = self.binary(a, operator.opposite().expect("it compares"), b);
                self.invert(&opposite)
            }
            Operator::Divide | Operator::Remainder => unreachable!("it is between constants"),
        }
    }

    fn bitwise(&mut self, operation: Operation, a: &Bus, b: &Bus) -> Bus {
        self.bus(a.width, |this, word, _| {
            this.operation(operation, a.words[word], b.words[word])
        })
    }

    fn equal(&mut self, a: &Bus, b: &Bus) -> Word {
        let each = self.bitwise(Equal, a, b);
        self.joined(And, &each.words)
    }

    fn less(&mut self, a: &Bus, b: &Bus) -> Word {
        let mut below = self.operation(Less, a.words[0], b.words[0]);
        for (&a, &b) in a.words.iter().zip(&b.words).skip(1) {
            let (is_tied, is_less) = (self.operation(Equal, a, b), self.operation(Less, a, b));
            below = self.choose(is_tied, below, is_less);
        }
        below
    }

    /// A sum or a difference of two words, and its carry or borrow.
    fn with_carry(&mut self, operation: Operation, a: Word, b: Word) -> (Word, Word) {
        let result = self.operation(operation, a, b);
        let left = if operation == Add { result } else { a };
        (result, self.operation(Less, left, b))
    }

    fn carrying(&mut self, operation: Operation, a: &Bus, b: &Bus) -> Bus {
        let mut carry = self.constant(0);
        self.bus(a.width, |this, word, _| {
            if word + 1 == a.words.len() {
                let plain = this.operation(operation, a.words[word], b.words[word]);
                return this.operation(operation, plain, carry);
            }
            let (plain, first) = this.with_carry(operation, a.words[word], b.words[word]);
            let (result, second) = this.with_carry(operation, plain, carry);
            carry = this.operation(Or, first, second);
            result
        })
    }

    fn product(&mut self, a: &Bus, b: &Bus) -> Bus {
        let mut sum = self.number(&BigUint::ZERO, a.width);
        for (row, &factor) in b.words.iter().enumerate() {
            for (operation, start) in [(Multiply, row), (MultiplyHigh, row + 1)] {
                let part = self.bus(a.width, |this, word, _| match word.checked_sub(start) {
                    Some(column) => this.operation(operation, a.words[column], factor),
                    None => this.constant(0),
                });
                sum = self.carrying(Add, &sum, &part);
            }
        }
        sum
    }

    fn shift(&mut self, operation: Operation, a: &Bus, amount: &Bus) -> Bus {
        let zero = self.constant(0);
        let is_vast = self.joined(Or, &[&[zero], &amount.words[1..]].concat());
        let longest = self.constant(u64::MAX);
        let amount = self.choose(is_vast, longest, amount.words[0]);
        if let [only] = a.words[..] {
            return self.bus(a.width, |this, _, _| {
                this.operation(operation, only, amount)
            });
        }
        // Whole words move first, by one power of two after another.
        let from = |words: &[Word], word: usize, distance: usize| {
            let source = match operation {
                ShiftLeft => word.wrapping_sub(distance),
                _ => word + distance,
            };
            words.get(source).copied().unwrap_or(zero)
        };
        let (count, offset) = self.word_and_offset(amount);
        let mut words = a.words.clone();
        let stages = words.len().next_power_of_two().ilog2() as usize;
        for stage in 0..stages {
            let moves = self.bits(count, stage, 1);
            let moved = |word| self.choose(moves, from(&words, word, 1 << stage), words[word]);
            words = (0..words.len()).map(moved).collect();
        }
        let is_past = self.with(ShiftRight, count, stages as u64);
        let whole = self.constant(WORD_BITS as u64);
        let rest = self.operation(Subtract, whole, offset);
        let back = if operation == ShiftLeft {
            ShiftRight
        } else {
            ShiftLeft
        };
        self.bus(a.width, |this, word, _| {
            let own = this.operation(operation, words[word], offset);
            let spilled = this.operation(back, from(&words, word, 1), rest);
            let both = this.operation(Or, own, spilled);
            this.choose(is_past, zero, both)
        })
    }
}
