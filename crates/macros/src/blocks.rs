//! The derives for a block, and for a bundle of its ports.
//!
//! They visit the fields in the order in which rust-hdl's derives of the same names do. They also let a
//! testbench reach the ports of a block whose type it does not know.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Data, DeriveInput, Expr, ExprLit, GenericArgument, Lit, PathArguments, Result, Type};

use crate::expressions::INTEGERS;
use crate::translator::refuse;
use crate::wiring::Wiring;

/// The fields that are in the circuit.
struct Fields<'a> {
    names: Vec<&'a Ident>,
    types: Vec<&'a Type>,
    wiring: Wiring<'a>,
}

impl<'a> Fields<'a> {
    fn of(item: &'a DeriveInput) -> Result<Self> {
        const CURE: &str = "a block or an interface is a struct with named fields: give each signal and each part a name";
        let Data::Struct(data) = &item.data else {
            return refuse(&item.ident, CURE);
        };
        let (mut names, mut types, mut fields) = (Vec::new(), Vec::new(), Vec::new());
        for field in &data.fields {
            match &field.ident {
                None => return refuse(field, CURE),
                Some(hidden) if hidden.to_string().starts_with('_') => {}
                Some(name) => {
                    check_carried(&field.ty)?;
                    names.push(name);
                    types.push(&field.ty);
                    fields.push(field);
                }
            }
        }
        let wiring = Wiring::of(&fields)?;
        Ok(Self {
            names,
            types,
            wiring,
        })
    }

    /// The statements that show each field to `errand`, through `method` of `Field`.
    fn show(&self, method: &TokenStream) -> TokenStream {
        let names = &self.names;
        quote! {
            #[allow(unused_imports)]
            use ::icecade::__kernel::PassedBy as _;
            let _ = &errand;
            #(::icecade::__kernel::Field(&mut self.#names).#method(errand);)*
        }
    }

