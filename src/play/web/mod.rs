//! A small server for one page and its WebSocket.

mod http;
mod socket;

use std::io::{ErrorKind, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::panel::picture::Picture;
use crate::remark::remark;
use http::{Refusal, Route};
pub(super) use socket::Ask;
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
            "note: port {USUAL_PORT} {why}, so this page has another; `--web-port` chooses one"
        );
        bind(ANY_FREE_PORT).context("cannot listen on 127.0.0.1")
    })
}

/// A page's own part. What all pages have is put in front of its styles and its scripts.
pub(super) struct Page {
    pub(super) html: &'static str,
    pub(super) styles: &'static str,
    pub(super) scripts: &'static str,
}

impl Page {
    fn whole(&self) -> String {
        let styles = concat!(
            include_str!("page/page.css"),
            include_str!("page/parts.css")
        );
        let scripts = concat!(
            include_str!("page/elements.js"),
            include_str!("page/connection.js"),
            include_str!("page/holds.js"),
            include_str!("page/monitor.js"),
            include_str!("page/settings.js"),
        );
        (self
            .html
            .replace("/* styles */", &[styles, self.styles].concat()))
        .replace("/* scripts */", &[scripts, self.scripts].concat())
    }
}

pub(super) struct Server<R> {
    shared: Arc<Shared<R>>,
    requests: Receiver<R>,
}

impl<R: Ask> Server<R> {
    /// Prints the address, and answers from a thread that lasts as long as the program.
    pub(super) fn start(listener: TcpListener, page: &Page) -> Result<Self> {
        writeln!(std::io::stdout(), "http://{}/", listener.local_addr()?)?;
        remark!("Open that address in a browser. Ctrl-C quits.");
        let (sender, requests) = mpsc::sync_channel(BACKLOG);
        let shared = Arc::new(Shared::new(page.whole(), sender));
        let for_the_thread = Arc::clone(&shared);
        std::thread::spawn(move || accept(&listener, &for_the_thread));
        Ok(Self { shared, requests })
    }

    /// A picture that has not changed must be the same `Arc` as before.
    pub(super) fn publish(&self, view: String, picture: &Arc<Picture>) {
        self.shared.publish(view, Arc::clone(picture));
    }

    /// The requests that have come, as soon as there is one or `patience` is over.
    pub(super) fn listen(&self, patience: Duration) -> Vec<R> {
        let first = self.requests.recv_timeout(patience);
        (first
            .into_iter()
            .chain(self.requests.try_iter().take(BACKLOG)))
        .collect()
    }
}

struct Connection {
    stream: TcpStream,
    /// A page's script has been heard on it.
    is_player: Arc<AtomicBool>,
    thread: JoinHandle<Result<()>>,
}

/// A connection's failure is its own: the game and the other pages carry on.
fn accept(listener: &TcpListener, shared: &Arc<Shared<impl Ask>>) {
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
    shared: &Arc<Shared<impl Ask>>,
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

fn answer(stream: &mut TcpStream, shared: &Shared<impl Ask>, is_player: &AtomicBool) -> Result<()> {
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
    match http::read_request(stream)? {
        Ok(Route::Page { host }) => http::send_page(stream, &host, &shared.page)?,
        Ok(Route::Socket { key }) => {
            http::upgrade(stream, &key)?;
            socket::converse(stream, shared, is_player)?;
        }
        Err(refusal) => http::refuse(stream, refusal)?,
    }
    Ok(())
}
