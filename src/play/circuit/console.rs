//! Bytes from a circuit or from the compiler, as lines that no terminal or page can take for anything but text.

use std::collections::VecDeque;

use crate::panel::backlog::push_bounded;

const KEPT_LINES: usize = 100;
const LONGEST_LINE_BYTES: usize = 400;

#[derive(Default)]
pub(super) struct Console {
    lines: VecDeque<String>,
    line: Vec<u8>,
    after_carriage_return: bool,
}

impl Console {
    /// A line ends in LF, CR or both.
    pub(super) fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let after_carriage_return =
                std::mem::replace(&mut self.after_carriage_return, byte == b'\r');
            match byte {
                b'\n' if after_carriage_return => {}
                b'\n' | b'\r' => self.end_the_line(),
                _ => self.line.push(byte),
            }
            if self.line.len() >= LONGEST_LINE_BYTES {
                self.end_the_line();
            }
        }
    }

    /// The last lines, and the one that has not ended yet.
    pub(super) fn text(&self) -> String {
        let lines = self.lines.iter().flat_map(|line| [line, "\n"]);
        String::from_iter(lines) + &harmless(&self.line)
    }

    fn end_the_line(&mut self) {
        push_bounded(&mut self.lines, harmless(&self.line), KEPT_LINES);
        self.line.clear();
    }
}

/// Spells out each control character but a line feed, and each byte that is no UTF-8.
pub(super) fn harmless(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\t' => text += "    ",
                _ if character == '\n' || !character.is_control() => text.push(character),
                _ => text += &format!("\\x{:02x}", u32::from(character)),
            }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    text
}

#[test]
fn escape_codes_are_spelled_out_and_a_prompt_shows_before_its_line_ends() {
    let mut console = Console::default();
    console.add(b"\x1b[2J\xff\xc2\x9b \xc2");
    console.add(b"\xb5s\r");
    console.add(b"\none\rtwo\n> ab\x08");
    assert_eq!(console.text(), "\\x1b[2J\\xff\\x9b µs\none\ntwo\n> ab\\x08");
    console.add(&[b'x'; 1_000_000]);
    assert!(console.text().len() < (KEPT_LINES + 1) * (LONGEST_LINE_BYTES + 1));
}
