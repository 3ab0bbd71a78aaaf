//! How Linux, macOS and Windows differ.
//!
//! A decision that depends on the system takes a [`System`] as an argument, so that the tests can try
//! all three on any one. Code that only compiles on one of them is in `unix.rs` and `windows.rs`.

pub mod pause;
pub mod signals;

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;

pub use native::{file_identity, kill_family, start_a_family};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    /// Also any other Unix but macOS.
    Linux,
    MacOs,
    Windows,
}

impl System {
    /// The one that this program was compiled for.
    pub const HOST: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::Linux
    };

    /// What the serial port of a board's FT2232H is usually called.
    pub fn usual_serial_port(self) -> &'static str {
        match self {
            Self::Linux => "/dev/ttyUSB1",
            Self::MacOs => "/dev/cu.usbserial-1101",
            Self::Windows => "COM4",
        }
    }
}
