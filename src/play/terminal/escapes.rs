//! The bytes that a terminal sends, as events.
//!
//! crossterm's own reader drops the place of a key on a Latin keyboard, which the kitty protocol sends for
//! other layouts, and stalls on a long paste.

use std::time::Duration;

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

const ESCAPE: u8 = 0x1B;
const LONGEST_SEQUENCE: usize = 64;
/// An escape with nothing after it for this long was the key of that name.
const LONE_ESCAPE: Duration = Duration::from_millis(50);
/// A paste that stops for this long has lost its end.
const BROKEN_PASTE: Duration = Duration::from_secs(2);

/// In the kitty protocol: the bits of the modifiers, and the keypad's codes.
const SHIFT: u32 = 1;
const CONTROL: u32 = 4;
const LOCKS: u32 = 64 | 128;
const KEYPAD: u32 = 57399;
const KEYPAD_CHARACTERS: &str = "0123456789./*-+\r=";
const KEYPAD_LEFT: u32 = 57417;
const KEYPAD_ARROWS: [KeyCode; 4] = [KeyCode::Left, KeyCode::Right, KeyCode::Up, KeyCode::Down];

/// Gives the keys that `play` may want, and the loss of focus. It drops the rest, and all of a bracketed paste.
#[derive(Default)]
pub(super) struct Decoder {
    /// An escape sequence that has begun.
    sequence: Vec<u8>,
    pub(super) in_paste: bool,
}

impl Decoder {
    /// The bytes may be cut anywhere. `gap` is the time since the last.
    pub(super) fn feed(&mut self, bytes: &[u8], gap: Duration) -> Vec<Event> {
        self.in_paste &= gap < BROKEN_PASTE;
        if self.sequence == [ESCAPE] && gap >= LONE_ESCAPE && !self.in_paste {
            self.sequence.clear();
        }
        let push = |&byte: &u8| self.push(byte).filter(|_| !self.in_paste);
        bytes.iter().filter_map(push).collect()
    }

    fn push(&mut self, byte: u8) -> Option<Event> {
        match (&self.sequence[..], byte) {
            (_, ESCAPE) => self.sequence = vec![ESCAPE],
            ([], _) | (_, ..b' ') => {
                self.sequence.clear();
                return plain_key(byte).map(Event::Key);
            }
            // Linux's console starts its function keys with a second bracket.
            ([ESCAPE], b'[' | b'O') | ([ESCAPE, b'['], b'[') => self.sequence.push(byte),
            // Alt and a key.
            ([ESCAPE], _) | ([ESCAPE, b'[', b'['], _) => self.sequence.clear(),
            (_, b' '..=b'?') => {
                self.sequence.truncate(LONGEST_SEQUENCE);
                self.sequence.push(byte);
            }
            _ => {
                let sequence = std::mem::take(&mut self.sequence);
                return self.finish(str::from_utf8(&sequence[2..]).ok()?, byte);
            }
        }
        None
    }

    /// A key's parameters are `code:shifted:latin;modifiers:kind`, and any of them may be left out.
    fn finish(&mut self, parameters: &str, last: u8) -> Option<Event> {
        let number = |field: usize, part: usize| -> Option<u32> {
            parameters
                .split(';')
                .nth(field)?
                .split(':')
                .nth(part)?
                .parse()
                .ok()
        };
        let modifiers = number(1, 0).unwrap_or(1).saturating_sub(1) & !LOCKS;
        let code = match (last, parameters) {
            (b'~', "200" | "201") => {
                self.in_paste = parameters == "200";
                return None;
            }
            (b'O', "") => return Some(Event::FocusLost),
            (b'A', _) => KeyCode::Up,
            (b'B', _) => KeyCode::Down,
            (b'C', _) => KeyCode::Right,
            (b'D', _) => KeyCode::Left,
            (b'u', _) => {
                let shifted = number(0, 1).filter(|_| modifiers & SHIFT != 0);
                let meanings = [shifted, number(0, 0), number(0, 2)];
                meanings.into_iter().flatten().find_map(known_key)?
            }
            _ => return None,
        };
        let modifiers = match modifiers & !SHIFT {
            0 => KeyModifiers::NONE,
            CONTROL => KeyModifiers::CONTROL,
            _ => KeyModifiers::ALT,
        };
        let kind = match number(1, 1) {
            Some(2) => KeyEventKind::Repeat,
            Some(3) => KeyEventKind::Release,
            _ => KeyEventKind::Press,
        };
        Some(Event::Key(KeyEvent::new_with_kind(code, modifiers, kind)))
    }
}

fn plain_key(byte: u8) -> Option<KeyEvent> {
    match byte {
        1..=26 if !b"\r\t\x08".contains(&byte) => {
            let letter = char::from(b'a' + byte - 1);
            Some(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL))
        }
        _ => known_key(byte.into()).map(KeyEvent::from),
    }
}

