//! Patterns, in a `match`, a `let`, a `for` or a parameter.

use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{
    Expr, ExprPath, Lit, LitInt, Pat, PatIdent, RangeLimits, Result, Stmt, Token, parse_quote,
};

use crate::expressions::{named, spelling};
use crate::json::{Json, list, name, optional, text, variant};
use crate::place::field_name;
use crate::translator::{Translator, Variable, refuse};
use crate::typing::{Typing, is_in_capitals, pins};

const ALLOWED: &str = "a kernel's patterns are numbers, ranges, constants, variants, names, `_`, and tuples, arrays, structs and `Some` of those: test the rest in a guard";

/// What a pattern takes apart.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) typing: Typing,
    pub(crate) varies: bool,
    /// The pattern is a test, so a name in it may be a constant.
    pub(crate) may_fail: bool,
    /// The statements that see its names.
    pub(crate) users: &'a [Stmt],
}

impl Translator {
    /// Declares the names in `pattern`.
    pub(crate) fn pattern(&mut self, pattern: &mut Pat, subject: Subject) -> Result<Json> {
        let part = Subject {
            typing: subject.typing.of_a_part(),
            ..subject
        };
        Ok(match pattern {
            Pat::Wild(_) => variant("Any", &[]),
            Pat::Paren(inner) => self.pattern(&mut inner.pat, subject)?,
            Pat::Type(typed) => self.pattern(&mut typed.pat, subject)?,
            Pat::Ident(word) if !(subject.may_fail && is_constant(word)) => {
                self.binding(word, subject)?
            }
            Pat::Ident(word) if word.ident == "None" => variant("None", &[]),
            Pat::Ident(word) => {
                let path = syn::parse2::<ExprPath>(word.ident.to_token_stream())?;
                variant("Equal", &[&self.compared(&Expr::Path(path))?])
            }
            Pat::Path(path)
                if path
                    .path
                    .segments
                    .last()
                    .is_some_and(|it| it.ident == "None") =>
            {
                variant("None", &[])
            }
            Pat::Path(path) => variant("Equal", &[&self.compared(&Expr::Path(path.clone()))?]),
            Pat::Lit(literal) => {
                let node = self.compared(&Expr::Lit(literal.clone()))?;
                untype_a_byte(&mut literal.lit);
                variant("Equal", &[&node])
            }
            Pat::Range(range) => {
                let mut end = |end: &Option<Box<Expr>>| {
                    end.as_deref().map(|end| self.compared(end)).transpose()
                };
                let (low, high) = (optional(end(&range.start)?), optional(end(&range.end)?));
                for end in [&mut range.start, &mut range.end].into_iter().flatten() {
                    if let Expr::Lit(literal) = &mut **end {
                        untype_a_byte(&mut literal.lit);
                    }
                }
                variant(
                    "Range",
                    &[&low, &high, &matches!(range.limits, RangeLimits::Closed(_))],
                )
            }
            Pat::Or(or) => {
                let before = self.variables.len();
                let cases = or.cases.iter_mut().map(|case| self.pattern(case, subject));
                let cases = list(cases.collect::<Result<Vec<_>>>()?);
                if let Some(bound) = self.variables.get(before) {
                    return refuse(
                        &bound.name,
                        "a kernel binds no name beside a `|`: write an arm for each alternative",
                    );
                }
                variant("Or", &[&cases])
            }
            Pat::Tuple(tuple) => self.row_pattern(&mut tuple.elems, part)?,
            Pat::Slice(array) => self.row_pattern(&mut array.elems, part)?,
            Pat::Struct(fields) => {
                let fields = fields.fields.iter_mut().map(|field| {
                    let inner = self.pattern(&mut field.pat, part)?;
                    if !matches!(*field.pat, Pat::Ident(PatIdent { subpat: None, .. })) {
                        field.colon_token.get_or_insert_default();
                    }
                    Ok(list([field_name(&field.member), inner]))
                });
                variant("Fields", &[&list(fields.collect::<Result<Vec<_>>>()?)])
            }
            Pat::TupleStruct(some)
                if some.elems.len() == 1
                    && some
                        .path
                        .segments
                        .last()
                        .is_some_and(|it| it.ident == "Some") =>
            {
                let is_some = list([
                    text("is_some"),
                    variant("Equal", &[&variant("Bool", &[&true])]),
                ]);
                let value = list([text("value"), self.pattern(&mut some.elems[0], part)?]);
                variant("Fields", &[&list([is_some, value])])
            }
            other => return refuse(other, ALLOWED),
        })
    }

