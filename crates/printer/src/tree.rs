//! A kernel's syntax tree. `#[kernel]` writes it as JSON, and a widget's tree is translated into it.

use serde::Deserialize;

use super::expr::{Operator, Spelling};

/// The number of a [`Hole`](super::describe::Hole) in the method.
pub(super) type HoleId = usize;

#[derive(Debug, Deserialize)]
pub(super) struct Function {
    /// Each with the hole for its type.
    pub(super) parameters: Vec<(Pattern, HoleId)>,
    pub(super) body: Node,
    /// The paths of the signals that it reads, with a `#` for each index.
    pub(super) reads: Vec<String>,
    /// The methods that it calls on its block or on a part, each after that one's path and a dot.
    pub(super) receivers: Vec<(String, HoleId)>,
}

impl Function {
    pub(super) fn of(body: Node) -> Self {
        Self {
            parameters: Vec::new(),
            body,
            reads: Vec::new(),
            receivers: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
pub(super) enum Node {
    /// A node on this line of the method's file.
    At(u32, Box<Node>),
    /// Statements, and then perhaps the block's value.
    Block(Vec<Node>, Option<Box<Node>>),
    /// With its `else`.
    Let(Box<Pattern>, Box<Node>, Option<Box<Node>>),
    /// To a variable, or to a part of one.
    Assign(Name, Path, Box<Node>),
    /// To a signal. The path goes on through `next`, and perhaps into a part of the value.
    Drive(Path, Box<Node>),
    Link(Path, Path, HoleId),
    If(Box<Node>, Box<Node>, Box<Node>),
    /// With whether it is left to the printer to see that the arms take every value.
    Match(Box<Node>, Vec<(Test, Node)>, bool),
    Matches(Box<Node>, Box<Test>),
    For(Box<Pattern>, Box<Passes>, Box<Node>),
    /// What this kind of jump within it leaves.
    Leavable(Jump, Box<Node>),
    Leave(Jump, Box<Node>),
    /// Of a function or a value's method, or else of a method of the block or the part at this path.
    Call(HoleId, Option<Path>, Vec<Node>),
    /// An assertion or a print: its closure, its purpose, what it asserts, and the closure's values.
    Watch(HoleId, crate::module::Purpose, Option<Box<Node>>, Vec<Node>),
    /// One that needs the block itself.
    Unrecorded,

    Bool(bool),
    Constant(HoleId, Spelling),
    Variable(Name),
    Read(Path),
    /// What a signal has been assigned so far. The path is as in `Drive`.
    Next(Path),
    Within(Box<Node>, Box<Segment>),
    /// The type, the fields that are named, and where the others come from.
    Struct(HoleId, Vec<(String, Node)>, Option<Box<Node>>),
    Tuple(Vec<Node>),
    /// The type, and all the elements or the one that is repeated.
    Array(HoleId, Vec<Node>),
    /// The highest piece first, and the type of the whole.
    Cat(Vec<Node>, HoleId),
    Unary(Unary, Box<Node>),
    Binary(Box<Node>, Operator, Box<Node>),
    /// With the type of the result.
    Product(Box<Node>, Box<Node>, HoleId),
    /// The receiver is the first of the values.
    Method(Builtin, Vec<Node>),
    /// `&&` and `||`, which may skip their right side.
    And(Box<Node>, Box<Node>),
    Or(Box<Node>, Box<Node>),
    Convert(Conversion, Box<Node>, HoleId),
    /// The subject of a `match`, as the number that its patterns see.
    Matched(Box<Node>),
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
    /// An element, or a bit.
    Index(Node),
    /// Its start, its end unless that has decided its width, and its type.
    Slice(Node, Option<Node>, HoleId),
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Passes {
    pub(super) over: Over,
    /// In the order in which they are written.
    pub(super) adapters: Vec<Adapter>,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) enum Over {
    /// Its start and its end, and whether the end is included.
    Range(Node, Node, bool),
    Array(Node),
}

#[derive(Clone, Debug, Deserialize)]
pub(super) enum Adapter {
    Rev,
    StepBy(Node),
    Enumerate,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(super) enum Jump {
    Return,
    Break,
    Continue,
}

/// An arm's pattern and its guard.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct Test(pub(super) Pattern, pub(super) Option<Node>);

#[derive(Clone, Debug, Deserialize)]
pub(super) enum Pattern {
    Any,
    /// A name, whether it is `mut`, and what it must meet besides.
    Bind(String, bool, Box<Pattern>),
    Equal(Node),
    /// That of an `Option`, or an enum's variant of this name.
    None,
    /// Its ends, and whether the upper one is included.
    Range(Option<Node>, Option<Node>, bool),
    /// None of them binds a name.
    Or(Vec<Pattern>),
    /// Of a struct or an `Option`.
    Fields(Vec<(String, Pattern)>),
    /// Of a tuple or an array: those before any `..`, and those after it.
    Row(Vec<Pattern>, Vec<Pattern>),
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

/// A method of Rust's that a kernel may call.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Builtin {
    WrappingAdd,
    WrappingSub,
    WrappingMul,
    WrappingNeg,
    WrappingAbs,
    WrappingShl,
    WrappingShr,
    SaturatingAdd,
    SaturatingSub,
    SaturatingMul,
    SaturatingNeg,
    SaturatingAbs,
    OverflowingAdd,
    OverflowingSub,
    Min,
    Max,
    Clamp,
    CountOnes,
    CountZeros,
    LeadingZeros,
    LeadingOnes,
    TrailingZeros,
    TrailingOnes,
    RotateLeft,
    RotateRight,
    ReverseBits,
    Len,
    Some,
    ThenSome,
    IsSome,
    IsNone,
    UnwrapOr,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(super) enum Conversion {
    /// Keeps the number, which must fit: `into`.
    Fit,
    /// The same where nothing is written, so it must be known to fit before the circuit runs.
    Implied,
    /// Cuts off the top, or adds zeros: `bit_cast`.
    Pad,
    /// Cuts off the top, or repeats a signed value's sign: `signed_bit_cast` and `as`.
    Extend,
    ZeroExtend,
    SignExtend,
}
