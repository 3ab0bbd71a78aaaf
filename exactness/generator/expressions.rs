//! Random expressions of a given type, none of which can panic in Rust.

use crate::Generator;
use crate::code::{COMPARISONS, Code, Type};

const MODES: [&str; 5] = ["Idle", "Load", "Run", "Wait", "Stop"];
/// `.index()` takes no more bits.
const WIDEST_INDEX: usize = 64;
/// `!1` has no more.
const WIDEST_COMPLEMENT: usize = 64;

impl Generator {
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    /// The last is the wide one, which costs yosys most, and so comes up least.
    pub fn any_width(&mut self) -> usize {
        let choice = self.random.usize(..7) / 2;
        self.widths[choice]
    }

    pub fn any_type(&mut self) -> Type {
        match self.random.u8(..12) {
            0..6 => Type::Bits(self.any_width()),
            6..8 => Type::Signed(self.any_width()),
            _ => Type::Bool,
        }
    }

    pub fn expression(&mut self, ty: Type, depth: usize) -> Code {
        let Some(below) = depth.checked_sub(1).filter(|_| self.random.u8(..8) > 0) else {
            return self.leaf(ty);
        };
        match (ty, self.random.u8(..12)) {
            (_, 0) => {
                let [condition, then, otherwise] =
                    [Type::Bool, ty, ty].map(|ty| self.expression(ty, below));
                Code::loose(format!(
                    "if {condition} {{ {then} }} else {{ {otherwise} }}"
                ))
            }
            (_, 1) => Code::loose(
                self.match_on(&mut |this| this.expression(ty, below.min(1)).to_string()),
            ),
            (Type::Bits(width) | Type::Signed(width), 2..5) => {
                self.ordinary_number(ty, width, below)
            }
            (Type::Bits(width), _) => self.bits(width, below),
            (Type::Signed(width), _) => self.signed(width, below),
            (Type::Bool, _) => self.bool(below),
            (Type::Mode | Type::Packet, _) => self.leaf(ty),
        }
    }

    fn leaf(&mut self, ty: Type) -> Code {
        let known: Vec<String> = self
            .readable
            .iter()
            .filter(|(_, other)| *other == ty)
            .map(|(text, _)| text.clone())
            .collect();
        let is_read = !known.is_empty() && self.random.u8(..8) > 0;
        Code::atom(match ty {
            _ if is_read => self.pick(&known),
            Type::Bits(width) if known.is_empty() => {
                let from = self.any_width();
                format!(
                    "bit_cast::<{width}, {from}>({})",
                    self.leaf(Type::Bits(from))
                )
            }
            Type::Bits(width) => format!("bits::<{width}>({})", self.number(width)),
            Type::Signed(width) => format!("signed_cast({})", self.leaf(Type::Bits(width))),
            Type::Bool if self.random.bool() => "self.packet.q.val().flag".into(),
            Type::Bool => self.random.bool().to_string(),
            Type::Mode => format!("Mode::{}", self.pick(&MODES)),
            Type::Packet => "self.packet.q.val()".into(),
        })
    }

    /// A literal or a constant that fits in `width` bits. The ends of the range come up most.
    pub fn number(&mut self, width: usize) -> String {
        let largest = u64::MAX >> (64 - width.min(64));
        let number = match self.random.u8(..7) {
            0 if width >= 3 => {
                return self.pick(&["FIVE", "GENERIC", "TABLE[1]"]).into();
            }
            0 | 1 => self.random.u64(..=1),
            2 => largest,
            _ => self.random.u64(..=largest),
        };
        if self.random.bool() {
            format!("{number}")
        } else {
            format!("{number:#x}")
        }
    }

    /// Two operands of `width` bits, of which one may be a bare number.
    fn operands(&mut self, width: usize, depth: usize) -> (Code, Code) {
        let typed = self.expression(Type::Bits(width), depth);
        match self.random.u8(..8) {
            0 => (Code::atom(self.number(width)), typed),
            1..3 => (typed, Code::atom(self.number(width))),
            3 if width <= WIDEST_COMPLEMENT => (typed, Code::atom(self.number(width)).after("!")),
            _ => (typed, self.expression(Type::Bits(width), depth)),
        }
    }

