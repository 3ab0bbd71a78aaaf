//! A kernel's syntax tree. `#[kernel]` writes it as JSON, and a widget's tree is translated into it.

use serde::Deserialize;

use super::expr::{Operator, Spelling};

/// The number of a [`Hole`](super::describe::Hole) in the method.
pub(super) type HoleId = usize;

/// A method's parameters, each with whether it is `mut`, and its body.
#[derive(Debug, Deserialize)]
pub(super) struct Function(pub(super) Vec<(String, bool)>, pub(super) Node);

#[derive(Clone, Debug, Deserialize)]
pub(super) enum Node {
    /// A node on this line of the method's file.
    At(u32, Box<Node>),
    /// Statements, and then perhaps the block's value.
    Block(Vec<Node>, Option<Box<Node>>),
    /// The name, whether it is `mut`, and the value.
    Let(String, bool, Box<Node>),
    /// To a variable, or to a field of one.
    Assign(Name, Path, Box<Node>),
    /// To a signal. The path goes on through `next`, and perhaps into a field.
    Drive(Path, Box<Node>),
    Link(Path, Path, HoleId),
    If(Box<Node>, Box<Node>, Box<Node>),
    Match(Box<Node>, Vec<(Test, Node)>),
    Matches(Box<Node>, Box<Test>),
    For(String, Box<Count>, Box<Node>),
    Call(HoleId, Vec<Node>),
    /// An assertion or a print: its closure, whether it prints, what it asserts, and the closure's values.
    Watch(HoleId, bool, Option<Box<Node>>, Vec<Node>),
    /// One that needs the block itself.
    Unrecorded,

    Bool(bool),
    Constant(HoleId, Spelling),
    /// Of a constant array.
    Element(HoleId, Box<Node>),
    Variable(Name),
    Read(Path),
    Field(Box<Node>, String),
    /// The type, the fields that are named, and where the others come from.
    Struct(HoleId, Vec<(String, Node)>, Option<Box<Node>>),
    Unary(Unary, Box<Node>),
    Binary(Box<Node>, Operator, Box<Node>),
    /// `&&` and `||`, which may skip their right side.
    And(Box<Node>, Box<Node>),
    Or(Box<Node>, Box<Node>),
    Convert(Conversion, Box<Node>, HoleId),
    /// An `into` or a `from` that may be the user's own, with its [`Trials`](super::describe::Trials).
    Tried(Box<Node>, HoleId),
    /// The node, unless the hole objects to its function or its type.
    Vouched(HoleId, Box<Node>),
    GetBit(Box<Node>, Box<Node>),
    GetBits(Box<Node>, Box<Node>, HoleId),
    ReplaceBit(Box<Node>, Box<Node>, Box<Node>),
}

/// A variable. If several are spelled alike, the hole says how many of them were declared after it.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct Name(pub(super) String, pub(super) Option<HoleId>);

pub(super) type Path = Vec<Segment>;

#[derive(Clone, Debug, Deserialize)]
pub(super) enum Segment {
    Field(String),
    Index(Node),
}

/// A loop's start and end, whether the end is included, and whether it counts down.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct Count(
    pub(super) Node,
    pub(super) Node,
    pub(super) bool,
    pub(super) bool,
);

/// An arm's alternatives, the name that it binds, and its guard.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct Test(
    pub(super) Vec<Pattern>,
    pub(super) Option<String>,
    pub(super) Option<Node>,
);

#[derive(Clone, Debug, Deserialize)]
pub(super) enum Pattern {
    Any,
    Equal(Node),
    /// Its ends, and whether the upper one is included.
    Range(Option<Node>, Option<Node>, bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Unary {
    #[serde(rename = "!")]
    Not,
    #[serde(rename = "-")]
    Negate,
    Any,
    All,
    Xor,
    SignBit,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(super) enum Conversion {
    /// Keeps the number, which must fit: `into`.
    Fit,
    /// Cuts off the top, or adds zeros: `bit_cast`.
    Pad,
    /// Cuts off the top, or repeats a signed value's sign: `signed_bit_cast` and `as`.
    Extend,
}
