//! What a kernel touches, and the `Logic::connect` that tells rust-hdl what it drives.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::Member;

use crate::json::{Json, list, text};
use crate::place::Step;
use crate::translator::private;

/// What one kernel drives, reads and calls, on any of its paths.
#[derive(Default)]
pub(crate) struct Claims {
    /// Each place, and the method of `Claim` that marks it.
    places: Vec<(Vec<Step>, &'static str)>,
    reads: Vec<Vec<Step>>,
    /// Each method of the block or of a part: the steps to that, its name, and its hole.
    callees: Vec<(Vec<Step>, Ident, usize)>,
    /// The names of those, and of the values' methods that it calls.
    pub(crate) methods: Vec<Ident>,
    pub(crate) calls_a_function: bool,
}

fn add_once<T: PartialEq>(all: &mut Vec<T>, one: T) {
    if !all.contains(&one) {
        all.push(one);
    }
}

impl Claims {
    pub(crate) fn add(&mut self, steps: &[Step], how: &'static str) {
        add_once(&mut self.places, (steps.to_vec(), how));
    }

    /// A struct may have a field called `next` too, so any `next` may be the signal's.
    pub(crate) fn add_assigned(&mut self, steps: &[Step]) {
        for end in (1..steps.len()).filter(|&end| steps[end].is_next()) {
            self.add(&steps[..end], "signal");
            if matches!(&steps[..end], [_, .., Step::Field(Member::Named(port))] if port == "clock")
            {
                self.add(&steps[..end - 1], "clocked");
            }
        }
    }

    pub(crate) fn add_read(&mut self, steps: &[Step]) {
        add_once(&mut self.reads, steps.to_vec());
    }

    pub(crate) fn add_callee(&mut self, steps: &[Step], method: &Ident, hole: usize) {
        self.callees.push((steps.to_vec(), method.clone(), hole));
        self.add_method_of_value(method);
    }

    pub(crate) fn add_method_of_value(&mut self, method: &Ident) {
        add_once(&mut self.methods, method.clone());
    }

    /// It drives nothing, and calls nothing that might be no kernel.
    pub(crate) fn is_plain(&self) -> bool {
        self.places.is_empty() && self.methods.is_empty() && !self.calls_a_function
    }

    /// The call by which a method called `name` calls itself.
    pub(crate) fn call_of(&self, name: &Ident) -> Option<&Ident> {
        let own = self.callees.iter().filter(|(steps, ..)| steps.is_empty());
        own.map(|(_, method, _)| method)
            .find(|method| *method == name)
    }

    /// The printer's lists of what it reads, and of what it calls methods on.
    pub(crate) fn paths(&self) -> [Json; 2] {
        let read =
            |steps: &Vec<Step>| text(Vec::from_iter(steps.iter().map(Step::pattern)).join("."));
        let receiver = |(steps, _, hole): &(Vec<Step>, Ident, usize)| {
            let path = String::from_iter(steps.iter().map(|step| step.pattern() + "."));
            list([text(path).to_string(), hole.to_string()])
        };
        [
            list(self.reads.iter().map(read)),
            list(self.callees.iter().map(receiver)),
        ]
    }

    /// The statements that mark all that it drives. `this` is the `self` of the function that they go in.
    pub(crate) fn statements(&self, this: &impl quote::ToTokens) -> TokenStream {
        let (callers, mut calls) = (private("callers"), Vec::new());
        let marks = self.places.iter().map(|(steps, how)| {
            let how = format_ident!("{how}");
            each_at(
                quote!((*#this)),
                steps,
                true,
                &|it| quote!(::icecade::__kernel::Claim(&mut #it).#how();),
            )
        });
        (self.callees.iter())
            .for_each(|(steps, method, _)| add_once(&mut calls, (steps, connector(method))));
        let calls = calls.iter().map(|(steps, connector)| {
            each_at(
                quote!((*#this)),
                steps,
                true,
                &|it| quote!(#it.#connector(&#callers);),
            )
        });
        let connectors = self.methods.iter().map(connector);
        quote! {
            use ::icecade::__kernel::NoSignal as _;
            // A method without the attribute is reported once, by the description.
            trait NoKernel {
                #(fn #connectors(&mut self, _: &::icecade::__kernel::Callers) {})*
            }
            impl<T> NoKernel for T {}
            #(#marks)*
            #(#calls)*
        }
    }
}

/// The hidden method that makes the claims of `method`.
pub(crate) fn connector(method: &Ident) -> Ident {
    format_ident!("__connect_{}", method)
}

/// The statements that `write` gives for what `steps` lead to. An index stands for every element.
pub(crate) fn each_at(
    base: TokenStream,
    steps: &[Step],
    is_mutable: bool,
    write: &dyn Fn(TokenStream) -> TokenStream,
) -> TokenStream {
    match steps {
        [] => write(base),
        [Step::Field(field), rest @ ..] => each_at(quote!(#base.#field), rest, is_mutable, write),
        [Step::Index, rest @ ..] => {
            let element = private("element");
            let inner = each_at(quote!((*#element)), rest, is_mutable, write);
            let all = if is_mutable {
                quote!(iter_mut)
            } else {
                quote!(iter)
            };
            quote!(for #element in #base.#all() { #inner })
        }
    }
}
