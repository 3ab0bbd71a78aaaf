//! The derives that spare each game the same few lines.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Data, DeriveInput, Result};

use crate::translator::refuse;

/// `Ports::page` and `Ports::value_address` have four bits.
const MAX_VARIANTS: usize = 16;

pub(crate) fn game(block: &DeriveInput) -> Result<TokenStream> {
    let is_io = |field: &syn::Field| field.ident.as_ref().is_some_and(|name| name == "io");
    if !matches!(&block.data, Data::Struct(data) if data.fields.iter().any(is_io)) {
        return refuse(
            &block.ident,
            "a game is a struct with its ports: add the field `io: Ports`",
        );
    }
    let name = &block.ident;
    let (parameters, arguments, bounds) = block.generics.split_for_impl();
    Ok(quote! {
        impl #parameters ::icecade::Game for #name #arguments #bounds {
            fn io(&mut self) -> &mut ::icecade::Ports {
                &mut self.io
            }
        }
    })
}

pub(crate) fn pages(list: &DeriveInput) -> Result<TokenStream> {
    // An enum of four bits has this conversion from `LogicState` already.
    if variants(list)?.len() > MAX_VARIANTS / 2 {
        return Ok(quote!());
    }
    let name = &list.ident;
    Ok(quote! {
        impl ::core::convert::From<#name> for ::icecade::prelude::Bits<4> {
            fn from(page: #name) -> Self {
                ::icecade::prelude::bits(page as u64)
            }
        }
    })
}

pub(crate) fn values(list: &DeriveInput) -> Result<TokenStream> {
    let (name, variants) = (&list.ident, variants(list)?);
    let names = variants.iter().map(|variant| snake_case(variant));
    Ok(quote! {
        impl ::icecade::Values for #name {
            const ALL: &'static [Self] = &[#(Self::#variants),*];
            const NAMES: &'static [&'static str] = &[#(#names),*];
        }
    })
}

fn variants(list: &DeriveInput) -> Result<Vec<&Ident>> {
    match &list.data {
        Data::Enum(data) if data.variants.iter().any(|it| it.discriminant.is_some()) => refuse(
            &list.ident,
            "a game's pages and values are numbered in their order: remove the codes",
        ),
        Data::Enum(data) if (2..=MAX_VARIANTS).contains(&data.variants.len()) => {
            Ok(data.variants.iter().map(|variant| &variant.ident).collect())
        }
        _ => refuse(
            &list.ident,
            "a game has room for 16 pages and 16 values: derive this on an enum of 2 to 16 variants",
        ),
    }
}

fn snake_case(variant: &Ident) -> String {
    let mut name = String::new();
    for letter in variant.to_string().chars() {
        if letter.is_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.extend(letter.to_lowercase());
    }
    name
}
