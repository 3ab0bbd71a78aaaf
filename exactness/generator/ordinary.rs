//! The random expressions and statements that are spelled as in ordinary Rust: methods, casts, slices, arrays and patterns.

use crate::Generator;
use crate::code::{Code, Type};
use crate::statements::Targets;

/// yosys takes long over a wider product or quotient.
const WIDEST_PRODUCT: usize = 17;
const INTEGERS: [&str; 6] = ["u8", "i8", "u16", "i16", "u64", "i128"];
const OF_ONE: [&str; 4] = ["wrapping_neg", "reverse_bits", "abs", "saturating_abs"];
const OF_TWO: [&str; 6] = [
    "min",
    "max",
    "wrapping_add",
    "wrapping_sub",
    "saturating_add",
    "saturating_sub",
];
const COUNTS: [&str; 6] = [
    "count_ones",
    "count_zeros",
    "leading_zeros",
    "leading_ones",
    "trailing_zeros",
    "trailing_ones",
];
const TURNS: [&str; 4] = [
    "rotate_left",
    "rotate_right",
    "wrapping_shl",
    "wrapping_shr",
];

/// `value as ty`.
fn cast(value: Code, ty: impl std::fmt::Display) -> Code {
    Code::atom(format!("(({value}) as {ty})"))
}

impl Generator {
    /// `ty` is `Bits` or `Signed`, of this `width`.
    pub fn ordinary_number(&mut self, ty: Type, width: usize, depth: usize) -> Code {
        let (other, is_signed) = (self.any_width(), matches!(ty, Type::Signed(_)));
        let own = |this: &mut Self| this.expression(ty, depth);
        match self.random.u8(..20) {
            0 => {
                let from = self.pick(&[
                    Type::Bits(other),
                    Type::Signed(other),
                    Type::Bool,
                    Type::Mode,
                ]);
                cast(self.expression(from, depth), ty)
            }
            1 | 2 => cast(self.integer(depth), ty),
            3 => {
                let methods = &OF_ONE[..if is_signed { 4 } else { 2 }];
                own(self).dot(&format!("{}()", self.pick(methods)))
            }
            4 | 5 => own(self).dot(&format!("{}({})", self.pick(&OF_TWO), own(self))),
            6 => cast(own(self).dot(&format!("{}()", self.pick(&COUNTS))), ty),
            7 => own(self).dot(&format!("{}({})", self.pick(&TURNS), self.distance(width))),
            8 if width <= WIDEST_PRODUCT => match self.random.bool() {
                true => cast(own(self).with("*", own(self)), ty),
                false => own(self).dot(&format!("saturating_mul({})", own(self))),
            },
            9 if (3..=WIDEST_PRODUCT).contains(&width) => {
                let divisor = self.random.i64(1..1 << (width - 1));
                let divisor = if is_signed && self.random.bool() {
                    -divisor
                } else {
                    divisor
                };
                own(self).with(self.pick(&["/", "%"]), Code::atom(divisor.to_string()))
            }
            10 => {
                let pieces = [Type::Bits(other), Type::Bool, Type::Mode];
                let [high, repeated, low] = pieces.map(|ty| self.expression(ty, depth.min(1)));
                cast(
                    Code::atom(format!("cat!({high}, [{repeated}; 3], {low})")),
                    ty,
                )
            }
            11 if other <= width => {
                let how = self.pick(&["zero_extend", "sign_extend"]);
                let narrower = self.expression(Type::Bits(other), depth);
                cast(narrower.dot(&format!("{how}::<{width}>()")), ty)
            }
            11 | 12 => {
                let length = self.random.usize(1..=other);
                let start = self.start_of_slice(other, length);
                let whole = self.expression(Type::Bits(other), depth);
                cast(whole.index(&format!("{start}..{start} + {length}")), ty)
            }
            13 => {
                let index = self.expression(Type::Bits(2), depth);
                let array = self.pick(&["PRIMES", "self.row.val()"]);
                cast(Code::atom(format!("{array}[{index}]")), ty)
            }
            14 => {
                let [a, b, c] = [(); 3].map(|()| self.expression(ty, depth.min(1)));
                let choice = self.expression(Type::Bool, depth.min(1));
                Code::atom(match self.random.bool() {
                    true => format!("({a}, [{b}, {c}]).1[{choice}]"),
                    false => format!("({choice}).then_some({a}).unwrap_or({b})"),
                })
            }
            15 => {
                let searched = self.expression(Type::Bits(self.widths[2]), depth);
                cast(
                    Code::atom(format!("first_gap({searched}).unwrap_or(77)")),
                    ty,
                )
            }
            16 => {
                let method = self.pick(&["overflowing_add", "overflowing_sub"]);
                let pair = own(self).dot(&format!("{method}({})", own(self)));
                cast(pair.dot(self.pick(&["0", "1"])), ty)
            }
            17 => {
                let (bound, other) = (own(self), own(self));
                own(self).dot(&format!("clamp({bound}, ({bound}).max({other}))"))
            }
            18 if !is_signed => own(self).with("|", self.expression(Type::Bool, depth.min(1))),
            _ => match self.random.bool() {
                true => own(self).with(self.pick(&["<<", ">>"]), self.distance(width)),
                false => own(self).with(self.pick(&["&", "|", "^"]), own(self).after("!")),
            },
        }
    }

