//! Playing in real time: a plain circuit at its pins, or a game.
//!
//! Each has its own loop and its own drawing. They share the terminal, the web server and the recording.

pub(crate) mod circuit;
#[cfg(feature = "games")]
pub(crate) mod game;
mod recording;
mod terminal;
mod web;

use std::net::TcpListener;

use anyhow::Result;

/// Where the player looks.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Window {
    Terminal,
    /// With the TCP port, if the player has named one.
    Browser(Option<u16>),
}

impl Window {
    /// Call it before a recording replaces its file, since it may fail. A terminal has no listener.
    fn reserve(self) -> Result<Option<TcpListener>> {
        match self {
            Self::Terminal => terminal::require().map(|()| None),
            Self::Browser(port) => web::listen(port).map(Some),
        }
    }
}