    fn binding(&mut self, bound: &mut PatIdent, subject: Subject) -> Result<Json> {
        if let Some(word) = bound.by_ref {
            return refuse(word, "a kernel has no references: remove `ref`");
        }
        if subject.may_fail {
            // With an `@`, Rust refuses a name that is a constant after all.
            bound
                .subpat
                .get_or_insert_with(|| (Default::default(), parse_quote!(_)));
        }
        let typing = match subject.typing.is_an_open_integer() {
            true if pins(subject.users, &bound.ident) => Typing::Pinned,
            true => Typing::Loose,
            false => subject.typing,
        };
        self.variables.push(Variable {
            name: bound.ident.clone(),
            typing,
            varies: subject.varies,
        });
        let inner = match &mut bound.subpat {
            Some((_, inner)) => self.pattern(inner, subject)?,
            None => variant("Any", &[]),
        };
        Ok(variant(
            "Bind",
            &[&name(&bound.ident), &bound.mutability.is_some(), &inner],
        ))
    }

    fn row_pattern(
        &mut self,
        parts: &mut Punctuated<Pat, Token![,]>,
        subject: Subject,
    ) -> Result<Json> {
        let (mut ends, mut end) = ([Vec::new(), Vec::new()], 0);
        for part in parts {
            match part {
                Pat::Rest(_) => end = 1,
                _ => ends[end].push(self.pattern(part, subject)?),
            }
        }
        let [front, back] = ends.map(list);
        Ok(variant("Row", &[&front, &back]))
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

/// `b'a'` would match only a `u8`, where 97 matches `Bits` too.
fn untype_a_byte(literal: &mut Lit) {
    if let Lit::Byte(byte) = literal {
        *literal = Lit::Int(LitInt::new(&byte.value().to_string(), byte.span()));
    }
}

/// By Rust's own custom, a constant or a variant starts with a capital.
fn is_constant(word: &PatIdent) -> bool {
    word.subpat.is_none() && word.ident.to_string().starts_with(char::is_uppercase)
}

/// Whether a pattern is one of numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Numbers {
    None,
    /// It names a constant.
    Perhaps,
    Surely,
}

pub(crate) fn numbers_in(pattern: &Pat) -> Numbers {
    match pattern {
        Pat::Lit(literal) if !matches!(literal.lit, Lit::Bool(_)) => Numbers::Surely,
        Pat::Range(_) => Numbers::Surely,
        Pat::Paren(inner) => numbers_in(&inner.pat),
        Pat::Or(or) => or
            .cases
            .iter()
            .map(numbers_in)
            .max()
            .unwrap_or(Numbers::None),
        Pat::Ident(PatIdent {
            subpat: Some((_, inner)),
            ..
        }) => numbers_in(inner),
        Pat::Ident(word) if is_in_capitals(&word.ident.clone().into()) => Numbers::Perhaps,
        Pat::Path(path) if is_in_capitals(&path.path) => Numbers::Perhaps,
        _ => Numbers::None,
    }
}

pub(crate) fn takes_anything(pattern: &Pat) -> bool {
    match pattern {
        Pat::Wild(_) => true,
        Pat::Ident(PatIdent {
            subpat: Some((_, inner)),
            ..
        }) => takes_anything(inner),
        Pat::Ident(word) => !is_constant(word),
        _ => false,
    }
}
