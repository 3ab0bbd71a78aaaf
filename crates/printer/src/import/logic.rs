//! What each of yosys's combinational cells gives, by the rules of Verilog.

use crate::expr::{Expr, Operator};
use crate::yosys::Cell;

/// The output of `width` bits. `input` gives what is on a pin, which has no bits if the cell lacks it.
pub(super) fn output(cell: &Cell, width: usize, input: impl Fn(&str) -> Expr) -> Option<Expr> {
    use Operator::*;
    let (a, b, select) = (input("A"), input("B"), input("S"));
    let is_signed = cell.parameters.is_set("A_SIGNED");
    let extended = |value: &Expr, width| match is_signed && value.width > 0 {
        true => value.resize_signed(width),
        false => value.resize(width),
    };
    let calculated = |operator| extended(&a, width).binary(operator, &extended(&b, width));
    let compared = |operator| {
        let width = a.width.max(b.width);
        // With the signs inverted, signed numbers have the order of unsigned ones.
        let sign = Expr::concat([Expr::bit(is_signed), Expr::zero(width.max(1) - 1)]);
        let [a, b] = [&a, &b].map(|it| extended(it, width.max(1)).binary(Xor, &sign));
        a.binary(operator, &b)
    };
    let shifted = extended(&a, width.max(a.width));
    let sign_of = |value: &Expr| value.slice(value.width - 1, 1);
    let value = match cell.kind.as_str() {
        "$pos" | "$_BUF_" => extended(&a, width),
        "$not" | "$_NOT_" => extended(&a, width).not(),
        "$neg" => Expr::zero(width).binary(Subtract, &extended(&a, width)),
        "$and" | "$_AND_" => calculated(And),
        "$or" | "$_OR_" => calculated(Or),
        "$xor" | "$_XOR_" => calculated(Xor),
        "$xnor" | "$_XNOR_" => calculated(Xor).not(),
        "$add" => calculated(Add),
        "$sub" => calculated(Subtract),
        "$mul" => calculated(Multiply),
        "$shl" | "$sshl" => shifted.binary(ShiftLeft, &b),
        "$sshr" if is_signed => {
            let signs = sign_of(&shifted).repeat(shifted.width);
            (shifted.binary(Xor, &signs).binary(ShiftRight, &b)).binary(Xor, &signs)
        }
        "$shift" if cell.parameters.is_set("B_SIGNED") => {
            let back = Expr::zero(b.width).binary(Subtract, &b);
            let (left, right) = (
                shifted.binary(ShiftLeft, &back),
                shifted.binary(ShiftRight, &b),
            );
            sign_of(&b).choose(&left, &right)
        }
        "$shr" | "$sshr" | "$shift" => shifted.binary(ShiftRight, &b),
        "$lt" => compared(Less),
        "$le" => compared(AtMost),
        "$gt" => compared(Greater),
        "$ge" => compared(AtLeast),
        "$eq" | "$eqx" => compared(Equal),
        "$ne" | "$nex" => compared(Unequal),
        "$reduce_and" => a.reduce(And),
        "$reduce_or" | "$reduce_bool" => a.reduce(Or),
        "$reduce_xor" => a.reduce(Xor),
        "$reduce_xnor" => a.reduce(Xor).not(),
        "$logic_not" => a.reduce(Or).not(),
        "$logic_and" => a.reduce(Or).and(&b.reduce(Or)),
        "$logic_or" => a.reduce(Or).or(&b.reduce(Or)),
        "$mux" | "$_MUX_" => select.choose(&b, &a),
        "$pmux" => (select.reduce(Or)).choose(&selected(&b, &select, width), &a),
        _ => return None,
    };
    Some(value.resize(width))
}

/// The words whose bit of `select` is high, or-ed together as on the chip. Halving keeps a long `case` shallow.
fn selected(words: &Expr, select: &Expr, width: usize) -> Expr {
    if select.width == 1 {
        return select.choose(words, &Expr::zero(width));
    }
    let half = select.width / 2;
    let [low, high] = [(0, half), (half, select.width - half)].map(|(first, count)| {
        let words = words.slice(first * width, count * width);
        selected(&words, &select.slice(first, count), width)
    });
    low.binary(Operator::Or, &high)
}
