//! What `#[kernel]` makes of a function or a method.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Block, FnArg, ImplItemFn, Item, Result, ReturnType, Signature, Stmt, parse_quote};

use crate::claims::connector;
use crate::json::{Json, list};
use crate::patterns::Subject;
use crate::translator::{Translator, Variable, private, refuse};
use crate::typing::{Goal, Typing};

/// The compiler and clippy have their say on the kernel itself, and need not repeat it for what is written beside it.
fn quiet() -> TokenStream {
    quote!(#[allow(warnings, unused, clippy::all)])
}

pub(crate) fn expand(original: ImplItemFn) -> TokenStream {
    let mut running = original.clone();
    let (fault, is_sound) = match translate(&mut running, false) {
        Ok((translator, _)) => (None, translator.faults == 0),
        Err(fault) => {
            running.block = parse_quote!({ ::core::unreachable!() });
            (Some(fault.into_compile_error()), false)
        }
    };
    // With a fault these are stand-ins, so that no further error follows from it.
    let (connect, describe) = match is_sound {
        true => companions(original),
        false => (quote!(), quote!(::core::unreachable!())),
    };
    // Each of these would advise what a kernel cannot hold, or find fault with what the attribute wrote.
    running.attrs.push(parse_quote!(#[allow(
        clippy::double_parens,
        clippy::manual_range_contains,
        clippy::needless_range_loop,
        clippy::redundant_closure,
        clippy::redundant_field_names,
        clippy::redundant_pattern,
        clippy::single_match,
        unused_braces,
        unused_imports,
        unused_parens
    )]));
    if !is_sound {
        running.attrs.push(parse_quote!(#[allow(unused)]));
    }
    running.block.stmts.insert(0, imports());
    let beside = match running.sig.receiver() {
        Some(receiver) => hidden_methods(&running, &receiver.self_token, &connect, &describe),
        None if is_sound => {
            running.block.stmts.splice(0..0, answer(&describe).stmts);
            quote!()
        }
        None => quote!(),
    };
    quote!(#fault #running #beside)
}

/// Where a trait of the user's would take a call from rust-hdl, these make it ambiguous.
fn imports() -> Stmt {
    parse_quote!(
        use ::icecade::__kernel::{
            BitsMethods as _, ConstantMethods as _, Extensions as _, SignedMethods as _,
            VectorMethods as _,
        };
    )
}

/// The hidden method that describes `method`.
pub(crate) fn describer(method: &Ident) -> Ident {
    format_ident!("__describe_{}", method)
}

/// The statements by which a function describes itself when the printer calls it.
fn answer(describe: &TokenStream) -> Block {
    let (kernel, callers, quiet) = (quote!(::icecade::__kernel), private("callers"), quiet());
    parse_quote!({
        #quiet
        if let ::core::option::Option::Some(#callers) = #kernel::who_asks() {
            fn within() {}
            #kernel::submit!(#kernel::KernelFunction(|| ::core::any::type_name_of_val(&within)));
            return #kernel::described_by(|| { #describe });
        }
    })
}

fn hidden_methods(
    method: &ImplItemFn,
    this: &impl ToTokens,
    connect: &TokenStream,
    describe: &TokenStream,
) -> TokenStream {
    let (name, visibility) = (&method.sig.ident, &method.vis);
    let (conditions, quiet) = (
        method.attrs.iter().filter(|it| it.path().is_ident("cfg")),
        quiet(),
    );
    let attributes = quote!(#(#conditions)* #quiet);
    let (kernel, callers) = (quote!(::icecade::__kernel), private("callers"));
    if name == "update" {
        return quote! {
            #attributes
            fn connect(&mut #this) {
                let #callers = #kernel::Callers::none();
                #connect
            }
            #attributes
            fn hdl(&#this) -> #kernel::Verilog {
                let #callers = #kernel::Callers::none();
                #kernel::hdl(#this, { #describe })
            }
        };
    }
    let (connector, describer, name) = (connector(name), describer(name), name.to_string());
    let (parameters, _, bounds) = method.sig.generics.split_for_impl();
    let types = method.sig.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(typed) => Some(&typed.ty),
        FnArg::Receiver(_) => None,
    });
    let result = match &method.sig.output {
        ReturnType::Type(_, ty) => ty.to_token_stream(),
        ReturnType::Default => quote!(()),
    };
    quote! {
        #attributes
        #[doc(hidden)]
        #visibility fn #connector(&mut #this, #callers: &#kernel::Callers) {
            if let ::core::option::Option::Some(#callers) = #callers.and(::core::any::type_name::<Self>(), #name) {
                #connect
            }
        }
        #attributes
        #[doc(hidden)]
        #visibility fn #describer #parameters (
            &#this,
            #callers: &#kernel::Callers,
            _: (#(#kernel::Witness<#types>,)*),
            _: #kernel::Witness<#result>,
        ) -> #kernel::Method #bounds {
            #describe
        }
    }
}

