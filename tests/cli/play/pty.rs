//! `icecade` in a pseudo-terminal, with an emulator that keeps its screen.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Mode, OFlags};
use rustix::process::{ioctl_tiocsctty, setsid};
use rustix::pty::{grantpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use super::process::{PATIENCE, Process, icecade};

/// The end of crossterm's question about key releases, and the two answers.
const QUESTION: &str = "\x1b[c";
const PLAIN_ANSWER: &str = "\x1b[?62c";
const KITTY_ANSWER: &str = "\x1b[?0u\x1b[?62c";

/// Both ends of a new pseudo-terminal, and the path of the second. No child inherits either.
pub fn pair() -> (File, File, String) {
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let open = |path: &str| rustix::fs::open(path, flags, Mode::empty()).unwrap();
    let master = open("/dev/ptmx");
    grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
    let path = ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
    (master.into(), open(&path).into(), path)
}

/// What arrives within a few milliseconds, which may be nothing.
pub fn read_some(master: &mut File) -> Vec<u8> {
    let patience = Duration::from_millis(5).try_into().unwrap();
    let ready = poll(&mut [PollFd::new(master, PollFlags::IN)], Some(&patience));
    let mut bytes = vec![0; 4096];
    let count = match ready {
        Ok(1..) => master.read(&mut bytes).unwrap_or(0),
        _ => 0,
    };
    bytes.truncate(count);
    bytes
}

pub struct Pty {
    pub process: Process,
    /// Everything that the program has written.
    pub output: Vec<u8>,
    master: File,
    slave: File,
    emulator: vt100::Parser,
}

impl Pty {
    /// Starts `icecade` at 80×24 in a terminal that reports no key releases, and waits for its screen.
    pub fn start(args: &[&str]) -> Self {
        Self::playing(icecade(args))
    }

    pub fn playing(command: Command) -> Self {
        Self::answering(command, PLAIN_ANSWER)
    }

    pub fn with_key_releases(args: &[&str]) -> Self {
        Self::answering(icecade(args), KITTY_ANSWER)
    }

    /// An interactive shell with job control, in which `$ICECADE` is the program.
    pub fn shell() -> Self {
        let mut command = Command::new("sh");
        command
            .arg("-i")
            .env_remove("ENV")
            .env("PS1", "shell> ")
            .env("TERM", "xterm-256color");
        command.env("ICECADE", icecade(&[]).get_program());
        let mut pty = Self::of(command);
        pty.wait_for("shell>");
        pty
    }

    /// Types a command that starts `play` in the shell, and waits for its screen.
    pub fn play_in_shell(&mut self, line: &str) {
        self.output.clear();
        self.type_keys(&format!("{line}\r"));
        self.answer(KITTY_ANSWER);
    }

    fn answering(command: Command, answer: &str) -> Self {
        let mut pty = Self::of(command);
        pty.answer(answer);
        pty
    }

    fn answer(&mut self, answer: &str) {
        self.until("the question", |pty| pty.has_written(QUESTION));
        self.type_keys(answer);
        self.wait_for("q quit");
    }

    fn of(mut command: Command) -> Self {
        let (master, slave, _) = pair();
        set_size(&master, 80, 24);
        let end = || slave.try_clone().unwrap();
        command.stdin(end()).stdout(end()).stderr(end());
        // SAFETY: these calls are safe between fork and exec. The last two make this the child's own terminal.
        unsafe {
            command.pre_exec(|| {
                // Under `nohup` the tests would hand down a hangup that is ignored.
                libc::signal(libc::SIGHUP, libc::SIG_DFL);
                setsid()?;
                Ok(ioctl_tiocsctty(rustix::stdio::stdin())?)
            });
        }
        let process = Process(command.spawn().unwrap());
        let emulator = vt100::Parser::new(24, 80, 0);
        Self {
            process,
            output: Vec::new(),
            master,
            slave,
            emulator,
        }
    }

    pub fn type_keys(&mut self, keys: &str) {
        self.master.write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.emulator.screen_mut().set_size(rows, columns);
        set_size(&self.master, columns, rows);
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn has_written(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.output).contains(text)
    }

    /// The six digits, after taking in any new output.
    pub fn digits(&mut self) -> String {
        self.take_output();
        self.digits_shown()
    }

    /// The six digits, from the heading of their box.
    pub fn digits_shown(&self) -> String {
        let contents = self.screen().contents();
        let after = contents
            .split_once("digits ")
            .map_or("", |(_, after)| after);
        after.chars().take(6).collect()
    }

    pub fn wait_for(&mut self, text: &str) {
        self.until(text, |pty| pty.screen().contents().contains(text));
    }

    pub fn until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !is_so(self) {
            assert!(
                Instant::now() < deadline,
                "no `{what}` in:\n{}",
                self.screen().contents()
            );
            self.take_output();
        }
    }

    pub fn watch_for(&mut self, time: Duration) {
        let end = Instant::now() + time;
        self.until("time", |_| Instant::now() >= end);
    }

    /// Waits for the program to end, and checks that it left the terminal as it found it.
    pub fn finish(&mut self) -> ExitStatus {
        self.until("the end", |pty| pty.process.0.try_wait().unwrap().is_some());
        self.until("the first screen and its cursor", |pty| {
            !pty.screen().alternate_screen() && !pty.screen().hide_cursor()
        });
        while self.take_output() {}
        assert!(!self.screen().bracketed_paste());
        // macOS revokes a terminal when the first program of its session ends.
        if cfg!(target_os = "linux") {
            let modes = tcgetattr(&self.slave).unwrap().local_modes;
            let cooked = LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG;
            assert!(modes.contains(cooked), "the terminal was left raw");
        }
        self.process.wait()
    }

    /// Closes the terminal under the program, as closing its window does.
    pub fn hang_up(self) -> Process {
        self.process
    }

    fn take_output(&mut self) -> bool {
        let bytes = read_some(&mut self.master);
        self.emulator.process(&bytes);
        self.output.extend(&bytes);
        !bytes.is_empty()
    }
}

fn set_size(master: &File, columns: u16, rows: u16) {
    let size = Winsize {
        ws_row: rows,
        ws_col: columns,
        ws_xpixel: 0,
        ws_ypixel: 0,
    };
    tcsetwinsize(master, size).unwrap();
}
