//! One page's WebSocket: views and pictures go out, and requests come in.

use std::collections::{HashMap, HashSet};
use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
use std::net::TcpStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Error, Message, Utf8Bytes, WebSocket};

use super::messages;
use crate::panel::control::Button;
use crate::panel::picture::Picture;
use crate::play::request::Request;

/// The page's longest message is some 30 bytes.
const LONGEST_MESSAGE: usize = 256;
/// How long to listen before looking for a new view.
const LISTEN_FOR: Duration = Duration::from_millis(1);
/// The page's script answers each beat. A ping would not do: the browser answers that even for a frozen page.
const BEAT_EVERY: Duration = Duration::from_millis(500);
const SILENCE_LIMIT: Duration = Duration::from_secs(4);

/// What every connection uses.
pub(super) struct Shared {
    requests: SyncSender<Request>,
    /// Only the latest is kept, so a slow page skips some and holds up nothing.
    latest: Mutex<Option<(Utf8Bytes, Arc<Picture>)>>,
    /// How many pages hold each button.
    holders: Mutex<HashMap<Button, usize>>,
}

impl Shared {
    pub(super) fn new(requests: SyncSender<Request>) -> Self {
        Self {
            requests,
            latest: Mutex::default(),
            holders: Mutex::default(),
        }
    }

    pub(super) fn publish(&self, view: String, picture: Arc<Picture>) {
        *lock(&self.latest) = Some((view.into(), picture));
    }

    /// A button is down from its first holder's press until its last one's release.
    fn count_holder(&self, button: Button, holds: bool) -> Result<()> {
        let mut holders = lock(&self.holders);
        let count = holders.entry(button).or_default();
        *count = if holds { *count + 1 } else { *count - 1 };
        match (holds, *count) {
            (true, 1) => self.requests.send(Request::Hold(button))?,
            (false, 0) => self.requests.send(Request::Release(button))?,
            _ => {}
        }
        Ok(())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Serves the page until it leaves or misbehaves, and then lets go of whatever it held.
pub(super) fn converse(
    stream: &mut TcpStream,
    shared: &Shared,
    is_player: &AtomicBool,
) -> Result<()> {
    stream.set_read_timeout(Some(LISTEN_FOR))?;
    let config = WebSocketConfig::default()
        .read_buffer_size(LONGEST_MESSAGE)
        .max_frame_size(Some(LONGEST_MESSAGE))
        .max_message_size(Some(LONGEST_MESSAGE));
    let mut page = Page {
        socket: WebSocket::from_raw_socket(stream, Role::Server, Some(config)),
        shared,
        held: HashSet::new(),
        view: Utf8Bytes::default(),
        picture: None,
    };
    let outcome = page.exchange(is_player);
    for button in page.held {
        shared.count_holder(button, false)?;
    }
    outcome
}

struct Page<'a> {
    socket: WebSocket<&'a mut TcpStream>,
    shared: &'a Shared,
    held: HashSet<Button>,
    /// What it was last sent.
    view: Utf8Bytes,
    picture: Option<Arc<Picture>>,
}

impl Page<'_> {
    fn exchange(&mut self, is_player: &AtomicBool) -> Result<()> {
        let (mut next_beat, mut heard) = (Instant::now(), Instant::now());
        loop {
            self.send_news()?;
            if Instant::now() >= next_beat {
                next_beat = Instant::now() + BEAT_EVERY;
                self.socket.send(Message::text(messages::BEAT))?;
            }
            match self.socket.read() {
                Ok(Message::Text(text)) => {
                    heard = Instant::now();
                    is_player.store(true, Ordering::Relaxed);
                    messages::understand(&text)?.map_or(Ok(()), |request| self.pass_on(request))?;
                }
                Ok(_) => {}
                Err(Error::Io(error))
                    if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => {}
                Err(error) => return Err(error.into()),
            }
            ensure!(heard.elapsed() < SILENCE_LIMIT, "the page has gone silent");
        }
    }

    fn send_news(&mut self) -> Result<()> {
        let Some((view, picture)) = lock(&self.shared.latest).clone() else {
            return Ok(());
        };
        if !(self.picture.as_ref()).is_some_and(|sent| Arc::ptr_eq(sent, &picture)) {
            let changes = messages::changes(self.picture.as_deref(), &picture);
            self.socket.send(Message::binary(changes))?;
            self.picture = Some(picture);
        }
        if view != self.view {
            self.socket.send(Message::Text(view.clone()))?;
            self.view = view;
        }
        Ok(())
    }

    fn pass_on(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Hold(button) if self.held.insert(button) => {
                self.shared.count_holder(button, true)
            }
            Request::Release(button) if self.held.remove(&button) => {
                self.shared.count_holder(button, false)
            }
            Request::Hold(_) | Request::Release(_) => Ok(()),
            other => Ok(self.shared.requests.send(other)?),
        }
    }
}
