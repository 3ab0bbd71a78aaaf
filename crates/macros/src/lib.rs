//! The `#[kernel]` attribute of icecade. Use it through `icecade::prelude`.
//!
//! A kernel stays Rust, with its arithmetic made the chip's in every Cargo profile. Beside it the attribute writes a function that describes it to
//! icecade's Verilog printer, in two parts:
//!
//! - its syntax tree, as JSON, which costs the compiler next to nothing;
//! - the *holes* of that tree, which only the compiler can fill: a constant's value, or the type that
//!   an `.into()` gives. To learn the types, a copy of the kernel is checked but never run.
//!
//! The attribute sees only how a name is spelled. So the compiler is made to say what each one means.

mod assignments;
mod blocks;
mod calls;
mod choices;
mod claims;
mod expressions;
mod game;
mod json;
mod kernel;
mod macros;
mod methods;
mod operators;
mod patterns;
mod place;
mod statements;
mod translator;
mod typing;
mod values;
mod verilog;
mod watches;
mod wiring;

use proc_macro::TokenStream;
use quote::{ToTokens, quote};
use syn::{Error, ImplItem, ItemImpl};

/// Makes a method or a function a circuit, which means on the chip what it means in Rust.
///
/// Write it above `update`, and above all that `update` calls. Above a whole `impl`, it
/// covers every method there that takes `self`. `docs/kernels.md` lists what a kernel may contain.
#[proc_macro_attribute]
pub fn kernel(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let item = proc_macro2::TokenStream::from(item);
    let refuse = |at: &proc_macro2::TokenStream, sentence| {
        let error = Error::new_spanned(at, sentence).into_compile_error();
        quote!(#error #item).into()
    };
    if !arguments.is_empty() {
        return refuse(
            &arguments.into(),
            "this attribute takes no arguments: write `#[kernel]`",
        );
    }
    if let Ok(method) = syn::parse2(item.clone()) {
        return kernel::expand(method).into();
    }
    match syn::parse2(item.clone()) {
        Ok(block) => expand_all(block).into(),
        Err(_) => refuse(
            &quote!(kernel),
            "a kernel is a function or a method: write `#[kernel]` above a `fn`, or above an `impl`",
        ),
    }
}

fn expand_all(mut block: ItemImpl) -> proc_macro2::TokenStream {
    let is_a_traits = block.trait_.is_some();
    for item in &mut block.items {
        if let ImplItem::Fn(method) = item
            && method.sig.receiver().is_some()
            && (!is_a_traits || method.sig.ident == "update")
        {
            method
                .attrs
                .retain(|attribute| !attribute.path().is_ident("kernel"));
            *item = ImplItem::Verbatim(kernel::expand(method.clone()));
        }
    }
    block.into_token_stream()
}

/// Makes a struct of ports a block of a Verilog module: `#[verilog("uart.v", module = "uart", WIDTH = 8)]`.
///
/// It names one file or more, each from this Rust file's folder, then the module, and then any of its parameters.
/// Each field is a `Signal` with the name of a port, and an output may be left out. The struct gets a `Default`.
/// `docs/verilog.md` has the rest.
#[proc_macro_attribute]
pub fn verilog(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let code = verilog::expand(arguments.into(), item.clone().into());
    let refusal = |error: Error| {
        let (error, item) = (
            error.into_compile_error(),
            proc_macro2::TokenStream::from(item),
        );
        quote!(#error #item)
    };
    code.unwrap_or_else(refusal).into()
}

/// Makes a struct of signals and parts a block. A field that starts with `_` is left out of the circuit.
///
/// The block's clock input reaches its registers and its parts. If it has several, that is the one called `clock`.
///
/// | above a field | it |
/// |---|---|
/// | `#[reset]` | takes every `Reg` within the block back to its start. Add `(async)`, `(low)` or `(async, low)` for the other kinds |
/// | `#[no_reset]` | is out of the reach of any reset |
/// | `#[falling]` | is a `Reg` that moves on the falling edge |
/// | `#[command]` | is an input that has its type's default unless the block around this one assigns it |
#[proc_macro_derive(LogicBlock, attributes(command, falling, no_reset, reset))]
pub fn derive_logic_block(item: TokenStream) -> TokenStream {
    derive(item, blocks::logic_block)
}

/// Makes a struct of signals a bundle of ports, which `link` wires in one line.
///
/// `#[join = "Other"]` names the bundle with the opposite directions, and gives this one a `join`.
#[proc_macro_derive(LogicInterface, attributes(join))]
pub fn derive_logic_interface(item: TokenStream) -> TokenStream {
    derive(item, blocks::logic_interface)
}

/// Lets a signal carry an enum whose variants have no fields. Their codes are Rust's own, and the first is the default.
#[proc_macro_derive(LogicState)]
pub fn derive_logic_state(item: TokenStream) -> TokenStream {
    derive(item, values::logic_state)
}

/// Lets a signal carry a struct of anything that a `Reg` can hold. The first field has the low bits.
#[proc_macro_derive(LogicStruct)]
pub fn derive_logic_struct(item: TokenStream) -> TokenStream {
    derive(item, values::logic_struct)
}

/// Implements `Game` for a block that has a field `io: Ports`.
#[proc_macro_derive(Game)]
pub fn derive_game(item: TokenStream) -> TokenStream {
    derive(item, game::game)
}

/// Lets an enum name a game's pages, so that its kernel can write `self.io.page.next = page.into()`.
///
/// The enum derives `LogicState` too, and has 2 to 16 variants.
#[proc_macro_derive(Pages)]
pub fn derive_pages(item: TokenStream) -> TokenStream {
    derive(item, game::pages)
}

/// Implements `Values` for an enum that derives `LogicState` too, and has 2 to 16 variants.
#[proc_macro_derive(Values)]
pub fn derive_values(item: TokenStream) -> TokenStream {
    derive(item, game::values)
}

fn derive(
    item: TokenStream,
    write: fn(&syn::DeriveInput) -> syn::Result<proc_macro2::TokenStream>,
) -> TokenStream {
    let code = syn::parse(item).and_then(|item| write(&item));
    code.unwrap_or_else(Error::into_compile_error).into()
}
