//! Calls: rust-hdl's functions and methods, and the block's own kernel methods.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Expr, ExprCall, ExprMethodCall, ExprPath, Result};

use crate::json::{Json, list, text, variant};
use crate::method::describer;
use crate::place::{Place, Step};
use crate::translator::{Translator, private, refuse};

impl Translator {
    pub(crate) fn function_call(&mut self, expr: &mut Expr) -> Result<Json> {
        let Expr::Call(call) = expr else {
            unreachable!()
        };
        let (original, name) = (call.clone(), function_name(call));
        let (function, identity) = (&*original.func, self.witness(&mut call.func));
        let node = match (name.as_str(), conversion_by(&name), call.args.len()) {
            ("link", _, 2) => self.link(function, call, ["link_source", "link_target"])?,
            ("join", _, 2) => self.link(function, call, ["joined"; 2])?,
            ("default" | "mask" | "width", _, 0) => {
                let witness = self.witness(expr);
                let value = self.hole(quote!(add_value(#witness, #original)));
                variant("Constant", &[&value, &variant("Decimal", &[])])
            }
            ("from", _, 1) => {
                let (operand, from) = self.convertible(&mut call.args[0])?;
                let value = private("value");
                self.converted(&operand, from, expr, &quote!(#function(#value)))
            }
            (_, Some(how), 1) => {
                let operand = self.expression(&mut call.args[0])?;
                self.conversion(how, &operand, expr)
            }
            _ => {
                return refuse(
                    function,
                    "a kernel cannot see into this function: make it a `#[kernel]` method, or write `const { .. }` around a call of a `const fn`",
                );
            }
        };
        Ok(self.vouched(quote!(add_function(#name, #identity)), &node))
    }

    /// `Interface::link(&mut self.outer, &mut self.part.inner)`, and `join` likewise.
    fn link(
        &mut self,
        function: &Expr,
        call: &mut ExprCall,
        claims: [&'static str; 2],
    ) -> Result<Json> {
        let usage = "this needs a type and two interfaces: write `Type::link(&mut self.one, &mut self.other)`, or `join`";
        let mut lister: ExprPath = match function {
            Expr::Path(path) if path.path.segments.len() > 1 || path.qself.is_some() => {
                path.clone()
            }
            other => return refuse(other, usage),
        };
        if let Some(last) = lister.path.segments.last_mut() {
            last.ident = format_ident!("{}_hdl", last.ident);
        }
        let mut ends = Vec::new();
        for (argument, claim) in call.args.iter_mut().zip(claims) {
            let Expr::Reference(end) = argument else {
                return refuse(argument, usage);
            };
            let Some(place) = Place::in_block(&end.expr) else {
                return refuse(end, usage);
            };
            self.claims.add(&place.steps, claim);
            ends.push(self.steps(&mut end.expr)?);
        }
        let wires = self.hole(quote!(add_links(#lister("", "", ""))));
        Ok(variant("Link", &[&ends[0], &ends[1], &wires]))
    }

    pub(crate) fn method_call(&mut self, expr: &mut Expr) -> Result<Json> {
        let Expr::MethodCall(call) = expr else {
            unreachable!()
        };
        let method = call.method.to_string();
        if let Some(place) = Place::in_block(&call.receiver) {
            return match method.as_str() {
                _ if place.steps.is_empty() => self.own_method(call),
                "val" => {
                    self.note_signal_read();
                    let node = variant("Read", &[&self.steps(&mut call.receiver)?]);
                    Ok(variant(
                        "Vouched",
                        &[&self.type_of_signal(place, expr), &node],
                    ))
                }
                "len" | "is_empty" if !place.steps.contains(&Step::Index) => {
                    let (list, method) = (&call.receiver, &call.method);
                    let length = quote_spanned!(method.span()=> ::icecade::__kernel::listed(&#list).#method());
                    let hole = self.hole(quote!(add_constant(#length)));
                    Ok(variant("Constant", &[&hole, &variant("Decimal", &[])]))
                }
                "pos_edge" | "neg_edge" => refuse(
                    &call.method,
                    "a kernel cannot wait for an edge: keep the value in a `DFF`, and give that the clock",
                ),
                _ if place.steps.iter().skip(1).any(Step::is_next) => refuse(
                    &call.method,
                    "`.next` is only for assigning: write `self.signal.next = self.signal.val().replace_bit(i, bit)` or the like",
                ),
                _ => refuse(
                    &call.method,
                    "a kernel reaches a field only through its signals: write `.val()` to read one, and `.next =` to drive it",
                ),
            };
        }
        if method == "len" && self.is_constant(&call.receiver) {
            return Ok(self.compiled(expr));
        }

        if method == "into" && call.args.is_empty() {
            let (operand, from) = self.convertible(&mut call.receiver)?;
            let value = private("value");
            return Ok(self.converted(&operand, from, expr, &quote!(#value.into())));
        }
        let Some((shape, owners)) = Shape::of(&method, call.args.len()) else {
            return refuse(
                &call.method,
                format!(
                    "a kernel has no `{method}`: use operators, `get_bit`, `get_bits`, `replace_bit`, `any`, `all`, `xor` or a `#[kernel]` method"
                ),
            );
        };
        let value = self.expression(&mut call.receiver)?;
        let (receiver, at) = (&call.receiver, call.method.span());
        let owners = format_ident!("{owners}", span = at);
        *call.receiver = Expr::Verbatim(quote_spanned! {at=>
            ::icecade::__kernel::receiver::<::icecade::__kernel::#owners, _>(#receiver)
        });
        let arguments = self.arguments(call)?;
        Ok(match shape {
            Shape::Convert(how) => self.conversion(how, &value, expr),
            Shape::Unary => variant("Unary", &[&text(method), &value]),
            Shape::GetBit => variant("GetBit", &[&value, &arguments[0]]),
            Shape::GetBits => variant("GetBits", &[&value, &arguments[0], &self.type_of(expr)]),
            Shape::ReplaceBit => variant("ReplaceBit", &[&value, &arguments[0], &arguments[1]]),
        })
    }

    /// The hole for the type of the signal at `place`, whose value `read` takes.
    fn type_of_signal(&mut self, place: Place, read: &mut Expr) -> usize {
        if let Some((_, hole)) = self.read.iter().find(|(steps, _)| *steps == place.steps) {
            return *hole;
        }
        let hole = self.type_of(read);
        self.read.push((place.steps, hole));
        hole
    }

    /// The node for the operand of `into` or `from`, and its witness if it may be of the user's own type.
    fn convertible(&mut self, operand: &mut Expr) -> Result<(Json, Option<Ident>)> {
        let is_literal = matches!(operand, Expr::Lit(_));
        let node = self.expression(operand)?;
        Ok((node, (!is_literal).then(|| self.witness(operand))))
    }

    /// The node for `whole`. Its `conversion` of `value` may be the user's own, so a hole tries it out.
    fn converted(
        &mut self,
        operand: &Json,
        from: Option<Ident>,
        whole: &mut Expr,
        conversion: &TokenStream,
    ) -> Json {
        let Some(from) = from else {
            return self.conversion("Fit", operand, whole);
        };
        let (to, value) = (self.witness(whole), private("value"));
        let trials = self.hole(quote!(add_trials(#from.samples(), #to, |#value| #conversion)));
        variant("Tried", &[operand, &trials])
    }

    fn own_method(&mut self, call: &mut ExprMethodCall) -> Result<Json> {
        if call.method == "update" {
            return refuse(
                &call.method,
                "a kernel cannot call `update`: write a `for` loop",
            );
        }
        let arguments = list(self.arguments(call)?);
        self.claims.add_callee(&call.method);
        let (this, callers) = (&call.receiver, private("callers"));
        let (name, describer) = (call.method.to_string(), describer(&call.method));
        let describe = quote_spanned!(call.method.span()=> Self::#describer);
        let method = self.hole(quote!(add_method(#name, &|#callers| #describe(#this, #callers))));
        Ok(variant("Call", &[&method, &arguments]))
    }

    fn arguments(&mut self, call: &mut ExprMethodCall) -> Result<Vec<Json>> {
        call.args.iter_mut().map(|it| self.expression(it)).collect()
    }
}

/// The last word of the function's path, or nothing.
pub(crate) fn function_name(call: &ExprCall) -> String {
    let Expr::Path(path) = &*call.func else {
        return String::new();
    };
    let last = path.path.segments.last();
    last.map(|last| last.ident.to_string()).unwrap_or_default()
}

fn conversion_by(function: &str) -> Option<&'static str> {
    Some(match function {
        "bits" | "signed" => "Fit",
        "bit_cast" | "signed_cast" | "unsigned_cast" | "unsigned_bit_cast" => "Pad",
        "signed_bit_cast" => "Extend",
        _ => return None,
    })
}

/// The node that a method of a value becomes.
enum Shape {
    Convert(&'static str),
    Unary,
    GetBit,
    GetBits,
    ReplaceBit,
}

impl Shape {
    /// With the types that rust-hdl gives this method. On any other it is the user's own.
    fn of(method: &str, arguments: usize) -> Option<(Self, &'static str)> {
        let fit = Self::Convert("Fit");
        Some(match (method, arguments) {
            ("to_bits", 0) => (fit, "OfUnsignedIntegers"),
            ("to_signed_bits", 0) => (fit, "OfSignedIntegers"),
            ("index" | "to_u8" | "to_u16" | "to_u32" | "to_u64" | "to_u128", 0) => (fit, "OfBits"),
            ("inner", 0) => (Self::Convert("Pad"), "OfSigned"),
            ("any" | "all" | "xor", 0) => (Self::Unary, "OfBits"),
            ("sign_bit", 0) => (Self::Unary, "OfSigned"),
            ("get_bit", 1) => (Self::GetBit, "OfBitsAndSigned"),
            ("get_bits", 1) => (Self::GetBits, "OfBitsAndSigned"),
            ("replace_bit", 2) => (Self::ReplaceBit, "OfBits"),
            _ => return None,
        })
    }
}
