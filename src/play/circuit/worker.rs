//! The process that runs the circuit. It ends when its standard input does.

use std::io::{BufRead, Write, stdin};
use std::net::{Ipv4Addr, TcpStream};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::machine::Machine;
use super::request::Request;
use super::scene::Scene;
use crate::flow::payload::Mounted;
use crate::flow::sim::engine::Engine;
use crate::panel::picture::Picture;
use crate::system::signals::HeldSignals;

/// In a worker, this variable has the port that its scenes go to, and the password there.
pub(super) const SESSION: &str = "ICECADE_PLAY_SESSION";
/// The longest sleep. A request ends it at once.
const NAP: Duration = Duration::from_millis(1);
/// A new frame is reported at once, and all else this often.
const REPORT_EVERY: Duration = Duration::from_millis(20);
/// A held key may ask for frames faster than they can be run, and those must not pile up.
const FRAME_KEEPS_FOR: Duration = Duration::from_secs(1);

/// One line of JSON, which the changes to the picture follow.
#[derive(Serialize, Deserialize)]
pub(super) struct Report {
    pub(super) scene: Scene,
    pub(super) serial: Vec<u8>,
    pub(super) picture_bytes: usize,
}

pub(crate) fn is_this_process() -> bool {
    std::env::var_os(SESSION).is_some()
}

/// `record` is a file, and whether it may be replaced.
pub(crate) fn work(design: &Mounted, record: Option<(&Path, bool)>, out: &Path) -> Result<()> {
    let mut machine = Machine::power_up(design, out)?;
    if let Some((path, overwrite)) = record {
        machine.record(path, overwrite)?;
    }
    // Ctrl-C reaches this process too.
    let signals = HeldSignals::hold();
    let outcome = serve(&mut machine, &mut Reporter::connect()?, &signals);
    signals.forgive();
    outcome.and_then(|()| machine.save())
}

fn serve(machine: &mut Machine, reporter: &mut Reporter, signals: &HeldSignals) -> Result<()> {
    let (requests, mut then) = (requests(), Instant::now());
    let (mut has_news, mut is_behind) = (true, false);
    while !signals.arrived() {
        let is_due = reporter.last.elapsed() >= REPORT_EVERY && !machine.is_paused;
        if has_news || is_due || machine.engine.frames() != reporter.frames {
            reporter.report(machine)?;
        }
        let was_paused = machine.is_paused;
        let request = match requests.recv_timeout(if is_behind { Duration::ZERO } else { NAP }) {
            Err(RecvTimeoutError::Disconnected) => break,
            Ok((Request::Frame, asked)) if asked.elapsed() > FRAME_KEEPS_FOR => continue,
            request => request.ok().map(|(request, _)| request),
        };
        let now = Instant::now();
        machine.pass_time((now - std::mem::replace(&mut then, now)).as_secs_f64());
        has_news = request.is_some();
        request.map_or(Ok(()), |request| machine.obey(request))?;
        is_behind = machine.advance()?;
        has_news |= machine.is_paused != was_paused;
    }
    Ok(())
}

/// Each comes with the time of its arrival.
fn requests() -> Receiver<(Request, Instant)> {
    let (sender, requests) = mpsc::channel();
    std::thread::spawn(move || {
        let lines = stdin().lock().lines().map_while(Result::ok);
        let mut requests = lines.filter_map(|line| serde_json::from_str(&line).ok());
        requests.try_for_each(|request| sender.send((request, Instant::now())))
    });
    requests
}

struct Reporter {
    stream: TcpStream,
    last: Instant,
    /// What the session has.
    frames: Option<u64>,
    picture: Picture,
}

impl Reporter {
    fn connect() -> Result<Self> {
        let session = std::env::var(SESSION)?;
        let (port, password) = session
            .split_once(' ')
            .with_context(|| format!("unset {SESSION}"))?;
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port.parse()?))?;
        stream.set_nodelay(true)?;
        stream.write_all(password.as_bytes())?;
        Ok(Self {
            stream,
            last: Instant::now(),
            frames: None,
            picture: Picture::black(),
        })
    }

    fn report(&mut self, machine: &mut Machine) -> Result<()> {
        self.last = Instant::now();
        let (frames, mut changes) = (machine.engine.frames(), Vec::new());
        if std::mem::replace(&mut self.frames, frames) != frames {
            let picture = machine
                .engine
                .screenshot()
                .unwrap_or_else(|_| Picture::black());
            changes = picture.changes_from(Some(&self.picture));
            self.picture = picture;
        }
        let line = serde_json::to_vec(&Report {
            scene: machine.scene()?,
            serial: machine.engine.uart_take(),
            picture_bytes: changes.len(),
        })?;
        // A session that has gone has closed the standard input too, and that ends the work.
        let _ = self
            .stream
            .write_all(&[&line[..], b"\n", &changes].concat());
        Ok(())
    }
}
