//! `icecade play`. Nothing here depends on how fast the machine is: each step waits for its effect.

mod board;
mod browser;
mod chromium;
mod fake_board;
mod pictures;
mod process;
pub(crate) mod pty;
mod recording;
mod server;
mod terminal;
mod web;

use std::collections::BTreeSet;

/// Watches a round of `letters` until five letters have gone by, and names the sixth.
fn missing_letter(mut digits: impl FnMut() -> String) -> char {
    let mut unseen = BTreeSet::from_iter('A'..='F');
    process::eventually("five letters to go by", || {
        unseen.remove(&digits().chars().nth(3)?);
        unseen.first().copied().filter(|_| unseen.len() == 1)
    })
}
