//! The serial port, with errors that say what to do.

use std::io::ErrorKind::{Interrupted, NotFound, PermissionDenied, TimedOut};
use std::io::{Read, Write};

use anyhow::{Error, Result, anyhow};
use serialport::{ErrorKind, SerialPort};

const BAUD: u32 = 115_200;

/// Neither reading nor writing ever waits.
pub(crate) struct Port {
    device: String,
    port: Box<dyn SerialPort>,
}

impl Port {
    pub(crate) fn open(device: &str) -> Result<Self> {
        match serialport::new(device, BAUD).open() {
            Ok(port) => Ok(Self {
                device: device.into(),
                port,
            }),
            Err(error) => Err(explain(device, &error)),
        }
    }

    pub(crate) fn device(&self) -> &str {
        &self.device
    }

    /// Whatever has arrived, which may be nothing.
    pub(crate) fn read<'a>(&mut self, buffer: &'a mut [u8]) -> Result<&'a [u8]> {
        match self.port.read(buffer) {
            Ok(count @ 1..) => Ok(&buffer[..count]),
            Err(error) if matches!(error.kind(), TimedOut | Interrupted) => Ok(&[]),
            Ok(0) | Err(_) => Err(self.unplugged()),
        }
    }

    /// Drops `bytes` if the port has no room: every frame is sent again soon.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match self.port.write_all(bytes) {
            Err(error) if error.kind() != TimedOut => Err(self.unplugged()),
            _ => Ok(()),
        }
    }

    fn unplugged(&self) -> Error {
        anyhow!(
            "the board on {} was unplugged: plug it in and start again",
            self.device
        )
    }
}

fn explain(device: &str, error: &serialport::Error) -> Error {
    match error.kind() {
        ErrorKind::Io(NotFound) => anyhow!(
            "there is no serial port {device}: plug the board in with a data cable, and name the \
             second of its two ports, such as /dev/ttyUSB1"
        ),
        ErrorKind::Io(PermissionDenied) => anyhow!(
            "no permission to open {device}: join the group that owns it, on Debian with \
             `sudo usermod -aG dialout $USER`, and log in again"
        ),
        // This is how the library reports a port that is locked.
        ErrorKind::NoDevice => anyhow!(
            "{device} is busy: close the program that has it open, such as a serial monitor or \
             another `icecade play`"
        ),
        _ => anyhow!(
            "{device} cannot be used as a serial port ({error}): name the board's second port, \
             such as /dev/ttyUSB1"
        ),
    }
}
