//! `icecade play`. Nothing here depends on how fast the machine is: each step waits for its effect.

mod animation;
mod process;
mod server;
mod web;

// These need pseudo-terminals and signals.
#[cfg(unix)]
mod circuit;
#[cfg(unix)]
pub(crate) mod pty;
#[cfg(unix)]
mod recording;
#[cfg(unix)]
mod terminal;

// On macOS a pseudo-terminal does not pass for a serial port, and the browsers are elsewhere.
#[cfg(target_os = "linux")]
mod board;
#[cfg(target_os = "linux")]
mod browser;
#[cfg(target_os = "linux")]
mod chromium;
#[cfg(target_os = "linux")]
mod circuit_page;
#[cfg(target_os = "linux")]
mod fake_board;
#[cfg(target_os = "linux")]
mod firefox;
#[cfg(target_os = "linux")]
mod focus;
#[cfg(target_os = "linux")]
mod page;
#[cfg(target_os = "linux")]
mod phone;
#[cfg(target_os = "linux")]
mod pictures;

/// Watches a round of `letters` until five letters have gone by, and names the sixth.
#[cfg(unix)]
fn missing_letter(mut digits: impl FnMut() -> String) -> char {
    let mut unseen = std::collections::BTreeSet::from_iter('A'..='F');
    process::eventually("five letters to go by", || {
        unseen.remove(&digits().chars().nth(3)?);
        unseen.first().copied().filter(|_| unseen.len() == 1)
    })
}
