//! `#[verilog]`, which makes a struct of ports a block of a Verilog module.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Error, Expr, Fields, Ident, ItemStruct, LitStr, Path, Result, Token, parse_quote};

use crate::translator::refuse;

const USAGE: &str = "this names the files, then the module, and then its parameters: \
    write `#[verilog(\"uart.v\", module = \"uart\", WIDTH = 8)]`";

struct Arguments {
    files: Vec<LitStr>,
    module: LitStr,
    parameters: Vec<(Ident, Expr)>,
}

impl Parse for Arguments {
    fn parse(input: ParseStream) -> Result<Self> {
        let (mut files, mut module, mut parameters) = (Vec::new(), None, Vec::new());
        while !input.is_empty() {
            if input.peek(LitStr) {
                files.push(input.parse()?);
            } else {
                let name = Ident::parse_any(input)?;
                input.parse::<Token![=]>()?;
                match name == "module" {
                    true => module = Some(input.parse()?),
                    false => parameters.push((name, input.parse()?)),
                }
            }
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        let module = module.filter(|_| !files.is_empty());
        Ok(Self {
            module: module.ok_or_else(|| Error::new(Span::call_site(), USAGE))?,
            files,
            parameters,
        })
    }
}

pub(crate) fn expand(arguments: TokenStream, item: TokenStream) -> Result<TokenStream> {
    const CURE: &str = "this stands above a struct that has a field for each port: write `struct Uart { rx: Signal<In, Bit>, .. }`";
    let Arguments {
        files,
        module,
        parameters,
    } = syn::parse2(arguments).map_err(|error| Error::new(error.span(), USAGE))?;
    let mut item: ItemStruct = syn::parse2(item).map_err(|error| Error::new(error.span(), CURE))?;
    forget_our_derives(&mut item)?;
    let Fields::Named(fields) = &mut item.fields else {
        return refuse(&item.ident, CURE);
    };
    let ports = Vec::from_iter(fields.named.iter().flat_map(|field| field.ident.clone()));
    let (support, this) = (quote!(::icecade::__verilog), quote!(self));
    let each_port = Vec::from_iter(fields.named.iter().map(|field| {
        let (name, ty) = (&field.ident, &field.ty);
        quote_spanned!(ty.span()=> &mut #this.#name as &mut dyn ::icecade::__verilog::Port)
    }));
    fields.named.push(parse_quote!(_verilog: #support::Core));

    let port_names = ports.iter().map(|port| port.unraw().to_string());
    let contents =
        (files.iter()).map(|file| quote_spanned!(file.span()=> ::core::include_bytes!(#file)));
    let parameters = parameters.iter().map(|(name, value)| {
        let name = name.unraw().to_string();
        quote_spanned!(value.span()=> (#name, ::icecade::__verilog::Parameter::literal(#value)))
    });
    let sources = quote! {
        #support::Sources {
            files: &[#((#files, #contents)),*],
            module: #module,
            parameters: ::std::vec![#(#parameters),*],
        }
    };
    let (name, (generics, arguments, bounds)) = (&item.ident, item.generics.split_for_impl());
    let here = quote_spanned!(name.span()=> ::icecade::__kernel::here!());
    Ok(quote! {
        #[derive(::icecade::prelude::LogicBlock, ::core::default::Default)]
        #item

        impl #generics ::icecade::__kernel::Logic for #name #arguments #bounds {
            fn update(&mut self) {
                self._verilog.update(&mut [#(#each_port),*]);
            }

            fn connect(&mut self) {
                self._verilog.power_up(&#sources, &[#(#port_names),*], &mut [#(#each_port),*]);
            }

            fn hdl(&self) -> ::icecade::__kernel::Verilog {
                ::icecade::__kernel::import(#here, #sources.imported())
            }
        }
    })
}

/// A user may write them from habit.
fn forget_our_derives(item: &mut ItemStruct) -> Result<()> {
    for attribute in (item.attrs.iter_mut()).filter(|it| it.path().is_ident("derive")) {
        let derives = attribute.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated)?;
        let others =
            (derives.iter()).filter(|it| !it.is_ident("LogicBlock") && !it.is_ident("Default"));
        *attribute = parse_quote!(#[derive(#(#others),*)]);
    }
    Ok(())
}
