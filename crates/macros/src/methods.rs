//! Calls of methods: a signal's `val`, those of values, and the kernels of a block, a part or a value.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Expr, ExprMethodCall, Result, parse_quote_spanned};

use crate::assignments::keep_indices;
use crate::claims::each_at;
use crate::json::{Json, list, optional, text, variant};
use crate::kernel::describer;
use crate::place::{Place, Step};
use crate::translator::{Translator, private, refuse, support};
use crate::typing::{Goal, Typed, Typing};

impl Translator {
    pub(crate) fn method_call(&mut self, expr: &mut Expr) -> Result<Typed> {
        let Expr::MethodCall(call) = expr else {
            unreachable!()
        };
        let (method, at) = (call.method.to_string(), call.method.span());
        match self.place_in_block(&call.receiver) {
            Some(place) if method == "val" && !place.steps.is_empty() => {
                return self.read_signal(place, expr);
            }
            Some(place) if !place.steps.iter().skip(1).any(Step::is_next) => {
                return self.method_in_block(&place, expr);
            }
            _ => {}
        }
        if method == "len" && self.is_constant(&call.receiver) {
            return Ok(self.compiled(expr).typed(Typing::Known));
        }
        if method == "into" && call.args.is_empty() {
            let (operand, into) = ((*call.receiver).clone(), call.method.clone());
            let conversion = |value: &TokenStream| quote_spanned!(at=> #value.#into());
            return Ok(self
                .tried(expr, operand, at, [&conversion; 2])
                .typed(Typing::Open));
        }
        if let Some(longhand) = swap_in_longhand(call) {
            *expr = longhand;
            return Ok(self.expression(expr));
        }
        match Shape::of(&method, call.args.len()) {
            Some((shape, owners)) => {
                Ok(self.known_method(shape, &format_ident!("{owners}", span = at), expr))
            }
            None if method == "set_bits" => refuse(
                &call.method,
                "a kernel assigns to a slice: write `value[4..8] = part`",
            ),
            None => Ok(self.method_of_value(expr)),
        }
    }

    fn read_signal(&mut self, place: Place, expr: &mut Expr) -> Result<Typed> {
        let Expr::MethodCall(call) = expr else {
            unreachable!()
        };
        place.check_names()?;
        self.note_signal_read();
        self.claims.add_read(&place.steps);
        let node = variant("Read", &[&self.steps(&mut call.receiver)]);
        let known = self
            .read
            .iter()
            .find(|(steps, _)| *steps == place.steps)
            .map(|it| it.1);
        let ty = known.unwrap_or_else(|| {
            let hole = self.type_of(expr);
            self.read.push((place.steps, hole));
            hole
        });
        Ok(variant("Vouched", &[&ty, &node]).typed(Typing::Known))
    }

    /// One of the block's own, or of a part's. The length of an array goes this way too, since a part may have a `len`.
    fn method_in_block(&mut self, place: &Place, expr: &mut Expr) -> Result<Typed> {
        let Expr::MethodCall(call) = expr else {
            unreachable!()
        };
        match &*call.method.to_string() {
            "update" => {
                return refuse(
                    &call.method,
                    "a kernel cannot call `update`: a part runs by itself, and a `for` loop repeats",
                );
            }
            "pos_edge" | "neg_edge" => {
                return refuse(
                    &call.method,
                    "a kernel cannot wait for an edge: keep the value in a `Reg`, which takes its `next` at each",
                );
            }
            "len" | "is_empty" => {}
            _ => place.check_names()?,
        }
        let (root, receivers) = (&place.root, private("receivers"));
        let gather = each_at(
            quote!((*#root)),
            &place.steps,
            false,
            &|part| quote!(#receivers.push(&#part);),
        );
        let gather = quote!({ let mut #receivers = ::std::vec::Vec::new(); #gather #receivers });
        let (path, method) = (self.steps(&mut call.receiver), call.method.clone());
        let (hole, arguments) = self.kernel_method(&gather, expr);
        self.claims.add_callee(&place.steps, &method, hole);
        Ok(variant("Call", &[&hole, &path, &list(arguments)]).typed(Typing::Known))
    }

    fn method_of_value(&mut self, expr: &mut Expr) -> Typed {
        let Expr::MethodCall(call) = expr else {
            unreachable!()
        };
        let (value, witness) = (
            self.expression(&mut call.receiver),
            self.witness(&mut call.receiver),
        );
        self.claims.add_method_of_value(&call.method);
        let (hole, arguments) = self.kernel_method(&quote!(::std::vec![&#witness.blank()]), expr);
        let arguments = list([value.node].into_iter().chain(arguments));
        variant("Call", &[&hole, &optional(None::<Json>), &arguments]).typed(Typing::Known)
    }

    /// The hole for the method that `expr` calls on one of `receivers`, and its arguments. Their types decide its parameters.
    fn kernel_method(&mut self, receivers: &TokenStream, expr: &mut Expr) -> (usize, Vec<Json>) {
        let Expr::MethodCall(call) = expr else {
            unreachable!()
        };
        let argument = |it: &mut Expr| (self.placed(it, Goal::Likely).node, self.witness(it));
        let (arguments, types): (Vec<_>, Vec<_>) = call.args.iter_mut().map(argument).unzip();
        let (at, name, parameters) = (
            call.method.span(),
            call.method.to_string(),
            call.turbofish.clone(),
        );
        let (describer, result) = (describer(&call.method), self.witness(expr));
        let (receiver, callers) = (private("receiver"), private("callers"));
        let describe = quote_spanned!(at=> #receiver.#describer #parameters (#callers, (#(#types,)*), #result));
        (
            self.hole(quote!(add_method(#receivers, #name, &|#receiver, #callers| #describe))),
            arguments,
        )
    }

    fn known_method(&mut self, shape: Shape, owners: &Ident, expr: &mut Expr) -> Typed {
        let Expr::MethodCall(call) = expr else {
            unreachable!()
        };
        let (value, at) = (self.expression(&mut call.receiver), call.method.span());
        let (receiver, kernel) = (&call.receiver, support(at));
        *call.receiver = Expr::Verbatim(
            quote_spanned!(at=> #kernel::receiver::<#kernel::#owners, _>(#receiver)),
        );
        if call.method == "abs" {
            call.method = Ident::new("wrapping_abs", at);
        }
        let (name, arguments) = (text(&call.method), self.arguments(shape, call));
        let builtin = || {
            variant(
                "Method",
                &[&name, &list([&value.node].into_iter().chain(&arguments))],
            )
        };
        let (node, typing) = match shape {
            Shape::Convert(how, typing) => (self.conversion(how, &value.node, expr), typing),
            Shape::FromInteger(function) => {
                // rust-hdl's own panic on a value that is still on its way, or if the result is the wider.
                let (number, width, function) =
                    (&call.receiver, &call.turbofish, Ident::new(function, at));
                *expr = Expr::Verbatim(
                    quote_spanned!(at=> #kernel::fitted_by(#kernel::#function #width, #number)),
                );
                (self.conversion("Fit", &value.node, expr), Typing::NoInteger)
            }
            Shape::Unary => (variant("Unary", &[&name, &value.node]), Typing::NoInteger),
            Shape::GetBit => (
                variant("GetBit", &[&value.node, &arguments[0]]),
                Typing::NoInteger,
            ),
            Shape::GetBits => (
                variant(
                    "GetBits",
                    &[&value.node, &arguments[0], &self.type_of(expr)],
                ),
                Typing::NoInteger,
            ),
            Shape::ReplaceBit => (
                variant("ReplaceBit", &[&value.node, &arguments[0], &arguments[1]]),
                Typing::NoInteger,
            ),
            Shape::Clamp => {
                let (own, bounds, clamp) = (&call.receiver, &call.args, &call.method);
                let [a, b, c] = ["own", "least", "most"].map(private);
                let (bounds, method) = (
                    bounds.iter(),
                    quote_spanned!(at=> |#a, #b, #c| #a.#clamp(#b, #c)),
                );
                *expr = Expr::Verbatim(
                    quote_spanned!(at=> #kernel::clamped(#own, #(#bounds,)* #method)),
                );
                (builtin(), value.typing)
            }
            Shape::Alike | Shape::Turn => (builtin(), value.typing),
            Shape::Other => (builtin(), Typing::Known),
        };
        node.typed(typing)
    }

    fn arguments(&mut self, shape: Shape, call: &mut ExprMethodCall) -> Vec<Json> {
        let kernel = support(call.method.span());
        let argument = |(place, argument): (usize, &mut Expr)| match (shape, place) {
            (Shape::GetBit | Shape::GetBits | Shape::ReplaceBit, 0) => self.position(argument),
            (Shape::Turn, _) => {
                let distance = self.expression(argument);
                if matches!(
                    distance.typing,
                    Typing::Pinned | Typing::Known | Typing::NoInteger
                ) {
                    *argument = Expr::Verbatim(quote!(#kernel::cast::<u32, _>(#argument)));
                }
                distance.node
            }
            _ if call.method == "then_some" => self.expression(argument).node,
            _ => self.placed(argument, Goal::Likely).node,
        };
        call.args.iter_mut().enumerate().map(argument).collect()
    }
}

/// What an array's `swap` does, in words that a kernel has.
fn swap_in_longhand(call: &ExprMethodCall) -> Option<Expr> {
    let [one, other] = Vec::from_iter(&call.args)[..] else {
        return None;
    };
    if call.method != "swap" || Place::of(&call.receiver).is_none() {
        return None;
    }
    let (mut array, mut indices) = ((*call.receiver).clone(), Vec::new());
    keep_indices(&mut array, &mut indices);
    let [a, b] = [private("one"), private("other")];
    // At the user's line, clippy would blame the user for a needless cast.
    let cast = quote::quote!(as usize);
    // The pattern refuses any other type, whose `swap` would be the user's own.
    Some(parse_quote_spanned! {call.method.span()=> {
        #(#indices)*
        let (#a, #b) = (#one #cast, #other #cast);
        let [..] = #array;
        (#array[#a], #array[#b]) = (#array[#b], #array[#a]);
    }})
}

/// Whether it is a method of values, whose argument need not be of one type.
pub(crate) fn is_of_numbers(method: &Ident) -> bool {
    method == "clamp"
        || matches!(
            Shape::of(&method.to_string(), 1),
            Some((Shape::Alike | Shape::Other, _))
        )
}

/// The node that a method of a value becomes.
#[derive(Clone, Copy)]
enum Shape {
    Convert(&'static str, Typing),
    /// With the function that does the same.
    FromInteger(&'static str),
    Unary,
    GetBit,
    GetBits,
    ReplaceBit,
    /// One of Rust's, whose argument and result have the receiver's type.
    Alike,
    Clamp,
    /// One whose argument is a distance.
    Turn,
    Other,
}

impl Shape {
    /// With the types that have this method. On any other it is the user's own.
    fn of(method: &str, arguments: usize) -> Option<(Self, &'static str)> {
        use Typing::{Known, NoInteger};
        Some(match (method, arguments) {
            ("to_bits", 0) => (Self::FromInteger("bits"), "OfIntegers"),
            ("to_signed_bits", 0) => (Self::FromInteger("signed"), "OfIntegers"),
            ("index" | "to_u8" | "to_u16" | "to_u32" | "to_u64" | "to_u128", 0) => {
                (Self::Convert("Fit", Known), "OfBits")
            }
            ("inner", 0) => (Self::Convert("Pad", NoInteger), "OfSigned"),
            ("zero_extend", 0) => (Self::Convert("ZeroExtend", NoInteger), "OfNumbers"),
            ("sign_extend", 0) => (Self::Convert("SignExtend", NoInteger), "OfNumbers"),
            ("any" | "all" | "xor", 0) => (Self::Unary, "OfBits"),
            ("sign_bit", 0) => (Self::Unary, "OfSigned"),
            ("get_bit", 1) => (Self::GetBit, "OfBitsAndSigned"),
            ("get_bits", 1) => (Self::GetBits, "OfBitsAndSigned"),
            ("replace_bit", 2) => (Self::ReplaceBit, "OfBits"),
            ("wrapping_add" | "wrapping_sub" | "wrapping_mul" | "min" | "max", 1)
            | ("saturating_add" | "saturating_sub" | "saturating_mul", 1)
            | (
                "wrapping_neg" | "wrapping_abs" | "saturating_neg" | "saturating_abs" | "abs"
                | "reverse_bits",
                0,
            ) => (Self::Alike, "OfNumbers"),
            ("clamp", 2) => (Self::Clamp, "OfNumbers"),
            ("wrapping_shl" | "wrapping_shr" | "rotate_left" | "rotate_right", 1) => {
                (Self::Turn, "OfNumbers")
            }
            (
                "count_ones" | "count_zeros" | "leading_zeros" | "leading_ones" | "trailing_zeros"
                | "trailing_ones",
                0,
            ) => (Self::Other, "OfNumbers"),
            ("overflowing_add" | "overflowing_sub", 1) => (Self::Other, "OfNumbers"),
            ("len", 0) => (Self::Other, "OfRows"),
            ("then_some", 1) => (Self::Other, "OfBools"),
            ("is_some" | "is_none", 0) | ("unwrap_or", 1) => (Self::Other, "OfOptions"),
            _ => return None,
        })
    }
}
