//! What is gathered on the way through one kernel.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Error, Expr, Result};

use crate::claims::Claims;
use crate::json::{Json, list, name, optional, variant};
use crate::place::Step;
use crate::typing::{Goal, Typed, Typing};

/// Turns a kernel's body into its tree, and on the way rewrites the body so that it does just what the chip does.
///
/// A body goes through twice: for the kernel that runs, and for the copy whose types fill the holes.
#[derive(Default)]
pub(crate) struct Translator {
    pub(crate) is_the_copy: bool,
    /// `self` is a value, and no block.
    pub(crate) is_of_a_value: bool,
    /// That of what it returns.
    pub(crate) result: Goal,
    /// For each hole, the statement that fills it.
    pub(crate) holes: Vec<TokenStream>,
    /// The variables that carry a type from the copy to a hole.
    pub(crate) witnesses: Vec<Ident>,
    pub(crate) claims: Claims,
    pub(crate) variables: Vec<Variable>,
    /// The signals that are read, each with the hole for its type.
    pub(crate) read: Vec<(Vec<Step>, usize)>,
    /// The jumps that are yet to meet what they leave.
    pub(crate) jumps: Vec<&'static str>,
    /// How many faults the body now reports.
    pub(crate) faults: usize,
    /// How often a signal has been read so far, itself or through a variable.
    signal_reads: usize,
}

#[derive(Clone)]
pub(crate) struct Variable {
    pub(crate) name: Ident,
    pub(crate) typing: Typing,
    /// Its value comes from a signal, and so is unknown until the circuit runs.
    pub(crate) varies: bool,
}

