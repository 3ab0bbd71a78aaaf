//! How a number takes the type of its place.
//!
//! The attribute sees no types. But the form of an expression tells whether it may be an integer, and whether Rust is still
//! free to choose which. A conversion is only ever added where it leaves that choice as it would have been.

use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Ident, Lit, Stmt, UnOp};

use crate::calls::function_name;
use crate::json::{Json, text, variant};
use crate::translator::{Translator, support};

/// What the form of an expression tells of its type. Of two operands, the later kind decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Typing {
    /// Only bare numbers decide it.
    Literal,
    /// An integer, of the type that its uses give it.
    Loose,
    /// One that is used where only one type will do, such as an index.
    Pinned,
    /// Any type, which its place has no say in.
    Known,
    /// The same, but surely no integer.
    NoInteger,
    /// Its place decides, as for `value.into()`.
    Open,
}

impl Typing {
    pub(crate) fn is_an_open_integer(self) -> bool {
        self <= Self::Loose
    }

    /// That of a field or of an element.
    pub(crate) fn of_a_part(self) -> Self {
        match self {
            Self::Literal => Self::Loose,
            Self::NoInteger => Self::Known,
            other => other,
        }
    }
}

/// What is known of the place that a value goes to.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) enum Goal {
    #[default]
    Free,
    /// It is a branch, and another has a type.
    Beside,
    /// It is an argument, whose type may be a parameter.
    Likely,
    Certain,
}

pub(crate) struct Typed {
    pub(crate) node: Json,
    pub(crate) typing: Typing,
}

impl Json {
    pub(crate) fn typed(self, typing: Typing) -> Typed {
        Typed { node: self, typing }
    }
}

impl Translator {
    /// Gives `expr` the type of its place, through `fit` or `number`. It still tells that place as little as it did.
    pub(crate) fn implied(&mut self, function: &str, operand: &Typed, expr: &mut Expr) -> Typed {
        let at = expr.span();
        let (kernel, function) = (support(at), Ident::new(function, at));
        *expr = Expr::Verbatim(quote_spanned!(at=> #kernel::#function(#expr)));
        self.conversion("Implied", &operand.node, expr)
            .typed(operand.typing)
    }

    /// The node that converts `operand` to the type of `whole`.
    pub(crate) fn conversion(&mut self, how: &str, operand: &Json, whole: &mut Expr) -> Json {
        variant("Convert", &[&text(how), operand, &self.type_of(whole)])
    }

    /// Whether it is made of numbers, constants in capitals and open variables, such as a loop's index.
    pub(crate) fn is_a_plain_number(&self, expr: &Expr) -> bool {
        let is_open = |word: &Ident| {
            let variable = self.variables.iter().rfind(|it| it.name == *word);
            variable.is_some_and(|it| it.typing <= Typing::Pinned)
        };
        deciders(expr).iter().all(|leaf| match leaf {
            Expr::Lit(literal) => matches!(literal.lit, Lit::Int(_) | Lit::Byte(_)),
            Expr::Path(path) => {
                is_in_capitals(&path.path) || path.path.get_ident().is_some_and(is_open)
            }
            _ => false,
        })
    }

    /// Whether it is like `0x80 >> signal`.
    pub(crate) fn is_a_sliding_number(&self, expr: &Expr) -> bool {
        matches!(bare(expr), Expr::Binary(shift) if matches!(shift.op, BinOp::Shr(_)))
            && is_literal(expr)
            && self.is_shifted_by_a_signal(expr)
    }

    fn is_shifted_by_a_signal(&self, expr: &Expr) -> bool {
        matches!(bare(expr), Expr::Binary(shift) if matches!(shift.op, BinOp::Shl(_) | BinOp::Shr(_))
            && (!self.is_a_plain_number(&shift.right) || self.is_shifted_by_a_signal(&shift.left)))
    }

    /// The goal for the branches of a value that has no place.
    pub(crate) fn goal_among(&self, branching: &Expr) -> Goal {
        let tails = tails(branching);
        let has_a_type = |tail: &&Expr| !self.is_a_plain_number(tail) && !is_open(tail);
        match tails.iter().any(has_a_type) {
            true => Goal::Beside,
            false => Goal::Free,
        }
    }
}

/// By Rust's own custom that makes it a constant, though a variant may be named so too.
pub(crate) fn is_in_capitals(path: &syn::Path) -> bool {
    let last = path.segments.last().map(|last| last.ident.to_string());
    last.is_some_and(|name| !name.contains(char::is_lowercase))
}

pub(crate) fn bare(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(paren) => bare(&paren.expr),
        Expr::Group(group) => bare(&group.expr),
        other => other,
    }
}

/// The operands that have the type of `expr`.
fn deciders(expr: &Expr) -> Vec<&Expr> {
    use BinOp::*;
    match bare(expr) {
        Expr::Unary(unary) => deciders(&unary.expr),
        whole @ Expr::Binary(binary) => match binary.op {
            Shl(_) | Shr(_) => deciders(&binary.left),
            Add(_) | Sub(_) | Mul(_) | Div(_) | Rem(_) | BitAnd(_) | BitOr(_) | BitXor(_) => {
                [deciders(&binary.left), deciders(&binary.right)].concat()
            }
            _ => vec![whole],
        },
        other => vec![other],
    }
}

pub(crate) fn is_literal(expr: &Expr) -> bool {
    deciders(expr).iter().all(|leaf| {
        matches!(leaf, Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. })
            if number.suffix().is_empty() && number.base10_parse::<u64>().is_ok())
    })
}

