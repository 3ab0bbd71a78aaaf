//! The terminal front end.

mod draw;
#[cfg(test)]
mod draw_tests;

use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::crossterm::event::KeyCode;

use super::request::Request;
use super::session::FrontEnd;
use super::view::View;
use crate::panel::control::Button;
use crate::play::terminal::Terminal;
use crate::play::terminal::keys::Key;

impl FrontEnd for Terminal {
    fn show(&mut self, view: &View, changed: bool) -> Result<()> {
        self.draw(changed, |frame| draw::draw(frame, view))
    }

    fn listen(&mut self, patience: Duration) -> Result<Vec<Request>> {
        let Some(events) = self.events(patience)? else {
            return Ok(vec![Request::Quit]);
        };
        let (events, now) = (events.into_iter().map(Some).chain([None]), Instant::now());
        let is_button = |code| button(code).is_some();
        let keys = events.flat_map(|event| self.keyboard.handle(event, now, &is_button));
        Ok(keys.flat_map(requests).collect())
    }
}

fn requests(key: Key) -> Vec<Request> {
    Vec::from_iter(match key {
        Key::Hold(code) => button(code).map(Request::Hold),
        Key::Repeat(code) => button(code).map(Request::Repeat),
        Key::Release(code) => button(code).map(Request::Release),
        Key::ReleaseAll => return Button::ALL.map(Request::Release).into(),
        Key::Quit => Some(Request::Quit),
        Key::Tap(code) => code.as_char().map(|character| match character {
            '-' => Request::Turn(-1),
            '+' | '=' => Request::Turn(1),
            digit @ '0'..='9' => Request::Flip(digit as usize - '0' as usize),
            letter => Request::Type(letter),
        }),
    })
}

fn button(code: KeyCode) -> Option<Button> {
    Some(match code {
        KeyCode::Left => Button::Left,
        KeyCode::Up => Button::Up,
        KeyCode::Down => Button::Down,
        KeyCode::Right => Button::Right,
        KeyCode::Enter | KeyCode::Char(' ') => Button::Select,
        KeyCode::Char('r') => Button::Reset,
        _ => return None,
    })
}
