//! One page's WebSocket: views and pictures go out, and requests come in.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::io::ErrorKind::{Interrupted, WouldBlock};
use std::net::TcpStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Error, Message, Utf8Bytes, WebSocket};

use crate::panel::picture::Picture;

/// A page sends a longer text in pieces.
const LONGEST_MESSAGE: usize = 256;
/// How long to rest between two looks for news. A socket's own timeout would be rounded up to several milliseconds.
const REST: Duration = Duration::from_millis(1);
/// The page's script answers each beat. A ping would not do: the browser answers that even for a frozen page.
const BEAT: &str = "\"beat\"";
const BEAT_EVERY: Duration = Duration::from_millis(500);
const SILENCE_LIMIT: Duration = Duration::from_secs(4);

/// What a page can ask for.
pub(in crate::play) trait Ask: Clone + Eq + Hash + Send + 'static {
    fn understand(text: &str) -> Result<Self>;

    /// For the press or the release of a button, the release.
    fn release(&self) -> Option<Self>;
}

/// What every connection uses.
pub(super) struct Shared<R> {
    pub(super) page: String,
    requests: SyncSender<R>,
    /// Only the latest is kept, so a slow page skips some and holds up nothing.
    latest: Mutex<Option<(Utf8Bytes, Arc<Picture>)>>,
    /// How many pages hold each button, by its release.
    holders: Mutex<HashMap<R, usize>>,
}

impl<R: Ask> Shared<R> {
    pub(super) fn new(page: String, requests: SyncSender<R>) -> Self {
        Self {
            page,
            requests,
            latest: Mutex::default(),
            holders: Mutex::default(),
        }
    }

    pub(super) fn publish(&self, view: String, picture: Arc<Picture>) {
        *lock(&self.latest) = Some((view.into(), picture));
    }

    /// A button is down from its first holder's press until its last one's release.
    fn count_holder(&self, request: R, release: R) -> Result<()> {
        let (holds, mut holders) = (request != release, lock(&self.holders));
        let count = holders.entry(release).or_default();
        *count = if holds { *count + 1 } else { *count - 1 };
        if *count == usize::from(holds) {
            self.send(request)?;
        }
        Ok(())
    }

    fn send(&self, request: R) -> Result<()> {
        ensure!(self.requests.send(request).is_ok(), "play has ended");
        Ok(())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Serves the page until it leaves or misbehaves, and then lets go of whatever it held.
pub(super) fn converse(
    stream: &mut TcpStream,
    shared: &Shared<impl Ask>,
    is_player: &AtomicBool,
) -> Result<()> {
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
    for release in page.held {
        shared.count_holder(release.clone(), release)?;
    }
    outcome
}

struct Page<'a, R> {
    socket: WebSocket<&'a mut TcpStream>,
    shared: &'a Shared<R>,
    held: HashSet<R>,
    /// What it was last sent.
    view: Utf8Bytes,
    picture: Option<Arc<Picture>>,
}

impl<R: Ask> Page<'_, R> {
    fn exchange(&mut self, is_player: &AtomicBool) -> Result<()> {
        let (mut next_beat, mut heard) = (Instant::now(), Instant::now());
        loop {
            self.send_news()?;
            if Instant::now() >= next_beat {
                next_beat = Instant::now() + BEAT_EVERY;
                self.socket.send(Message::text(BEAT))?;
            }
            self.socket.get_ref().set_nonblocking(true)?;
            let message = self.socket.read();
            self.socket.get_ref().set_nonblocking(false)?;
            match message {
                Ok(Message::Text(text)) => {
                    heard = Instant::now();
                    is_player.store(true, Ordering::Relaxed);
                    if text != BEAT {
                        self.pass_on(R::understand(&text)?)?;
                    }
                }
                Ok(_) => {}
                Err(Error::Io(error)) if matches!(error.kind(), WouldBlock | Interrupted) => {
                    std::thread::sleep(REST)
                }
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
            let changes = picture.changes_from(self.picture.as_deref());
            self.socket.send(Message::binary(changes))?;
            self.picture = Some(picture);
        }
        if view != self.view {
            self.socket.send(Message::Text(view.clone()))?;
            self.view = view;
        }
        Ok(())
    }

    fn pass_on(&mut self, request: R) -> Result<()> {
        let Some(release) = request.release() else {
            return self.shared.send(request);
        };
        let is_news = match request == release {
            true => self.held.remove(&release),
            false => self.held.insert(release.clone()),
        };
        if is_news {
            self.shared.count_holder(request, release)?;
        }
        Ok(())
    }
}
