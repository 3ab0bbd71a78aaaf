//! Blocks, variables, assignments and loops.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{
    Block, Expr, ExprAssign, ExprForLoop, Local, Macro, Pat, RangeLimits, Result, Stmt, Token,
};

use crate::json::{Json, list, name, optional, text, variant};
use crate::place::{Place, Step};
use crate::translator::{Translator, refuse};

/// The macros that serve the simulation alone, and leave nothing on the chip.
pub(crate) const PRINTS: [&str; 4] = ["print", "println", "eprint", "eprintln"];
pub(crate) const ASSERTIONS: [&str; 6] = [
    "assert",
    "assert_eq",
    "assert_ne",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
];

/// The last word of a macro's path.
pub(crate) fn macro_name(call: &Macro) -> String {
    let last = call.path.segments.last();
    last.map(|last| last.ident.to_string()).unwrap_or_default()
}

pub(crate) fn nothing() -> Json {
    sequence(Vec::new(), None)
}

fn sequence(statements: Vec<Json>, value: Option<Json>) -> Json {
    variant("Block", &[&list(statements), &optional(value)])
}

/// Gives `node` a line, for the errors that the printer finds.
pub(crate) fn located(at: proc_macro2::Span, node: &Json) -> Json {
    variant("At", &[&at.unwrap().line(), node])
}

impl Translator {
    pub(crate) fn block(&mut self, block: &mut Block) -> Result<Json> {
        self.scoped(|this| {
            let has_value = matches!(block.stmts.last(), Some(Stmt::Expr(_, None)));
            let statements = block.stmts.iter_mut().map(|it| this.statement(it));
            let mut statements = statements.collect::<Result<Vec<Json>>>()?;
            let value = statements.pop_if(|_| has_value);
            Ok(sequence(statements, value))
        })
    }

    fn statement(&mut self, statement: &mut Stmt) -> Result<Json> {
        let span = statement.span();
        let node = match statement {
            Stmt::Local(local) => self.declaration(local)?,
            Stmt::Expr(expr, _) => self.expression(expr)?,
            Stmt::Macro(call) => self.statement_macro(&mut call.mac)?,
            Stmt::Item(item) => {
                return refuse(
                    first_token(item),
                    "only a `const` or a `use` may be declared in a kernel, at its top: move this out",
                );
            }
        };
        Ok(located(span, &node))
    }

    fn declaration(&mut self, local: &mut Local) -> Result<Json> {
        let Some(initial) = &mut local.init else {
            return refuse(
                &local.pat,
                "a kernel's variable needs its value at once: write `let name = value;`",
            );
        };
        if let Some((word, _)) = &initial.diverge {
            return refuse(word, "a kernel has no `let ... else`: write a `match`");
        }
        let (value, varies) = self.watched(&mut initial.expr)?;
        let pattern = match &local.pat {
            Pat::Type(typed) => &typed.pat,
            plain => plain,
        };
        match pattern {
            Pat::Wild(_) => Ok(value),
            Pat::Ident(variable) if variable.by_ref.is_none() && variable.subpat.is_none() => {
                self.declare(&variable.ident, varies);
                let is_mutable = variable.mutability.is_some();
                Ok(variant(
                    "Let",
                    &[&name(&variable.ident), &is_mutable, &value],
                ))
            }
            _ => refuse(
                pattern,
                "a kernel's `let` takes one name: write a `let` for each value",
            ),
        }
    }

    pub(crate) fn assignment(&mut self, assignment: &mut ExprAssign) -> Result<Json> {
        let (target, value) = (&mut *assignment.left, &mut *assignment.right);
        match Place::of(target) {
            Some(place)
                if place.root == "self" && place.steps.iter().skip(1).any(Step::is_next) =>
            {
                self.claims.add_assigned(&place.steps);
                Ok(variant(
                    "Drive",
                    &[&self.steps(target)?, &self.expression(value)?],
                ))
            }
            Some(place) if self.is_variable(&place.root) && !place.steps.contains(&Step::Index) => {
                let (steps, value) = (self.steps(target)?, self.expression(value)?);
                Ok(variant(
                    "Assign",
                    &[&self.variable(&place.root), &steps, &value],
                ))
            }
            _ => refuse(
                target,
                "a kernel assigns to a signal's `.next` or to a `let mut`: write `self.signal.next = value`",
            ),
        }
    }

    pub(crate) fn for_loop(&mut self, looped: &mut ExprForLoop) -> Result<Json> {
        let (range, is_reversed) = match &mut *looped.expr {
            Expr::MethodCall(call) if call.method == "rev" => (&mut *call.receiver, true),
            forward => (forward, false),
        };
        let range = without_parentheses(range);
        let Expr::Range(syn::ExprRange {
            start: Some(start),
            end: Some(end),
            limits,
            ..
        }) = range
        else {
            return refuse(
                range,
                "a kernel's `for` counts through a range: write `for i in 0..N`",
            );
        };
        let is_inclusive = matches!(limits, RangeLimits::Closed(_));
        let (start, end) = (self.bound(start)?, self.bound(end)?);
        self.scoped(|this| {
            let counter = match &*looped.pat {
                Pat::Wild(_) => text("_"),
                Pat::Ident(counter) if counter.mutability.is_none() => {
                    this.declare(&counter.ident, false);
                    name(&counter.ident)
                }
                other => {
                    return refuse(
                        other,
                        "a kernel's `for` takes one name: write `for i in 0..N`",
                    );
                }
            };
            let range = list([
                &start as &dyn std::fmt::Display,
                &end,
                &is_inclusive,
                &is_reversed,
            ]);
            Ok(variant(
                "For",
                &[&counter, &range, &this.block(&mut looped.body)?],
            ))
        })
    }

