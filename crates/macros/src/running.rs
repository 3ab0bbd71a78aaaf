//! Prepares the kernel that runs, so that it does just what the chip does.
//!
//! Plain Rust would wrap or panic as the Cargo profile says, and would panic and assert on values that
//! are still on their way through the circuit. It would also shift through rust-hdl's big integers.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Expr, ExprBinary, Ident, Macro, Stmt, Token, UnOp, parse_quote};

use crate::calls::function_name;
use crate::patterns::matches_arguments;
use crate::statements::{ASSERTIONS, PRINTS, macro_name, without_parentheses};
use crate::translator::Translator;

pub(crate) type Arguments = Punctuated<Expr, Token![,]>;

/// The random kernels of the crate `exactness` hold the result to the printed circuit.
pub(crate) fn prepare(body: &mut Block) {
    Preparer.visit_block_mut(body);
    // Where a trait of the user's would take a call from rust-hdl, these make it ambiguous.
    let import = parse_quote!(
        use ::icecade::__kernel::{
            BitsMethods as _, ConstantMethods as _, SignedMethods as _, ToBits as _,
            ToSignedBits as _,
        };
    );
    body.stmts.insert(0, import);
}

struct Preparer;

impl VisitMut for Preparer {
    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        match statement {
            Stmt::Macro(call) => {
                *statement = Stmt::Expr(Expr::Verbatim(macro_call(&call.mac)), call.semi_token);
            }
            other => visit_mut::visit_stmt_mut(self, other),
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        if let Some(prepared) = prepared(expr) {
            *expr = Expr::Verbatim(prepared);
        }
    }

    // What the compiler works out must stay as it is.
    fn visit_expr_const_mut(&mut self, _: &mut syn::ExprConst) {}

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_generic_argument_mut(&mut self, _: &mut syn::GenericArgument) {}

    fn visit_pat_mut(&mut self, _: &mut syn::Pat) {}
}

/// A name that hides none of the kernel's, and whose errors point `at` the kernel.
fn local(name: &str, at: Span) -> Ident {
    Ident::new(name, Span::mixed_site().located_at(at))
}

/// Each form keeps the user's own operator or call, so that Rust works out the types as it would have.
fn prepared(expr: &mut Expr) -> Option<TokenStream> {
    let at = expr.span();
    let (value, kernel) = (local("value", at), quote_spanned!(at=> ::icecade::__kernel));
    // The printer checks that a literal fits.
    let computed = |operand: &mut Expr| {
        let operand = std::mem::replace(operand, parse_quote!(#value));
        (!matches!(operand, Expr::Lit(_))).then_some(operand)
    };
    match expr {
        Expr::Binary(binary) => self::binary(binary),
        Expr::Macro(call) => Some(macro_call(&call.mac)),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
            let mut unary = unary.clone();
            let operand = computed(&mut unary.expr)?;
            Some(quote_spanned!(at=> #kernel::negated(#operand, |#value| #unary)))
        }
        // rust-hdl's panics if the result is the wider.
        Expr::MethodCall(call) if call.method == "to_signed_bits" => {
            let (operand, width) = (&call.receiver, &call.turbofish);
            Some(
                quote_spanned!(at=> #kernel::converted(#operand, |#value| #kernel::signed #width (i64::from(#value)))),
            )
        }
        Expr::MethodCall(call) if call.method == "into" || call.method == "to_bits" => {
            let mut call = call.clone();
            let operand = computed(&mut call.receiver)?;
            Some(quote_spanned!(at=> #kernel::converted(#operand, |#value| #call)))
        }
        Expr::Call(call) => match (function_name(call).as_str(), &*call.func) {
            ("bits" | "signed" | "from", _) if call.args.len() == 1 => {
                let mut call = call.clone();
                let operand = computed(&mut call.args[0])?;
                Some(quote_spanned!(at=> #kernel::converted(#operand, |#value| #call)))
            }
            ("signed_bit_cast", Expr::Path(function)) => {
                let (last, arguments) = (function.path.segments.last(), &call.args);
                Some(quote_spanned!(at=> #kernel::#last(#arguments)))
            }
            _ => None,
        },
        _ => None,
    }
}

fn binary(binary: &mut ExprBinary) -> Option<TokenStream> {
    let (operator, at) = (binary.op, binary.op.span());
    let kernel = quote_spanned!(at=> ::icecade::__kernel);
    if matches!(
        operator,
        BinOp::And(_) | BinOp::Or(_) | BinOp::Div(_) | BinOp::Rem(_)
    ) {
        return None;
    }
    let (a, b) = (local("left", at), local("right", at));
    let left = without_parentheses(&mut binary.left);
    let right = without_parentheses(&mut binary.right);
    let sign = operator.to_token_stream().to_string().chars().next();
    Some(match operator {
        BinOp::Shl(_) | BinOp::Shr(_) => {
            let is_left = matches!(operator, BinOp::Shl(_));
            quote_spanned!(at=> #kernel::shifted(#is_left, #left, #right, |#a, #b| #a #operator #b))
        }
        _ => {
            let operands = quote_spanned!(at=> #kernel::operands(#sign, #left, #right));
            quote!(({ let (#a, #b) = #operands; #a #operator #b }))
        }
    })
}

fn macro_call(call: &Macro) -> TokenStream {
    let (name, at) = (macro_name(call), call.path.span());
    let kernel = quote_spanned!(at=> ::icecade::__kernel);
    if PRINTS.contains(&name.as_str()) {
        let call = with_prepared_arguments(call);
        return quote_spanned!(at=> #kernel::print(|| { #call; }));
    }
    if ASSERTIONS.contains(&name.as_str()) {
        let call = with_prepared_arguments(call);
        return quote_spanned!(at=> #kernel::assert(|| { #call; }));
    }
    let mut call = call.clone();
    if name == "matches"
        && let Ok((mut subject, pattern, mut guard)) = call.parse_body_with(matches_arguments)
    {
        (guard.iter_mut().chain([&mut subject])).for_each(|expr| Preparer.visit_expr_mut(expr));
        let guard = guard.map(|guard| quote!(if #guard));
        call.tokens = quote!(#subject, #pattern #guard);
    }
    // Rust calls the name ambiguous if the user has another macro of it.
    let end = (name != "matches").then(|| quote!(;));
    quote!(({ use #kernel::macros::*; #call #end }))
}

/// An argument that a kernel could hold means what it would there. Any other is plain Rust, of any type.
fn with_prepared_arguments(call: &Macro) -> Macro {
    let mut call = with_message(call);
    let Ok(mut arguments) = call.parse_body_with(Arguments::parse_terminated) else {
        return call;
    };
    for argument in &mut arguments {
        let mut trial = Translator::default();
        if trial.expression(&mut argument.clone()).is_ok() && trial.claims.callees.is_empty() {
            Preparer.visit_expr_mut(argument);
        }
    }
    call.tokens = arguments.into_token_stream();
    call
}

/// An `assert!` with no message would quote its condition as we have rewritten it.
pub(crate) fn with_message(call: &Macro) -> Macro {
    let mut call = call.clone();
    if ["assert", "debug_assert"].contains(&&*macro_name(&call))
        && let Ok(arguments) = call.parse_body_with(Arguments::parse_terminated)
        && let [condition] = Vec::from_iter(arguments).as_slice()
    {
        call.tokens = quote!(#condition, "assertion failed: {}", ::core::stringify!(#condition));
    }
    call
}
