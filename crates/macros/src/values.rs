//! The derives that let a signal carry an enum or a struct.
//!
//! They pack a value as rust-hdl's derives of the same names do. They also list values of the type,
//! on which the printer tries the comparisons and conversions that it cannot read.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Fields, Result};

use crate::translator::refuse;

pub(crate) fn logic_state(item: &DeriveInput) -> Result<TokenStream> {
    let variants = match &item.data {
        Data::Enum(data) if !data.variants.is_empty() => &data.variants,
        _ => {
            return refuse(
                &item.ident,
                "`LogicState` is for an enum with variants: derive `LogicStruct` for a struct",
            );
        }
    };
    for variant in variants {
        if !variant.fields.is_empty() {
            return refuse(
                &variant.fields,
                "a variant on a signal has no fields: put them beside it, in a struct that derives `LogicStruct`",
            );
        }
        if let Some((_, code)) = &variant.discriminant {
            return refuse(
                code,
                "variants on a signal are numbered in their order: remove this, and give the codes with a `match`",
            );
        }
    }
    let (name, kernel) = (&item.ident, quote!(::icecade::__kernel));
    let variants: Vec<_> = variants.iter().map(|variant| &variant.ident).collect();
    let (count, first) = (variants.len(), variants[0]);
    let words: Vec<String> = variants.iter().map(ToString::to_string).collect();
    let paths = words.iter().map(|word| format!("{name}::{word}"));
    let synth = quote! {
        const BITS: usize = #kernel::clog2(#count);
        fn vcd(self) -> #kernel::VCDValue {
            #kernel::VCDValue::String([#(#words),*][self as usize].into())
        }
        fn verilog(self) -> #kernel::VerilogLiteral {
            (self as usize).into()
        }
    };
    let kind = quote!(#kernel::TypeKind::Enum(::std::vec![#(#paths.into()),*]));
    let words = match count {
        // It has no bits.
        1 => [quote!(), quote!(Self::#first)],
        _ => {
            let (width, numbers) = (quote!(<Self as #kernel::Synth>::BITS), 0..count as u64);
            [
                quote!(put(self as u64, #width);),
                quote!(match take(#width) { #(#numbers => Self::#variants,)* _ => Self::#first }),
            ]
        }
    };
    let packed = quote! {
        fn samples() -> ::std::vec::Vec<Self> {
            ::std::vec![#(Self::#variants),*]
        }
    };
    let shared = implementations(item, &synth, &kind, &words, &packed)?;
    Ok(quote! {
        #shared
        #[automatically_derived]
        impl ::core::default::Default for #name {
            fn default() -> Self {
                Self::#first
            }
        }
    })
}

pub(crate) fn logic_struct(item: &DeriveInput) -> Result<TokenStream> {
    let Data::Struct(syn::DataStruct {
        fields: Fields::Named(fields),
        ..
    }) = &item.data
    else {
        return refuse(
            &item.ident,
            "`LogicStruct` is for a struct with named fields: derive `LogicState` for an enum",
        );
    };
    let names: Vec<_> = fields.named.iter().flat_map(|it| &it.ident).collect();
    if let Some(hidden) = names.iter().find(|it| it.to_string().starts_with('_')) {
        return refuse(
            hidden,
            "every field of this struct is in the circuit: name it without the `_`",
        );
    }
    let (name, kernel) = (&item.ident, quote!(::icecade::__kernel));
    let words = names.iter().map(ToString::to_string);
    let types: Vec<_> = fields.named.iter().map(|field| &field.ty).collect();
    let synth = quote! {
        const BITS: usize = 0 #(+ <#types as #kernel::Synth>::BITS)*;
        fn vcd(self) -> #kernel::VCDValue {
            #kernel::VCDValue::Composite(::std::vec![#(#kernel::Synth::vcd(self.#names).into()),*])
        }
        fn verilog(self) -> #kernel::VerilogLiteral {
            #kernel::packed::<{ <#name as #kernel::Synth>::BITS }>(self).into()
        }
    };
    let kind = quote! {
        #kernel::TypeKind::Composite(::std::vec![#(#kernel::TypeField {
            fieldname: #words.into(),
            kind: <#types as #kernel::Synth>::descriptor(),
        }.into()),*])
    };
    let words = [
        quote!(#(#kernel::Words::pack(self.#names, put);)*),
        quote!(Self { #(#names: #kernel::Words::unpack(take)),* }),
    ];
    let packed = quote! {
        fn samples() -> ::std::vec::Vec<Self> {
            let mut samples = ::std::vec::Vec::new();
            for round in 0..#kernel::SAMPLING_ROUNDS {
                let base = Self { #(#names: #kernel::sample(round)),* };
                #(#kernel::vary(base, |varied, field| varied.#names = field, &mut samples);)*
            }
            samples
        }
    };
    implementations(item, &synth, &kind, &words, &packed)
}

/// `synth` and `packed` are the items of those traits, but for the descriptor, which is of this `kind`.
/// `pack` and `unpack` are the bodies of the methods of `Words`.
fn implementations(
    item: &DeriveInput,
    synth: &TokenStream,
    kind: &TokenStream,
    [pack, unpack]: &[TokenStream; 2],
    packed: &TokenStream,
) -> Result<TokenStream> {
    if !item.generics.params.is_empty() {
        return refuse(
            &item.generics,
            "a type on a signal has one width: write it without parameters",
        );
    }
    let (name, kernel) = (&item.ident, quote!(::icecade::__kernel));
    let width = quote!({ <#name as #kernel::Synth>::BITS });
    Ok(quote! {
        #[automatically_derived]
        impl #kernel::Synth for #name {
            #synth
            fn descriptor() -> #kernel::TypeDescriptor {
                #[allow(unused_imports)]
                use #kernel::Unordered as _;
                #kernel::descriptor(#kind, #kernel::Witness::<Self>::default().order())
            }
        }
        #[automatically_derived]
        #[allow(unused_variables)]
        impl #kernel::Words for #name {
            #[inline]
            fn pack(self, put: &mut impl FnMut(u64, usize)) {
                #pack
            }
            #[inline]
            fn unpack(take: &mut impl FnMut(usize) -> u64) -> Self {
                #unpack
            }
        }
        #[automatically_derived]
        impl #kernel::Packed for #name {
            #packed
        }
        #[automatically_derived]
        impl #kernel::Derived for #name {}
        #[automatically_derived]
        impl ::core::convert::From<#name> for #kernel::Bits<#width> {
            fn from(value: #name) -> Self {
                #kernel::packed(value)
            }
        }
    })
}