    /// The compiler works out a bound that names no value of the kernel, so that may call any `const fn`.
    fn bound(&mut self, bound: &mut Expr) -> Result<Json> {
        if self.names_a_value(bound.to_token_stream()) {
            return self.fixed(
                bound,
                "a signal cannot bound a loop: loop to its largest value, with an `if` inside",
            );
        }
        Ok(match calls_more_than_arithmetic(bound.to_token_stream()) {
            true => self.compiled(bound),
            false => self.constant(bound, variant("Decimal", &[])),
        })
    }

    /// The node for `expr`, which the compiler must be able to work out.
    pub(crate) fn compiled(&mut self, expr: &mut Expr) -> Json {
        *expr = Expr::Verbatim(quote_spanned!(expr.span()=> const { #expr }));
        self.constant(expr, variant("Decimal", &[]))
    }

    fn names_a_value(&self, tokens: TokenStream) -> bool {
        tokens.into_iter().any(|token| match token {
            TokenTree::Ident(word) => word == "self" || self.is_variable(&word),
            TokenTree::Group(group) => self.names_a_value(group.stream()),
            _ => false,
        })
    }

    /// The macro stays in the kernel's copy, since it may decide a variable's type.
    pub(crate) fn statement_macro(&mut self, call: &mut Macro) -> Result<Json> {
        let is_bare = call.path.get_ident().is_some();
        match macro_name(call).as_str() {
            "dff_setup" if is_bare => self.wire_clocks(call, true),
            "clock" if is_bare => self.wire_clocks(call, false),
            called if PRINTS.contains(&called) || ASSERTIONS.contains(&called) => {
                Ok(self.watch(call))
            }
            "unreachable" | "panic" | "todo" | "unimplemented" => refuse(
                &call.path,
                "a chip cannot panic: give this case a value, or leave it empty with `{}`",
            ),
            _ => refuse(
                &call.path,
                "a kernel cannot see into this macro: write its code out, or make it a `#[kernel]` method",
            ),
        }
    }

    /// Spells out `clock!(self, clock, parts..)`, or `dff_setup!`, which also makes each register hold.
    fn wire_clocks(&mut self, call: &Macro, holds: bool) -> Result<Json> {
        let names = call.parse_body_with(|input: ParseStream| {
            input.parse::<Token![self]>()?;
            input.parse::<Token![,]>()?;
            Punctuated::<Ident, Token![,]>::parse_separated_nonempty(input)
        });
        let Ok(names) = names else {
            return refuse(
                call,
                "this macro takes fields' names: write `(self, clock, first, second)`",
            );
        };
        let clock = &names[0];
        let mut statements = Vec::new();
        for part in names.iter().skip(1) {
            let mut assign = |tokens| self.wiring(syn::parse2(tokens)?);
            statements.push(assign(quote!(self.#part.clock.next = self.#clock.val()))?);
            if holds {
                statements.push(assign(quote!(self.#part.d.next = self.#part.q.val()))?);
            }
        }
        Ok(sequence(statements, None))
    }

    /// `self.to.next = self.from.val()`, which is not in the kernel's copy and so can fill no hole.
    fn wiring(&mut self, mut assignment: ExprAssign) -> Result<Json> {
        let (Some(target), Expr::MethodCall(read)) =
            (Place::of(&assignment.left), &mut *assignment.right)
        else {
            unreachable!()
        };
        self.claims.add_assigned(&target.steps);
        let value = variant("Read", &[&self.steps(&mut read.receiver)?]);
        let target = self.steps(&mut assignment.left)?;
        Ok(variant("Drive", &[&target, &value]))
    }
}

/// Whether it calls anything but `min` and its kin, which are no `const fn`s, and cannot change either.
fn calls_more_than_arithmetic(tokens: TokenStream) -> bool {
    const STEADY: [&str; 5] = ["min", "max", "clamp", "from", "into"];
    let mut before = String::new();
    tokens.into_iter().any(|token| {
        let before = std::mem::replace(&mut before, token.to_string());
        let TokenTree::Group(group) = token else {
            return false;
        };
        let ends_a_name =
            before.ends_with(|last: char| last.is_alphanumeric() || "_>!)".contains(last));
        ends_a_name && !STEADY.contains(&&*before) || calls_more_than_arithmetic(group.stream())
    })
}

pub(crate) fn without_parentheses(expr: &mut Expr) -> &mut Expr {
    match expr {
        Expr::Paren(paren) => without_parentheses(&mut paren.expr),
        Expr::Group(group) => without_parentheses(&mut group.expr),
        bare => bare,
    }
}

pub(crate) fn first_token(syntax: &impl ToTokens) -> Option<TokenTree> {
    syntax.to_token_stream().into_iter().next()
}
