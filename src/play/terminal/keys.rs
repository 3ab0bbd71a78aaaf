//! Turns key events into presses and releases.
//!
//! Most terminals never say when a key is let go. A held key sends itself once, pauses, and then
//! repeats quickly. So each event is a tap, unless it continues that pattern: then the button
//! stays down until the repeats stop.

use std::ops::Range;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::system::System;

/// How long a tap holds its button.
const TAP: Duration = Duration::from_millis(40);
/// A tap that may be a held key's first repeat lasts longer, so that the second finds it down.
const TAP_OR_REPEAT: Duration = Duration::from_millis(70);
/// A keyboard's pause before it starts to repeat.
const REPEAT_PAUSE: Range<Duration> = Duration::from_millis(150)..Duration::from_millis(1100);
/// The time between repeats: quicker than a finger, and slower than a burst of buffered taps.
const REPEAT_INTERVAL: Range<Duration> = Duration::from_millis(8)..Duration::from_millis(100);

/// What the player has done. A letter is in lower case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::play) enum Key {
    /// These three are for the keys of buttons.
    Hold(KeyCode),
    Repeat(KeyCode),
    Release(KeyCode),
    ReleaseAll,
    /// Any other key.
    Tap(KeyCode),
    Quit,
}

type IsButton<'a> = &'a dyn Fn(KeyCode) -> bool;

/// What a key event is taken for, where releases are not reported.
#[derive(Clone, Copy, PartialEq)]
enum Stroke {
    Tap,
    TapOrRepeat,
    /// With the time between the repeats.
    Repeat(Duration),
}

pub(in crate::play) struct Keyboard {
    reports_releases: bool,
    /// Windows reports a repeat as another press.
    repeats_presses: bool,
    /// The key that was pressed last, until any is let go.
    pressed: Option<KeyCode>,
    last: Option<(KeyCode, Instant, Stroke)>,
    /// The key that is taken to be down, and until when.
    held: Option<(KeyCode, Instant)>,
}

impl Keyboard {
    pub(super) fn new(system: System, speaks_kitty: bool) -> Self {
        Self {
            reports_releases: speaks_kitty || system == System::Windows,
            repeats_presses: system == System::Windows,
            pressed: None,
            last: None,
            held: None,
        }
    }

    /// Call it often with no event too, so that a guessed release comes on time.
    pub(in crate::play) fn handle(
        &mut self,
        event: Option<Event>,
        now: Instant,
        is_button: IsButton,
    ) -> Vec<Key> {
        let expired = self.held.take_if(|&mut (_, until)| until <= now);
        let mut keys = Vec::from_iter(expired.map(|(code, _)| Key::Release(code)));
        match event {
            Some(Event::Key(key)) if self.reports_releases => {
                keys.extend(self.reported(key, is_button))
            }
            Some(Event::Key(key)) => keys.extend(self.guessed(key, now, is_button)),
            // The releases will go to another window.
            Some(Event::FocusLost) => {
                self.pressed = None;
                keys.push(Key::ReleaseAll);
            }
            _ => {}
        }
        keys
    }

    fn reported(&mut self, key: KeyEvent, is_button: IsButton) -> Option<Key> {
        match key.kind {
            KeyEventKind::Press => {
                let is_down = self.pressed.replace(key.code) == Some(key.code);
                press(key, is_button).filter(|_| !(is_down && self.repeats_presses))
            }
            KeyEventKind::Repeat => None,
            KeyEventKind::Release => {
                self.pressed = None;
                let code = lower_case(key.code);
                is_button(code).then_some(Key::Release(code))
            }
        }
    }

    fn guessed(&mut self, key: KeyEvent, now: Instant, is_button: IsButton) -> Vec<Key> {
        let stroke = self.classify(key.code, now);
        self.last = Some((key.code, now, stroke));
        let is_repeat = matches!(stroke, Stroke::Repeat(_));
        let code = match press(key, is_button) {
            Some(Key::Hold(code)) => code,
            other => return Vec::from_iter(other.filter(|_| !is_repeat)),
        };
        let length = match stroke {
            Stroke::Tap => TAP,
            Stroke::TapOrRepeat => TAP_OR_REPEAT,
            Stroke::Repeat(interval) => interval + TAP,
        };
        match self.held.replace((code, now + length)) {
            Some(_) if is_repeat => vec![Key::Repeat(code)],
            Some((earlier, _)) => vec![Key::Release(earlier), Key::Hold(code)],
            None => vec![Key::Hold(code)],
        }
    }

    fn classify(&self, code: KeyCode, now: Instant) -> Stroke {
        let Some((_, then, stroke)) = self.last.filter(|&(last, ..)| last == code) else {
            return Stroke::Tap;
        };
        let gap = now - then;
        match stroke {
            Stroke::TapOrRepeat if REPEAT_INTERVAL.contains(&gap) => Stroke::Repeat(gap),
            // A slow connection delivers repeats in bunches.
            Stroke::Repeat(interval) if gap < REPEAT_INTERVAL.end => Stroke::Repeat(interval),
            _ if REPEAT_PAUSE.contains(&gap) => Stroke::TapOrRepeat,
            _ => Stroke::Tap,
        }
    }
}

