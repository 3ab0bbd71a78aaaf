//! The browser front end: a small server for one page and its WebSocket.

mod http;
mod messages;
mod socket;

use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use tungstenite::Utf8Bytes;

use super::request::Request;
use super::session::FrontEnd;
use super::view::View;
use crate::rtl::design::Design;
use http::{Refusal, Route};

/// Used whenever it is free, so that a page left open finds the next game.
const USUAL_PORT: u16 = 8040;
const ANY_FREE_PORT: u16 = 0;
const MOST_CONNECTIONS: usize = 16;
/// A client that takes no data for this long is dropped.
const WRITE_TIMEOUT: Duration = Duration::from_secs(5);
const ACCEPT_RETRY: Duration = Duration::from_millis(50);

pub(super) struct Web {
    address: SocketAddr,
    games: Vec<&'static str>,
    shared: Arc<Shared>,
}

/// What every connection uses.
struct Shared {
    requests: SyncSender<Request>,
    /// Only the latest view is kept, so a slow page skips some and holds up nothing.
    latest_view: Mutex<Utf8Bytes>,
}

impl Shared {
    fn latest_view(&self) -> std::sync::MutexGuard<'_, Utf8Bytes> {
        self.latest_view
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl Web {
    /// Listens on loopback, from a thread that lasts as long as the program.
    pub(super) fn serve(designs: &[Design], requests: SyncSender<Request>) -> Result<Self> {
        let ports = [USUAL_PORT, ANY_FREE_PORT];
        let addresses = ports.map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
        let listener = TcpListener::bind(&addresses[..]).context("cannot listen on 127.0.0.1")?;
        let shared = Arc::new(Shared {
            requests,
            latest_view: Mutex::default(),
        });
        let web = Self {
            address: listener.local_addr()?,
            games: designs.iter().map(Design::name).collect(),
            shared: Arc::clone(&shared),
        };
        std::thread::spawn(move || accept(&listener, &shared));
        Ok(web)
    }

    pub(super) fn address(&self) -> SocketAddr {
        self.address
    }
}

impl FrontEnd for Web {
    fn show(&mut self, view: &View, changed: bool) -> Result<()> {
        if changed {
            *self.shared.latest_view() = messages::describe(view, &self.games).into();
        }
        Ok(())
    }
}

fn accept(listener: &TcpListener, shared: &Arc<Shared>) {
    let mut connections: Vec<std::thread::JoinHandle<_>> = Vec::new();
    loop {
        let Ok((mut stream, _)) = listener.accept() else {
            std::thread::sleep(ACCEPT_RETRY);
            continue;
        };
        connections.retain(|connection| !connection.is_finished());
        // A connection's failure is its own: the game and the other pages carry on.
        if connections.len() < MOST_CONNECTIONS {
            let shared = Arc::clone(shared);
            connections.push(std::thread::spawn(move || answer(stream, &shared)));
        } else {
            let _ = http::refuse(&mut stream, Refusal::Crowded);
        }
    }
}

fn answer(mut stream: TcpStream, shared: &Shared) -> Result<()> {
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
    match http::read_request(&mut stream)? {
        Ok(Route::Page { host }) => http::send_page(&mut stream, &host, &page())?,
        Ok(Route::Socket { key }) => {
            http::upgrade(&mut stream, &key)?;
            socket::converse(stream, shared)?;
        }
        Err(refusal) => http::refuse(&mut stream, refusal)?,
    }
    Ok(())
}

/// The page, with its styles and scripts inside it.
fn page() -> String {
    let styles = concat!(
        include_str!("page/page.css"),
        include_str!("page/panel.css")
    );
    let scripts = concat!(
        include_str!("page/connection.js"),
        include_str!("page/display.js"),
        include_str!("page/speaker.js"),
        include_str!("page/controls.js"),
        include_str!("page/main.js"),
    );
    include_str!("page/index.html")
        .replace("/* styles */", styles)
        .replace("/* scripts */", scripts)
}
