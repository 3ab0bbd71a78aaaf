//! The serial port, with errors that say what to do.

use std::io::ErrorKind::{Interrupted, NotFound, PermissionDenied, TimedOut};
use std::io::{Read, Write};

use anyhow::{Error, Result, anyhow};
use serialport::{ErrorKind, SerialPort};

use crate::system::System;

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
            Err(error) => Err(explain(device, &error, System::HOST, is_listed)),
        }
    }

    pub(crate) fn device(&self) -> &str {
        &self.device
    }

    /// Whatever has arrived, which may be nothing.
    pub(crate) fn read<'a>(&mut self, buffer: &'a mut [u8]) -> Result<&'a [u8]> {
        // Windows gives a timeout of zero no sure meaning, so there the port is asked first.
        if System::HOST == System::Windows && matches!(self.port.bytes_to_read(), Ok(0)) {
            return Ok(&[]);
        }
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

fn is_listed(device: &str) -> bool {
    let ports = serialport::available_ports().unwrap_or_default();
    (ports.iter()).any(|port| port.port_name.eq_ignore_ascii_case(device))
}

fn explain(
    device: &str,
    error: &serialport::Error,
    system: System,
    is_listed: fn(&str) -> bool,
) -> Error {
    let usual = system.usual_serial_port();
    // `NoDevice` is how the library reports a port that is locked, and on Windows a missing one too.
    let kind = match error.kind() {
        ErrorKind::NoDevice if system == System::Windows && !is_listed(device) => {
            ErrorKind::Io(NotFound)
        }
        other => other,
    };
    match kind {
        ErrorKind::Io(NotFound) => anyhow!(
            "there is no serial port {device}: plug the board in with a data cable, and name the \
             second of its two ports, such as {usual}"
        ),
        ErrorKind::Io(PermissionDenied) if system == System::Linux => anyhow!(
            "no permission to open {device}: join the group that owns it, on Debian with \
             `sudo usermod -aG dialout $USER`, and log in again"
        ),
        ErrorKind::NoDevice => anyhow!(
            "{device} is busy: close the program that has it open, such as a serial monitor or \
             another `icecade play`"
        ),
        _ => anyhow!(
            "{device} cannot be used as a serial port ({error}): name the board's second port, \
             such as {usual}"
        ),
    }
}

#[test]
fn each_system_tells_a_missing_port_from_a_busy_one() {
    let (no_device, denied) = (ErrorKind::NoDevice, ErrorKind::Io(PermissionDenied));
    for (system, device, kind, words) in [
        (System::Windows, "COM9", no_device, "such as COM4"),
        (System::Windows, "COM3", no_device, "COM3 is busy"),
        (System::Linux, "a", no_device, "a is busy"),
        (System::Linux, "a", denied, "dialout"),
        (System::MacOs, "a", denied, "such as /dev/cu.usbserial"),
    ] {
        let error = serialport::Error::new(kind, "no");
        let message = explain(device, &error, system, |device| device == "COM3").to_string();
        assert!(message.contains(words), "{message}");
    }
}
