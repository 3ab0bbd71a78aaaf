//! Ctrl-Z, for a program that must first give the terminal back.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::native;

/// Once this is made, the signal of Ctrl-Z only makes [`is_asked`](Self::is_asked) true.
pub struct Pause(Arc<AtomicBool>);

impl Pause {
    pub fn catch() -> io::Result<Self> {
        let is_asked = Arc::default();
        if let Some(signal) = native::pause_signal() {
            signal_hook::flag::register(signal, Arc::clone(&is_asked))?;
        }
        Ok(Self(is_asked))
    }

    pub fn is_asked(&self) -> bool {
        self.0.load(SeqCst)
    }

    /// Returns when the shell continues the program. If no signal has asked, then the key has, and a terminal
    /// would have stopped the whole job.
    pub fn take(&self) {
        native::pause(!self.is_asked());
        self.0.store(false, SeqCst);
    }
}
