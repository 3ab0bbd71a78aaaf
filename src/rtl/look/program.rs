//! The composer's program: every page of every look, as one ROM.
//!
//! It opens with a table of 32 jumps a look: 16 to its pages, and 16 to their serial lines. A page's text
//! ends with a jump to its digits, which most pages share, and those with one to the look's name and readouts.

use anyhow::{Context, Result, ensure};

use super::template::translate;
use super::{Look, Page};
use crate::rtl::address;
use crate::rtl::controls::GAME_SWITCHES;
use crate::rtl::glyphs;
use crate::rtl::op::{JUMP_STEP_BITS, Op, OpKind};

/// The composer takes look 7 to mean none.
pub(crate) const MAX_LOOKS: usize = 7;
const MAX_PAGES: usize = 16;
const MAX_VALUES: usize = 16;
const MAX_READOUTS: usize = 3;
const MAX_RECORD_LINES: usize = 2;
/// The next letter is `q`, which quits.
const MAX_LETTER_KEYS: u8 = 16;
const MAX_SERIAL_CHARACTERS: usize = 100;
const MAX_OPS: usize = 4096;
const JUMP_STEP: usize = 1 << JUMP_STEP_BITS;
const LINE: usize = address::LINE_LENGTH as usize;

pub(crate) fn compile(looks: &[Look]) -> Result<Vec<Op>> {
    ensure!(
        looks.len() <= MAX_LOOKS,
        "a design has room for {MAX_LOOKS} looks"
    );
    let mut program = Program(vec![Op::end(); looks.len() * 2 * MAX_PAGES]);
    for (index, look) in looks.iter().enumerate() {
        let table = index * 2 * MAX_PAGES;
        program
            .add_look(look, table)
            .with_context(|| format!("the look of `{}`", look.name))?;
    }
    Ok(program.0)
}

struct Program(Vec<Op>);

impl Program {
    fn add_look(&mut self, look: &Look, table: usize) -> Result<()> {
        check_limits(look)?;
        let blank = Page::default();
        for id in 0..MAX_PAGES {
            let page = look.pages.get(&id).unwrap_or(&blank);
            let ending = self.add(name_and_readout_ops(page, look)?, Op::end())?;
            let digits = self.add(digit_and_caption_ops(page, look)?, ending)?;
            self.0[table + id] = self.add(line_ops(page, look)?, digits)?;
            if let Some(line) = &page.serial {
                let mut ops = translate(line, look.values, MAX_SERIAL_CHARACTERS)?;
                ops.extend(b"\r\n".map(Op::character));
                self.0[table + MAX_PAGES + id] = self.add(ops, Op::end())?;
            }
        }
        Ok(())
    }

    /// Stores `ops` followed by `then`, unless they are there already, and returns the jump to them.
    fn add(&mut self, mut ops: Vec<Op>, then: Op) -> Result<Op> {
        ops.push(then);
        let mut starts = (JUMP_STEP..self.0.len()).step_by(JUMP_STEP);
        let start = starts
            .find(|&start| self.0[start..].starts_with(&ops))
            .unwrap_or_else(|| {
                let start = self.0.len().next_multiple_of(JUMP_STEP);
                self.0.resize(start, Op::end());
                self.0.extend(ops);
                start
            });
        ensure!(
            self.0.len() <= MAX_OPS,
            "the pages outgrow their {MAX_OPS} characters: shorten some"
        );
        Ok(Op::new(OpKind::Jump, (start / JUMP_STEP) as u64))
    }
}

fn check_limits(look: &Look) -> Result<()> {
    let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
    ensure!(
        (1..=LINE).contains(&look.name.len()) && look.name.chars().all(plain),
        "a name is 1 to {LINE} lower-case letters, digits, `-` or `_`"
    );
    ensure!(
        look.values.len() <= MAX_VALUES,
        "there is room for {MAX_VALUES} values"
    );
    ensure!(
        look.key_digits
            .iter()
            .all(|&place| place < (address::CAPTION - address::DIGITS) as usize),
        "the digits are counted from 0 to 5"
    );
    ensure!(
        look.readouts.len() <= MAX_READOUTS,
        "there is room for {MAX_READOUTS} readouts"
    );
    ensure!(
        look.record_lines.len() <= MAX_RECORD_LINES,
        "there is room for {MAX_RECORD_LINES} record lines"
    );
    for line in look.record_lines {
        translate(line, look.values, LINE)?;
    }
    ensure!(
        (look.switch_hints.iter()).all(|&(switch, _)| switch < GAME_SWITCHES),
        "a hint's switch is one of 0 to 9"
    );
    ensure!(
        look.pages.keys().all(|&id| id < MAX_PAGES),
        "there is room for {MAX_PAGES} pages"
    );
    ensure!(
        matches!(look.letter_keys, 0 | 2..=MAX_LETTER_KEYS),
        "give it 2 to {MAX_LETTER_KEYS} letter keys, or none"
    );
    Ok(())
}

fn name_and_readout_ops(page: &Page, look: &Look) -> Result<Vec<Op>> {
    let (readouts, values) = page.readouts.unwrap_or((look.readouts, look.values));
    let readout = |index| readouts.get(index).copied().unwrap_or_default();
    let lines = [look.name]
        .into_iter()
        .chain((0..look.readouts.len()).map(readout));
    let mut ops = Vec::new();
    for (line, start) in lines.zip((address::NAME..).step_by(LINE)) {
        ops.extend(field(line, values, start, LINE)?);
    }
    // One idle cycle, in which the link's checksum takes in the last character.
    let end = address::READOUTS + (look.readouts.len() * LINE) as u64;
    ops.push(Op::new(OpKind::PadTo, end));
    Ok(ops)
}

fn line_ops(page: &Page, look: &Look) -> Result<Vec<Op>> {
    let first = field(&page.lines[0], look.values, address::TEXT, LINE)?;
    let second = field(
        &page.lines[1],
        look.values,
        address::TEXT + address::LINE_LENGTH,
        LINE,
    )?;
    Ok([first, second].concat())
}

fn digit_and_caption_ops(page: &Page, look: &Look) -> Result<Vec<Op>> {
    let digits = field(
        &page.digits,
        look.values,
        address::DIGITS,
        (address::CAPTION - address::DIGITS) as usize,
    )?;
    for op in digits.iter().filter(|op| op.kind == OpKind::Character) {
        let character = char::from(op.operand.index() as u8);
        ensure!(
            glyphs::can_show(character),
            "the digits cannot show {character:?}: use 0 to 9, A to F, `-`, `_` or a space"
        );
    }
    let caption = field(
        &page.caption,
        look.values,
        address::CAPTION,
        (address::NAME - address::CAPTION) as usize,
    )?;
    Ok([digits, caption].concat())
}

/// Fills the `room` places from `start`.
fn field(template: &str, values: &[&str], start: u64, room: usize) -> Result<Vec<Op>> {
    let mut ops = translate(template, values, room)?;
    if ops.len() < room || ops.iter().any(Op::may_write_nothing) {
        ops.push(Op::new(OpKind::PadTo, start + room as u64));
    }
    Ok(ops)
}
