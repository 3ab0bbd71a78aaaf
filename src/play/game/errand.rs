//! Goes to a game as a player would, through the arcade's menu. So it loses no record, a recording holds
//! it, and a board obeys it.

use anyhow::{Result, ensure};

use super::control_queue::ControlQueue;
use super::view::View;
use crate::panel::control::{Button, Control};
use crate::rtl::arcade::MAX_GAMES;

/// Reset, once round the menu, and select.
const MOST_PRESSES: usize = MAX_GAMES + 2;
/// A press that has done nothing by then never will.
const PATIENCE_MS: u64 = 2000;

pub(super) struct Errand {
    game: String,
    presses: usize,
    press: Option<Press>,
}

/// A button that stays down until the panel shows its effect.
struct Press {
    button: Button,
    from: Spot,
    since_ms: u64,
}

#[derive(PartialEq)]
enum Spot {
    /// With the entry that it is on.
    Menu(String),
    Game(String),
}

impl Errand {
    pub(super) fn to(game: String) -> Self {
        Self {
            game,
            presses: 0,
            press: None,
        }
    }

    /// Takes the next step if it is due, and says whether it has arrived.
    pub(super) fn advance(
        &mut self,
        view: &View,
        queue: &mut ControlQueue,
        now_ms: u64,
    ) -> Result<bool> {
        let spot = match view.about.is_menu() {
            true => Spot::Menu(view.text[0].trim().into()),
            false => Spot::Game(view.about.name.clone()),
        };
        let is_over =
            |press: &mut Press| press.from != spot || now_ms > press.since_ms + PATIENCE_MS;
        if let Some(Press { button, from, .. }) = self.press.take_if(is_over) {
            queue.push(Control::Button {
                button,
                down: false,
            });
            ensure!(
                from != spot,
                "The menu does not answer: let go of the board's buttons."
            );
        }
        if self.press.is_some() || !queue.is_played_out() {
            return Ok(false);
        }
        if view.about.name == self.game {
            return Ok(true);
        }
        ensure!(
            self.presses < MOST_PRESSES,
            "This arcade has no `{}`.",
            self.game
        );
        let button = match &spot {
            Spot::Game(_) => Button::Reset,
            Spot::Menu(entry) if *entry == self.game => Button::Select,
            Spot::Menu(_) => Button::Down,
        };
        queue.push(Control::Button { button, down: true });
        self.presses += 1;
        self.press = Some(Press {
            button,
            from: spot,
            since_ms: now_ms,
        });
        Ok(false)
    }
}
