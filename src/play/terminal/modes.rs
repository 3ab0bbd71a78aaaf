//! Takes over the terminal, and gives it back on every way out.

use std::io::{self, stdout};
use std::sync::atomic::{AtomicBool, Ordering};

use ratatui::crossterm::event::{
    DisableFocusChange, EnableFocusChange, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};

// Static, because the panic hook must restore the terminal too, and only one of the two may.
static ENTERED: AtomicBool = AtomicBool::new(false);
static REPORTS_RELEASES: AtomicBool = AtomicBool::new(false);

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

        terminal::enable_raw_mode()?;
        ENTERED.store(true, Ordering::SeqCst);
        let modes = Self(());
        execute!(
            stdout(),
            EnterAlternateScreen,
            EnableFocusChange,
            cursor::Hide
        )?;
        if terminal::supports_keyboard_enhancement().unwrap_or(false) {
            REPORTS_RELEASES.store(true, Ordering::SeqCst);
            // Enter reports its release only when every key is sent as an escape code.
            let flags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
                | KeyboardEnhancementFlags::REPORT_EVENT_TYPES
                | KeyboardEnhancementFlags::REPORT_ALTERNATE_KEYS
                | KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
            execute!(stdout(), PushKeyboardEnhancementFlags(flags))?;
        }
        Ok(modes)
    }

    /// Whether the terminal says when a key is let go.
    pub(super) fn reports_releases(&self) -> bool {
        REPORTS_RELEASES.load(Ordering::SeqCst)
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        restore();
    }
}

/// Ignores errors: they mean that the terminal is gone.
fn restore() {
    if !ENTERED.swap(false, Ordering::SeqCst) {
        return;
    }
    if REPORTS_RELEASES.swap(false, Ordering::SeqCst) {
        let _ = execute!(stdout(), PopKeyboardEnhancementFlags);
    }
    let _ = execute!(
        stdout(),
        DisableFocusChange,
        LeaveAlternateScreen,
        cursor::Show
    );
    let _ = terminal::disable_raw_mode();
}

#[cfg(test)]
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