/// A name in the code that we write, which no name in a kernel can hide.
pub(crate) fn private(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

/// The path of what the written code calls. An error in it points `at` the kernel.
pub(crate) fn support(at: Span) -> TokenStream {
    quote_spanned!(at=> ::icecade::__kernel)
}

pub(crate) fn refuse<T>(at: impl ToTokens, sentence: impl std::fmt::Display) -> Result<T> {
    Err(Error::new_spanned(at, sentence))
}

impl Translator {
    /// What stands for a faulty expression. The compiler reports it there, and goes on with the rest.
    pub(crate) fn faulty(&mut self, fault: &Error) -> Expr {
        self.faults += 1;
        Expr::Verbatim(fault.to_compile_error())
    }

    /// Adds a hole that `filling`, a method of `Holes` with its arguments, fills.
    pub(crate) fn hole(&mut self, filling: TokenStream) -> usize {
        let holes = private("holes");
        self.holes.push(quote!(#holes.#filling;));
        self.holes.len() - 1
    }

    /// A hole for the type of `expr`.
    pub(crate) fn type_of(&mut self, expr: &mut Expr) -> usize {
        let witness = self.witness(expr);
        self.hole(quote!(add_type(#witness)))
    }

    /// `node`, unless the hole that `filling` fills has an objection.
    pub(crate) fn vouched(&mut self, filling: TokenStream, node: &Json) -> Json {
        variant("Vouched", &[&self.hole(filling), node])
    }

    /// The node for `expr`, which reads no signal and no variable. `spelling` says how the Verilog writes it.
    pub(crate) fn constant(&mut self, expr: &mut Expr, spelling: Json) -> Json {
        let value = expr.clone();
        let witness = self.witness(expr);
        // An error about its type then points at the value.
        let hole = self.hole(quote_spanned!(value.span()=> add_value(#witness, #value)));
        variant("Constant", &[&hole, &spelling])
    }

    pub(crate) fn witness(&mut self, expr: &mut Expr) -> Ident {
        // An error about the value must read as the one in the kernel that runs, so that it is shown once.
        // So the call has the value's own first and last span, and nothing that tells of a macro.
        let (first, last) = (expr.span(), expr.to_token_stream().into_iter().last());
        let witness = Ident::new(&format!("__type_{}", self.witnesses.len()), first);
        if self.is_the_copy {
            let argument = quote_spanned!(last.map_or(first, |it| it.span())=> (#expr));
            *expr = Expr::Verbatim(quote_spanned!(first=> #witness.see #argument));
        }
        self.witnesses.push(witness.clone());
        witness
    }

    /// The variables that are spelled like `word`, the outermost first.
    fn namesakes(&self, word: &Ident) -> impl DoubleEndedIterator<Item = &Variable> {
        let word = word.unraw();
        (self.variables.iter()).filter(move |known| known.name.unraw() == word)
    }

    pub(crate) fn is_variable(&self, word: &Ident) -> bool {
        self.namesakes(word).next().is_some()
    }

    pub(crate) fn read_variable(&mut self, word: &Ident) -> Typed {
        let varies = self.namesakes(word).all(|known| known.varies);
        self.signal_reads += usize::from(varies);
        let typing = self.namesakes(word).next_back().map(|known| known.typing);
        variant("Variable", &[&self.variable(word)]).typed(typing.unwrap_or(Typing::Known))
    }

    /// What is assigned to a variable may decide its type.
    pub(crate) fn note_assignment(&mut self, word: &Ident, typing: Typing) {
        let variable = self
            .variables
            .iter_mut()
            .rfind(|it| it.name.unraw() == word.unraw());
        if let Some(variable) =
            variable.filter(|it| it.typing.is_an_open_integer() && typing != Typing::Open)
        {
            variable.typing = variable.typing.max(typing.min(Typing::Known));
        }
    }

    /// Says which variable `word` is. Among namesakes a macro's hygiene may decide, so a hole asks the compiler.
    pub(crate) fn variable(&mut self, word: &Ident) -> Json {
        let names = self.namesakes(word).rev().map(|known| &known.name);
        let declarations: Vec<TokenStream> = (names.enumerate())
            .map(|(hidden_by, name)| quote!(let #name = #hidden_by;))
            .collect();
        let outermost_first = declarations.iter().rev();
        let hole = (declarations.len() > 1)
            .then(|| self.hole(quote!(add_constant({ #(#outermost_first)* #word }))));
        list([name(word), optional(hole)])
    }

    pub(crate) fn note_signal_read(&mut self) {
        self.signal_reads += 1;
    }

    /// What `inside` gives, and whether that comes from a signal.
    pub(crate) fn watched<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let before = self.signal_reads;
        (inside(self), self.signal_reads > before)
    }

    /// `expr`, which must be known before the circuit runs.
    pub(crate) fn fixed(&mut self, expr: &mut Expr, sentence: &str) -> Typed {
        let fault = Error::new_spanned(&expr, sentence);
        let (typed, varies) = self.watched(|this| this.expression(expr));
        if varies {
            *expr = self.faulty(&fault);
        }
        typed
    }

    /// What `inside` gives, unless it has a fault or calls a kernel. It leaves no trace but the holes that it needs.
    pub(crate) fn attempt(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Option<Json>,
    ) -> Option<Json> {
        let counts = (
            self.holes.len(),
            self.witnesses.len(),
            self.read.len(),
            self.jumps.len(),
        );
        let (claims, signal_reads, faults) = (
            std::mem::take(&mut self.claims),
            self.signal_reads,
            self.faults,
        );
        let node = inside(self);
        let node = node.filter(|_| {
            self.faults == faults && self.claims.is_plain() && self.jumps.len() == counts.3
        });
        (self.claims, self.signal_reads, self.faults) = (claims, signal_reads, faults);
        if node.is_none() {
            self.holes.truncate(counts.0);
            self.witnesses.truncate(counts.1);
            self.read.truncate(counts.2);
            self.jumps.truncate(counts.3);
        }
        node
    }

    /// Forgets the variables that `inside` declares.
    pub(crate) fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.variables.len();
        let result = inside(self);
        self.variables.truncate(outer);
        result
    }

    /// `node`, as what this kind of `jump` leaves, if one has been met since there were `before` of them.
    pub(crate) fn leavable(&mut self, jump: &str, before: usize, node: Json) -> Json {
        let met = self.jumps.extract_if(before.., |met| *met == jump).count();
        match met {
            0 => node,
            _ => variant("Leavable", &[&crate::json::text(jump), &node]),
        }
    }
}
