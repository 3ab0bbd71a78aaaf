//! Operators. Each becomes a call, since Rust's own would wrap or panic as the Cargo profile says, and rust-hdl lacks some.

use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprBinary, Ident, Result, UnOp};

use crate::calls::function_name;
use crate::json::{text, variant};
use crate::translator::{Translator, private, support};
use crate::typing::{Goal, Typed, Typing, bare, is_a_mask, is_literal};

const NO_DIVISOR: &str =
    "a kernel divides only by a constant: subtract and shift, with one step in each clock cycle";

impl Translator {
    pub(crate) fn unary(&mut self, expr: &mut Expr) -> Typed {
        let is_bare = is_literal(expr);
        let Expr::Unary(unary) = expr else {
            unreachable!()
        };
        // `-128` fits an `i8`, and `128` does not.
        if matches!((unary.op, &*unary.expr), (UnOp::Neg(_), Expr::Lit(_))) {
            let typing = if is_bare {
                Typing::Literal
            } else {
                Typing::Known
            };
            return self.constant(expr, variant("Decimal", &[])).typed(typing);
        }
        self.unary_on(expr, Goal::Free)
    }

    fn unary_on(&mut self, expr: &mut Expr, goal: Goal) -> Typed {
        let Expr::Unary(unary) = expr else {
            unreachable!()
        };
        let (operator, at) = (unary.op, unary.op.span());
        let (operand, kernel) = (self.placed(&mut unary.expr, goal), support(at));
        let value = &unary.expr;
        *expr = Expr::Verbatim(match operator {
            UnOp::Not(_) => quote_spanned!(at=> #kernel::inverted(#value)),
            _ => quote_spanned!(at=> #kernel::negated(#value)),
        });
        variant("Unary", &[&text(operator.to_token_stream()), &operand.node]).typed(operand.typing)
    }

    /// `expr` is a mask, and every number in it takes the type of its place.
    pub(crate) fn mask(&mut self, expr: &mut Expr) -> Typed {
        let Expr::Binary(binary) = expr else {
            return self.unary_on(expr, Goal::Likely);
        };
        let left = self.placed(&mut binary.left, Goal::Likely);
        let is_left = matches!(binary.op, BinOp::Shl(_));
        let is_a_shift = is_left || matches!(binary.op, BinOp::Shr(_));
        let right = self.placed(
            &mut binary.right,
            if is_a_shift { Goal::Free } else { Goal::Likely },
        );
        let node = variant(
            "Binary",
            &[&left.node, &text(binary.op.to_token_stream()), &right.node],
        );
        let (at, sign, (a, b)) = (
            binary.op.span(),
            sign_of(binary),
            (&binary.left, &binary.right),
        );
        let kernel = support(at);
        *expr = Expr::Verbatim(match is_a_shift {
            true => quote_spanned!(at=> #kernel::shifted_alike(#is_left, #a, #b)),
            false => quote_spanned!(at=> #kernel::calculated_alike::<#sign, _, _>(#a, #b)),
        });
        node.typed(Typing::Literal)
    }

    pub(crate) fn binary(&mut self, expr: &mut Expr, goal: Goal) -> Result<Typed> {
        use BinOp::*;
        let Expr::Binary(binary) = expr else {
            unreachable!()
        };
        let (operator, at, sign) = (binary.op, binary.op.span(), sign_of(binary));
        let compares = matches!(operator, Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_));
        let kernel = support(at);
        match operator {
            And(_) | Or(_) => {
                let (left, right) = (
                    self.expression(&mut binary.left),
                    self.expression(&mut binary.right),
                );
                let name = if sign == '&' { "And" } else { "Or" };
                return Ok(variant(name, &[&left.node, &right.node]).typed(Typing::NoInteger));
            }
            Shl(_) | Shr(_) => return Ok(self.shift(expr)),
            _ if !compares && operator.to_token_stream().to_string().ends_with('=') => {
                return self.compound_assignment(expr);
            }
            _ => {}
        }
        let (left, right, pair) = self.operands(binary);
        let (a, b) = (private("left"), private("right"));
        let typing = left.typing.max(right.typing);
        let node = variant(
            "Binary",
            &[&left.node, &text(operator.to_token_stream()), &right.node],
        );
        if matches!(operator, Mul(_)) {
            let is_placed = goal == Goal::Certain;
            let function = Ident::new(if is_placed { "product_in" } else { "product" }, at);
            *expr = Expr::Verbatim(quote_spanned!(at=> #kernel::#function(#pair)));
            let node = variant("Product", &[&left.node, &right.node, &self.type_of(expr)]);
            return Ok(node.typed(match typing {
                _ if is_placed => Typing::Open,
                // With an integer it is one itself.
                Typing::NoInteger => left.typing.min(right.typing).max(Typing::Known),
                other => other,
            }));
        }
        *expr = Expr::Verbatim(match compares {
            true => {
                quote_spanned!(at=> ({ let (#a, #b) = #kernel::compared(#pair); #a #operator #b }))
            }
            false => quote_spanned!(at=> #kernel::calculated::<#sign, _, _, _>(#pair)),
        });
        Ok(node.typed(if compares { Typing::NoInteger } else { typing }))
    }

    /// Both, and the code that makes a pair of them. Where the type of one is open, the other decides it.
    fn operands(&mut self, binary: &mut ExprBinary) -> (Typed, Typed, proc_macro2::TokenStream) {
        let (at, divides) = (
            binary.op.span(),
            matches!(binary.op, BinOp::Div(_) | BinOp::Rem(_)),
        );
        let goal = |own: &Expr, other: &Expr| {
            let is_compound =
                matches!(bare(own), Expr::Tuple(_) | Expr::Array(_) | Expr::Repeat(_))
                    || matches!(bare(own), Expr::Call(call) if function_name(call) == "Some");
            let takes_its_type = (is_a_mask(own) || self.is_a_sliding_number(own))
                && !is_literal(other)
                && !matches!(binary.op, BinOp::Mul(_));
            (takes_its_type && !divides, is_compound)
        };
        let ((left_is_placed, _), (right_is_placed, is_compound)) = (
            goal(&binary.left, &binary.right),
            goal(&binary.right, &binary.left),
        );
        let goal = |is_placed| if is_placed { Goal::Likely } else { Goal::Free };
        let left = self.placed(&mut binary.left, goal(left_is_placed));
        let right = match divides {
            true => self.fixed(&mut binary.right, NO_DIVISOR),
            false => self.placed(&mut binary.right, goal(right_is_placed || is_compound)),
        };
        let (a, b, kernel) = (&binary.left, &binary.right, support(at));
        let is_open = left.typing.max(right.typing) == Typing::Open;
        let pair = match (
            left.typing.is_an_open_integer(),
            right.typing.is_an_open_integer(),
        ) {
            _ if left_is_placed || right_is_placed || is_compound || is_open => {
                quote_spanned!(at=> #kernel::alike(#a, #b))
            }
            (false, true) => quote_spanned!(at=> #kernel::left_decides(#a, #b)),
            (true, false) => quote_spanned!(at=> #kernel::right_decides(#a, #b)),
            _ => quote!((#a, #b)),
        };
        (left, right, pair)
    }

    fn shift(&mut self, expr: &mut Expr) -> Typed {
        let Expr::Binary(binary) = expr else {
            unreachable!()
        };
        let (value, distance) = (
            self.expression(&mut binary.left),
            self.expression(&mut binary.right),
        );
        let (at, is_left) = (binary.op.span(), matches!(binary.op, BinOp::Shl(_)));
        let (a, b, kernel, operator) = (
            &binary.left,
            &binary.right,
            support(at),
            text(binary.op.to_token_stream()),
        );
        let pair = match value.typing.is_an_open_integer() || distance.typing.is_an_open_integer() {
            true => quote_spanned!(at=> #kernel::open_shift(#a, #b)),
            false => quote!((#a, #b)),
        };
        *expr = Expr::Verbatim(quote_spanned!(at=> #kernel::shifted(#is_left, #pair)));
        let node = variant("Binary", &[&value.node, &operator, &distance.node]);
        // A `u64` that is shifted by `Bits` becomes `Bits` itself.
        match value.typing == Typing::NoInteger || distance.typing <= Typing::Pinned {
            true => node,
            false => self.conversion("Extend", &node, expr),
        }
        .typed(value.typing)
    }
}

fn sign_of(binary: &ExprBinary) -> char {
    let operator = binary.op.to_token_stream().to_string();
    operator.chars().next().expect("an operator has a sign")
}
