//! The `icecade` command, called as a user calls it.

mod flow;
mod play;
mod run;
