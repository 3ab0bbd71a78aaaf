//! What is typed, read by a thread of its own. What is pasted never gets past it.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{self, Event, KeyCode, KeyModifiers};

use super::escapes::Decoder;
use crate::system::System;

const READ_BYTES: usize = 4096;
const BACKLOG: usize = 64;
/// Not every terminal brackets a paste. More characters than this at once are one, until they pause.
const MOST_TYPED_AT_ONCE: usize = 64;
const PASTE_PAUSE: Duration = Duration::from_millis(250);
/// Outside a paste, the input is drained once it has paused for this long.
const TYPING_PAUSE: Duration = Duration::from_millis(40);
const LONGEST_DRAIN: Duration = Duration::from_secs(5);

/// What arrived at once.
struct Batch {
    events: Vec<Event>,
    in_paste: bool,
}

/// Static, because the panic hook drains it too.
static BATCHES: LazyLock<Mutex<Receiver<Batch>>> = LazyLock::new(|| {
    let (sender, batches) = mpsc::sync_channel(BACKLOG);
    std::thread::spawn(move || {
        let mut reader = Reader::default();
        while reader.read().is_ok_and(|batch| sender.send(batch).is_ok()) {}
    });
    Mutex::new(batches)
});

fn receive(patience: Duration) -> Result<Batch, RecvTimeoutError> {
    let batches = BATCHES.lock().unwrap_or_else(PoisonError::into_inner);
    batches.recv_timeout(patience)
}

/// The events that come within `patience`, or `None` once the terminal has closed.
pub(super) fn events(patience: Duration) -> Option<Vec<Event>> {
    match receive(patience) {
        Ok(batch) => Some(batch.events),
        Err(RecvTimeoutError::Timeout) => Some(Vec::new()),
        Err(RecvTimeoutError::Disconnected) => None,
    }
}

/// Throws away what is still arriving, which the shell would run.
pub(super) fn drain() {
    let (started, mut pause) = (Instant::now(), TYPING_PAUSE);
    while started.elapsed() < LONGEST_DRAIN
        && let Ok(batch) = receive(pause)
    {
        pause = if batch.in_paste {
            PASTE_PAUSE
        } else {
            TYPING_PAUSE
        };
    }
}

#[derive(Default)]
struct Reader {
    decoder: Decoder,
    in_bare_paste: bool,
}

impl Reader {
    fn read(&mut self) -> io::Result<Batch> {
        let began = Instant::now();
        let events = if System::HOST == System::Windows {
            read_console()?
        } else {
            let mut bytes = [0; READ_BYTES];
            match io::stdin().read(&mut bytes)? {
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                count => self.decoder.feed(&bytes[..count], began.elapsed()),
            }
        };
        Ok(self.sift(events, began.elapsed()))
    }

    /// `gap` is the time since the last batch.
    fn sift(&mut self, mut events: Vec<Event>, gap: Duration) -> Batch {
        let is_text = |event: &Event| {
            event.as_key_press_event().is_some_and(|key| {
                matches!(key.code, KeyCode::Char(_) | KeyCode::Enter)
                    && key.modifiers != KeyModifiers::CONTROL
            })
        };
        self.in_bare_paste &= gap < PASTE_PAUSE;
        self.in_bare_paste |=
            events.iter().filter(|event| is_text(event)).count() > MOST_TYPED_AT_ONCE;
        if self.in_bare_paste {
            events.retain(|event| !is_text(event));
        }
        Batch {
            events,
            in_paste: self.in_bare_paste || self.decoder.in_paste,
        }
    }
}

/// Windows' console gives events, and no bytes.
fn read_console() -> io::Result<Vec<Event>> {
    let mut events = vec![event::read()?];
    while events.len() < READ_BYTES && event::poll(Duration::ZERO)? {
        events.push(event::read()?);
    }
    Ok(events)
}

#[test]
fn a_flood_of_characters_is_a_paste_until_it_pauses_but_ctrl_c_gets_through() {
    let mut reader = Reader::default();
    let passed = [
        ("q", 0),
        (&"q\r".repeat(40), 0),
        ("q", 100),
        ("\x03", 100),
        ("q", 250),
    ]
    .map(|(text, gap_ms)| {
        let events = Decoder::default().feed(text.as_bytes(), Duration::ZERO);
        reader
            .sift(events, Duration::from_millis(gap_ms))
            .events
            .len()
    });
    assert_eq!(passed, [1, 0, 0, 1, 1]);
}
