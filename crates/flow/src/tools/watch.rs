//! Waiting for a program, and ending it with all that it started if it is stuck or a signal arrives.

use std::fmt;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::system;
use crate::system::signals::HeldSignals;

/// Naps start short, since most questions are answered at once.
const FIRST_NAP: Duration = Duration::from_millis(1);
const LONGEST_NAP: Duration = Duration::from_millis(25);

/// A tool was ended, since it made no progress. This says how that showed.
#[derive(Debug)]
pub struct Stuck(pub String);

impl fmt::Display for Stuck {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Stuck {}

/// Runs `command` to its end, or until `look` fails.
///
/// `look` is told how long it has been since its last call. That is the length of a nap and no
/// clock's reading, so that a laptop's sleep is not taken for a tool's silence.
pub(super) fn supervise(
    mut command: Command,
    mut look: impl FnMut(Duration) -> Result<()>,
) -> Result<ExitStatus> {
    let signals = HeldSignals::hold();
    signals.check()?;
    system::start_a_family(&mut command);
    let child = command.spawn();
    let mut running = Running(
        child.with_context(|| format!("cannot start {}", command.get_program().display()))?,
    );
    let mut nap = FIRST_NAP;
    loop {
        std::thread::sleep(nap);
        signals.check()?;
        if let Some(status) = running.0.try_wait()? {
            return Ok(status);
        }
        look(nap)?;
        nap = LONGEST_NAP.min(nap * 2);
    }
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            system::kill_family(&self.0);
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
}

/// How long a tool has printed nothing, and how long it may.
pub(super) struct Silence {
    so_far: Duration,
    limit: Duration,
}

impl Silence {
    /// `ICECADE_PATIENCE` overrides the limit.
    pub(super) fn of_at_most(limit: Duration) -> Result<Self> {
        let chosen = std::env::var("ICECADE_PATIENCE").unwrap_or_default();
        let limit = match chosen.trim() {
            "" => limit,
            seconds => Duration::from_secs(
                seconds
                    .parse()
                    .context("ICECADE_PATIENCE must be a whole number of seconds, such as 3600")?,
            ),
        };
        let so_far = Duration::ZERO;
        Ok(Self { so_far, limit })
    }

    pub(super) fn end(&mut self) {
        self.so_far = Duration::ZERO;
    }

    pub(super) fn lengthen(&mut self, nap: Duration, who: &str) -> Result<(), Stuck> {
        self.so_far += nap;
        if self.so_far <= self.limit {
            return Ok(());
        }
        Err(Stuck(format!(
            "{who} printed nothing for {} s, and was ended (on a very slow computer, \
             ICECADE_PATIENCE gives it more seconds)",
            self.limit.as_secs()
        )))
    }
}
