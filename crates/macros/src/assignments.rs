//! `=`, and `+=` and its kin.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Result, Stmt, parse_quote_spanned};

use crate::json::{Json, list, variant};
use crate::place::{Place, Span, Step};
use crate::translator::{Translator, private, refuse, support};
use crate::typing::{Goal, Typed, Typing, bare, is_literal};

impl Translator {
    pub(crate) fn assignment(&mut self, expr: &mut Expr) -> Result<Typed> {
        let Expr::Assign(assignment) = expr else {
            unreachable!()
        };
        let (at, target, value) = (
            assignment.eq_token.span,
            &mut *assignment.left,
            &mut *assignment.right,
        );
        if let Expr::Tuple(targets) = bare(target) {
            let parts =
                Vec::from_iter((0..targets.elems.len()).map(|it| private(&format!("part_{it}"))));
            let targets = targets
                .elems
                .iter()
                .zip(&parts)
                .filter(|it| !matches!(it.0, Expr::Infer(_)));
            let each = targets.map(|(target, part)| quote_spanned!(at=> #target = #part;));
            *expr = parse_quote_spanned!(at=> { #[allow(unused)] let (#(#parts,)*) = #value; #(#each)* });
            return Ok(self.expression(expr));
        }
        let place = self.assigned_place(target)?;
        let is_a_number = is_literal(value);
        let typed = self.placed(value, Goal::Certain);
        let (steps, rewritten) = self.target(target, value, is_a_number)?;
        if let Some(rewritten) = rewritten {
            *expr = Expr::Verbatim(rewritten);
        }
        if place.steps.is_empty() {
            self.note_assignment(&place.root, typed.typing);
        }
        let node = match self.is_variable(&place.root) {
            true => variant(
                "Assign",
                &[&self.variable(&place.root), &steps, &typed.node],
            ),
            false => variant("Drive", &[&steps, &typed.node]),
        };
        Ok(node.typed(Typing::NoInteger))
    }

    fn assigned_place(&mut self, target: &Expr) -> Result<Place> {
        match (self.place_in_block(target), Place::of(target)) {
            (Some(place), _) if place.steps.iter().skip(1).any(Step::is_next) => {
                place.check_names()?;
                self.claims.add_assigned(&place.steps);
                Ok(place)
            }
            (None, Some(place)) if self.is_variable(&place.root) => Ok(place),
            _ => refuse(
                target,
                "a kernel assigns to a signal's `.next` or to a `let mut`: write `self.signal.next = value`",
            ),
        }
    }

    /// The steps of `target`. If it has an index, also the assignment anew, with each index worked out beforehand.
    fn target(
        &mut self,
        target: &mut Expr,
        value: &mut Expr,
        is_a_number: bool,
    ) -> Result<(Json, Option<TokenStream>)> {
        let (at, stored, mut indices) = (target.span(), private("stored"), Vec::new());
        let mut hoist = |index: &mut Expr| {
            let name = private(&format!("index_{}", indices.len()));
            indices.push(quote!(let #name: usize = #index;));
            *index = Expr::Verbatim(name.into_token_stream());
        };
        let Expr::Index(last) = target else {
            let steps = list(self.each_step(target, &mut hoist));
            let rewritten =
                quote_spanned!(at=> { let #stored = #value; #(#indices)* #target = #stored; });
            return Ok((steps, (!indices.is_empty()).then_some(rewritten)));
        };
        let (mut steps, kernel) = (self.each_step(&mut last.expr, &mut hoist), support(at));
        let (row, place) = (&last.expr, private("place"));
        let (position, put) = match &mut *last.index {
            Expr::Range(range) => {
                let span = self.span(range, !is_a_number)?;
                steps.push(span.segment(self.type_of(value)));
                let Span { width, bounds, .. } = span;
                (bounds, quote_spanned!(at=> put_slice::<#width, _>))
            }
            index => {
                steps.push(variant("Index", &[&self.position(index)]));
                (index.to_token_stream(), quote_spanned!(at=> put))
            }
        };
        let rewritten = quote_spanned! {at=> {
            let #stored = #value;
            #(#indices)*
            let #place = #position;
            #kernel::#put(&mut #row, #place, #stored);
        }};
        Ok((list(steps), Some(rewritten)))
    }

    /// `place += change` is `place = place + change`, with each part worked out once and in Rust's order.
    pub(crate) fn compound_assignment(&mut self, expr: &mut Expr) -> Result<Typed> {
        let Expr::Binary(binary) = expr else {
            unreachable!()
        };
        self.assigned_place(&binary.left)?;
        let (at, mut before) = (binary.op.span(), Vec::new());
        if has_effects_in_a_slice(&binary.left) {
            return refuse(
                &binary.left,
                "the bounds of this slice would be worked out twice: keep its start in a `let`",
            );
        }
        if has_effects(&binary.left) || has_effects(&binary.right) {
            keep(&mut binary.right, "change", &mut before);
        }
        if has_effects(&binary.left) {
            keep_indices(&mut binary.left, &mut before);
        }
        let mut operator = Vec::from_iter(binary.op.to_token_stream());
        operator.pop();
        let operator: syn::BinOp = syn::parse2(operator.into_iter().collect())?;
        let (target, change) = (&binary.left, &binary.right);
        *expr = parse_quote_spanned!(at=> #target = #target #operator (#change));
        if !before.is_empty() {
            *expr = parse_quote_spanned!(at=> { #(#before)* #expr; });
        }
        Ok(self.expression(expr))
    }
}

/// Whether working `expr` out may assign something.
fn has_effects(expr: &Expr) -> bool {
    let mut search = EffectSearch(false);
    search.visit_expr(expr);
    search.0
}

fn has_effects_in_a_slice(place: &Expr) -> bool {
    matches!(place, Expr::Index(it) if matches!(*it.index, Expr::Range(_)) && has_effects(&it.index))
}

/// Puts `expr` in a variable called `name`, unless it is only numbers.
fn keep(expr: &mut Expr, name: &str, before: &mut Vec<Stmt>) {
    if !is_literal(expr) && !matches!(expr, Expr::Range(_)) {
        let (at, name) = (expr.span(), private(name));
        before.push(parse_quote_spanned!(at=> let #name = #expr;));
        *expr = parse_quote_spanned!(at=> #name);
    }
}

pub(crate) fn keep_indices(place: &mut Expr, before: &mut Vec<Stmt>) {
    match place {
        Expr::Field(field) => keep_indices(&mut field.base, before),
        Expr::Index(element) => {
            keep_indices(&mut element.expr, before);
            keep(
                &mut element.index,
                &format!("number_{}", before.len()),
                before,
            );
        }
        _ => {}
    }
}

struct EffectSearch(bool);

impl<'a> Visit<'a> for EffectSearch {
    fn visit_expr(&mut self, expr: &'a Expr) {
        self.0 |= match expr {
            Expr::Assign(_) => true,
            Expr::MethodCall(call) => {
                call.method != "val"
                    && Place::of(&call.receiver).is_some_and(|it| it.root == "self")
            }
            _ => false,
        };
        visit::visit_expr(self, expr);
    }

    fn visit_block(&mut self, block: &'a syn::Block) {
        self.0 |= !matches!(block.stmts[..], [Stmt::Expr(_, None)]);
        visit::visit_block(self, block);
    }
}
