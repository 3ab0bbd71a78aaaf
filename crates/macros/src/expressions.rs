//! Expressions, and the sentence for each kind that a kernel may not have.

use quote::{ToTokens, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Expr, ExprPath, Lit, LitInt, Result, Stmt, Type};

use crate::calls::function_name;
use crate::json::{Json, list, optional, variant};
use crate::place::{Step, field_name};
use crate::statements::{first_token, nothing};
use crate::translator::{Translator, refuse, support};
use crate::typing::{Goal, Typed, Typing, bare, is_a_mask, is_in_capitals, is_literal};

pub(crate) const INTEGERS: [&str; 12] = [
    "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize",
];

impl Translator {
    pub(crate) fn expression(&mut self, expr: &mut Expr) -> Typed {
        self.placed(expr, Goal::Free)
    }

    /// `expr`, in the type of its place if it has one.
    pub(crate) fn placed(&mut self, expr: &mut Expr, goal: Goal) -> Typed {
        self.passing_on(expr, goal).unwrap_or_else(|fault| {
            *expr = self.faulty(&fault);
            nothing().typed(Typing::Open)
        })
    }

    /// Some expressions only pass a value on, and the goal goes to what is within them.
    fn passing_on(&mut self, expr: &mut Expr, goal: Goal) -> Result<Typed> {
        let of_branches = match expr {
            Expr::If(_) | Expr::Match(_) if goal == Goal::Free => self.goal_among(expr),
            _ => goal,
        };
        let of_parts = if goal == Goal::Beside {
            Goal::Free
        } else {
            goal
        };
        match expr {
            Expr::Paren(paren) => Ok(self.placed(&mut paren.expr, goal)),
            Expr::Group(group) => Ok(self.placed(&mut group.expr, goal)),
            Expr::Block(block) if block.label.is_none() => Ok(self.block(&mut block.block, goal)),
            Expr::If(_) => self.if_else(expr, of_branches),
            Expr::Match(choice) => self.match_arms(choice, of_branches),
            Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => self.jump(expr),
            Expr::Tuple(tuple) => {
                let (parts, typing) = self.row(tuple.elems.iter_mut(), of_parts);
                Ok(variant("Tuple", &[&parts]).typed(typing))
            }
            Expr::Array(_) | Expr::Repeat(_) => Ok(self.array(expr, of_parts)),
            Expr::Call(call) if function_name(call) == "Some" && call.args.len() == 1 => {
                Ok(self.some(call, of_parts))
            }
            _ if goal == Goal::Free => self.computed(expr, goal),
            _ if is_a_mask(expr) || self.is_a_sliding_number(expr) => Ok(self.mask(expr)),
            _ if is_literal(expr) => {
                let number = self.computed(expr, Goal::Free)?;
                Ok(self.implied("number", &number, expr))
            }
            _ => {
                let may_convert = goal > Goal::Beside || self.is_a_plain_number(expr);
                let typed = self.computed(expr, goal)?;
                Ok(match may_convert && typed.typing <= Typing::Known {
                    true => self.implied("fit", &typed, expr),
                    false => typed,
                })
            }
        }
    }

