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
    }
    let (name, kernel) = (&item.ident, quote!(::icecade::__kernel));
    let variants: Vec<_> = variants.iter().map(|variant| &variant.ident).collect();
    let first = variants[0];
    let words: Vec<String> = variants.iter().map(ToString::to_string).collect();
    let owner = name.to_string();
    let synth = quote! {
        const BITS: usize = #kernel::bits_for(&[#(Self::#variants as i128),*]);
        fn vcd(self) -> #kernel::VCDValue {
            #kernel::VCDValue::String(match self { #(Self::#variants => #words),* }.into())
        }
        fn verilog(self) -> #kernel::VerilogLiteral {
            (self as u64).into()
        }
    };
    let kind = quote!(#kernel::enum_kind(#owner, [#((Self::#variants as u64, #words)),*]));
    let width = quote!(<Self as #kernel::Synth>::BITS);
    let words = [
        // An enum of one variant has no bits.
        quote!(if #width > 0 { put(self as u64, #width) }),
        quote! {
            match if #width > 0 { take(#width) } else { 0 } {
                #(code if code == Self::#variants as u64 => Self::#variants,)*
                _ => Self::#first,
            }
        },
    ];
    let samples = quote!(::std::vec![#(Self::#variants),*]);
    let shared = implementations(item, &synth, &kind, &words, &samples)?;
    Ok(quote! {
        #shared
        #[automatically_derived]
        impl #kernel::Numeric for #name {}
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
    let kernel = quote!(::icecade::__kernel);
    let words = names.iter().map(ToString::to_string);
    let types: Vec<_> = fields.named.iter().map(|field| &field.ty).collect();
    let synth = quote! {
        const BITS: usize = 0 #(+ <#types as #kernel::Storable>::STORED_BITS)*;
        fn vcd(self) -> #kernel::VCDValue {
            #kernel::vcd_of(self)
        }
        fn verilog(self) -> #kernel::VerilogLiteral {
            #kernel::packed::<<Self as #kernel::Derived>::Packed>(self).into()
        }
    };
    let kind =
        quote!(#kernel::TypeKind::Composite(::std::vec![#(#kernel::field::<#types>(#words)),*]));
    let words = [
        quote!(#(#kernel::Words::pack(self.#names, put);)*),
        quote!(Self { #(#names: #kernel::Words::unpack(take)),* }),
    ];
    let samples = quote! {
        let mut samples = ::std::vec::Vec::new();
        for round in 0..#kernel::SAMPLING_ROUNDS {
            let base = Self { #(#names: #kernel::sample(round)),* };
            #(#kernel::vary(base, |varied, field| varied.#names = field, &mut samples);)*
        }
        samples
    };
    implementations(item, &synth, &kind, &words, &samples)
}

/// `synth` has the items of that trait, but for the descriptor, which is of this `kind`.
/// `pack`, `unpack` and `samples` are the bodies of methods.
fn implementations(
    item: &DeriveInput,
    synth: &TokenStream,
    kind: &TokenStream,
    [pack, unpack]: &[TokenStream; 2],
    samples: &TokenStream,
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
        impl #kernel::Storable for #name {
            #kernel::stored_as_on_a_signal!();
            fn sample_values() -> ::std::vec::Vec<Self> {
                #samples
            }
        }
        #[automatically_derived]
        impl #kernel::Derived for #name {
            type Packed = #kernel::Bits<#width>;
        }
        #[automatically_derived]
        impl #kernel::Matched for #name {
            type Number = Self;
            #[inline]
            fn matched(self) -> Self {
                self
            }
        }
        #[automatically_derived]
        impl ::core::convert::From<#name> for #kernel::Bits<#width> {
            fn from(value: #name) -> Self {
                #kernel::packed(value)
            }
        }
    })
}
