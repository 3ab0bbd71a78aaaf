//! The `icecade` command, called as a user calls it.

mod flow;
mod new;
mod own_game;
mod play;
mod run;
#[cfg(unix)]
mod selftest;
