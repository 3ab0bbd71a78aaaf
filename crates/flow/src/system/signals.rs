//! Ctrl-C and the other signals that end a program, put off until its work is tidied away.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};
use signal_hook::{flag, low_level};

use super::native;

const NO_SIGNAL: usize = 0;

/// While any of these lives, a signal only makes [`arrived`](Self::arrived) true. When the last is
/// dropped, that signal ends the program, just as it would have at once.
///
/// So declare it before whatever must be finished first, and do not block for long while it lives.
#[must_use]
pub struct HeldSignals(());

struct Handlers {
    holders: Mutex<usize>,
    /// Whether `holders` is zero. A signal handler may take no lock.
    is_free: Arc<AtomicBool>,
    arrived: Arc<AtomicUsize>,
}

static HANDLERS: LazyLock<Handlers> = LazyLock::new(|| {
    let (is_free, arrived) = (Arc::new(AtomicBool::new(true)), Arc::default());
    for signal in native::ending_signals() {
        flag::register_usize(signal, Arc::clone(&arrived), signal as usize)
            .and_then(|_| flag::register_conditional_default(signal, Arc::clone(&is_free)))
            .expect("these signals can be caught");
    }
    Handlers {
        holders: Mutex::new(0),
        is_free,
        arrived,
    }
});

fn holders() -> MutexGuard<'static, usize> {
    (HANDLERS.holders.lock()).unwrap_or_else(PoisonError::into_inner)
}

impl HeldSignals {
    pub fn hold() -> Self {
        let mut holders = holders();
        *holders += 1;
        HANDLERS.is_free.store(false, SeqCst);
        Self(())
    }

    pub fn arrived(&self) -> bool {
        HANDLERS.arrived.load(SeqCst) != NO_SIGNAL
    }

    /// Fails once a signal has arrived, so that `?` leaves the work in hand.
    pub fn check(&self) -> Result<()> {
        ensure!(!self.arrived(), "interrupted");
        Ok(())
    }

    /// For a command to which a signal only means "quit": it goes on to its usual exit code.
    pub fn forgive(self) {
        std::mem::forget(self);
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        let mut holders = holders();
        *holders -= 1;
        if *holders == 0 {
            HANDLERS.is_free.store(true, SeqCst);
            if self.arrived() {
                let _ = low_level::emulate_default_handler(HANDLERS.arrived.load(SeqCst) as c_int);
            }
        }
    }
}
