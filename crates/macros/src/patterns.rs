//! `match`, `matches!` and their patterns.

use quote::{ToTokens, quote};
use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::{Expr, ExprMatch, ExprPath, Lit, Pat, RangeLimits, Result, Token, parse_quote};

use crate::expressions::{named, spelling};
use crate::json::{Json, list, name, optional, variant};
use crate::statements::located;
use crate::translator::{Translator, refuse};

const ALLOWED: &str = "a kernel's patterns are numbers, ranges, constants, variants, names and `_`: test the rest in a guard";

impl Translator {
    pub(crate) fn match_arms(&mut self, choice: &mut ExprMatch) -> Result<Json> {
        let (subject, varies) = self.watched(&mut choice.expr)?;
        let mut arms = Vec::new();
        for arm in &mut choice.arms {
            arms.push(self.scoped(|this| -> Result<Json> {
                let guard = arm.guard.as_mut().map(|(_, guard)| &mut **guard);
                let test = this.test(&mut arm.pat, guard, varies)?;
                let body = located(arm.body.span(), &this.expression(&mut arm.body)?);
                Ok(list([test, body]))
            })?);
        }
        Ok(variant("Match", &[&subject, &list(arms)]))
    }

    pub(crate) fn matches(&mut self, expr: &mut Expr) -> Result<Json> {
        let Expr::Macro(call) = expr else {
            unreachable!()
        };
        let (mut subject, mut pattern, mut guard) = call.mac.parse_body_with(matches_arguments)?;
        let (node, varies) = self.watched(&mut subject)?;
        let test = self.scoped(|this| this.test(&mut pattern, guard.as_mut(), varies))?;
        let guard = guard.map(|guard| quote!(if #guard));
        *expr = Expr::Verbatim(quote!(::core::matches!(#subject, #pattern #guard)));
        Ok(variant("Matches", &[&node, &test]))
    }

    /// A pattern, the name that it binds, and its guard.
    fn test(&mut self, pattern: &mut Pat, guard: Option<&mut Expr>, varies: bool) -> Result<Json> {
        let mut binding = None;
        let mut rest = pattern.clone();
        if let Pat::Ident(bound) = pattern
            && !is_constant(bound)
        {
            // With an `@`, Rust refuses a name that is a constant after all.
            let (_, inner) = bound
                .subpat
                .get_or_insert_with(|| (Default::default(), parse_quote!(_)));
            rest = (**inner).clone();
            if bound.by_ref.is_some() || bound.mutability.is_some() {
                return refuse(
                    &bound.ident,
                    "a kernel's pattern binds a plain name: remove `ref` or `mut`",
                );
            }
            self.declare(&bound.ident, varies);
            binding = Some(name(&bound.ident));
        }
        let alternatives = list(self.alternatives(&rest)?);
        let guard = guard.map(|guard| self.expression(guard)).transpose()?;
        Ok(list([alternatives, optional(binding), optional(guard)]))
    }

    fn alternatives(&mut self, pattern: &Pat) -> Result<Vec<Json>> {
        let value = match pattern {
            Pat::Paren(inner) => return self.alternatives(&inner.pat),
            Pat::Or(or) => {
                let cases = or.cases.iter().map(|case| self.alternatives(case));
                return Ok(cases.collect::<Result<Vec<_>>>()?.concat());
            }
            Pat::Wild(_) => return Ok(vec![variant("Any", &[])]),
            Pat::Range(range) => {
                let mut end = |end: &Option<Box<Expr>>| {
                    end.as_deref().map(|end| self.compared(end)).transpose()
                };
                let (low, high) = (optional(end(&range.start)?), optional(end(&range.end)?));
                let is_inclusive = matches!(range.limits, RangeLimits::Closed(_));
                return Ok(vec![variant("Range", &[&low, &high, &is_inclusive])]);
            }
            Pat::Lit(literal) => Expr::Lit(literal.clone()),
            Pat::Path(path) => Expr::Path(path.clone()),
            Pat::Ident(word) if is_constant(word) => {
                Expr::Path(syn::parse2::<ExprPath>(word.ident.to_token_stream())?)
            }
            other => return refuse(other, ALLOWED),
        };
        Ok(vec![variant("Equal", &[&self.compared(&value)?])])
    }

    /// The node for a value in a pattern. It takes its type from the subject, in the printer.
    fn compared(&mut self, value: &Expr) -> Result<Json> {
        let (value, spelling) = match value {
            Expr::Path(path) => (quote!(#path), named(path)),
            Expr::Lit(literal) => match &literal.lit {
                Lit::Bool(value) => return Ok(variant("Bool", &[&value.value])),
                Lit::Int(number) if number.base10_digits().starts_with('-') => {
                    (quote!(#number as i128), spelling(&literal.lit))
                }
                Lit::Int(_) | Lit::Byte(_) => (quote!(#literal as u128), spelling(&literal.lit)),
                _ => return refuse(literal, ALLOWED),
            },
            other => return refuse(other, ALLOWED),
        };
        let hole = self.hole(quote!(add_constant(#value)));
        Ok(variant("Constant", &[&hole, &spelling]))
    }
}

/// By Rust's own custom, a constant or a variant starts with a capital.
fn is_constant(word: &syn::PatIdent) -> bool {
    word.subpat.is_none() && word.ident.to_string().starts_with(char::is_uppercase)
}

pub(crate) fn matches_arguments(input: ParseStream) -> Result<(Expr, Pat, Option<Expr>)> {
    let subject = input.parse()?;
    input.parse::<Token![,]>()?;
    let pattern = Pat::parse_multi_with_leading_vert(input)?;
    let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse());
    let guard = guard.transpose()?;
    input.parse::<Option<Token![,]>>()?;
    Ok((subject, pattern, guard))
}