    /// A `usize` below `limit`.
    fn position(&mut self, limit: usize, depth: usize) -> Code {
        let bits = limit.ilog2() as usize;
        match self.random.u8(..5) {
            0 if limit > 3 && !self.counters.is_empty() => {
                Code::atom(self.pick(&self.counters.clone()))
            }
            0 | 1 if bits > 0 => self.expression(Type::Bits(bits), depth).dot("index()"),
            2 if bits > 1 => {
                let index = self.leaf(Type::Bits(bits - 1)).dot("index()");
                match self.random.bool() {
                    true => index.with("+", Code::atom((limit - (1 << (bits - 1))).to_string())),
                    false => Code::atom((limit - 1).to_string()).with("-", index),
                }
            }
            _ => Code::atom(self.random.usize(..limit).to_string()),
        }
    }

    fn bits(&mut self, width: usize, depth: usize) -> Code {
        let (own, other) = (Type::Bits(width), self.any_width());
        match self.random.u8(..24) {
            0 => self.expression(own, depth).after("!"),
            1 | 2 => {
                let amount = match self.random.bool() {
                    true => Code::atom(self.random.usize(..=width + 1).to_string()),
                    false => self.expression(Type::Bits(self.widths[0]), depth),
                };
                self.expression(own, depth)
                    .with(self.pick(&["<<", ">>"]), amount)
            }
            3 | 4 => Code::atom(format!(
                "bit_cast::<{width}, {other}>({})",
                self.expression(Type::Bits(other), depth)
            )),
            5 | 6 => {
                let offset = self.position(other + 1, depth);
                self.expression(Type::Bits(other), depth)
                    .dot(&format!("get_bits::<{width}>({offset})"))
            }
            7 => {
                let (index, level) = (
                    self.position(width, depth),
                    self.expression(Type::Bool, depth),
                );
                self.expression(own, depth)
                    .dot(&format!("replace_bit({index}, {level})"))
            }
            8 => Code::atom(format!(
                "unsigned_cast({})",
                self.expression(Type::Signed(width), depth)
            )),
            9 => self
                .expression(own, depth)
                .with("+", self.expression(Type::Bool, depth)),
            10 => {
                let (ty, from) = self.pick(&[(Type::Bool, 1), (Type::Mode, 3), (Type::Packet, 12)]);
                Code::atom(format!(
                    "bit_cast::<{width}, {from}>({})",
                    self.expression(ty, depth).dot("into()")
                ))
            }
            11 if other <= WIDEST_INDEX && other + 2 <= width => {
                let index = self.expression(Type::Bits(other), depth).dot("index()");
                let number = index.with(self.pick(&["+", "*", "<<"]), Code::atom("2"));
                number.dot(&format!("to_bits::<{width}>()"))
            }
            12 if !self.in_method && width == self.widths[1] => Code::atom(format!(
                "self.mix({}, {})",
                self.expression(own, depth),
                self.expression(Type::Bool, depth)
            )),
            13 => Code::atom(format!(
                "unsigned_bit_cast::<{width}, {other}>({})",
                self.expression(Type::Signed(other), depth)
            )),
            14 if width == 16 => {
                let [a, b] = [(); 2].map(|()| self.leaf(own));
                a.with("*", b).dot("get_bits::<16>(3)")
            }
            15..18 => Code::atom(format!(
                "bit_cast::<{width}, 8>({})",
                self.byte(depth).dot("to_bits()")
            )),
            18 => Code::atom(format!(
                "bit_cast::<{width}, 6>({})",
                self.expression(Type::Mode, depth).dot("into()")
            )),
            _ => {
                let (left, right) = self.operands(width, depth);
                left.with(self.pick(&["+", "+", "-", "-", "&", "|", "^"]), right)
            }
        }
    }

    /// A `u8`, whose sums overflow and whose shifts go past its top.
    fn byte(&mut self, depth: usize) -> Code {
        let Some(below) = depth.checked_sub(1) else {
            return self.leaf(Type::Bits(8)).dot("to_u8()");
        };
        let right = match self.random.bool() {
            true => Code::atom(self.random.u8(..12).to_string()),
            false => self.byte(below),
        };
        let operator = self.pick(&["+", "-", "*", "<<", ">>", "^"]);
        self.byte(below).with(operator, right)
    }

