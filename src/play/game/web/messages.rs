//! The messages between the page and the server. Both ship in one binary, so they are free to change.
//! The page's `display.js` and `controls.js` have the same types.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;

use crate::panel::control::{Button, SWITCH_COUNT};
use crate::play::game::request::Request;
use crate::play::game::view::{View, segments};
use crate::play::web::Ask;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Message {
    Hold(String),
    Release(String),
    Flip(usize),
    Knob(u8),
    Turn(i8),
    Type(char),
    Open(String),
}

impl Ask for Request {
    fn understand(text: &str) -> Result<Self> {
        let button = |name: String| {
            let found = Button::ALL.into_iter().find(|button| button.name() == name);
            found.context("no such button")
        };
        Ok(match serde_json::from_str(text)? {
            Message::Hold(name) => Request::Hold(button(name)?),
            Message::Release(name) => Request::Release(button(name)?),
            Message::Flip(index) => {
                ensure!(index < SWITCH_COUNT, "no such switch");
                Request::Flip(index)
            }
            Message::Knob(level) => Request::Knob(level),
            Message::Turn(by) => Request::Turn(by),
            Message::Type(letter) => Request::Type(letter),
            Message::Open(name) => Request::Open(name),
        })
    }

    fn release(&self) -> Option<Self> {
        match *self {
            Self::Hold(button) | Self::Release(button) => Some(Self::Release(button)),
            _ => None,
        }
    }
}

pub(super) fn describe(view: &View, games: &[&str], screen_note: &str) -> String {
    let down = Button::ALL
        .into_iter()
        .filter(|&button| view.controls.is_down(button));
    json!({
        "lamps": view.lamps,
        "status": view.status,
        "digits": view.digits,
        "segments": Vec::from_iter(view.digits.chars().map(segments)),
        "text": view.text,
        "grid": view.grid,
        "caption": view.caption,
        "readouts": view.readouts,
        "hint": view.hint(),
        "asleep": view.asleep,
        "screenNote": screen_note,
        "tones": view.tones,
        "toneName": view.tone_name(),
        "log": view.log,
        "logTotal": view.log_total,
        "down": Vec::from_iter(down.map(Button::name)),
        "switches": Vec::from_iter((0..SWITCH_COUNT).map(|index| view.controls.is_on(index))),
        "knob": view.controls.knob_level,
        "about": view.about,
        "place": view.place,
        "games": games,
        "offered": Vec::from_iter(games.iter().filter(|game| view.offers(game))),
    })
    .to_string()
}

#[test]
fn any_message_is_refused_or_makes_a_request_that_can_be_played() {
    use rand::{RngExt, SeedableRng};

    use crate::play::game::session::Session;
    use crate::play::game::simulator::Simulator;

    let keys = [
        "hold", "release", "flip", "knob", "turn", "type", "open", "beat", "quit",
    ];
    let values = "\"left\" \"reset\" \"select\" \"letters\" \"arcade\" \"f\" \"é\" \"\\ud800\" \"\" 0 9 10 127 -128 255 \
                  1e999 18446744073709551615 null [[[[[[[[ {}";
    let values = Vec::from_iter(values.split(' '));
    let designs = crate::rtl_tests::designs::all();
    let mut simulator = Simulator::new(designs.last().unwrap()).unwrap();
    let mut session = Session::new(&designs);
    let mut random = rand::rngs::StdRng::seed_from_u64(15);
    let mut understood = 0;
    for step in 0..20_000 {
        let key = keys[random.random_range(0..keys.len())];
        let value = values[random.random_range(0..values.len())];
        let mut text = format!("{{\"{key}\":{value}}}").into_bytes();
        if random.random_ratio(1, 4) {
            let place = random.random_range(0..text.len());
            text[place] = random.random();
        }
        if let Ok(request) = Request::understand(&String::from_utf8_lossy(&text)) {
            session.requests.push_back(request);
            understood += 1;
        }
        session.advance(&mut simulator, step / 4).unwrap();
        let controls = session.view.controls;
        assert!((1..=4).contains(&controls.knob_level) && controls.switches < 1 << SWITCH_COUNT);
    }
    assert!((1000..10_000).contains(&understood), "{understood}");
}