/// Rewrites `kernel`, and gives its tree. The `const`s and `use`s of its body come first in it.
fn translate(kernel: &mut ImplItemFn, is_the_copy: bool) -> Result<(Translator, Json)> {
    check_signature(&kernel.sig)?;
    refuse_conditional_code(kernel.block.to_token_stream())?;
    let mut translator = Translator::default();
    translator.is_the_copy = is_the_copy;
    if kernel.sig.output != ReturnType::Default {
        translator.result = Goal::Certain;
    }
    let parameters = kernel
        .sig
        .inputs
        .iter_mut()
        .filter_map(|it| parameter(&mut translator, it).transpose());
    let parameters = list(parameters.collect::<Result<Vec<_>>>()?);

    let items = Vec::from_iter(kernel.block.stmts.extract_if(.., |it| is_hoisted(it)));
    let body = translator.block(&mut kernel.block, translator.result).node;
    kernel.block.stmts.splice(0..0, items);
    let mut body = translator.leavable("Return", 0, body);
    if kernel.sig.ident == "update" && kernel.sig.receiver().is_some() {
        // `LogicBlock` calls a method of that name, and would take the block's own before the trait's.
        let own = quote!(add_function(
            "update",
            ::icecade::__kernel::Witness::of(Self::update)
        ));
        body = translator.vouched(own, &body);
    }
    if let Some(itself) = translator.claims.call_of(&kernel.sig.ident) {
        return refuse(itself, "a kernel cannot call itself: write a `for` loop");
    }
    let [reads, receivers] = translator.claims.paths();
    let tree = list([parameters, body, reads, receivers]);
    Ok((translator, tree))
}

fn is_hoisted(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Item(Item::Const(_) | Item::Use(_)))
}

