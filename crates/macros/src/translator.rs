//! What is gathered on the way through one method.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Error, Expr, Result};

use crate::claims::Claims;
use crate::json::{Json, list, name, optional, variant};
use crate::place::Step;

/// Turns a method's body into its tree, and on the way rewrites the body into the copy whose types
/// fill the holes.
#[derive(Default)]
pub(crate) struct Translator {
    /// For each hole, the statement that fills it.
    pub(crate) holes: Vec<TokenStream>,
    /// The variables that carry a type from the copy to a hole.
    pub(crate) witnesses: Vec<Ident>,
    pub(crate) claims: Claims,
    pub(crate) variables: Vec<Variable>,
    /// The signals that are read, each with the hole for its type.
    pub(crate) read: Vec<(Vec<Step>, usize)>,
    /// How often a signal has been read so far, itself or through a variable.
    signal_reads: usize,
}

pub(crate) struct Variable {
    pub(crate) name: Ident,
    /// Its value comes from a signal, and so is unknown until the circuit runs.
    varies: bool,
}

/// A name in the code that we write, which no name in a kernel can hide.
pub(crate) fn private(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

pub(crate) fn refuse<T>(at: impl ToTokens, sentence: impl std::fmt::Display) -> Result<T> {
    Err(Error::new_spanned(at, sentence))
}

impl Translator {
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

    /// A hole for the value of `expr`, which reads no signal and no variable.
    pub(crate) fn value_of(&mut self, expr: &mut Expr) -> usize {
        let value = expr.clone();
        let witness = self.witness(expr);
        // An error about its type then points at the value.
        self.hole(quote_spanned!(value.span()=> add_value(#witness, #value)))
    }

    /// `node`, unless the hole that `filling` fills has an objection.
    pub(crate) fn vouched(&mut self, filling: TokenStream, node: &Json) -> Json {
        variant("Vouched", &[&self.hole(filling), node])
    }

    /// The node for such a value. `spelling` says how the Verilog writes it.
    pub(crate) fn constant(&mut self, expr: &mut Expr, spelling: Json) -> Json {
        variant("Constant", &[&self.value_of(expr), &spelling])
    }

    pub(crate) fn witness(&mut self, expr: &mut Expr) -> Ident {
        let witness = private(&format!("type_{}", self.witnesses.len()));
        *expr = Expr::Verbatim(quote!(#witness.see(#expr)));
        self.witnesses.push(witness.clone());
        witness
    }

    pub(crate) fn declare(&mut self, name: &Ident, varies: bool) {
        let name = name.clone();
        self.variables.push(Variable { name, varies });
    }

    /// The variables that are spelled like `word`, the outermost first.
    fn namesakes(&self, word: &Ident) -> impl DoubleEndedIterator<Item = &Variable> {
        let word = word.unraw();
        (self.variables.iter()).filter(move |known| known.name.unraw() == word)
    }

    pub(crate) fn is_variable(&self, word: &Ident) -> bool {
        self.namesakes(word).next().is_some()
    }

    pub(crate) fn read_variable(&mut self, word: &Ident) -> Json {
        let varies = self.namesakes(word).all(|known| known.varies);
        self.signal_reads += usize::from(varies);
        variant("Variable", &[&self.variable(word)])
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

    /// The node for `expr`, and whether its value comes from a signal.
    pub(crate) fn watched(&mut self, expr: &mut Expr) -> Result<(Json, bool)> {
        let before = self.signal_reads;
        Ok((self.expression(expr)?, self.signal_reads > before))
    }

    /// The node for `expr`, which must be known before the circuit runs.
    pub(crate) fn fixed(&mut self, expr: &mut Expr, sentence: &str) -> Result<Json> {
        let original = expr.clone();
        match self.watched(expr)? {
            (_, true) => refuse(original, sentence),
            (node, false) => Ok(node),
        }
    }

    /// What `inside` gives. If that is nothing, or it calls a method, it leaves no hole behind.
    pub(crate) fn attempt(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Option<Json>,
    ) -> Option<Json> {
        let counts = (self.holes.len(), self.witnesses.len(), self.read.len());
        let (claims, signal_reads) = (std::mem::take(&mut self.claims), self.signal_reads);
        let node = inside(self).filter(|_| self.claims.callees.is_empty());
        (self.claims, self.signal_reads) = (claims, signal_reads);
        if node.is_none() {
            self.holes.truncate(counts.0);
            self.witnesses.truncate(counts.1);
            self.read.truncate(counts.2);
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
}
