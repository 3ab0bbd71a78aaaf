//! Paths such as `self.parts[i].limit.next`, and the elements, bits and slices of values.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprRange, Lit, Member, RangeLimits, Result, parse_quote};

use crate::json::{Json, list, name, optional, text, variant};
use crate::translator::{Translator, refuse, support};
use crate::typing::{Goal, Typed, Typing, bare};

#[derive(Clone, PartialEq)]
pub(crate) enum Step {
    Field(Member),
    Index,
}

/// A variable or `self`, and the steps from there.
pub(crate) struct Place {
    pub(crate) root: Ident,
    pub(crate) steps: Vec<Step>,
}

impl Place {
    pub(crate) fn of(expr: &Expr) -> Option<Self> {
        let (base, step) = match bare(expr) {
            Expr::Path(path) if path.qself.is_none() => {
                let root = path.path.get_ident()?.clone();
                let steps = Vec::new();
                return Some(Self { root, steps });
            }
            Expr::Index(index) => (&index.expr, Step::Index),
            Expr::Field(field) => (&field.base, Step::Field(field.member.clone())),
            _ => return None,
        };
        let mut place = Self::of(base)?;
        place.steps.push(step);
        Some(place)
    }

    pub(crate) fn check_names(&self) -> Result<()> {
        let is_hidden = |step: &&Step| matches!(step, Step::Field(Member::Named(it)) if it.to_string().starts_with('_'));
        match self.steps.iter().find(is_hidden) {
            Some(Step::Field(hidden)) => refuse(
                hidden,
                "rust-hdl leaves a field that starts with `_` out of the circuit: name it without the `_`",
            ),
            _ => Ok(()),
        }
    }
}

impl Step {
    pub(crate) fn is_next(&self) -> bool {
        matches!(self, Self::Field(Member::Named(name)) if name == "next")
    }

    /// As the printer spells it, with a `#` for any index.
    pub(crate) fn pattern(&self) -> String {
        match self {
            Self::Field(Member::Named(name)) => name.unraw().to_string(),
            Self::Field(Member::Unnamed(number)) => number.index.to_string(),
            Self::Index => "#".into(),
        }
    }
}

/// The bounds of a slice.
pub(crate) struct Span {
    start: Json,
    end: Json,
    /// Its width as a const argument, which may be left to inference.
    pub(crate) width: TokenStream,
    /// Its start and perhaps its end, as the running kernel takes them.
    pub(crate) bounds: TokenStream,
}

impl Span {
    pub(crate) fn segment(&self, ty: usize) -> Json {
        variant("Slice", &[&self.start, &self.end, &ty])
    }
}

impl Translator {
    /// The place, if `expr` is one within the block.
    pub(crate) fn place_in_block(&self, expr: &Expr) -> Option<Place> {
        Place::of(expr).filter(|place| place.root == "self" && !self.is_of_a_value)
    }

    /// The steps of `expr`, which is a [`Place`].
    pub(crate) fn steps(&mut self, expr: &mut Expr) -> Json {
        list(self.each_step(expr, &mut |_| {}))
    }

