//! The macros whose meaning a kernel knows.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Expr, ExprAssign, Macro, Result, Token};

use crate::json::{Json, list, variant};
use crate::place::Place;
use crate::statements::sequence;
use crate::translator::{Translator, refuse, support};
use crate::typing::{Goal, Typed, Typing};
use crate::watches::{ASSERTIONS, PRINTS};

pub(crate) type Arguments = Punctuated<Expr, Token![,]>;

/// The last word of a macro's path.
pub(crate) fn macro_name(call: &Macro) -> String {
    let last = call.path.segments.last();
    last.map(|last| last.ident.to_string()).unwrap_or_default()
}

impl Translator {
    pub(crate) fn macro_call(&mut self, expr: &mut Expr, goal: Goal) -> Result<Typed> {
        let Expr::Macro(syn::ExprMacro { mac: call, .. }) = expr else {
            unreachable!()
        };
        let (name, is_bare, kernel) = (
            macro_name(call),
            call.path.get_ident().is_some(),
            support(call.path.span()),
        );
        let (node, end) = match name.as_str() {
            "dff_setup" | "clock" if is_bare => {
                (self.wire_clocks(call, name == "dff_setup")?, quote!(;))
            }
            "matches" if is_bare => (self.matches(call)?, quote!()),
            "cat" if is_bare => return self.cat(expr, goal),
            called if PRINTS.contains(&called) || ASSERTIONS.contains(&called) => {
                let (node, code) = self.watch(call);
                *expr = Expr::Verbatim(code);
                return Ok(node.typed(Typing::NoInteger));
            }
            "unreachable" | "panic" | "todo" | "unimplemented" => {
                return refuse(
                    &call.path,
                    "a chip cannot panic: give this case a value, or leave it empty with `{}`",
                );
            }
            _ => {
                return refuse(
                    &call.path,
                    "a kernel cannot see into this macro: write its code out, or make it a `#[kernel]` function",
                );
            }
        };
        *expr = Expr::Verbatim(the_librarys(&kernel, &quote!(#call #end)));
        Ok(node.typed(Typing::NoInteger))
    }

    fn cat(&mut self, expr: &mut Expr, goal: Goal) -> Result<Typed> {
        let Expr::Macro(syn::ExprMacro { mac: call, .. }) = expr else {
            unreachable!()
        };
        let (at, mut pieces) = (
            call.path.span(),
            call.parse_body_with(Arguments::parse_terminated)?,
        );
        let mut nodes = Vec::new();
        for piece in &mut pieces {
            let (original, typed) = (piece.clone(), self.expression(piece));
            if typed.typing <= Typing::Pinned {
                return refuse(
                    original,
                    "a number has no width of its own: write `false`, `[false; 4]`, or `0 as Bits<4>`",
                );
            }
            nodes.push(typed.node);
        }
        let (path, kernel) = (&call.path, support(at));
        let pairs = pieces.iter().rev().map(|piece| quote!(#piece));
        let Some(pairs) = pairs.reduce(|low, high| quote!(#kernel::above(#high, #low))) else {
            return refuse(call, "this joins nothing: write `cat!(high, low)`");
        };
        let function = Ident::new(
            if goal == Goal::Certain {
                "joined_in"
            } else {
                "joined"
            },
            at,
        );
        let whole = quote_spanned!(at=> #path!(@kernel #kernel::#function(#pairs)));
        *expr = Expr::Verbatim(the_librarys(&kernel, &whole));
        Ok(variant("Cat", &[&list(nodes), &self.type_of(expr)]).typed(Typing::NoInteger))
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
        target.check_names()?;
        self.claims.add_assigned(&target.steps);
        let value = variant("Read", &[&self.steps(&mut read.receiver)]);
        Ok(variant(
            "Drive",
            &[&self.steps(&mut assignment.left), &value],
        ))
    }
}

/// Rust calls the name of `call` ambiguous if the user has another macro of it.
fn the_librarys(kernel: &TokenStream, call: &TokenStream) -> TokenStream {
    quote!(({ use #kernel::macros::*; #call }))
}
