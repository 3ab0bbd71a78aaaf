//! Takes over the terminal, and gives it back on every way out.

use std::io::{self, stdout};
use std::sync::atomic::{AtomicBool, Ordering};

use ratatui::crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, EnableBracketedPaste, EnableFocusChange,
    KeyboardEnhancementFlags, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};

use super::input;
use crate::system::System;

/// On Windows the brackets would arrive as keys.
const BRACKETS_PASTES: bool = !matches!(System::HOST, System::Windows);

// Static, because the panic hook must restore the terminal too, and only one of the two may.
static ENTERED: AtomicBool = AtomicBool::new(false);
static SPEAKS_KITTY: AtomicBool = AtomicBool::new(false);

/// Restores the terminal when it is dropped.
pub(super) struct Modes(());

impl Modes {
    pub(super) fn enter() -> io::Result<Self> {
        // Restoring comes first, or the message would vanish with the alternate screen.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |info| {
            restore();
            report_panic(info);
        }));

        let modes = Self(());
        take_over()?;
        // This is asked only once, since the answer would later go to the thread that reads the keys.
        let speaks_kitty = terminal::supports_keyboard_enhancement().unwrap_or(false);
        SPEAKS_KITTY.store(speaks_kitty, Ordering::SeqCst);
        ask_for_releases()?;
        Ok(modes)
    }

    /// Whether the terminal has the kitty keyboard protocol.
    pub(super) fn speaks_kitty(&self) -> bool {
        SPEAKS_KITTY.load(Ordering::SeqCst)
    }

    /// Gives the terminal back for the time of `pause`.
    pub(super) fn lend(&self, pause: impl FnOnce()) -> io::Result<()> {
        restore();
        pause();
        take_over()?;
        ask_for_releases()
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        restore();
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    ENTERED.store(true, Ordering::SeqCst);
    execute!(
        stdout(),
        EnterAlternateScreen,
        EnableFocusChange,
        cursor::Hide
    )?;
    if BRACKETS_PASTES {
        execute!(stdout(), EnableBracketedPaste)?;
    }
    Ok(())
}

fn ask_for_releases() -> io::Result<()> {
    if SPEAKS_KITTY.load(Ordering::SeqCst) {
        // Enter reports its release only when every key is sent as an escape code.
        let flags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
            | KeyboardEnhancementFlags::REPORT_EVENT_TYPES
            | KeyboardEnhancementFlags::REPORT_ALTERNATE_KEYS
            | KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
        execute!(stdout(), PushKeyboardEnhancementFlags(flags))?;
    }
    Ok(())
}

/// Ignores errors: they mean that the terminal is gone.
fn restore() {
    if !ENTERED.swap(false, Ordering::SeqCst) {
        return;
    }
    if SPEAKS_KITTY.load(Ordering::SeqCst) {
        let _ = execute!(stdout(), PopKeyboardEnhancementFlags);
    }
    if BRACKETS_PASTES {
        let _ = execute!(stdout(), DisableBracketedPaste);
    }
    let _ = execute!(stdout(), DisableFocusChange);
    input::drain();
    let _ = execute!(stdout(), LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::io::{Read, Write};
    use std::process::Command;
    use std::time::Duration;

    use serialport::{SerialPort, TTYPort};

    use super::*;

    const IN_CHILD: &str = "ICECADE_TEST_PANIC";

    /// Runs itself again in a pseudo-terminal, and panics there.
    #[test]
    fn a_panic_restores_the_terminal_before_its_message() {
        if std::env::var_os(IN_CHILD).is_some() {
            let _modes = Modes::enter().unwrap();
            panic!("on purpose");
        }
        let (mut master, slave) = TTYPort::pair().unwrap();
        master.set_timeout(Duration::from_secs(60)).unwrap();
        // A plain terminal's answer to the question about key releases.
        master.write_all(b"\x1b[?62c").unwrap();
        let open = || {
            std::fs::File::options()
                .read(true)
                .write(true)
                .open(slave.name().unwrap())
        };
        let mut child = Command::new(std::env::current_exe().unwrap())
            .args([
                std::thread::current().name().unwrap(),
                "--exact",
                "--nocapture",
            ])
            .env(IN_CHILD, "1")
            .stdin(open().unwrap())
            .stdout(open().unwrap())
            .stderr(open().unwrap())
            .spawn()
            .unwrap();

        let mut output = Vec::new();
        while !output.ends_with(b"on purpose") {
            let mut byte = [0];
            master.read_exact(&mut byte).unwrap();
            output.extend(byte);
        }
        assert!(!child.wait().unwrap().success());
        let output = String::from_utf8_lossy(&output);
        assert!(output.contains("\x1b[?1049l\x1b[?25h"), "{output:?}");
    }
}
