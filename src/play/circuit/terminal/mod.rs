//! The terminal front end.

mod draw;
mod monitor;

use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind};

use super::request::Request;
use super::scene::{Scene, View};
use super::session::FrontEnd;
use crate::play::terminal::Terminal;
use crate::play::terminal::keys::{Key, is_modified};

/// Where typed characters go.
#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Board,
    Serial,
    Search,
}

pub(super) struct Screen {
    terminal: Terminal,
    focus: Focus,
    sought: String,
}

impl Screen {
    pub(super) fn enter() -> Result<Self> {
        Ok(Self {
            terminal: Terminal::enter()?,
            focus: Focus::Board,
            sought: String::new(),
        })
    }

    fn handle(&mut self, event: Option<Event>, scene: &Scene) -> Vec<Request> {
        let typed = (event.as_ref().and_then(Event::as_key_event))
            .filter(|key| key.kind != KeyEventKind::Release && !is_modified(*key));
        match typed.map(|key| key.code) {
            Some(KeyCode::Tab) => {
                self.focus = next_focus(self.focus, scene);
                Vec::new()
            }
            Some(code) if self.focus == Focus::Serial => {
                Vec::from_iter(bytes_of(code).map(Request::Send))
            }
            Some(code) if self.focus == Focus::Search => {
                match code {
                    KeyCode::Backspace => _ = self.sought.pop(),
                    _ => self.sought.extend(code.as_char()),
                }
                vec![Request::Find(self.sought.clone())]
            }
            _ => {
                let is_button = |code| {
                    input_of(code, scene).is_some_and(|it| scene.inputs[usize::from(it)].is_button)
                };
                let keys = self
                    .terminal
                    .keyboard
                    .handle(event, Instant::now(), &is_button);
                keys.into_iter()
                    .flat_map(|key| requests(key, scene))
                    .collect()
            }
        }
    }
}

impl FrontEnd for Screen {
    fn show(&mut self, view: &View) -> Result<()> {
        if self.focus == Focus::Search && !view.scene.is_paused {
            self.focus = Focus::Board;
        }
        let (focus, sought) = (self.focus, &self.sought);
        self.terminal
            .draw(true, |frame| draw::draw(frame, view, focus, sought))
    }

    fn listen(&mut self, view: &View, patience: Duration) -> Result<Vec<Request>> {
        let Some(events) = self.terminal.events(patience)? else {
            return Ok(vec![Request::Quit]);
        };
        let events = events.into_iter().map(Some).chain([None]);
        Ok(events
            .flat_map(|event| self.handle(event, &view.scene))
            .collect())
    }
}

fn next_focus(focus: Focus, scene: &Scene) -> Focus {
    match focus {
        Focus::Board if scene.serial == Some(true) => Focus::Serial,
        Focus::Board | Focus::Serial if scene.is_paused => Focus::Search,
        _ => Focus::Board,
    }
}

/// Enter ends a line as a script's `send` does.
fn bytes_of(code: KeyCode) -> Option<String> {
    match code {
        KeyCode::Enter => Some("\r\n".into()),
        KeyCode::Backspace => Some("\x08".into()),
        _ => code.as_char().map(String::from),
    }
}

fn input_of(code: KeyCode, scene: &Scene) -> Option<u8> {
    let key = match code {
        KeyCode::Enter | KeyCode::Char(' ') => "enter".into(),
        KeyCode::Char(character) => character.to_string(),
        arrow => format!("arrow{arrow}").to_lowercase(),
    };
    let place = scene.inputs.iter().position(|input| input.key == key)?;
    place.try_into().ok()
}

fn requests(key: Key, scene: &Scene) -> Vec<Request> {
    Vec::from_iter(match key {
        Key::Hold(code) => input_of(code, scene).map(Request::Hold),
        Key::Repeat(_) => None,
        Key::Release(code) => input_of(code, scene).map(Request::Release),
        Key::ReleaseAll => {
            let buttons = (0..)
                .zip(&scene.inputs)
                .filter(|(_, input)| input.is_button);
            return buttons.map(|(place, _)| Request::Release(place)).collect();
        }
        Key::Quit => Some(Request::Quit),
        Key::Tap(code) => match code.as_char() {
            Some('p') => Some(Request::Pause(!scene.is_paused)),
            Some('n') => Some(Request::Cycle),
            Some('m') => Some(Request::Frame),
            Some('-') => Some(Request::Speed(scene.speed + 1)),
            Some('+' | '=') => Some(Request::Speed(scene.speed.saturating_sub(1))),
            Some('w') => Some(Request::Waveform),
            Some('b') => Some(Request::Restart),
            _ => input_of(code, scene).map(Request::Flip),
        },
    })
}
