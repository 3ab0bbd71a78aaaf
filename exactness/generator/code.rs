//! Rust source, with only the parentheses that Rust needs.

use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Bits(usize),
    Signed(usize),
    Bool,
    Mode,
    Packet,
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bits(width) => write!(formatter, "Bits<{width}>"),
            Self::Signed(width) => write!(formatter, "Signed<{width}>"),
            Self::Bool => write!(formatter, "bool"),
            Self::Mode => write!(formatter, "Mode"),
            Self::Packet => write!(formatter, "Packet"),
        }
    }
}

/// Rust's binary operators, the loosest first.
const PRECEDENCE: [&[&str]; 9] = [
    &["||"],
    &["&&"],
    &["==", "!=", "<", "<=", ">", ">="],
    &["|"],
    &["^"],
    &["&"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
pub const COMPARISONS: &[&str] = PRECEDENCE[2];
const LOOSEST: usize = 0;
const UNARY: usize = PRECEDENCE.len() + 1;
const TIGHTEST: usize = UNARY + 1;

/// An expression, and how tightly it binds.
pub struct Code(String, usize);

impl Code {
    /// A name, a literal or a call.
    pub fn atom(text: impl Into<String>) -> Self {
        Self(text.into(), TIGHTEST)
    }

    /// An `if` or a `match`.
    pub fn loose(text: String) -> Self {
        Self(text, LOOSEST)
    }

    pub fn after(self, operator: &str) -> Self {
        Self(format!("{operator}{}", self.at_least(UNARY)), UNARY)
    }

    /// `rest` is a method call or a field, without its dot.
    pub fn dot(self, rest: &str) -> Self {
        Self::atom(format!("{}.{rest}", self.at_least(TIGHTEST)))
    }

    pub fn index(self, position: &str) -> Self {
        Self::atom(format!("{}[{position}]", self.at_least(TIGHTEST)))
    }

    pub fn with(self, operator: &str, right: Self) -> Self {
        let level = 1 + PRECEDENCE
            .iter()
            .position(|group| group.contains(&operator))
            .expect("it is Rust's");
        // Comparisons do not chain, and all else groups from the left.
        let left = self.at_least(level + usize::from(COMPARISONS.contains(&operator)));
        Self(
            format!("{left} {operator} {}", right.at_least(level + 1)),
            level,
        )
    }

    fn at_least(self, level: usize) -> String {
        if self.1 < level {
            format!("({})", self.0)
        } else {
            self.0
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
