//! Expressions, and the sentence for each kind that a kernel may not have.

use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{BinOp, Expr, ExprBinary, ExprIf, ExprPath, Lit, Result, UnOp};

use crate::json::{Json, list, optional, text, variant};
use crate::place::{Place, Step, field_name};
use crate::statements::{first_token, nothing, without_parentheses};
use crate::translator::{Translator, refuse};

impl Translator {
    pub(crate) fn expression(&mut self, expr: &mut Expr) -> Result<Json> {
        if let Some(place) = Place::in_block(expr) {
            let sentence = match place.steps.iter().skip(1).any(Step::is_next) {
                true => "`.next` is only for assigning: read a signal with `.val()`",
                false => "a kernel reads only signals and `Constant`s: write `self.signal.val()`",
            };
            return refuse(expr, sentence);
        }
        match expr {
            Expr::Paren(paren) => self.expression(&mut paren.expr),
            Expr::Group(group) => self.expression(&mut group.expr),
            Expr::Block(block) if block.label.is_none() => self.block(&mut block.block),
            Expr::Assign(assignment) => self.assignment(assignment),
            Expr::ForLoop(looped) => self.for_loop(looped),
            Expr::If(choice) => self.if_else(choice),
            Expr::Match(choice) => self.match_arms(choice),
            Expr::Binary(binary) => self.binary(binary),
            // `-128` fits an `i8`, and `128` does not.
            Expr::Unary(syn::ExprUnary {
                op: UnOp::Neg(_),
                expr: operand,
                ..
            }) if matches!(**operand, Expr::Lit(_)) => {
                Ok(self.constant(expr, variant("Decimal", &[])))
            }
            Expr::Unary(unary) if !matches!(unary.op, UnOp::Deref(_)) => {
                let operator = text(unary.op.to_token_stream());
                Ok(variant(
                    "Unary",
                    &[&operator, &self.expression(&mut unary.expr)?],
                ))
            }
            Expr::Field(field) => {
                let base = self.expression(&mut field.base)?;
                Ok(variant("Field", &[&base, &field_name(&field.member)?]))
            }
            Expr::Index(element) => {
                if !self.is_constant(&element.expr) {
                    return refuse(
                        &element.expr,
                        "a kernel indexes only a `const` array: take a signal's bit with `.get_bit(i)`",
                    );
                }
                let array = self.value_of(&mut element.expr);
                Ok(variant(
                    "Element",
                    &[&array, &self.index(&mut element.index)?],
                ))
            }
            Expr::Path(path) => match path.path.get_ident() {
                Some(word) if self.is_variable(word) => Ok(self.read_variable(word)),
                _ => {
                    let spelling = named(path);
                    Ok(self.constant(expr, spelling))
                }
            },
            Expr::Lit(literal) => match &literal.lit {
                Lit::Bool(value) => Ok(variant("Bool", &[&value.value])),
                Lit::Int(_) | Lit::Byte(_) => {
                    let spelling = spelling(&literal.lit);
                    Ok(self.constant(expr, spelling))
                }
                other => refuse(
                    other,
                    "a kernel's literals are whole numbers and booleans: write a number, or `b'A'` for a character",
                ),
            },
            Expr::Const(_) => Ok(self.constant(expr, variant("Decimal", &[]))),
            Expr::Tuple(unit) if unit.elems.is_empty() => Ok(nothing()),
            Expr::Cast(_) => self.cast(expr),
            Expr::Struct(_) => self.struct_literal(expr),
            Expr::Call(_) => self.function_call(expr),
            Expr::MethodCall(_) => self.method_call(expr),
            Expr::Macro(call) if call.mac.path.is_ident("matches") => self.matches(expr),
            Expr::Macro(call) => self.statement_macro(&mut call.mac),
            other => refuse(first_token(other), advice(other)),
        }
    }

    /// Whether `expr` is the name of a constant.
    pub(crate) fn is_constant(&self, expr: &Expr) -> bool {
        let is_own = |word: &syn::Ident| word == "self" || self.is_variable(word);
        matches!(expr, Expr::Path(path) if !path.path.get_ident().is_some_and(is_own))
    }

    fn if_else(&mut self, choice: &mut ExprIf) -> Result<Json> {
        let condition = self.expression(&mut choice.cond)?;
        let then = self.block(&mut choice.then_branch)?;
        let otherwise = match &mut choice.else_branch {
            Some((_, otherwise)) => self.expression(otherwise)?,
            None => nothing(),
        };
        Ok(variant("If", &[&condition, &then, &otherwise]))
    }

