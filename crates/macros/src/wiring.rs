//! The part of `LogicBlock` that hands on a block's clock and resets, and turns its commands off.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::{Attribute, Field, Meta, Result, Token, Type};

use crate::translator::refuse;

/// A field in the circuit, and what its attributes say.
struct Member<'a> {
    name: &'a Ident,
    ty: &'a Type,
    reset: Option<TokenStream>,
    is_a_command: bool,
    is_falling: bool,
    is_spared: bool,
}

impl<'a> Member<'a> {
    fn of(field: &'a Field) -> Result<Self> {
        let find = |name| field.attrs.iter().find(|it| it.path().is_ident(name));
        let has = |name| {
            find(name)
                .map(|it| it.meta.require_path_only())
                .transpose()
                .map(|it| it.is_some())
        };
        let reset = find("reset").map(kind_of_reset).transpose()?;
        let member = Self {
            name: field.ident.as_ref().expect("a block's fields have names"),
            ty: &field.ty,
            is_a_command: has("command")?,
            is_falling: has("falling")?,
            // A register that is a reset would otherwise end it.
            is_spared: has("no_reset")? || reset.is_some(),
            reset,
        };
        if member.is_falling && !member.mentions("Reg") {
            return refuse(
                find("falling"),
                "only a `Reg` takes this: write `self.part.clock.next = !self.clock.val()` for a part",
            );
        }
        Ok(member)
    }

    fn mentions(&self, word: &str) -> bool {
        let text = self.ty.to_token_stream().to_string();
        text.split(|it: char| !it.is_alphanumeric() && it != '_')
            .any(|it| it == word)
    }

    fn is_a(&self, names: &[&str]) -> bool {
        let mut ty = self.ty;
        // A `macro_rules!` hands a type on in a group.
        while let Type::Group(group) = ty {
            ty = &group.elem;
        }
        let last = match ty {
            Type::Path(path) => path.path.segments.last(),
            _ => None,
        };
        last.is_some_and(|last| names.iter().any(|name| last.ident == name))
    }

    /// Most fields are none of these, and leaving them out keeps an unoptimized test quick.
    fn may_be_clocked(&self) -> bool {
        !self.is_a(&["Signal", "Constant"])
    }

    fn may_have_a_clock_port(&self) -> bool {
        match self.is_a(&["Signal"]) {
            true => self.mentions("Clock") && self.mentions("In"),
            false => !self.is_a(&["Constant", "Reg", "DFF"]),
        }
    }
}

