//! Blocks, variables, loops and jumps.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Block, Error, Expr, ExprForLoop, ExprMacro, Local, Pat, RangeLimits, Result, Stmt};

use crate::json::{Json, list, optional, text, variant};
use crate::patterns::Subject;
use crate::translator::{Translator, refuse};
use crate::typing::{Goal, Typed, Typing, is_literal};

const NO_LABELS: &str =
    "a kernel has no labels: put the loops in a function, and `return` from that";
const NO_BOUND: &str =
    "a signal cannot bound a loop: loop to its largest value, with an `if` inside";

pub(crate) fn nothing() -> Json {
    sequence(Vec::new(), None)
}

pub(crate) fn sequence(statements: Vec<Json>, value: Option<Json>) -> Json {
    variant("Block", &[&list(statements), &optional(value)])
}

/// Gives `node` a line, for the errors that the printer finds.
pub(crate) fn located(at: proc_macro2::Span, node: &Json) -> Json {
    variant("At", &[&at.unwrap().line(), node])
}

impl Translator {
    pub(crate) fn block(&mut self, block: &mut Block, goal: Goal) -> Typed {
        self.scoped(|this| {
            let (mut nodes, mut value, mut rest) = (Vec::new(), None, &mut block.stmts[..]);
            while let [statement, later @ ..] = rest {
                if let Stmt::Macro(call) = statement {
                    let (attrs, mac) = (call.attrs.clone(), call.mac.clone());
                    *statement = Stmt::Expr(Expr::Macro(ExprMacro { attrs, mac }), call.semi_token);
                }
                let at = statement.span();
                match statement {
                    Stmt::Expr(last, None) if later.is_empty() => {
                        let Typed { node, typing } = this.placed(last, goal);
                        value = Some(located(at, &node).typed(typing));
                    }
                    _ => nodes.push(located(at, &this.statement(statement, later))),
                }
                rest = later;
            }
            // What gives no value has no say in the type of a branch beside it.
            let typing = value.as_ref().map_or(Typing::Literal, |it| it.typing);
            sequence(nodes, value.map(|it| it.node)).typed(typing)
        })
    }