    /// A product, a slice and a `cat!` take the width of a place that is certain.
    fn computed(&mut self, expr: &mut Expr, goal: Goal) -> Result<Typed> {
        let place = self.place_in_block(expr);
        match (&mut *expr, place) {
            (_, Some(place)) if !place.steps.iter().skip(1).any(Step::is_next) => refuse(
                expr,
                "a kernel reads only signals, registers and `Constant`s: write `self.signal.val()`. A method of a value takes `self`, with no `&`",
            ),
            (Expr::Field(_), Some(place)) if place.steps.last().is_some_and(Step::is_next) => {
                place.check_names()?;
                self.note_signal_read();
                let node = variant("Next", &[&self.steps(expr)]);
                Ok(variant("Vouched", &[&self.type_of(expr), &node]).typed(Typing::Known))
            }
            (Expr::Field(field), _) => {
                let (whole, name) = (self.expression(&mut field.base), field_name(&field.member));
                let node = variant("Within", &[&whole.node, &variant("Field", &[&name])]);
                Ok(node.typed(whole.typing.of_a_part()))
            }
            (Expr::Index(_), _) => self.element(expr, goal),
            (Expr::Assign(_), _) => self.assignment(expr),
            (Expr::ForLoop(looped), _) => Ok(self.for_loop(looped)?.typed(Typing::NoInteger)),
            (Expr::Binary(_), _) => self.binary(expr, goal),
            (Expr::Unary(unary), _) if !matches!(unary.op, syn::UnOp::Deref(_)) => {
                Ok(self.unary(expr))
            }
            (Expr::Path(path), _) => Ok(match path.path.get_ident() {
                Some(word) if self.is_variable(word) => self.read_variable(word),
                _ => {
                    let (spelling, typing) = (named(path), typing_of(path));
                    self.constant(expr, spelling).typed(typing)
                }
            }),
            (Expr::Lit(_), _) => self.literal(expr),
            (Expr::Const(block), _) => {
                let is_open = matches!(block.block.stmts.last(), Some(Stmt::Expr(last, None)) if is_literal(last));
                let typing = if is_open {
                    Typing::Loose
                } else {
                    Typing::Known
                };
                Ok(self.constant(expr, variant("Decimal", &[])).typed(typing))
            }
            (Expr::Cast(_), _) => self.cast(expr),
            (Expr::Struct(_), _) => Ok(self.struct_literal(expr)),
            (Expr::Call(_), _) => self.function_call(expr),
            (Expr::MethodCall(_), _) => self.method_call(expr),
            (Expr::Macro(_), _) => self.macro_call(expr, goal),
            (other, _) => refuse(first_token(other), advice(other)),
        }
    }

    fn literal(&mut self, expr: &mut Expr) -> Result<Typed> {
        let typing = if is_literal(expr) {
            Typing::Literal
        } else {
            Typing::Known
        };
        let Expr::Lit(literal) = expr else {
            unreachable!()
        };
        match &mut literal.lit {
            Lit::Bool(value) => {
                return Ok(variant("Bool", &[&value.value]).typed(Typing::NoInteger));
            }
            Lit::Int(vast) if vast.suffix().is_empty() && typing == Typing::Known => {
                suffix(vast, "u128")
            }
            Lit::Int(_) | Lit::Byte(_) | Lit::ByteStr(_) => {}
            other => {
                return refuse(
                    other,
                    "a kernel's literals are whole numbers and booleans: write a number, `b'A'` for a character, or `b\"AB\"` for a text",
                );
            }
        }
        let spelling = spelling(&literal.lit);
        Ok(self.constant(expr, spelling).typed(typing))
    }

    /// Whether `expr` is the name of a constant.
    pub(crate) fn is_constant(&self, expr: &Expr) -> bool {
        let is_own = |word: &syn::Ident| word == "self" || self.is_variable(word);
        matches!(expr, Expr::Path(path) if !path.path.get_ident().is_some_and(is_own))
    }

