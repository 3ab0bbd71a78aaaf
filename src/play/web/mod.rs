//! The browser front end: a small server for one page and its WebSocket.

mod http;
mod messages;
mod monitor;
mod socket;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, Result};

use super::request::Request;
use super::session::FrontEnd;
use super::view::View;
use crate::remark::remark;
use crate::rtl::design::Design;
use http::{Refusal, Route};
use monitor::Monitor;
use socket::Shared;

/// Used whenever it is free, so that a page left open finds the next game.
const USUAL_PORT: u16 = 8040;
const ANY_FREE_PORT: u16 = 0;
const MOST_CONNECTIONS: usize = 32;
/// So many requests can wait for the play loop. A page then waits its turn.
const BACKLOG: usize = 64;
/// A client that takes no data for this long is dropped.
const WRITE_TIMEOUT: Duration = Duration::from_secs(5);
const ACCEPT_RETRY: Duration = Duration::from_millis(50);

/// Takes `port` on loopback, or with none the usual one if it can.
pub(super) fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    if let Some(port) = port {
        return bind(port).with_context(|| {
            format!(
                "cannot listen on port {port}: name another, or any free one with `--web-port 0`"
            )
        });
    }
    bind(USUAL_PORT).or_else(|error| {
        let why = match error.kind() {
            ErrorKind::AddrInUse => "is taken, perhaps by another `icecade play`".into(),
            _ => format!("cannot be used ({error})"),
        };
        remark!(
            "note: port {USUAL_PORT} {why}, so this game has another; `--web-port` chooses one"
        );
        bind(ANY_FREE_PORT).context("cannot listen on 127.0.0.1")
    })
}

pub(super) struct Web<'a> {
    games: Vec<&'static str>,
    monitor: Monitor<'a>,
    shared: Arc<Shared>,
    requests: Receiver<Request>,
}

impl<'a> Web<'a> {
    /// Answers from a thread that lasts as long as the program.
    pub(super) fn serve(listener: TcpListener, designs: &'a [Design]) -> Self {
        let (sender, requests) = mpsc::sync_channel(BACKLOG);
        let shared = Arc::new(Shared::new(sender));
        let web = Self {
            games: designs.iter().map(Design::name).collect(),
            monitor: Monitor::new(designs),
            shared: Arc::clone(&shared),
            requests,
        };
        std::thread::spawn(move || accept(&listener, &shared));
        web
    }
}

impl FrontEnd for Web<'_> {
    fn show(&mut self, view: &View, changed: bool) -> Result<()> {
        if changed {
            let screen = self.monitor.show(view);
            let description = messages::describe(view, &self.games, &screen.note);
            self.shared
                .publish(description, Arc::clone(&screen.picture));
        }
        Ok(())
    }

    fn listen(&mut self, patience: Duration) -> Result<Vec<Request>> {
        let first = self.requests.recv_timeout(patience);
        Ok(first
            .into_iter()
            .chain(self.requests.try_iter().take(BACKLOG))
            .collect())
    }
}

struct Connection {
    stream: TcpStream,
    /// A page's script has been heard on it.
    is_player: Arc<AtomicBool>,
    thread: JoinHandle<Result<()>>,
}

/// A connection's failure is its own: the game and the other pages carry on.
fn accept(listener: &TcpListener, shared: &Arc<Shared>) {
    let mut connections = Vec::new();
    loop {
        if admit(listener, &mut connections, shared).is_err() {
            std::thread::sleep(ACCEPT_RETRY);
        }
    }
}

/// When the places are full, the oldest connection that nobody plays on gives up its own.
fn admit(
    listener: &TcpListener,
    connections: &mut Vec<Connection>,
    shared: &Arc<Shared>,
) -> Result<()> {
    let (mut stream, _) = listener.accept()?;
    connections.retain(|connection| !connection.thread.is_finished());
    if connections.len() >= MOST_CONNECTIONS {
        let is_idle = |connection: &Connection| !connection.is_player.load(Ordering::Relaxed);
        let Some(idle) = connections.iter().position(is_idle) else {
            return Ok(http::refuse(&mut stream, Refusal::Crowded)?);
        };
        let _ = connections.remove(idle).stream.shutdown(Shutdown::Both);
    }
    let (shared, is_player) = (Arc::clone(shared), Arc::<AtomicBool>::default());
    connections.push(Connection {
        stream: stream.try_clone()?,
        is_player: Arc::clone(&is_player),
        thread: std::thread::spawn(move || {
            let outcome = answer(&mut stream, &shared, &is_player);
            // The list's copy of the stream would keep it open.
            let _ = stream.shutdown(Shutdown::Both);
            outcome
        }),
    });
    Ok(())
}

fn answer(stream: &mut TcpStream, shared: &Shared, is_player: &AtomicBool) -> Result<()> {
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
    match http::read_request(stream)? {
        Ok(Route::Page { host }) => http::send_page(stream, &host, &page())?,
        Ok(Route::Socket { key }) => {
            http::upgrade(stream, &key)?;
            socket::converse(stream, shared, is_player)?;
        }
        Err(refusal) => http::refuse(stream, refusal)?,
    }
    Ok(())
}

/// The page, with its styles and scripts inside it.
fn page() -> String {
    let styles = concat!(
        include_str!("page/page.css"),
        include_str!("page/panel.css"),
        include_str!("page/layouts.css"),
    );
    let scripts = concat!(
        include_str!("page/connection.js"),
        include_str!("page/display.js"),
        include_str!("page/monitor.js"),
        include_str!("page/speaker.js"),
        include_str!("page/controls.js"),
        include_str!("page/gamepads.js"),
        include_str!("page/settings.js"),
        include_str!("page/main.js"),
    );
    include_str!("page/index.html")
        .replace("/* styles */", styles)
        .replace("/* scripts */", scripts)
}