    fn statement(&mut self, statement: &mut Stmt, later: &[Stmt]) -> Json {
        match statement {
            Stmt::Local(local) => match self.declaration(local, later) {
                Ok(node) => node,
                Err(fault) => {
                    let (pattern, fault) = (&local.pat, self.faulty(&fault));
                    let stand_in = Expr::Verbatim(quote!(let #pattern = #fault));
                    *statement = Stmt::Expr(stand_in, Some(Default::default()));
                    nothing()
                }
            },
            Stmt::Expr(expr, end) => {
                // An `if` needs no `;`, but what takes its place may.
                end.get_or_insert_default();
                self.expression(expr).node
            }
            other => {
                let fault = self.faulty(&Error::new_spanned(
                    first_token(other),
                    "only a `const` or a `use` may be declared in a kernel, at its top: move this out",
                ));
                *other = Stmt::Expr(
                    Expr::Verbatim(quote!(#other #fault)),
                    Some(Default::default()),
                );
                nothing()
            }
        }
    }

    fn declaration(&mut self, local: &mut Local, later: &[Stmt]) -> Result<Json> {
        let Some(initial) = &mut local.init else {
            // Its assignments are then no further faults.
            let subject = Subject {
                typing: Typing::Known,
                varies: false,
                may_fail: false,
                users: later,
            };
            self.pattern(&mut local.pat, subject)?;
            return refuse(
                &local.pat,
                "a kernel's variable needs its value at once: write `let name = value;`",
            );
        };
        let has_a_type = matches!(local.pat, Pat::Type(_));
        let goal = if has_a_type {
            Goal::Certain
        } else {
            Goal::Free
        };
        let (value, varies) = self.watched(|this| this.placed(&mut initial.expr, goal));
        let otherwise = initial
            .diverge
            .as_mut()
            .map(|(_, otherwise)| self.expression(otherwise).node);
        let subject = Subject {
            typing: if has_a_type {
                Typing::Known
            } else {
                value.typing
            },
            varies,
            may_fail: otherwise.is_some(),
            users: later,
        };
        let pattern = self.pattern(&mut local.pat, subject)?;
        Ok(variant(
            "Let",
            &[&pattern, &value.node, &optional(otherwise)],
        ))
    }

    pub(crate) fn jump(&mut self, expr: &mut Expr) -> Result<Typed> {
        let (jump, value) = match expr {
            Expr::Return(exit) => ("Return", exit.expr.as_mut()),
            Expr::Break(exit) if exit.label.is_none() => ("Break", None),
            Expr::Continue(exit) if exit.label.is_none() => ("Continue", None),
            labelled => return refuse(labelled, NO_LABELS),
        };
        let value = value.map_or(nothing(), |value| self.placed(value, self.result).node);
        self.jumps.push(jump);
        Ok(variant("Leave", &[&text(jump), &value]).typed(Typing::Literal))
    }

    pub(crate) fn for_loop(&mut self, looped: &mut ExprForLoop) -> Result<Json> {
        if let Some(label) = &looped.label {
            return refuse(label, NO_LABELS);
        }
        let mut adapters = Vec::new();
        let (over, varies) = self.watched(|this| this.passes(&mut looped.expr, &mut adapters));
        let Typed { node: over, typing } = over?;
        let passes = format!("{{\"over\":{over},\"adapters\":{}}}", list(adapters));
        let before = self.jumps.len();
        let node = self.scoped(|this| -> Result<Json> {
            let subject = Subject {
                typing,
                varies,
                may_fail: false,
                users: &looped.body.stmts,
            };
            let pattern = this.pattern(&mut looped.pat, subject)?;
            let body = this.block(&mut looped.body, Goal::Free).node;
            Ok(variant(
                "For",
                &[&pattern, &passes, &this.leavable("Continue", before, body)],
            ))
        })?;
        Ok(self.leavable("Break", before, node))
    }

    /// What a loop goes over. Its `adapters` are added in their order.
    fn passes(&mut self, expr: &mut Expr, adapters: &mut Vec<Json>) -> Result<Typed> {
        const USAGE: &str = "a kernel's `for` goes over a range or an array: write `for i in 0..N`, with `.rev()`, `.step_by(n)` or `.enumerate()` if you like";
        match expr {
            Expr::Paren(paren) => self.passes(&mut paren.expr, adapters),
            Expr::Group(group) => self.passes(&mut group.expr, adapters),
            Expr::MethodCall(call) if call.method == "rev" || call.method == "step_by" => {
                let over = self.passes(&mut call.receiver, adapters)?;
                adapters.push(match call.args.first_mut() {
                    Some(stride) => variant("StepBy", &[&self.bound(stride).node]),
                    None => variant("Rev", &[]),
                });
                Ok(over)
            }
            Expr::MethodCall(call) if call.method == "into_iter" => {
                self.passes(&mut call.receiver, adapters)
            }
            Expr::MethodCall(call) if call.method == "enumerate" => {
                let over = self.passes(&mut call.receiver, adapters)?;
                adapters.push(variant("Enumerate", &[]));
                Ok(over.node.typed(Typing::Known))
            }
            Expr::MethodCall(call) if call.method == "iter" => refuse(
                &call.method,
                "a kernel has no references: write `.into_iter()`",
            ),
            Expr::MethodCall(call) if call.method == "iter_mut" || call.method == "zip" => {
                refuse(&call.method, USAGE)
            }
            Expr::Range(syn::ExprRange {
                start: Some(start),
                end: Some(end),
                limits,
                ..
            }) => {
                let is_inclusive = matches!(limits, RangeLimits::Closed(_));
                let (start, end) = (self.bound(start), self.bound(end));
                let node = variant("Range", &[&start.node, &end.node, &is_inclusive]);
                Ok(node.typed(start.typing.max(end.typing).min(Typing::Known)))
            }
            Expr::Range(_) | Expr::Reference(_) => refuse(expr, USAGE),
            _ if self.place_in_block(expr).is_some() => refuse(expr, USAGE),
            array => {
                let Typed { node, typing } = self.expression(array);
                Ok(variant("Array", &[&node]).typed(typing.of_a_part()))
            }
        }
    }

    /// The compiler works out a bound that names no value of the kernel, so that may call any `const fn`.
    fn bound(&mut self, bound: &mut Expr) -> Typed {
        if self.names_a_value(bound) {
            return self.fixed(bound, NO_BOUND);
        }
        let typing = if is_literal(bound) {
            Typing::Literal
        } else {
            Typing::Known
        };
        match calls_more_than_arithmetic(bound.to_token_stream()) {
            true => self.compiled(bound),
            false => self.constant(bound, variant("Decimal", &[])),
        }
        .typed(typing)
    }

    /// The node for `expr`, which the compiler must be able to work out.
    pub(crate) fn compiled(&mut self, expr: &mut Expr) -> Json {
        *expr = Expr::Verbatim(quote_spanned!(expr.span()=> const { #expr }));
        self.constant(expr, variant("Decimal", &[]))
    }

    pub(crate) fn names_a_value(&self, syntax: &impl ToTokens) -> bool {
        syntax
            .to_token_stream()
            .into_iter()
            .any(|token| match token {
                TokenTree::Ident(word) => word == "self" || self.is_variable(&word),
                TokenTree::Group(group) => self.names_a_value(&group.stream()),
                _ => false,
            })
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

pub(crate) fn first_token(syntax: &impl ToTokens) -> Option<TokenTree> {
    syntax.to_token_stream().into_iter().next()
}
