//! `if`, `match` and `matches!`.

use quote::{quote, quote_spanned};
use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::{
    BinOp, Expr, ExprLet, ExprMatch, Macro, Pat, Result, Token, parse_quote, parse_quote_spanned,
};

use crate::json::{Json, list, optional, variant};
use crate::patterns::{Numbers, Subject, numbers_in, takes_anything};
use crate::statements::{located, nothing};
use crate::translator::{Translator, support};
use crate::typing::{Goal, Typed, Typing, bare};

impl Translator {
    pub(crate) fn if_else(&mut self, expr: &mut Expr, goal: Goal) -> Result<Typed> {
        let Expr::If(choice) = expr else {
            unreachable!()
        };
        if let Some((
            ExprLet {
                pat, expr: subject, ..
            },
            guard,
        )) = leading_let(&choice.cond)
        {
            let (at, then) = (choice.if_token.span, &choice.then_branch);
            let otherwise = choice
                .else_branch
                .as_ref()
                .map_or(quote!({}), |(_, it)| quote!(#it));
            let guard = guard.map(|guard| quote!(if #guard));
            *expr =
                parse_quote_spanned!(at=> match #subject { #pat #guard => #then, _ => #otherwise });
            return Ok(self.placed(expr, goal));
        }
        let condition = self.expression(&mut choice.cond);
        let then = self.block(&mut choice.then_branch, goal);
        let otherwise = match &mut choice.else_branch {
            Some((_, otherwise)) => {
                let typed = self.placed(otherwise, goal);
                if !matches!(**otherwise, Expr::If(_) | Expr::Block(_)) {
                    **otherwise = parse_quote!({ #otherwise });
                }
                typed
            }
            None => nothing().typed(Typing::NoInteger),
        };
        let node = variant("If", &[&condition.node, &then.node, &otherwise.node]);
        Ok(node.typed(of_branches([then.typing, otherwise.typing])))
    }

    pub(crate) fn match_arms(&mut self, choice: &mut ExprMatch, goal: Goal) -> Result<Typed> {
        let patterns = Vec::from_iter(choice.arms.iter().map(|arm| &arm.pat));
        let is_closed =
            (choice.arms.iter()).any(|arm| arm.guard.is_none() && takes_anything(&arm.pat));
        let has_literals = patterns.iter().any(|it| numbers_in(it) == Numbers::Surely);
        let (subject, varies) = self.watched(|this| this.subject(&mut choice.expr, &patterns));
        let (mut arms, mut typings) = (Vec::new(), Vec::new());
        for arm in &mut choice.arms {
            arms.push(self.scoped(|this| -> Result<Json> {
                let guard = arm.guard.as_mut().map(|(_, guard)| &mut **guard);
                let test = this.test(&mut arm.pat, guard, subject.typing, varies)?;
                let (at, body) = (arm.body.span(), this.placed(&mut arm.body, goal));
                arm.comma.get_or_insert_default();
                typings.push(body.typing);
                Ok(list([test, located(at, &body.node)]))
            })?);
        }
        // Rust would ask for the numbers that the subject has no bits for. The printer checks in its place.
        let is_unchecked = has_literals && !is_closed && subject.typing != Typing::Open;
        if is_unchecked {
            choice.arms.push(parse_quote! {
                #[allow(unreachable_patterns)]
                other => ::core::panic!("no arm of this `match` takes {other}: add one, or end with `_ =>`"),
            });
        }
        let node = variant("Match", &[&subject.node, &list(arms), &is_unchecked]);
        Ok(node.typed(of_branches(typings)))
    }

    /// Where `patterns` have numbers, they see `Bits` and `Signed` as integers.
    fn subject(&mut self, subject: &mut Expr, patterns: &[&Pat]) -> Typed {
        if let Expr::Tuple(tuple) = subject {
            let count = tuple.elems.len();
            let parts = tuple.elems.iter_mut().enumerate().map(|(place, part)| {
                let within = patterns.iter().flat_map(|it| parts_at(it, place, count));
                self.subject(part, &Vec::from_iter(within)).node
            });
            return variant("Tuple", &[&list(Vec::from_iter(parts))]).typed(Typing::Known);
        }
        let (at, typed) = (subject.span(), self.expression(subject));
        if typed.typing == Typing::Open || patterns.iter().all(|it| numbers_in(it) == Numbers::None)
        {
            return typed;
        }
        let kernel = support(at);
        *subject = Expr::Verbatim(quote_spanned!(at=> #kernel::matched(#subject)));
        variant("Matched", &[&typed.node]).typed(typed.typing.min(Typing::Known))
    }

    pub(crate) fn matches(&mut self, call: &mut Macro) -> Result<Json> {
        let (mut subject, mut pattern, mut guard) = call.parse_body_with(matches_arguments)?;
        let (typed, varies) = self.watched(|this| this.subject(&mut subject, &[&pattern]));
        let test =
            self.scoped(|this| this.test(&mut pattern, guard.as_mut(), typed.typing, varies))?;
        let guard = guard.map(|guard| quote!(if #guard));
        call.tokens = quote!(#subject, #pattern #guard);
        Ok(variant("Matches", &[&typed.node, &test]))
    }

    fn test(
        &mut self,
        pattern: &mut Pat,
        guard: Option<&mut Expr>,
        typing: Typing,
        varies: bool,
    ) -> Result<Json> {
        let subject = Subject {
            typing,
            varies,
            may_fail: true,
            users: &[],
        };
        let pattern = self.pattern(pattern, subject)?;
        Ok(list([
            pattern,
            optional(guard.map(|guard| self.expression(guard).node)),
        ]))
    }
}

/// One branch with a type gives it to those whose type is open.
fn of_branches(typings: impl IntoIterator<Item = Typing>) -> Typing {
    let typings = Vec::from_iter(typings);
    let decided = typings
        .iter()
        .copied()
        .filter(|it| matches!(it, Typing::Known | Typing::NoInteger));
    (decided.min().or(typings.iter().copied().max())).unwrap_or(Typing::Literal)
}

/// The `let` of `let pattern = value && rest`, and the rest.
fn leading_let(condition: &Expr) -> Option<(ExprLet, Option<Expr>)> {
    match bare(condition) {
        Expr::Let(test) => Some((test.clone(), None)),
        Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
            let (test, guard) = leading_let(&both.left)?;
            let guard = guard.map_or((*both.right).clone(), |guard| {
                Expr::Binary(syn::ExprBinary {
                    left: guard.into(),
                    ..both.clone()
                })
            });
            Some((test, Some(guard)))
        }
        _ => None,
    }
}

/// What `pattern` asks of this `place` in a tuple of `count` parts.
fn parts_at(pattern: &Pat, place: usize, count: usize) -> Vec<&Pat> {
    match pattern {
        Pat::Or(or) => or
            .cases
            .iter()
            .flat_map(|it| parts_at(it, place, count))
            .collect(),
        Pat::Tuple(tuple) => {
            let rest = tuple.elems.iter().position(|it| matches!(it, Pat::Rest(_)));
            let own = match rest {
                Some(rest) if place >= rest => (place + tuple.elems.len())
                    .checked_sub(count)
                    .filter(|&it| it > rest),
                _ => Some(place),
            };
            Vec::from_iter(own.and_then(|own| tuple.elems.get(own)))
        }
        _ => Vec::new(),
    }
}

fn matches_arguments(input: ParseStream) -> Result<(Expr, Pat, Option<Expr>)> {
    let subject = input.parse()?;
    input.parse::<Token![,]>()?;
    let pattern = Pat::parse_multi_with_leading_vert(input)?;
    let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse());
    let guard = guard.transpose()?;
    input.parse::<Option<Token![,]>>()?;
    Ok((subject, pattern, guard))
}
