//! Turns key events into requests.
//!
//! Most terminals never say when a key is let go. A held key sends itself once, pauses, and then
//! repeats quickly. So each event is a tap, unless it continues that pattern: then the button
//! stays down until the repeats stop.

use std::ops::Range;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::panel::control::Button;
use crate::play::request::Request;
use crate::system::System;

/// How long a tap holds its button.
const TAP: Duration = Duration::from_millis(40);
/// A tap that may be a held key's first repeat lasts longer, so that the second finds it down.
const TAP_OR_REPEAT: Duration = Duration::from_millis(70);
/// A keyboard's pause before it starts to repeat.
const REPEAT_PAUSE: Range<Duration> = Duration::from_millis(150)..Duration::from_millis(1100);
/// The time between repeats: quicker than a finger, and slower than a burst of buffered taps.
const REPEAT_INTERVAL: Range<Duration> = Duration::from_millis(8)..Duration::from_millis(100);

/// What a key event is taken for, where releases are not reported.
#[derive(Clone, Copy, PartialEq)]
enum Stroke {
    Tap,
    TapOrRepeat,
    /// With the time between the repeats.
    Repeat(Duration),
}

pub(super) struct Keyboard {
    reports_releases: bool,
    /// Windows reports a repeat as another press.
    repeats_presses: bool,
    /// The key that was pressed last, until any is let go.
    pressed: Option<KeyCode>,
    last: Option<(KeyCode, Instant, Stroke)>,
    /// The button that is taken to be down, and until when.
    held: Option<(Button, Instant)>,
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
    pub(super) fn handle(&mut self, event: Option<Event>, now: Instant) -> Vec<Request> {
        let expired = self.held.take_if(|&mut (_, until)| until <= now);
        let mut requests = Vec::from_iter(expired.map(|(button, _)| Request::Release(button)));
        match event {
            Some(Event::Key(key)) if self.reports_releases => requests.extend(self.reported(key)),
            Some(Event::Key(key)) => requests.extend(self.guessed(key, now)),
            // The releases will go to another window.
            Some(Event::FocusLost) => {
                self.pressed = None;
                requests.extend(Button::ALL.map(Request::Release));
            }
            _ => {}
        }
        requests
    }

    fn reported(&mut self, key: KeyEvent) -> Option<Request> {
        match key.kind {
            KeyEventKind::Press => {
                let is_down = self.pressed.replace(key.code) == Some(key.code);
                binding(key).filter(|_| !(is_down && self.repeats_presses))
            }
            KeyEventKind::Repeat => None,
            KeyEventKind::Release => {
                self.pressed = None;
                button(key.code).map(Request::Release)
            }
        }
    }

    fn guessed(&mut self, key: KeyEvent, now: Instant) -> Vec<Request> {
        let stroke = self.classify(key.code, now);
        self.last = Some((key.code, now, stroke));
        let is_repeat = matches!(stroke, Stroke::Repeat(_));
        let button = match binding(key) {
            Some(Request::Hold(button)) => button,
            other => return Vec::from_iter(other.filter(|_| !is_repeat)),
        };
        let length = match stroke {
            Stroke::Tap => TAP,
            Stroke::TapOrRepeat => TAP_OR_REPEAT,
            Stroke::Repeat(interval) => interval + TAP,
        };
        match self.held.replace((button, now + length)) {
            Some(_) if is_repeat => vec![Request::Repeat(button)],
            Some((earlier, _)) => vec![Request::Release(earlier), Request::Hold(button)],
            None => vec![Request::Hold(button)],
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

/// What pressing `key` asks for.
fn binding(key: KeyEvent) -> Option<Request> {
    if key
        .modifiers
        .intersects(KeyModifiers::CONTROL | KeyModifiers::ALT)
    {
        return is_control(key, 'c').then_some(Request::Quit);
    }
    if let Some(button) = button(key.code) {
        return Some(Request::Hold(button));
    }
    Some(match key.code.as_char()? {
        'q' | 'Q' => Request::Quit,
        '-' => Request::Turn(-1),
        '+' | '=' => Request::Turn(1),
        digit @ '0'..='9' => Request::Flip(digit as usize - '0' as usize),
        letter => Request::Type(letter),
    })
}

fn button(code: KeyCode) -> Option<Button> {
    Some(match code {
        KeyCode::Left => Button::Left,
        KeyCode::Up => Button::Up,
        KeyCode::Down => Button::Down,
        KeyCode::Right => Button::Right,
        KeyCode::Enter | KeyCode::Char(' ') => Button::Select,
        KeyCode::Char('r' | 'R') => Button::Reset,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use Request::{Flip, Hold, Release, Repeat};

    /// What a terminal without releases asks for, and when, if `code` arrives at `times_ms`.
    fn typed(code: KeyCode, times_ms: &[u64]) -> Vec<(u64, Request)> {
        let (mut keyboard, start) = (Keyboard::new(System::Linux, false), Instant::now());
        let mut requests = Vec::new();
        for ms in 0..2000 {
            let keys = times_ms.iter().filter(|&&time| time == ms);
            for event in keys.map(|_| Some(Event::Key(code.into()))).chain([None]) {
                let made = keyboard.handle(event, start + Duration::from_millis(ms));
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
            let taps = vec![[Hold(Button::Up), Release(Button::Up)]; 4].concat();
            assert_eq!(requests, taps, "{gap} ms apart");
        }
    }

    #[test]
    fn a_repeating_key_is_held_until_the_repeats_stop() {
        let (hold, release) = (Hold(Button::Left), Release(Button::Left));
        let mut requests = typed(KeyCode::Left, &[0, 500, 533, 566, 632, 632, 665]);
        requests.dedup_by(|later, earlier| later.1 == earlier.1);
        assert_eq!(
            requests,
            [
                (0, hold.clone()),
                (40, release.clone()),
                (500, hold),
                (533, Repeat(Button::Left)),
                (738, release)
            ]
        );
    }

    #[test]
    fn a_repeating_digit_does_not_rattle_its_switch() {
        let requests = typed(KeyCode::Char('7'), &[0, 500, 533, 566, 599]);
        assert_eq!(requests, [(0, Flip(7)), (500, Flip(7))]);
    }

    #[test]
    fn on_windows_a_key_acts_once_however_long_it_is_down() {
        use KeyEventKind::{Press, Release as LetGo};
        let mut keyboard = Keyboard::new(System::Windows, false);
        let mut requests = Vec::new();
        for code in [KeyCode::Char('7'), KeyCode::Char('7'), KeyCode::Up] {
            for kind in [Press, Press, Press, LetGo] {
                let key = KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind);
                requests.extend(keyboard.handle(Some(Event::Key(key)), Instant::now()));
            }
        }
        assert_eq!(
            requests,
            [Flip(7), Flip(7), Hold(Button::Up), Release(Button::Up)]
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
        let requests =
            Keyboard::new(System::Linux, true).handle(Some(Event::FocusLost), Instant::now());
        assert_eq!(requests, Button::ALL.map(Release));
    }
}