fn kind_of_reset(attribute: &Attribute) -> Result<TokenStream> {
    let words = match &attribute.meta {
        Meta::Path(_) => Ok(Punctuated::new()),
        _ => attribute.parse_args_with(|input: syn::parse::ParseStream| {
            Punctuated::<Ident, Token![,]>::parse_terminated_with(input, Ident::parse_any)
        }),
    };
    match words {
        Ok(words) if words.iter().all(|it| it == "async" || it == "low") => {
            let [is_asynchronous, is_active_low] =
                ["async", "low"].map(|word| words.iter().any(|it| it == word));
            Ok(
                quote!(::icecade::__kernel::Reset { is_asynchronous: #is_asynchronous, is_active_low: #is_active_low }),
            )
        }
        _ => refuse(
            attribute,
            "a reset is `#[reset]`, `#[reset(low)]`, `#[reset(async)]` or `#[reset(async, low)]`: write one of those",
        ),
    }
}

pub(crate) struct Wiring<'a>(Vec<Member<'a>>);

impl<'a> Wiring<'a> {
    pub(crate) fn of(fields: &[&'a Field]) -> Result<Self> {
        fields
            .iter()
            .map(|field| Member::of(field))
            .collect::<Result<_>>()
            .map(Self)
    }

    /// The input called `clock`, or else the only clock input that there is.
    pub(crate) fn clock(&self) -> TokenStream {
        let ports = Vec::from_iter(self.0.iter().filter(|it| it.may_have_a_clock_port()));
        let port = |Member { name, .. }: &&Member| quote!(::icecade::__kernel::Field(&mut self.#name).clock_port());
        match ports
            .iter()
            .find(|it| it.name == "clock" && it.is_a(&["Signal"]))
        {
            Some(named) => port(named),
            None => {
                let ports = ports.iter().map(port);
                quote!(::icecade::__kernel::sole([#(#ports),*]))
            }
        }
    }

    fn clocked(&self) -> impl Iterator<Item = &Member<'a>> {
        self.0.iter().filter(|it| it.may_be_clocked())
    }

    fn reset_all(&self) -> TokenStream {
        let names = self.clocked().filter(|it| !it.is_spared).map(|it| it.name);
        quote!(#(::icecade::__kernel::Field(&mut self.#names).reset(resets);)*)
    }

    /// For `connect_all`.
    pub(crate) fn introductions(&self) -> TokenStream {
        let (kernel, clock) = (quote!(::icecade::__kernel), self.clock());
        let each = self.clocked().map(|Member { name, is_falling, is_spared, .. }| {
            let introduction = quote!(#kernel::Introduction { has_a_clock, is_falling: #is_falling, is_spared: #is_spared });
            quote!(#kernel::Field(&mut self.#name).introduce(#introduction);)
        });
        let resets = self.0.iter().filter_map(
            |Member {
                 name, ty, reset, ..
             }| {
                let reset = reset.as_ref()?;
                Some(quote!(<#ty as #kernel::ResetSource>::declare(&mut self.#name, #reset);))
            },
        );
        quote!(let has_a_clock = #kernel::declare_clock(#clock); #(#each)* #(#resets)*)
    }

    /// For `update_all`: the block's kernel, with what comes before and after it.
    pub(crate) fn update(&self) -> TokenStream {
        let (kernel, clock, reset_all) =
            (quote!(::icecade::__kernel), self.clock(), self.reset_all());
        let names = Vec::from_iter(self.clocked().map(|it| it.name));
        let beat = (!names.is_empty()).then(|| quote!(let beat = #kernel::Beat::of(#clock);));
        let resets = self.0.iter().filter_map(|Member { name, ty, reset, .. }| {
            let reset = reset.as_ref()?;
            let level = quote!(<#ty as #kernel::ResetSource>::level(&self.#name));
            Some(quote!(if let ::core::option::Option::Some(resets) = #kernel::Resets::of(#level, #reset) { #reset_all }))
        });
        quote! {
            #beat
            #(#kernel::Field(&mut self.#names).prepare(beat);)*
            self.update();
            #(#resets)*
        }
    }

    /// The items of `Member`, through which the block around this one does the same for it.
    pub(crate) fn as_a_part(&self) -> TokenStream {
        let (kernel, clock, reset_all) =
            (quote!(::icecade::__kernel), self.clock(), self.reset_all());
        let command = |method: TokenStream| {
            let commands = self.0.iter().filter(|it| it.is_a_command);
            TokenStream::from_iter(commands.map(|Member { name, ty, .. }| {
                quote!(<#ty as #kernel::Command>::#method(&mut self.#name);)
            }))
        };
        let (declare, turn_off) = (command(quote!(declare)), command(quote!(turn_off)));
        quote! {
            fn introduce(&mut self, introduction: #kernel::Introduction) {
                use #kernel::NoMember as _;
                introduction.hand_to(#clock);
                #declare
            }
            #[inline]
            fn prepare(&mut self, beat: #kernel::Beat) {
                use #kernel::NoMember as _;
                beat.hand_to(#clock);
                #turn_off
            }
            fn reset(&mut self, resets: #kernel::Resets) {
                use #kernel::NoMember as _;
                let resets = resets.deeper();
                #reset_all
            }
        }
    }
}
