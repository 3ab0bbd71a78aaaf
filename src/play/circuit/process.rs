//! The worker, as the session sees it. Its standard output and error are the circuit's, so its reports come over a socket.

use std::io::{self, BufRead, BufReader, ErrorKind, PipeReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::console::Console;
use super::request::Request;
use super::scene::Scene;
use super::worker::{Report, SESSION};
use crate::panel::picture::Picture;

const POLL_EVERY: Duration = Duration::from_millis(2);
/// For the password, and for a worker that is asked to end.
const PATIENCE: Duration = Duration::from_secs(5);
const PRINT_BYTES: usize = 4096;

/// All that has come from it.
pub(super) struct Heard {
    /// Until the session takes it.
    pub(super) scene: Option<Scene>,
    pub(super) picture: Arc<Picture>,
    pub(super) serial: Console,
    pub(super) printed: Console,
}

pub(super) struct Process {
    child: Child,
    heard: Arc<Mutex<Heard>>,
    printer: JoinHandle<io::Result<()>>,
}

impl Process {
    pub(super) fn start(program: &Path) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let password = format!("{:032x}", rand::random::<u128>());
        let (prints, output) = io::pipe()?;
        let child = Command::new(program)
            .args(std::env::args_os().skip(1))
            .env(
                SESSION,
                format!("{} {password}", listener.local_addr()?.port()),
            )
            .stdin(Stdio::piped())
            .stdout(output.try_clone()?)
            .stderr(output)
            .spawn()
            .with_context(|| format!("cannot start {}", program.display()))?;
        let heard = Arc::new(Mutex::new(Heard {
            scene: None,
            picture: Arc::new(Picture::black()),
            serial: Console::default(),
            printed: Console::default(),
        }));
        let [for_reports, for_prints] = [(); 2].map(|()| Arc::clone(&heard));
        thread::spawn(move || {
            read_reports(admit(&listener, &password, &for_reports)?, &for_reports)
        });
        Ok(Self {
            child,
            heard,
            printer: thread::spawn(move || read_prints(prints, &for_prints)),
        })
    }

    pub(super) fn heard(&self) -> MutexGuard<'_, Heard> {
        lock(&self.heard)
    }

    /// One that has ended hears nothing.
    pub(super) fn ask(&mut self, request: &Request) -> Result<()> {
        let line = serde_json::to_string(request)? + "\n";
        let _ = (self.child.stdin.as_mut()).map(|input| input.write_all(line.as_bytes()));
        Ok(())
    }

    /// How it has ended, once all that it printed has been heard.
    pub(super) fn ending(&mut self) -> Result<Option<ExitStatus>> {
        Ok(self
            .child
            .try_wait()?
            .filter(|_| self.printer.is_finished()))
    }

    /// Lets it finish its recording.
    pub(super) fn finish(&mut self) -> Result<Option<ExitStatus>> {
        self.child.stdin = None;
        let asked = Instant::now();
        while self.ending()?.is_none() && asked.elapsed() < PATIENCE {
            thread::sleep(POLL_EVERY);
        }
        self.ending()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn lock(heard: &Mutex<Heard>) -> MutexGuard<'_, Heard> {
    heard.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for a caller who has the password, for as long as anyone else has an interest in `heard`.
fn admit(listener: &TcpListener, password: &str, heard: &Arc<Mutex<Heard>>) -> Result<TcpStream> {
    let check = |mut stream: TcpStream| {
        let mut given = vec![0; password.len()];
        stream.set_nonblocking(false)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.read_exact(&mut given)?;
        stream.set_read_timeout(None)?;
        let is_right = given == password.as_bytes();
        is_right
            .then_some(stream)
            .ok_or(io::Error::from(ErrorKind::PermissionDenied))
    };
    loop {
        if let Ok(stream) = listener.accept().and_then(|(stream, _)| check(stream)) {
            return Ok(stream);
        }
        ensure!(Arc::strong_count(heard) > 1, "the worker has never called");
        thread::sleep(POLL_EVERY);
    }
}

fn read_reports(stream: TcpStream, heard: &Mutex<Heard>) -> Result<()> {
    let mut stream = BufReader::new(stream);
    loop {
        let mut line = String::new();
        stream.read_line(&mut line)?;
        let report: Report = serde_json::from_str(&line)?;
        let mut changes = vec![0; report.picture_bytes];
        stream.read_exact(&mut changes)?;

        let mut heard = lock(heard);
        if !changes.is_empty() {
            Arc::make_mut(&mut heard.picture).apply(&changes);
        }
        heard.serial.add(&report.serial);
        heard.scene = Some(report.scene);
    }
}

fn read_prints(mut prints: PipeReader, heard: &Mutex<Heard>) -> io::Result<()> {
    let mut bytes = [0; PRINT_BYTES];
    loop {
        match prints.read(&mut bytes)? {
            0 => return Ok(()),
            count => lock(heard).printed.add(&bytes[..count]),
        }
        // A flood must not keep the session from the lock.
        thread::sleep(POLL_EVERY / 4);
    }
}
