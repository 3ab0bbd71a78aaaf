//! The functions that are written beside a kernel method.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{FnArg, ImplItemFn, Item, Pat, Result, Signature, Stmt, parse_quote};

use crate::claims::connector;
use crate::json::{list, name};
use crate::running::prepare;
use crate::translator::{Translator, private, refuse};

/// The bodies of the two functions.
struct Companions {
    /// Marks what the method drives.
    connect: TokenStream,
    /// Gives the method's tree, with its holes filled.
    describe: TokenStream,
}

pub(crate) fn expand(mut method: ImplItemFn) -> TokenStream {
    let (companions, error) = match companions(&method) {
        Ok(companions) => {
            prepare(&mut method.block);
            // Each of these would advise what a kernel cannot hold, or find fault with what `prepare` wrote.
            method.attrs.push(parse_quote!(#[allow(
                clippy::assign_op_pattern,
                clippy::manual_range_contains,
                clippy::needless_range_loop,
                clippy::redundant_closure,
                unused_braces,
                unused_imports,
                unused_parens,
                clippy::single_match
            )]));
            (companions, None)
        }
        Err(error) => {
            // Stand-ins, so that no further error follows from this one.
            let never = quote!(::core::unreachable!());
            method.block = parse_quote!({ #never });
            method.attrs.push(parse_quote!(#[allow(unused)]));
            let (connect, describe) = (quote!(), never);
            let error = error.into_compile_error();
            (Companions { connect, describe }, Some(error))
        }
    };
    let companions = match method.sig.receiver() {
        Some(receiver) => companions.functions(&method, &receiver.self_token),
        None => quote!(),
    };
    quote!(#error #method #companions)
}

/// The hidden method that describes `method`.
pub(crate) fn describer(method: &Ident) -> Ident {
    format_ident!("__describe_{}", method)
}

impl Companions {
    fn functions(&self, method: &ImplItemFn, this: &impl ToTokens) -> TokenStream {
        let Self { connect, describe } = self;
        let (name, visibility) = (&method.sig.ident, &method.vis);
        let conditions = method.attrs.iter().filter(|it| it.path().is_ident("cfg"));
        // The compiler and clippy have their say on the kernel itself, and need not repeat it.
        let attributes = quote!(#(#conditions)* #[allow(warnings, unused, clippy::all)]);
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
        let (connector, describer) = (connector(name), describer(name));
        let name = name.to_string();
        quote! {
            #attributes
            #[doc(hidden)]
            #visibility fn #connector(&mut #this, #callers: &#kernel::Callers) {
                if let ::core::option::Option::Some(#callers) = #callers.and(#name) {
                    #connect
                }
            }
            #attributes
            #[doc(hidden)]
            #visibility fn #describer(&#this, #callers: &#kernel::Callers) -> #kernel::Method {
                #describe
            }
        }
    }
}

fn companions(method: &ImplItemFn) -> Result<Companions> {
    let signature = &method.sig;
    let this = check_signature(signature)?;
    refuse_conditional_code(method.block.to_token_stream())?;

    let mut translator = Translator::default();
    let mut parameters = Vec::new();
    for input in signature.inputs.iter().skip(1) {
        let parameter = parameter_name(input)?;
        translator.declare(&parameter.ident, false);
        parameters.push(list([
            name(&parameter.ident).to_string(),
            parameter.mutability.is_some().to_string(),
        ]));
    }
    let mut body = method.block.clone();
    let is_hoisted =
        |statement: &Stmt| matches!(statement, Stmt::Item(Item::Const(_) | Item::Use(_)));
    let items: Vec<Stmt>;
    (items, body.stmts) = body.stmts.into_iter().partition(is_hoisted);
    let mut tree = translator.block(&mut body)?;
    if signature.ident == "update" {
        // `LogicBlock` calls a method of that name, and would take the block's own before the trait's.
        tree = translator.vouched(
            quote!(add_function(
                "update",
                ::icecade::__kernel::Witness::of(Self::update)
            )),
            &tree,
        );
    }
    let tree = list([list(parameters), tree]).to_string();

    let callees = &translator.claims.callees;
    if let Some(itself) = callees.iter().find(|callee| **callee == signature.ident) {
        return refuse(itself, "a kernel cannot call itself: write a `for` loop");
    }
    let describers = callees.iter().map(describer);
    let Translator {
        holes: fillings,
        witnesses,
        ..
    } = &translator;
    let (holes, callers, block) = (private("holes"), private("callers"), private("block"));
    let (inputs, output) = (signature.inputs.iter().skip(1), &signature.output);
    let body = rename_self(body.into_token_stream(), &block);
    let line = proc_macro2::Literal::usize_unsuffixed(signature.ident.span().unwrap().line());
    let kernel = quote!(::icecade::__kernel);
    let describe = quote! {
        use #kernel::{LogicJoin as _, LogicLink as _, Opaque as _, Unsampled as _};
        // A call lands here if its method lacks the attribute, and then fails with the reason.
        trait NoKernel {
            #(fn #describers(&self, _: &#kernel::Callers) -> #kernel::Method
            where
                Self: #kernel::HasKernelMethod,
            {
                ::core::unreachable!()
            })*
        }
        impl<T> NoKernel for T {}
        #(#items)*
        #(let #witnesses = #kernel::Witness::default();)*
        let _ = |#block: &mut Self, #(#inputs),*| #output #body;
        let mut #holes = #kernel::Holes::new(&#callers);
        #(#fillings)*
        let source = #kernel::Source::of::<Self>(
            ::core::option_env!("CARGO_MANIFEST_DIR"),
            ::core::file!(),
            #line,
        );
        #holes.into_method(source, #tree)
    };
    let connect = translator.claims.statements(&this);
    Ok(Companions { connect, describe })
}