/// Whether this is Ctrl-Z, on a system that can stop a program.
pub(super) fn suspends(event: &Event, system: System) -> bool {
    let is_ctrl_z = event
        .as_key_press_event()
        .is_some_and(|key| is_control(key, 'z'));
    is_ctrl_z && system != System::Windows
}

fn is_control(key: KeyEvent, letter: char) -> bool {
    let typed = key.code.as_char().map(|typed| typed.to_ascii_lowercase());
    key.modifiers.contains(KeyModifiers::CONTROL)
        && !key.modifiers.contains(KeyModifiers::ALT)
        && typed == Some(letter)
}

fn press(key: KeyEvent, is_button: IsButton) -> Option<Key> {
    if is_modified(key) {
        return is_control(key, 'c').then_some(Key::Quit);
    }
    Some(match lower_case(key.code) {
        KeyCode::Char('q') => Key::Quit,
        code if is_button(code) => Key::Hold(code),
        code => Key::Tap(code),
    })
}

/// By Ctrl or by Alt.
pub(in crate::play) fn is_modified(key: KeyEvent) -> bool {
    (key.modifiers).intersects(KeyModifiers::CONTROL | KeyModifiers::ALT)
}

fn lower_case(code: KeyCode) -> KeyCode {
    (code.as_char()).map_or(code, |letter| KeyCode::Char(letter.to_ascii_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use Key::{Hold, Release, Repeat, Tap};

    const SEVEN: KeyCode = KeyCode::Char('7');
    const ARROWS: IsButton = &|code| code.as_char().is_none();

    /// What a terminal without releases asks for, and when, if `code` arrives at `times_ms`.
    fn typed(code: KeyCode, times_ms: &[u64]) -> Vec<(u64, Key)> {
        let (mut keyboard, start) = (Keyboard::new(System::Linux, false), Instant::now());
        let mut requests = Vec::new();
        for ms in 0..2000 {
            let keys = times_ms.iter().filter(|&&time| time == ms);
            for event in keys.map(|_| Some(Event::Key(code.into()))).chain([None]) {
                let made = keyboard.handle(event, start + Duration::from_millis(ms), ARROWS);
                requests.extend(made.into_iter().map(|request| (ms, request)));
            }
        }
        requests
    }

    #[test]
    fn each_tap_is_one_press_however_fast() {
        for gap in [0, 1, 30, 60, 110, 200, 600] {
            let requests = typed(KeyCode::Up, &[0, gap, 2 * gap, 3 * gap]);
            let requests: Vec<_> = requests.into_iter().map(|(_, request)| request).collect();
            let taps = [[Hold(KeyCode::Up), Release(KeyCode::Up)]; 4].concat();
            assert_eq!(requests, taps, "{gap} ms apart");
        }
    }

    #[test]
    fn a_repeating_key_is_held_until_the_repeats_stop() {
        let (hold, release) = (Hold(KeyCode::Left), Release(KeyCode::Left));
        let mut requests = typed(KeyCode::Left, &[0, 500, 533, 566, 632, 632, 665]);
        requests.dedup_by(|later, earlier| later.1 == earlier.1);
        assert_eq!(
            requests,
            [
                (0, hold),
                (40, release),
                (500, hold),
                (533, Repeat(KeyCode::Left)),
                (738, release)
            ]
        );
    }

    #[test]
    fn a_repeating_digit_does_not_rattle_its_switch() {
        let requests = typed(SEVEN, &[0, 500, 533, 566, 599]);
        assert_eq!(requests, [(0, Tap(SEVEN)), (500, Tap(SEVEN))]);
    }

    #[test]
    fn on_windows_a_key_acts_once_however_long_it_is_down() {
        use KeyEventKind::{Press, Release as LetGo};
        let mut keyboard = Keyboard::new(System::Windows, false);
        let mut requests = Vec::new();
        for code in [SEVEN, SEVEN, KeyCode::Up] {
            for kind in [Press, Press, Press, LetGo] {
                let key = KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind);
                requests.extend(keyboard.handle(Some(Event::Key(key)), Instant::now(), ARROWS));
            }
        }
        assert_eq!(
            requests,
            [
                Tap(SEVEN),
                Tap(SEVEN),
                Hold(KeyCode::Up),
                Release(KeyCode::Up)
            ]
        );
    }

    #[test]
    fn ctrl_z_suspends_where_there_is_job_control() {
        let key = Event::Key(KeyEvent::new(KeyCode::Char('z'), KeyModifiers::CONTROL));
        let systems = [System::Linux, System::MacOs, System::Windows];
        assert_eq!(
            systems.map(|system| suspends(&key, system)),
            [true, true, false]
        );
    }

    #[test]
    fn losing_the_focus_lets_go() {
        let requests = Keyboard::new(System::Linux, true).handle(
            Some(Event::FocusLost),
            Instant::now(),
            ARROWS,
        );
        assert_eq!(requests, [Key::ReleaseAll]);
    }
}