    fn binary(&mut self, binary: &mut ExprBinary) -> Result<Json> {
        let operator = binary.op.to_token_stream().to_string();
        if let Some(plain) = operator.strip_suffix('=')
            && !matches!(
                binary.op,
                BinOp::Eq(_) | BinOp::Ne(_) | BinOp::Le(_) | BinOp::Ge(_)
            )
        {
            let sentence = format!(
                "a kernel has no `{operator}`: write the whole assignment, as in `count.d.next = count.q.val() {plain} 1`"
            );
            return refuse(binary.op, sentence);
        }
        let (left, left_varies) = self.watched(&mut binary.left)?;
        let (right, right_varies) = self.watched(&mut binary.right)?;
        if matches!(binary.op, BinOp::Div(_) | BinOp::Rem(_)) && (left_varies || right_varies) {
            return refuse(
                binary.op,
                "a kernel cannot divide a signal: use `>>` or `&` for a power of two, or else count",
            );
        }
        Ok(match binary.op {
            BinOp::And(_) => variant("And", &[&left, &right]),
            BinOp::Or(_) => variant("Or", &[&left, &right]),
            _ => variant("Binary", &[&left, &text(operator), &right]),
        })
    }

    fn cast(&mut self, expr: &mut Expr) -> Result<Json> {
        let Expr::Cast(cast) = expr else {
            unreachable!()
        };
        // Rust works these out, so a character or a variant of any enum may be cast.
        let operand = without_parentheses(&mut cast.expr);
        let known = match &*operand {
            Expr::Lit(literal) => Some(spelling(&literal.lit)),
            Expr::Path(path) if self.is_constant(operand) => Some(named(path)),
            _ => None,
        };
        if let Some(spelling) = known {
            return Ok(self.constant(expr, spelling));
        }
        match self.watched(operand)? {
            (_, true) => refuse(
                cast.as_token,
                "`as` cannot convert a signal: write `bit_cast::<TO, FROM>(value)` or `value.into()`",
            ),
            (operand, false) => Ok(self.conversion("Extend", &operand, expr)),
        }
    }

    /// The node that converts `operand` to the type of `whole`.
    pub(crate) fn conversion(&mut self, how: &str, operand: &Json, whole: &mut Expr) -> Json {
        variant("Convert", &[&text(how), operand, &self.type_of(whole)])
    }

    fn struct_literal(&mut self, expr: &mut Expr) -> Result<Json> {
        let Expr::Struct(literal) = expr else {
            unreachable!()
        };
        let mut fields = Vec::new();
        for field in &mut literal.fields {
            fields.push(list([
                field_name(&field.member)?,
                self.expression(&mut field.expr)?,
            ]));
        }
        let rest = literal.rest.as_mut().map(|rest| self.expression(rest));
        let rest = optional(rest.transpose()?);
        Ok(variant(
            "Struct",
            &[&self.type_of(expr), &list(fields), &rest],
        ))
    }
}

/// A constant keeps its name in the Verilog, with that of the type that it belongs to.
pub(crate) fn named(path: &ExprPath) -> Json {
    let words = path
        .path
        .segments
        .iter()
        .map(|segment| segment.ident.unraw().to_string());
    let mut words: Vec<String> = words.collect();
    let last = words.pop().unwrap_or_default();
    let owner = words
        .pop()
        .filter(|word| word != "Self" && word.starts_with(char::is_uppercase));
    let name = owner.map_or(last.clone(), |owner| format!("{owner}_{last}"));
    variant("Named", &[&text(name)])
}

pub(crate) fn spelling(literal: &Lit) -> Json {
    let is_decimal = matches!(literal, Lit::Int(number) if !["0x", "0b"].iter().any(|base| number.to_string().starts_with(base)));
    variant(if is_decimal { "Decimal" } else { "Hex" }, &[])
}

fn advice(expr: &Expr) -> &'static str {
    match expr {
        Expr::While(_) | Expr::Loop(_) => {
            "a kernel's loops have a fixed length: write `for i in 0..N`, or take one step each clock cycle"
        }
        Expr::Return(_) | Expr::Try(_) => {
            "a kernel cannot leave early: put the rest in an `else`, and end with the value"
        }
        Expr::Break(_) | Expr::Continue(_) | Expr::Block(_) => {
            "a kernel cannot jump out of a block: put the rest in an `if`"
        }
        Expr::Closure(_) => "a kernel has no closures: write a `#[kernel]` method",
        Expr::Let(_) => "a kernel has no `if let`: write `matches!(value, pattern)` or a `match`",
        Expr::Tuple(_) => {
            "a kernel has no tuples: use a `let` for each value, or a struct that derives `LogicStruct`"
        }
        Expr::Array(_) | Expr::Repeat(_) => {
            "a kernel cannot make an array: declare it as a `const`, or as a field of the block"
        }
        Expr::Reference(_) | Expr::RawAddr(_) | Expr::Unary(_) => {
            "a kernel has no references: name the signal itself, or keep its `.val()` in a `let`"
        }
        Expr::Range(_) => "a range belongs in a `for` or a pattern: write `matches!(value, 1..=9)`",
        _ => {
            "a kernel cannot hold this: use signals, `let`, `if`, `match`, `for` and `#[kernel]` methods"
        }
    }
}