    fn distance(&mut self, width: usize) -> Code {
        match self.random.bool() {
            true => Code::atom(self.random.usize(..=width + 1).to_string()),
            false => self.expression(Type::Bits(self.widths[0]), 1),
        }
    }

    fn start_of_slice(&mut self, width: usize, length: usize) -> String {
        match width - length >= 3 && self.random.bool() {
            true => cast(self.expression(Type::Bits(2), 0), "usize").to_string(),
            false => self.random.usize(..=width - length).to_string(),
        }
    }

    /// One of Rust's, of any type.
    fn integer(&mut self, depth: usize) -> Code {
        let ty = self.pick(&INTEGERS);
        let [a, b] = [(); 2].map(|()| {
            let from = self.any_type();
            cast(self.expression(from, depth.min(1)), ty)
        });
        match self.random.u8(..5) {
            0 => a.dot(&format!("{}({b})", self.pick(&OF_TWO))),
            1 => a.dot(&format!("{}()", self.pick(&COUNTS))),
            2 => a.dot(&format!("{}({})", self.pick(&TURNS), self.distance(8))),
            3 if ty.ends_with('8') && ty.len() == 2 => a.with(
                self.pick(&["/", "%"]),
                Code::atom(self.random.u8(1..20).to_string()),
            ),
            _ => a.with(self.pick(&["+", "-", ">>", "^"]), b),
        }
    }

    pub fn ordinary_statement(
        &mut self,
        targets: &mut Targets,
        inner: &mut dyn FnMut(&mut Self, &Targets) -> String,
    ) -> String {
        let (target, ty) = self.pick(targets);
        let (name, element) = (self.new_name(), Type::Bits(self.widths[2]));
        // A `DFF`'s input cannot be read back between two assignments.
        let can_change = !target.contains(".d.");
        match (self.random.u8(..10), ty) {
            (0 | 1, Type::Bits(_) | Type::Signed(_)) if can_change => {
                let operator = self.pick(&["+=", "-=", "&=", "|=", "^="]);
                format!("{target} {operator} {};", self.expression(ty, 1))
            }
            (2, Type::Bits(width) | Type::Signed(width)) if can_change => {
                let length = self.random.usize(1..=width);
                let start = self.start_of_slice(width, length);
                match self.random.bool() {
                    true => format!("{target}[{start}] = {};", self.expression(Type::Bool, 1)),
                    false => format!(
                        "{target}[{start}..{start} + {length}] = {};",
                        self.expression(Type::Bits(length), 1)
                    ),
                }
            }
            (3, _) => {
                let [a, b] = [ty, element].map(|ty| self.expression(ty, 1));
                self.readable.push((name.clone(), ty));
                targets.push((name.clone(), ty));
                format!("let (mut {name}, [_, ..]) = ({a}, [{b}; 2]);")
            }
            (4, _) => {
                let [test, value] = [Type::Bool, ty].map(|ty| self.expression(ty, 1));
                self.readable.push((name.clone(), ty));
                let then = inner(self, targets);
                self.readable.pop();
                let otherwise = inner(self, targets);
                format!(
                    "if let Some({name}) = ({test}).then_some({value}) {{\n{then}}} else {{\n{otherwise}}}"
                )
            }
            (5, _) if self.in_method || !self.counters.is_empty() => {
                let jump = match self.counters.is_empty() {
                    true => format!("return {}", self.expression(Type::Bool, 1)),
                    false => self.pick(&["break", "continue"]).into(),
                };
                format!("if {} {{ {jump}; }}", self.expression(Type::Bool, 1))
            }
            (5, _) => format!("self.tally.add({});", self.expression(Type::Bits(8), 1)),
            (6, Type::Bits(width)) => format!("{target} = {};", self.number(width)),
            (7, _) => {
                let [one, other] = [(); 2].map(|()| self.expression(Type::Bits(2), 1));
                format!("self.row.next.swap({one}, {other});")
            }
            (8, _) => {
                let [before, after] = [(); 2].map(|()| self.pick(&["", ".rev()", ".step_by(3)"]));
                format!(
                    "for (place, {name}) in self.row.val().into_iter(){before}.enumerate(){after} {{ self.row.next[place] ^= {name} >> 1; }}"
                )
            }
            _ => {
                let [index, value] = [Type::Bits(2), element].map(|ty| self.expression(ty, 1));
                format!(
                    "self.row.next[{index}] {} {value};",
                    self.pick(&["=", "+="])
                )
            }
        }
    }

    /// Counts in `count`, which may or may not stay below the number that it is compared with.
    pub fn counter(&mut self) -> String {
        let (last, step) = (self.random.u8(2..20), self.pick(&[1, 1, 1, 2]));
        let test = format!("self.count.val() {} {last}", self.pick(&["==", ">=", ">"]));
        let [gate, other] =
            [(); 2].map(|()| self.pick(&["true", "self.in_12.val()", "self.in_13.val()"]));
        format!(
            "if {gate} {{ self.count.next += {step}; }} if {other} && {test} {{ self.count.next = 1; }}"
        )
    }
}