    fn signed(&mut self, width: usize, depth: usize) -> Code {
        let (own, other) = (Type::Signed(width), self.any_width());
        match self.random.u8(..9) {
            0 => self.expression(own, depth).after("-"),
            1 | 2 => Code::atom(format!(
                "signed_bit_cast::<{width}, {other}>({})",
                self.expression(Type::Signed(other), depth)
            )),
            3 => {
                let offset = self.position(other + 1, depth);
                self.expression(Type::Signed(other), depth)
                    .dot(&format!("get_bits::<{width}>({offset})"))
            }
            4 if width > 3 => Code::atom(format!("signed::<{width}>({})", self.random.i8(-7..=7))),
            5 if width == 16 => {
                let [a, b] = [(); 2].map(|()| self.leaf(own));
                a.with("*", b).dot("get_bits::<16>(16)")
            }
            5 | 6 => Code::atom(format!(
                "signed_cast({})",
                self.expression(Type::Bits(width), depth)
            )),
            _ => self
                .expression(own, depth)
                .with(self.pick(&["+", "-"]), self.expression(own, depth)),
        }
    }

    fn bool(&mut self, depth: usize) -> Code {
        let width = self.any_width();
        let (ty, operators) = match self.random.u8(..18) {
            16 => {
                return Code::atom(format!(
                    "bool::from({})",
                    self.expression(Type::Mode, depth)
                ));
            }
            17 => {
                return self
                    .byte(depth)
                    .with(self.pick(COMPARISONS), self.byte(depth));
            }
            0 => return self.expression(Type::Bool, depth).after("!"),
            1 => {
                return self
                    .expression(Type::Bits(width), depth)
                    .dot(self.pick(&["any()", "all()", "xor()"]));
            }
            2 | 3 => {
                let index = self.position(width, depth);
                let whole = self.expression(Type::Bits(width), depth);
                return match self.random.bool() {
                    true => whole.dot(&format!("get_bit({index})")),
                    false => whole.index(&index.to_string()),
                };
            }
            4 => {
                let (subject, patterns) = self.subject_and_patterns();
                return Code::atom(format!("matches!({subject}, {})", patterns[0]));
            }
            5 => {
                return self
                    .expression(Type::Signed(width), depth)
                    .dot("sign_bit()");
            }
            6 | 7 => (
                Type::Bool,
                &["&&", "||", "&&", "||", "&", "|", "^", "==", "!="][..],
            ),
            8 => self.pick(&[(Type::Mode, COMPARISONS), (Type::Packet, &COMPARISONS[..2])]),
            9 | 10 => (Type::Signed(width), COMPARISONS),
            _ => {
                let (left, right) = self.operands(width, depth);
                return left.with(self.pick(COMPARISONS), right);
            }
        };
        self.expression(ty, depth)
            .with(self.pick(operators), self.expression(ty, depth))
    }

    /// Something to match on, and some patterns for it, which may overlap.
    fn subject_and_patterns(&mut self) -> (Code, Vec<String>) {
        let is_mode = self.random.bool();
        let width = self.widths[0].max(2);
        let mut values: Vec<usize> = (0..if is_mode { MODES.len() } else { 1 << width }).collect();
        self.random.shuffle(&mut values);
        let spell = |value: usize| match value {
            _ if is_mode => format!("Mode::{}", MODES[value]),
            10.. => format!("{value:#X}"),
            _ => value.to_string(),
        };
        let pattern = |pair: &[usize]| match self.random.u8(..6) {
            0 | 1 => format!("{} | {}", spell(pair[0]), spell(pair[1])),
            2 if !is_mode => format!(
                "{}..={}",
                spell(pair[0].min(pair[1])),
                spell(pair[0].max(pair[1]))
            ),
            3 if !is_mode => {
                format!("..{} | {}..", spell(pair[0] + 1), spell(pair[1]))
            }
            _ => spell(pair[0]),
        };
        let patterns = values.windows(2).take(3).map(pattern).collect();
        match is_mode {
            true => (self.expression(Type::Mode, 1), patterns),
            false if self.random.bool() => (self.expression(Type::Bits(width), 1), patterns),
            false => (
                self.expression(Type::Bits(width), 1).dot("index()"),
                patterns,
            ),
        }
    }

    /// A `match`, with `body` for each arm's.
    pub fn match_on(&mut self, body: &mut dyn FnMut(&mut Self) -> String) -> String {
        let (subject, patterns) = self.subject_and_patterns();
        let mut arms = String::new();
        for pattern in &patterns[..self.random.usize(1..=patterns.len())] {
            let guard = match self.random.u8(..4) == 0 {
                true => format!(" if {}", self.expression(Type::Bool, 1)),
                false => String::new(),
            };
            arms += &format!("{pattern}{guard} => {{ {} }}\n", body(self));
        }
        format!("match {subject} {{\n{arms}_ => {{ {} }}\n}}", body(self))
    }
}