/// Returns the method's `self`.
fn check_signature(signature: &Signature) -> Result<TokenStream> {
    if !signature.generics.params.is_empty() {
        return refuse(
            &signature.generics,
            "a kernel method cannot be generic: put the parameter on the block's type",
        );
    }
    if let Some(word) = signature.asyncness {
        return refuse(
            word,
            "a kernel cannot wait: remove `async`, and keep its state in a `DFF`",
        );
    }
    match signature.receiver() {
        Some(receiver) if receiver.reference.is_some() => Ok(receiver.self_token.to_token_stream()),
        _ => refuse(
            &signature.ident,
            "a kernel is a method of a block: give it `&self` or `&mut self`",
        ),
    }
}

fn parameter_name(input: &FnArg) -> Result<&syn::PatIdent> {
    if let FnArg::Typed(typed) = input {
        if matches!(*typed.ty, syn::Type::Reference(_) | syn::Type::ImplTrait(_)) {
            return refuse(
                &typed.ty,
                "a kernel method takes plain values: pass a signal's `.val()`",
            );
        }
        if let Pat::Ident(name) = &*typed.pat {
            return Ok(name);
        }
    }
    refuse(
        input,
        "a kernel method's parameter needs a plain name: write `name: Type`",
    )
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
fn rename_self(tokens: TokenStream, block: &Ident) -> TokenStream {
    let mut renamed = TokenStream::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let starts_path =
            matches!(tokens.peek(), Some(TokenTree::Punct(mark)) if mark.as_char() == ':');
        renamed.extend([match token {
            TokenTree::Ident(word) if word == "self" && !starts_path => {
                let span = block.span().located_at(word.span());
                Ident::new(&block.to_string(), span).into()
            }
            TokenTree::Group(group) => {
                let mut inner = Group::new(group.delimiter(), rename_self(group.stream(), block));
                inner.set_span(group.span());
                inner.into()
            }
            other => other,
        }]);
    }
    renamed
}
