//! Calls of functions: rust-hdl's conversions, `link` and `join`, and kernels.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprCall, ExprPath, Result};

use crate::json::{Json, list, optional, text, variant};
use crate::translator::{Translator, private, refuse, support};
use crate::typing::{Goal, Typed, Typing};

impl Translator {
    pub(crate) fn function_call(&mut self, expr: &mut Expr) -> Result<Typed> {
        let Expr::Call(call) = expr else {
            unreachable!()
        };
        let (original, name, at) = (call.clone(), function_name(call), call.func.span());
        let (function, kernel) = (&*original.func, support(at));
        let Expr::Path(path) = function else {
            return refuse(
                function,
                "a kernel calls a function by its name: write the name here",
            );
        };
        let owner = path
            .path
            .segments
            .iter()
            .nth_back(1)
            .map(|it| it.ident.to_string());
        let of_a_trait = match owner.as_deref() {
            Some("Default" | "From") if path.qself.is_none() => Typing::Open,
            _ => Typing::Known,
        };
        let has_a_type = owner.is_some() || path.qself.is_some();
        let takes_references = matches!(call.args.first(), Some(Expr::Reference(_)));
        let identity = self.witness(&mut call.func);
        let typed = match (name.as_str(), call.args.len()) {
            ("link", 2) if takes_references => {
                self.link(path, call, ["link_source", "link_target"])?
            }
            ("join", 2) if takes_references => self.link(path, call, ["joined"; 2])?,
            ("default" | "mask" | "width", 0) if has_a_type => {
                let witness = self.witness(expr);
                let value = self.hole(quote!(add_value(#witness, #original)));
                variant("Constant", &[&value, &variant("Decimal", &[])]).typed(of_a_trait)
            }
            ("from", 1) if has_a_type => {
                let (seen, operand) = (call.func.clone(), call.args[0].clone());
                let node = self.tried(
                    expr,
                    operand,
                    at,
                    [
                        &|value| quote!(#seen(#value)),
                        &|value| quote!(#function(#value)),
                    ],
                );
                node.typed(of_a_trait)
            }
            ("bits" | "signed", 1) => {
                let operand = self.expression(&mut call.args[0]);
                let (seen, number, value) = (&call.func, &call.args[0], private("value"));
                *expr = Expr::Verbatim(match operand.typing {
                    Typing::Pinned | Typing::Known => {
                        quote_spanned!(at=> #kernel::fitted_by(#seen, #number))
                    }
                    _ => quote_spanned!(at=> #kernel::converted(#number, |#value| #seen(#value))),
                });
                self.conversion("Fit", &operand.node, expr)
                    .typed(Typing::NoInteger)
            }
            (
                "bit_cast" | "signed_cast" | "unsigned_cast" | "unsigned_bit_cast"
                | "signed_bit_cast",
                1,
            ) => {
                let (operand, keeps_its_sign) = (
                    self.expression(&mut call.args[0]),
                    name == "signed_bit_cast",
                );
                if keeps_its_sign {
                    // rust-hdl's recurses for ever on the most negative number.
                    let (seen, value) = (&call.func, &call.args[0]);
                    *expr = Expr::Verbatim(quote_spanned!(at=> #kernel::cast_by(#seen, #value)));
                }
                let how = if keeps_its_sign { "Extend" } else { "Pad" };
                self.conversion(how, &operand.node, expr)
                    .typed(Typing::NoInteger)
            }
            _ => {
                let (arguments, _) = self.row(call.args.iter_mut(), Goal::Likely);
                self.claims.calls_a_function = true;
                let callee = self.hole(quote_spanned!(at=> add_callee(#identity, #function)));
                return Ok(
                    variant("Call", &[&callee, &optional(None::<Json>), &arguments])
                        .typed(Typing::Known),
                );
            }
        };
        Ok(self
            .vouched(quote!(add_function(#name, #identity)), &typed.node)
            .typed(typed.typing))
    }

    pub(crate) fn some(&mut self, call: &mut ExprCall, goal: Goal) -> Typed {
        let (identity, value) = (
            self.witness(&mut call.func),
            self.placed(&mut call.args[0], goal),
        );
        let node = variant("Method", &[&text("some"), &list([value.node])]);
        self.vouched(quote!(add_function("Some", #identity)), &node)
            .typed(value.typing.max(Typing::Known))
    }

    /// Makes `whole` the conversion of `operand`. That may be the user's own, so a hole tries it out.
    ///
    /// The first of `conversions` writes it for the kernel, and the second for the hole.
    pub(crate) fn tried(
        &mut self,
        whole: &mut Expr,
        mut operand: Expr,
        at: proc_macro2::Span,
        conversions: [&dyn Fn(&TokenStream) -> TokenStream; 2],
    ) -> Json {
        let (typed, kernel, value) = (self.expression(&mut operand), support(at), private("value"));
        let from = (typed.typing != Typing::Literal).then(|| self.witness(&mut operand));
        let ready = |source: TokenStream| match typed.typing {
            Typing::Pinned | Typing::Known => quote_spanned!(at=> #kernel::source(#source)),
            _ => source,
        };
        let (source, conversion) = (ready(quote!(#operand)), conversions[0](&quote!(#value)));
        *whole =
            Expr::Verbatim(quote_spanned!(at=> #kernel::converted(#source, |#value| #conversion)));
        let Some(from) = from else {
            return self.conversion("Fit", &typed.node, whole);
        };
        let (to, conversion) = (self.witness(whole), conversions[1](&ready(quote!(#value))));
        let trials = self.hole(quote!(add_trials(#from.samples(), #to, |#value| #conversion)));
        variant("Tried", &[&typed.node, &trials])
    }

    /// `Interface::link(&mut self.outer, &mut self.part.inner)`, and `join` likewise.
    fn link(
        &mut self,
        function: &ExprPath,
        call: &mut ExprCall,
        claims: [&'static str; 2],
    ) -> Result<Typed> {
        let usage = "this needs a type and two interfaces: write `Type::link(&mut self.one, &mut self.other)`, or `join`";
        if function.path.segments.len() == 1 && function.qself.is_none() {
            return refuse(function, usage);
        }
        let mut lister = function.clone();
        if let Some(last) = lister.path.segments.last_mut() {
            last.ident = format_ident!("{}_hdl", last.ident);
        }
        let mut ends = Vec::new();
        for (argument, claim) in call.args.iter_mut().zip(claims) {
            let Expr::Reference(end) = argument else {
                return refuse(argument, usage);
            };
            let Some(place) = self.place_in_block(&end.expr) else {
                return refuse(end, usage);
            };
            place.check_names()?;
            self.claims.add(&place.steps, claim);
            ends.push(self.steps(&mut end.expr));
        }
        let wires = self.hole(quote!(add_links(#lister("", "", ""))));
        Ok(variant("Link", &[&ends[0], &ends[1], &wires]).typed(Typing::NoInteger))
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