    /// The nodes of `parts` as a list, and what is known of them all.
    pub(crate) fn row<'e>(
        &mut self,
        parts: impl Iterator<Item = &'e mut Expr>,
        goal: Goal,
    ) -> (Json, Typing) {
        let parts = Vec::from_iter(parts.map(|part| self.placed(part, goal)));
        let typing = parts.iter().map(|part| part.typing).max();
        (
            list(parts.iter().map(|part| &part.node)),
            typing.unwrap_or(Typing::Literal),
        )
    }

    fn array(&mut self, expr: &mut Expr, goal: Goal) -> Typed {
        let (elements, typing) = match expr {
            Expr::Array(array) => self.row(array.elems.iter_mut(), goal),
            Expr::Repeat(repeat) => self.row([&mut *repeat.expr].into_iter(), goal),
            _ => unreachable!(),
        };
        variant("Array", &[&self.type_of(expr), &elements]).typed(typing)
    }

    fn cast(&mut self, expr: &mut Expr) -> Result<Typed> {
        let Expr::Cast(cast) = expr else {
            unreachable!()
        };
        let (ty, at) = (cast.ty.clone(), cast.as_token.span);
        let target = match &*ty {
            Type::Path(path) => path.path.segments.last().map(|it| it.ident.to_string()),
            other => Some(other.to_token_stream().to_string()),
        };
        let target = target.unwrap_or_default();
        if ["f32", "f64", "char", "bool"].contains(&&*target) {
            return refuse(
                ty,
                "in a kernel `as` makes an integer, `Bits` or `Signed`: write `value != 0` for a `bool`",
            );
        }
        let (is_integer, kernel) = (INTEGERS.contains(&&*target), support(at));
        let typing = match &*target {
            "Bits" | "Signed" => Typing::NoInteger,
            "_" => Typing::Open,
            _ => Typing::Known,
        };
        // Rust works these out, so a character or a variant of any enum may be cast.
        let known = match bare(&cast.expr) {
            Expr::Lit(literal) => Some(spelling(&literal.lit)),
            operand @ Expr::Path(path) if self.is_constant(operand) => Some(named(path)),
            _ => None,
        };
        if let Some(spelling) = known.filter(|_| is_integer) {
            return Ok(self.constant(expr, spelling).typed(typing));
        }
        let operand = &mut *cast.expr;
        if !is_integer
            && is_literal(operand)
            && !self.is_a_sliding_number(operand)
            && !matches!(bare(operand), Expr::Unary(it) if matches!(it.op, syn::UnOp::Neg(_)))
        {
            let number = self.placed(operand, Goal::Certain);
            *expr = Expr::Verbatim(quote_spanned!(at=> ::core::convert::identity::<#ty>(#operand)));
            return Ok(number.node.typed(typing));
        }
        let value = self.expression(operand);
        *expr = Expr::Verbatim(quote_spanned!(at=> #kernel::cast::<#ty, _>(#operand)));
        Ok(self.conversion("Extend", &value.node, expr).typed(typing))
    }

    fn struct_literal(&mut self, expr: &mut Expr) -> Typed {
        let Expr::Struct(literal) = expr else {
            unreachable!()
        };
        let mut fields = Vec::new();
        for field in &mut literal.fields {
            field.colon_token.get_or_insert_default();
            let value = self.placed(&mut field.expr, Goal::Certain);
            fields.push(list([field_name(&field.member), value.node]));
        }
        let rest = optional(literal.rest.as_mut().map(|rest| self.expression(rest).node));
        variant("Struct", &[&self.type_of(expr), &list(fields), &rest]).typed(Typing::NoInteger)
    }
}

fn suffix(number: &mut LitInt, ty: &str) {
    *number = LitInt::new(&format!("{number}{ty}"), number.span());
}

/// By Rust's own custom, a name such as `Idle` is a variant's.
fn typing_of(path: &ExprPath) -> Typing {
    let last = path.path.segments.last().map(|it| it.ident.to_string());
    match last.is_some_and(|name| name.starts_with(char::is_uppercase))
        && !is_in_capitals(&path.path)
    {
        true => Typing::NoInteger,
        false => Typing::Known,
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
    variant("Named", &[&crate::json::text(name)])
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
        Expr::Try(_) => "a kernel has no `?`: write `let Some(name) = value else { return None };`",
        Expr::Block(_) => {
            "a kernel has no labels: put this block in a function, and `return` from that"
        }
        Expr::Closure(_) => "a kernel has no closures: write a `#[kernel]` function",
        Expr::Let(_) => "a kernel's `if` has one `let`, at its start: write an `if` for each",
        Expr::Reference(_) | Expr::RawAddr(_) | Expr::Unary(_) => {
            "a kernel has no references: name the signal itself, or keep its `.val()` in a `let`"
        }
        Expr::Range(_) => {
            "a range belongs in a `for`, a slice or a pattern: write `matches!(value, 1..=9)`"
        }
        _ => {
            "a kernel cannot hold this: use signals, `let`, `if`, `match`, `for` and other kernels"
        }
    }
}