/// Whether it is literal, and yet depends on its width: `!1`, or `1 << n`. Its numbers then take their type first.
pub(crate) fn is_a_mask(expr: &Expr) -> bool {
    use BinOp::*;
    is_literal(expr)
        && match bare(expr) {
            Expr::Unary(unary) => matches!(unary.op, UnOp::Not(_)),
            Expr::Binary(binary) => match binary.op {
                Shl(_) => true,
                Add(_) | Sub(_) | BitAnd(_) | BitOr(_) | BitXor(_) => {
                    is_a_mask(&binary.left) || is_a_mask(&binary.right)
                }
                _ => false,
            },
            _ => false,
        }
}

fn is_open(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::MethodCall(call) => call.method == "into",
        Expr::Call(call) => ["default", "from"].contains(&&*function_name(call)),
        Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => true,
        _ => false,
    }
}

/// What an `if` or a `match` may give.
fn tails(expr: &Expr) -> Vec<&Expr> {
    fn of_block(block: &syn::Block) -> Vec<&Expr> {
        match block.stmts.last() {
            Some(Stmt::Expr(last, None)) => tails(last),
            _ => Vec::new(),
        }
    }
    match bare(expr) {
        Expr::Block(block) => of_block(&block.block),
        Expr::Match(choice) => choice
            .arms
            .iter()
            .flat_map(|arm| tails(&arm.body))
            .collect(),
        Expr::If(choice) => {
            let otherwise = choice
                .else_branch
                .iter()
                .flat_map(|(_, otherwise)| tails(otherwise));
            of_block(&choice.then_branch)
                .into_iter()
                .chain(otherwise)
                .collect()
        }
        other => vec![other],
    }
}

/// Whether `statements` use the variable `name` as an index or as an argument, and so decide its type.
pub(crate) fn pins(statements: &[Stmt], name: &Ident) -> bool {
    let mut search = PinSearch {
        name,
        is_found: false,
    };
    statements.iter().for_each(|it| search.visit_stmt(it));
    search.is_found
}

struct PinSearch<'a> {
    name: &'a Ident,
    is_found: bool,
}

impl<'a> Visit<'a> for PinSearch<'_> {
    fn visit_expr(&mut self, expr: &'a Expr) {
        let uses: Vec<&Expr> = match expr {
            Expr::Index(element) => match bare(&element.index) {
                Expr::Range(range) => [&range.start, &range.end]
                    .into_iter()
                    .flatten()
                    .map(|it| &**it)
                    .collect(),
                index => vec![index],
            },
            Expr::MethodCall(call) if !crate::methods::is_of_numbers(&call.method) => {
                call.args.iter().collect()
            }
            Expr::Call(call)
                if !["bits", "signed", "from", "Some"].contains(&&*function_name(call)) =>
            {
                call.args.iter().collect()
            }
            _ => Vec::new(),
        };
        let is_it = |leaf: &Expr| matches!(leaf, Expr::Path(path) if path.path.is_ident(self.name));
        self.is_found |= uses.into_iter().flat_map(deciders).any(is_it);
        visit::visit_expr(self, expr);
    }
}