fn known_key(code: u32) -> Option<KeyCode> {
    if let Some(&arrow) = KEYPAD_ARROWS.get(code.wrapping_sub(KEYPAD_LEFT) as usize) {
        return Some(arrow);
    }
    let on_keypad = KEYPAD_CHARACTERS
        .chars()
        .nth(code.wrapping_sub(KEYPAD) as usize);
    match on_keypad.or(char::from_u32(code))? {
        '\r' => Some(KeyCode::Enter),
        '\t' => Some(KeyCode::Tab),
        '\x08' | '\x7f' => Some(KeyCode::Backspace),
        character @ ' '..='~' => Some(KeyCode::Char(character)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use KeyCode::{Char, Enter, Left, Up};

    /// A byte at a time.
    fn decode(text: &str) -> Vec<Event> {
        let mut decoder = Decoder::default();
        let events = text
            .bytes()
            .map(|byte| decoder.feed(&[byte], Duration::ZERO));
        events.flatten().collect()
    }

    fn key(code: KeyCode) -> Event {
        Event::Key(code.into())
    }

    #[test]
    fn keys_are_read_in_each_of_their_spellings() {
        let control = |letter| Event::Key(KeyEvent::new(Char(letter), KeyModifiers::CONTROL));
        let release = |code| {
            Event::Key(KeyEvent::new_with_kind(
                code,
                KeyModifiers::NONE,
                KeyEventKind::Release,
            ))
        };
        for (spellings, event) in [
            (
                &["\x1b[A", "\x1bOA", "\x1b[1;129A", "\x1b[57419u"][..],
                key(Up),
            ),
            (&["\r", "\x1b[13u", "\x1b[57414;129u"], key(Enter)),
            (&["+", "\x1b[61:43;2u", "\x1b[57413u"], key(Char('+'))),
            (
                &["7", "\x1b[57406;129u", "\x1b[232:55:55;2u"],
                key(Char('7')),
            ),
            // Latin, Cyrillic, Cyrillic with shift, and the Q of a French keyboard.
            (
                &[
                    "q",
                    "\x1b[1081::113u",
                    "\x1b[1081:1049:113;2u",
                    "\x1b[113::97u",
                ],
                key(Char('q')),
            ),
            (
                &["\x03", "\x1b[99;69u", "\x1b[1089::99;5u", "\x1b[1\x03"],
                control('c'),
            ),
            (&["\x1a", "\x1b[1103::122;5u"], control('z')),
            (&["\x1b[1;1:3D"], release(Left)),
            (&["\x1b[1082::114;1:3u"], release(Char('r'))),
            (&["\x1b[O"], Event::FocusLost),
        ] {
            for spelling in spellings {
                assert_eq!(
                    decode(spelling),
                    std::slice::from_ref(&event),
                    "{spelling:?}"
                );
            }
        }
        assert_eq!(
            decode("\x1bq\x1b[[A\x1b[15~\x1b[?62c\x1b[?0u\x1b[57441;2uй"),
            []
        );
    }

    #[test]
    fn nothing_in_a_paste_is_a_key() {
        assert_eq!(
            decode("a\x1b[200~q\r\x03\x1b[A\x1b\x1b[201~b"),
            [key(Char('a')), key(Char('b'))]
        );
    }

    #[test]
    fn time_ends_a_lone_escape_and_a_broken_paste() {
        for (start, gap) in [("\x1b", LONE_ESCAPE), ("\x1b[200~text", BROKEN_PASTE)] {
            let mut decoder = Decoder::default();
            decoder.feed(start.as_bytes(), Duration::ZERO);
            assert_eq!(decoder.feed(b"q", gap), [key(Char('q'))]);
        }
    }

    #[test]
    fn whatever_arrives_the_decoder_stays_small_and_hears_ctrl_c_again() {
        let pieces = [
            "\x1b",
            "\x1b[",
            "[",
            ";",
            ":",
            "u",
            "~",
            "200",
            "57417",
            "4294967295",
            "0",
            "A",
            "й",
        ];
        let mut random = StdRng::seed_from_u64(15);
        let mut decoder = Decoder::default();
        for _ in 0..5000 {
            for _ in 0..random.random_range(0..12) {
                let piece = pieces[random.random_range(0..pieces.len())];
                let times = [1, 1, 1, 40][random.random_range(0..4)];
                decoder.feed(piece.repeat(times).as_bytes(), Duration::ZERO);
                assert!(decoder.sequence.len() <= LONGEST_SEQUENCE + 1);
            }
            decoder.feed(&[random.random()], Duration::ZERO);
            assert_eq!(decoder.feed(b"\x03", BROKEN_PASTE), decode("\x03"));
        }
    }
}
