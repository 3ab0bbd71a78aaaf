//! Records a kernel's `assert!` or `println!`, so that the simulator can run it without the kernel.
//!
//! The simulator supplies the signals and the variables that the macro names. A closure gives those their
//! Rust types again and runs the macro itself, so its arguments may hold any Rust.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Macro, parse_quote};

use crate::json::{Json, list, optional, text, variant};
use crate::macros::{Arguments, macro_name};
use crate::statements::located;
use crate::translator::{Translator, private, support};

/// The macros that serve the simulation alone, and leave nothing on the chip.
pub(crate) const PRINTS: [&str; 4] = ["print", "println", "eprint", "eprintln"];
pub(crate) const ASSERTIONS: [&str; 7] = [
    "assume",
    "assert",
    "assert_eq",
    "assert_ne",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
];

impl Translator {
    /// The node for `call`, and the code that stands for it.
    pub(crate) fn watch(&mut self, call: &Macro) -> (Json, TokenStream) {
        let (line, mut seen) = (call.path.span(), Vec::new());
        let node = self.attempt(|this| this.recorded(call, &mut seen));
        let code = match (self.is_the_copy, &node) {
            (false, _) => self.once_settled(&with_message(call)),
            // The macro stays in the copy, since it may decide a variable's type. So do the values that a hole must see.
            (true, node) => {
                let (call, seen) = (
                    self.as_on_the_chip(&with_message(call)),
                    seen.iter().filter(|_| node.is_some()),
                );
                quote!({ #call; #(let _ = #seen;)* })
            }
        };
        (
            located(line, &node.unwrap_or_else(|| variant("Unrecorded", &[]))),
            code,
        )
    }

    /// Plain Rust would assert on values that are still on their way through the circuit.
    fn once_settled(&self, call: &Macro) -> TokenStream {
        let (at, call) = (call.path.span(), self.as_on_the_chip(call));
        let function = Ident::new(
            if PRINTS.contains(&&*macro_name(&call)) || macro_name(&call) == "assume" {
                "print"
            } else {
                "assert"
            },
            at,
        );
        let kernel = support(at);
        quote_spanned!(at=> #kernel::#function(|| { #call; }))
    }

    /// An argument that a kernel could hold means what it would there. Any other is plain Rust, of any type.
    fn as_on_the_chip(&self, call: &Macro) -> Macro {
        let mut call = call.clone();
        let Ok(mut arguments) = call.parse_body_with(Arguments::parse_terminated) else {
            return call;
        };
        for argument in &mut arguments {
            let (mut trial, mut rewritten) = (Self::default(), argument.clone());
            (trial.variables, trial.is_of_a_value) = (self.variables.clone(), self.is_of_a_value);
            if !matches!(argument, Expr::Assign(_))
                && trial
                    .attempt(|it| Some(it.expression(&mut rewritten).node))
                    .is_some()
            {
                *argument = rewritten;
            }
        }
        call.tokens = arguments.into_token_stream();
        call
    }

    fn recorded(&mut self, call: &Macro, seen: &mut Vec<Expr>) -> Option<Json> {
        let arguments = call.parse_body_with(Arguments::parse_terminated).ok()?;
        let mut lifter = Lifter::default();
        let mut spoken = with_message(call);
        spoken.tokens = lifter.lift(spoken.tokens)?;

        let mut bound = Bound::default();
        (arguments.clone().iter_mut()).for_each(|argument| bound.visit_expr_mut(argument));
        let is_steady = |word: &Ident| {
            word.to_string().starts_with(char::is_uppercase)
                || self.is_variable(word) && !bound.0.contains(word)
        };
        if !lifter.indices.iter().all(is_steady) {
            return None;
        }

        // Namesakes are all taken, and the compiler says which one each name means.
        let variables = self.variables.iter().map(|variable| variable.name.clone());
        let variables = variables.filter(|name| lifter.mentions(name));
        let variables = Vec::from_iter(variables.map(|name| (name.clone(), parse_quote!(#name))));
        let (mut values, mut bindings) = (Vec::new(), Vec::new());
        let (mut witnesses, bits) = (quote!(()), private("bits"));
        for (place, (name, mut value)) in variables.into_iter().chain(lifter.reads).enumerate() {
            values.push(self.expression(&mut value).node);
            let witness = self.witness(&mut value);
            bindings.push((
                quote!(#witness.can_unpack()),
                quote!(let mut #name = #witness.unpack(&#bits[#place]);),
            ));
            witnesses = quote!((#witness, #witnesses));
            seen.push(value);
        }
        let holds = condition(call, &arguments);
        let holds = holds.filter(|holds| !values.is_empty() || matches!(holds, Expr::Lit(_)));
        let holds = holds.and_then(|mut holds| {
            let node = self.attempt(|this| Some(this.expression(&mut holds).node))?;
            seen.push(holds);
            Some(node)
        });

        let body = self.once_settled(&spoken);
        let (can_unpack, bindings): (Vec<_>, Vec<_>) = bindings.into_iter().unzip();
        let hole = self.hole(quote! {
            add_watch(true #(&& #can_unpack)*, #witnesses, |#witnesses, #bits| { #(#bindings)* #body })
        });
        let purpose = text(match macro_name(call).as_str() {
            "assume" => "Assumption",
            name if PRINTS.contains(&name) => "Print",
            _ => "Assertion",
        });
        Some(variant(
            "Watch",
            &[&hole, &purpose, &optional(holds), &list(values)],
        ))
    }
}

/// An `assert!` with no message would quote its condition as we have rewritten it.
fn with_message(call: &Macro) -> Macro {
    let mut call = call.clone();
    let message = match macro_name(&call).as_str() {
        "assert" | "debug_assert" => Some("assertion failed: {}"),
        "assume" => Some("assumption failed: {}"),
        _ => None,
    };
    if let Some(message) = message
        && let Ok(arguments) = call.parse_body_with(Arguments::parse_terminated)
        && let [condition] = Vec::from_iter(arguments).as_slice()
    {
        call.tokens = quote!(#condition, #message, ::core::stringify!(#condition));
    }
    call
}

/// What an assertion asserts. Where a kernel could hold that, the simulator need not stop while it is true.
fn condition(call: &Macro, arguments: &Arguments) -> Option<Expr> {
    let (first, second) = (arguments.first()?, arguments.get(1));
    match macro_name(call).trim_start_matches("debug_") {
        "assert" | "assume" => Some(first.clone()),
        "assert_eq" => second.map(|second| parse_quote!((#first) == (#second))),
        "assert_ne" => second.map(|second| parse_quote!((#first) != (#second))),
        _ => None,
    }
}

/// Takes the signals out of a macro's arguments. It works on tokens, and so sees into other macros.
#[derive(Default)]
struct Lifter {
    /// Each `self.signal.val()`, after the name that stands for it.
    reads: Vec<(Ident, Expr)>,
    /// The names in their indices.
    indices: Vec<Ident>,
    /// All that may be the name of a variable.
    words: Vec<String>,
}

impl Lifter {
    /// `None` if they use the block in any other way.
    fn lift(&mut self, tokens: TokenStream) -> Option<TokenStream> {
        let (tokens, mut lifted) = (Vec::from_iter(tokens), TokenStream::new());
        let mut rest = &tokens[..];
        while let [first, after @ ..] = rest {
            let mut taken = 1;
            if matches!(first, TokenTree::Ident(word) if word == "stringify") && after.len() >= 2 {
                // What it quotes is never run.
                lifted.extend(rest[..3].iter().cloned());
                rest = &rest[3..];
                continue;
            }
            lifted.extend([match first {
                TokenTree::Ident(word) if word == "self" && !starts_with(after, ':') => {
                    taken += self.length_of_read(after)?;
                    let name = private(&format!("read_{}", self.reads.len()));
                    let read = syn::parse2(rest[..taken].iter().cloned().collect()).ok()?;
                    self.reads.push((name.clone(), read));
                    name.into()
                }
                TokenTree::Group(group) => {
                    let mut inner = Group::new(group.delimiter(), self.lift(group.stream())?);
                    inner.set_span(group.span());
                    inner.into()
                }
                // A format may name a variable too.
                other => {
                    let text = other.to_string();
                    let words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
                    self.words.extend(words.map(String::from));
                    other.clone()
                }
            }]);
            rest = &rest[taken..];
        }
        Some(lifted)
    }

    /// The number of tokens up to the end of `.val()`, if only fields and indices lead there.
    fn length_of_read(&mut self, tokens: &[TokenTree]) -> Option<usize> {
        use TokenTree::{Group, Ident};
        match tokens {
            [_, Ident(method), Group(call), ..] if call.delimiter() == Delimiter::Parenthesis => {
                (starts_with(tokens, '.') && method == "val").then_some(3)
            }
            [_, Ident(_), rest @ ..] if starts_with(tokens, '.') => {
                Some(2 + self.length_of_read(rest)?)
            }
            [Group(index), rest @ ..] if index.delimiter() == Delimiter::Bracket => {
                self.note_indices(index.stream());
                Some(1 + self.length_of_read(rest)?)
            }
            _ => None,
        }
    }

    fn note_indices(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Ident(word) => self.indices.push(word),
                TokenTree::Group(group) => self.note_indices(group.stream()),
                _ => {}
            }
        }
    }

    fn mentions(&self, variable: &Ident) -> bool {
        let name = variable.to_token_stream().to_string();
        (self.words.iter()).any(|word| word == name.trim_start_matches("r#"))
    }
}

fn starts_with(tokens: &[TokenTree], mark: char) -> bool {
    matches!(tokens.first(), Some(TokenTree::Punct(first)) if first.as_char() == mark)
}

/// The names that the arguments declare for themselves, as a closure does.
#[derive(Default)]
struct Bound(Vec<Ident>);

impl VisitMut for Bound {
    fn visit_pat_ident_mut(&mut self, pattern: &mut syn::PatIdent) {
        self.0.push(pattern.ident.clone());
        visit_mut::visit_pat_ident_mut(self, pattern);
    }
}