    /// The one item of `Reach` or of `Clocked`.
    fn errand(&self, method: &TokenStream) -> TokenStream {
        let statements = self.show(method);
        quote!(#[inline] fn #method(&mut self, errand: &mut ::icecade::__kernel::Errand) { #statements })
    }

    /// The items of `Block`, whose `connect_all` and `update_all` start so. A probe is told of the struct by the methods `start` and `end`.
    fn block(
        &self,
        [first, update]: [&TokenStream; 2],
        start: &TokenStream,
        end: &TokenStream,
    ) -> TokenStream {
        let (names, kernel) = (&self.names, quote!(::icecade::__kernel));
        let words = names.iter().map(ToString::to_string);
        quote! {
            fn connect_all(&mut self) {
                use #kernel::{Logic as _, NoMember as _};
                #first
                self.connect();
                #(self.#names.connect_all();)*
            }
            #[inline]
            fn update_all(&mut self) {
                use #kernel::{Logic as _, NoMember as _};
                #update
                #(self.#names.update_all();)*
            }
            #[inline]
            fn has_changed(&self) -> bool {
                false #(|| self.#names.has_changed())*
            }
            fn accept(&self, name: &str, probe: &mut dyn #kernel::Probe) {
                probe.#start(name, self);
                #(self.#names.accept(#words, probe);)*
                probe.#end(name, self);
            }
        }
    }
}

/// Only rust-hdl could let a signal carry one of Rust's own types, and Rust would say so dozens of times.
fn check_carried(field: &Type) -> Result<()> {
    const CARRIERS: [&str; 9] = [
        "Signal",
        "Synchronizer",
        "Table",
        "Rom",
        "Ram",
        "SinglePortRam",
        "Fifo",
        "TwoClockFifo",
        "DFF",
    ];
    const CURE: &str = "only a `Reg` or a variable holds one of Rust's integers, an array or a tuple: write `Bits<8>` for `u8` \
        and `Signed<8>` for `i8`, make an array of signals, or derive `LogicStruct`";
    let carrier = match field {
        Type::Array(row) => return check_carried(&row.elem),
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    };
    let carrier = carrier.filter(|it| CARRIERS.iter().any(|name| it.ident == name));
    let Some(PathArguments::AngleBracketed(arguments)) = carrier.map(|it| &it.arguments) else {
        return Ok(());
    };
    let is_rusts = |argument: &&GenericArgument| match argument {
        GenericArgument::Type(Type::Array(_) | Type::Tuple(_)) => true,
        GenericArgument::Type(Type::Path(it)) => INTEGERS.iter().any(|name| it.path.is_ident(name)),
        _ => false,
    };
    (arguments.args.iter().find(is_rusts)).map_or(Ok(()), |carried| refuse(carried, CURE))
}

fn implementation(item: &DeriveInput, of: &TokenStream, items: &TokenStream) -> TokenStream {
    let (name, (parameters, arguments, bounds)) = (&item.ident, item.generics.split_for_impl());
    quote! {
        #[automatically_derived]
        #[allow(unused_imports, unused_variables)]
        impl #parameters ::icecade::__kernel::#of for #name #arguments #bounds { #items }
    }
}

pub(crate) fn logic_block(item: &DeriveInput) -> Result<TokenStream> {
    let fields = Fields::of(item)?;
    let (reach, introductions) = (fields.show(&quote!(reach)), fields.wiring.introductions());
    let errand = quote! {
        if ::icecade::__kernel::Errand::take(|errand| match errand.is_a_strike() {
            true => ::icecade::__kernel::Clocked::strike(self, errand),
            false => { #reach }
        }) {
            return;
        }
        #introductions
    };
    let (start, end) = (quote!(visit_start_scope), quote!(visit_end_scope));
    let block = fields.block([&errand, &fields.wiring.update()], &start, &end);
    let clocked = implementation(item, &quote!(Clocked), &fields.errand(&quote!(strike)));
    let block = implementation(item, &quote!(Block), &block);
    let member = implementation(item, &quote!(Member), &fields.wiring.as_a_part());
    Ok(quote!(#block #clocked #member))
}

pub(crate) fn logic_interface(item: &DeriveInput) -> Result<TokenStream> {
    let fields = Fields::of(item)?;
    let (
        Fields {
            names,
            types,
            wiring,
        },
        kernel,
    ) = (&fields, quote!(::icecade::__kernel));
    let clock = wiring.clock();
    let wires = |lister: TokenStream| {
        let words = names.iter().map(ToString::to_string);
        quote! {
            fn #lister(name: &str, this: &str, that: &str) -> ::std::vec::Vec<#kernel::VerilogLink> {
                let mut wires = ::std::vec::Vec::new();
                #(wires.extend(<#types>::#lister(&::std::format!("{}.{}", name, #words), this, that));)*
                wires
            }
        }
    };
    let (links, joints) = (wires(quote!(link_hdl)), wires(quote!(join_hdl)));
    let (start, end) = (quote!(visit_start_namespace), quote!(visit_end_namespace));
    let nothing = quote!();
    let traits = [
        (
            quote!(Logic),
            quote!(
                fn update(&mut self) {}
            ),
        ),
        (quote!(Block), fields.block([&nothing; 2], &start, &end)),
        (
            quote!(Member),
            quote! {
                #[inline]
                fn clock_port(&mut self) -> #kernel::ClockPort<'_> {
                    use #kernel::NoMember as _;
                    #clock
                }
            },
        ),
        (quote!(Reach), fields.errand(&quote!(reach))),
        (quote!(Clocked), fields.errand(&quote!(strike))),
        (
            quote!(LogicLink),
            quote! {
                #[inline]
                fn link(&mut self, other: &mut Self) {
                    #(self.#names.link(&mut other.#names);)*
                }
                fn link_connect_source(&mut self) {
                    #(self.#names.link_connect_source();)*
                }
                fn link_connect_dest(&mut self) {
                    #(self.#names.link_connect_dest();)*
                }
                #links
            },
        ),
        (
            quote!(LogicJoin),
            quote! {
                fn join_connect(&mut self) {
                    #(self.#names.join_connect();)*
                }
                #joints
            },
        ),
    ];
    let traits = (traits.iter()).map(|(of, items)| implementation(item, of, items));
    let (name, (parameters, arguments, bounds)) = (&item.ident, item.generics.split_for_impl());
    let join = mate(item)?.map(|mate| {
        quote! {
            impl #parameters #name #arguments #bounds {
                /// Wires each signal to the one of its name in `other`.
                pub fn join(&mut self, other: &mut #mate #arguments) {
                    #(self.#names.join(&mut other.#names);)*
                }
            }
        }
    });
    Ok(quote!(#(#traits)* #join))
}

/// The interface that `#[join = "Other"]` names.
fn mate(item: &DeriveInput) -> Result<Option<syn::Path>> {
    let Some(attribute) = item.attrs.iter().find(|it| it.path().is_ident("join")) else {
        return Ok(None);
    };
    match attribute.meta.require_name_value().map(|pair| &pair.value) {
        Ok(Expr::Lit(ExprLit {
            lit: Lit::Str(name),
            ..
        })) => name.parse().map(Some),
        _ => refuse(
            attribute,
            "this names the interface with the opposite directions: write `#[join = \"Other\"]`",
        ),
    }
}