    /// `hoist` gets each index, as a `usize`.
    pub(crate) fn each_step(
        &mut self,
        expr: &mut Expr,
        hoist: &mut dyn FnMut(&mut Expr),
    ) -> Vec<Json> {
        let (mut steps, step) = match expr {
            Expr::Group(group) => return self.each_step(&mut group.expr, hoist),
            Expr::Paren(paren) => return self.each_step(&mut paren.expr, hoist),
            Expr::Index(element) => {
                let (steps, index) = (
                    self.each_step(&mut element.expr, hoist),
                    &mut *element.index,
                );
                let (at, step) = (index.span(), variant("Index", &[&self.position(index)]));
                hoist(index);
                let kernel = support(at);
                *index = Expr::Verbatim(quote_spanned!(at=> #kernel::At(#index)));
                (steps, step)
            }
            Expr::Field(field) => (
                self.each_step(&mut field.base, hoist),
                variant("Field", &[&field_name(&field.member)]),
            ),
            _ => return Vec::new(),
        };
        steps.push(step);
        steps
    }

    /// Makes `index` a `usize`. An integer whose type is open becomes one, as it would in plain Rust.
    pub(crate) fn position(&mut self, index: &mut Expr) -> Json {
        let (at, typed) = (index.span(), self.expression(index));
        if matches!(typed.typing, Typing::Known | Typing::NoInteger) {
            let kernel = support(at);
            *index = Expr::Verbatim(quote_spanned!(at=> #kernel::position(#index)));
        }
        typed.node
    }

    /// `whole[index]` or `whole[start..end]`.
    pub(crate) fn element(&mut self, expr: &mut Expr, goal: Goal) -> Result<Typed> {
        let Expr::Index(element) = expr else {
            unreachable!()
        };
        let (at, whole) = (
            element.bracket_token.span.join(),
            self.expression(&mut element.expr),
        );
        let (row, kernel) = (&element.expr, support(at));
        let Expr::Range(range) = &mut *element.index else {
            let segment = variant("Index", &[&self.position(&mut element.index)]);
            let index = &element.index;
            *expr = Expr::Verbatim(quote_spanned!(at=> #kernel::element(&#row, #index)));
            // The bit of an integer is none, and only an array of them has a type that is still open.
            let typing = whole.typing.of_a_part().max(Typing::Known);
            return Ok(variant("Within", &[&whole.node, &segment]).typed(typing));
        };
        let span = self.span(range, goal == Goal::Certain)?;
        let Span { width, bounds, .. } = &span;
        *expr = Expr::Verbatim(quote_spanned!(at=> #kernel::slice::<#width, _>(#row, #bounds)));
        let segment = span.segment(self.type_of(expr));
        Ok(variant("Within", &[&whole.node, &segment]).typed(Typing::NoInteger))
    }

    /// If the width `can_be_inferred`, it is worked out here only from plain numbers: Rust cannot subtract const parameters.
    pub(crate) fn span(&mut self, range: &ExprRange, can_be_inferred: bool) -> Result<Span> {
        let Some(end) = range.end.as_deref() else {
            return refuse(range, "a kernel's slice names its end: write `start..end`");
        };
        let mut start = range
            .start
            .as_deref()
            .cloned()
            .unwrap_or_else(|| parse_quote!(0));
        let last = usize::from(matches!(range.limits, RangeLimits::Closed(_)));
        let spelled = |expr: &Expr| bare(expr).to_token_stream().to_string();
        let length = match bare(end) {
            Expr::Binary(sum)
                if matches!(sum.op, BinOp::Add(_)) && spelled(&sum.left) == spelled(&start) =>
            {
                Some(&*sum.right)
            }
            _ => (number_in(&start) == Some(0)).then_some(end),
        };
        let ((base, low), (base_of_end, high)) = (base_and_offset(&start), base_and_offset(end));
        let offsets = (base == base_of_end).then_some((low, high));
        let width = match (offsets, length) {
            (Some((low, high)), _) if high + last <= low => {
                return refuse(
                    range,
                    "a slice goes from its low bit up, so Verilog's `[7:4]` is `[4..8]`: swap its ends",
                );
            }
            (Some((low, high)), _) => Some((high + last - low).to_token_stream()),
            (_, Some(length))
                if last == 0
                    && !self.names_a_value(length)
                    && (self.is_constant(length) || !can_be_inferred) =>
            {
                Some(quote!({ #length }))
            }
            (_, Some(length)) => number_in(length).map(|length| (length + last).to_token_stream()),
            _ => None,
        };
        let is_fixed = !self.names_a_value(range) && !can_be_inferred;
        let mut end = width.is_none().then(|| {
            if last == 0 {
                end.clone()
            } else {
                parse_quote!((#end) + 1)
            }
        });
        let width = width.unwrap_or_else(|| {
            if is_fixed {
                quote!({ (#end) - (#start) })
            } else {
                quote!(_)
            }
        });
        let nodes = (
            self.position(&mut start),
            optional(end.as_mut().map(|end| self.position(end))),
        );
        let end = end.map_or(
            quote!(::core::option::Option::None),
            |end| quote!(::core::option::Option::Some(#end)),
        );
        Ok(Span {
            start: nodes.0,
            end: nodes.1,
            width,
            bounds: quote!((#start, #end)),
        })
    }
}

/// How the part of `expr` before a last `+ number` is spelled, and that number.
fn base_and_offset(expr: &Expr) -> (String, usize) {
    let spelled = |expr: &Expr| bare(expr).to_token_stream().to_string();
    match (number_in(expr), bare(expr)) {
        (Some(number), _) => (String::new(), number),
        (_, Expr::Binary(sum)) if matches!(sum.op, BinOp::Add(_)) => {
            number_in(&sum.right).map_or((spelled(expr), 0), |offset| (spelled(&sum.left), offset))
        }
        _ => (spelled(expr), 0),
    }
}

fn number_in(expr: &Expr) -> Option<usize> {
    match bare(expr) {
        Expr::Lit(syn::ExprLit {
            lit: Lit::Int(number),
            ..
        }) => number.base10_parse().ok(),
        _ => None,
    }
}

pub(crate) fn field_name(member: &Member) -> Json {
    match member {
        Member::Named(field) => name(field),
        Member::Unnamed(number) => text(number.index),
    }
}