/// Its pattern and the hole for its type, unless it is the block.
fn parameter(translator: &mut Translator, input: &mut FnArg) -> Result<Option<Json>> {
    let (pattern, ty) = match input {
        FnArg::Receiver(receiver) if receiver.reference.is_some() => return Ok(None),
        FnArg::Receiver(receiver) => {
            let name = Ident::from(receiver.self_token);
            translator.is_of_a_value = true;
            let (word, is_mutable) = (crate::json::name(&name), receiver.mutability.is_some());
            translator.variables.push(Variable {
                name,
                typing: Typing::NoInteger,
                varies: false,
            });
            let any = crate::json::variant("Any", &[]);
            (
                crate::json::variant("Bind", &[&word, &is_mutable, &any]),
                &receiver.ty,
            )
        }
        FnArg::Typed(typed) => {
            let subject = Subject {
                typing: Typing::Known,
                varies: false,
                may_fail: false,
                users: &[],
            };
            (translator.pattern(&mut typed.pat, subject)?, &typed.ty)
        }
    };
    if matches!(**ty, syn::Type::Reference(_) | syn::Type::ImplTrait(_)) {
        return refuse(
            ty,
            "a kernel takes plain values: pass a signal's `.val()`, and name a type that is a parameter",
        );
    }
    let hole = translator.hole(quote!(add_type(::icecade::__kernel::Witness::<#ty>::default())));
    Ok(Some(list([pattern.to_string(), hole.to_string()])))
}

/// The code that marks what `kernel` drives, and the code that gives its tree with the holes filled.
fn companions(mut copy: ImplItemFn) -> (TokenStream, TokenStream) {
    let (translator, tree) = translate(&mut copy, true).expect("the kernel that runs has no fault");
    let Translator {
        holes: fillings,
        witnesses,
        claims,
        ..
    } = &translator;
    let (kernel, signature, tree) = (quote!(::icecade::__kernel), &copy.sig, tree.to_string());
    let (holes, callers) = (private("holes"), private("callers"));
    let this = signature.receiver().map(|it| stand_in(it.self_token.span));
    let items = Vec::from_iter(copy.block.stmts.extract_if(.., |it| is_hoisted(it)));
    let inputs = signature.inputs.iter().map(|input| match input {
        FnArg::Receiver(receiver) if receiver.reference.is_some() => quote!(#this: &mut Self),
        FnArg::Receiver(_) => quote!(mut #this: Self),
        typed => quote!(#typed),
    });
    let (body, output, imports) = (
        rename_self(copy.block.to_token_stream()),
        &signature.output,
        imports(),
    );
    let line = proc_macro2::Literal::usize_unsuffixed(signature.ident.span().unwrap().line());
    let place = quote!(::core::option_env!("CARGO_MANIFEST_DIR"), ::core::file!(), #line);
    let name = syn::ext::IdentExt::unraw(&signature.ident).to_string();
    let source = match signature.receiver() {
        Some(_) => quote!(#kernel::Source::of::<Self>(#place)),
        None => quote!(#kernel::Source::of::<()>(#place).in_function(#name)),
    };
    let describers = claims.methods.iter().map(describer);
    let names = claims.methods.iter().map(Ident::to_string);
    let describe = quote! {
        #imports
        use #kernel::{Listed as _, LogicJoin as _, LogicLink as _, Opaque as _, Unsampled as _};
        // A call lands here if its method lacks the attribute, and then fails with the reason.
        trait NoKernel<T> {
            #(fn #describers<A, R>(&self, _: &#kernel::Callers, _: A, _: R) -> #kernel::Method
            where
                T: #kernel::HasKernelMethod,
            {
                #kernel::Method::refusal_of(#names)
            })*
        }
        impl<T> NoKernel<T> for &T {}
        #(#items)*
        #(let #witnesses = #kernel::Witness::default();)*
        let _ = |#(#inputs),*| #output #body;
        let mut #holes = #kernel::Holes::new(&#callers);
        #(#fillings)*
        #holes.into_method(#source, #tree)
    };
    let connect = signature
        .receiver()
        .map(|receiver| claims.statements(&receiver.self_token));
    (connect.unwrap_or_default(), describe)
}

fn check_signature(signature: &Signature) -> Result<()> {
    if let Some(word) = signature.asyncness {
        return refuse(
            word,
            "a kernel cannot wait: remove `async`, and keep its state in a `Reg`",
        );
    }
    if let Some(word) = signature.constness {
        return refuse(
            word,
            "a kernel cannot be `const`: remove that, or remove `#[kernel]` and write `const { .. }` around each call",
        );
    }
    Ok(())
}

/// The attribute sees code that `cfg` would remove, and cannot tell whether it is removed.
fn refuse_conditional_code(tokens: TokenStream) -> Result<()> {
    let mut after_hash = false;
    for token in tokens {
        if let TokenTree::Group(group) = &token {
            if after_hash && group.stream().to_string().starts_with("cfg") {
                return Err(syn::Error::new(
                    token.span(),
                    "a kernel cannot hold `#[cfg]`: write `if const { cfg!(..) }`",
                ));
            }
            refuse_conditional_code(group.stream())?;
        }
        after_hash = matches!(&token, TokenTree::Punct(mark) if mark.as_char() == '#');
    }
    Ok(())
}

/// A closure cannot have a `self` of its own, and the one around it is not mutable.
fn stand_in(for_self: Span) -> Ident {
    Ident::new("__self", for_self)
}

fn rename_self(tokens: TokenStream) -> TokenStream {
    let mut renamed = TokenStream::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let starts_path =
            matches!(tokens.peek(), Some(TokenTree::Punct(mark)) if mark.as_char() == ':');
        renamed.extend([match token {
            TokenTree::Ident(word) if word == "self" && !starts_path => {
                stand_in(word.span()).into()
            }
            TokenTree::Group(group) => {
                let mut inner = Group::new(group.delimiter(), rename_self(group.stream()));
                inner.set_span(group.span());
                inner.into()
            }
            other => other,
        }]);
    }
    renamed
}
