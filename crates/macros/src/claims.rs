//! Writes `Logic::connect`, which tells rust-hdl what a kernel drives.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::place::Step;
use crate::translator::private;

/// What one method drives, on any of its paths.
#[derive(Default)]
pub(crate) struct Claims {
    /// Each place, and the method of `Claim` that marks it.
    places: Vec<(Vec<Step>, &'static str)>,
    /// The kernel methods that it calls.
    pub(crate) callees: Vec<Ident>,
}

impl Claims {
    pub(crate) fn add(&mut self, steps: &[Step], how: &'static str) {
        let claim = (steps.to_vec(), how);
        if !self.places.contains(&claim) {
            self.places.push(claim);
        }
    }

    /// A struct may have a field called `next` too, so any `next` may be the signal's.
    pub(crate) fn add_assigned(&mut self, steps: &[Step]) {
        for end in (1..steps.len()).filter(|&end| steps[end].is_next()) {
            self.add(&steps[..end], "signal");
            if matches!(&steps[..end], [_, .., Step::Field(port)] if port == "clock") {
                self.add(&steps[..end - 1], "clocked");
            }
        }
    }

    pub(crate) fn add_callee(&mut self, method: &Ident) {
        if !self.callees.contains(method) {
            self.callees.push(method.clone());
        }
    }

    /// The statements that mark all of it. `this` is the `self` of the function that they go in.
    pub(crate) fn statements(&self, this: &impl quote::ToTokens) -> TokenStream {
        let callers = private("callers");
        let places = self.places.iter();
        let marks = places.map(|(steps, how)| mark(quote!(#this), steps, how));
        let connectors: Vec<Ident> = self.callees.iter().map(connector).collect();
        quote! {
            use ::icecade::__kernel::NoSignal as _;
            // A method without the attribute is reported once, by the description.
            trait NoKernel {
                #(fn #connectors(&mut self, _: &::icecade::__kernel::Callers) {})*
            }
            impl<T> NoKernel for T {}
            #(#marks)*
            #(Self::#connectors(#this, &#callers);)*
        }
    }
}

/// The hidden method that makes the claims of `method`.
pub(crate) fn connector(method: &Ident) -> Ident {
    format_ident!("__connect_{}", method)
}

/// An index stands for every element: the printer finds which ones are driven in fact.
fn mark(base: TokenStream, steps: &[Step], how: &str) -> TokenStream {
    match steps {
        [] => {
            let how = format_ident!("{how}");
            quote!(::icecade::__kernel::Claim(&mut #base).#how();)
        }
        [Step::Field(field), rest @ ..] => mark(quote!(#base.#field), rest, how),
        [Step::Index, rest @ ..] => {
            let element = private("element");
            let inner = mark(quote!((*#element)), rest, how);
            quote!(for #element in #base.iter_mut() { #inner })
        }
    }
}
