//! The FTDI chips on USB. Listing them opens none, and needs no permission.

use std::fmt;
use std::str::FromStr;

use nusb::MaybeFuture;

use crate::board::usb::{FT232H, FT2232H, UsbId};
use crate::system::System;

/// What an FT2232H and an FT232H call themselves until a board's maker names them.
const FACTORY_NAMES: [&str; 2] = ["Dual RS232-HS", "Single RS232-HS"];
/// Lattice gives this name to boards with different chips, such as the iCEstick and the HX8K Breakout.
const LATTICES_NAME: &str = "Lattice FTUSB Interface Cable";

const CHECK_THE_CABLE: &str =
    "Check the cable: one that only charges lights the board but carries no data.";
/// Where there is no group `plugdev`, udev drops the line that names it. So that is a line of its own.
const CHECK_THE_RULES: &str = r#"Check the permissions: add these udev rules, and plug the board in again.
  printf '%s\n' \
    'SUBSYSTEM=="usb", ATTRS{idVendor}=="0403", ATTRS{idProduct}=="6010|6014", TAG+="uaccess"' \
    'SUBSYSTEM=="usb", ATTRS{idVendor}=="0403", ATTRS{idProduct}=="6010|6014", MODE="0660", GROUP="plugdev"' \
    | sudo tee /etc/udev/rules.d/70-icecade.rules
  sudo udevadm control --reload-rules"#;
const CHECK_THE_DRIVER: &str =
    "Check the driver: with the program Zadig, give the board's \"Interface 0\" the driver WinUSB.
  Leave \"Interface 1\" as it is, since that is the COM port.";
const CHECK_THE_ACCESSORY: &str =
    "Check that macOS allowed the accessory to connect, and that no other program has it open.";

/// What to check when a board is not seen, or cannot be opened.
pub fn checklist(system: System) -> String {
    let access = match system {
        System::Linux => CHECK_THE_RULES,
        System::MacOs => CHECK_THE_ACCESSORY,
        System::Windows => CHECK_THE_DRIVER,
    };
    format!("{CHECK_THE_CABLE}\n{access}")
}

#[derive(Clone, Debug, PartialEq)]
pub struct Device {
    pub place: Place,
    /// It tells only the FTDI chip, which boards of every maker have.
    pub id: UsbId,
    pub product: String,
}

/// Where a device is plugged in, written `BUS:DEVICE`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub bus: u8,
    pub address: u8,
}

impl Place {
    /// `bus` is the system's own name for it. On Windows that is a path, which tells nothing of the number
    /// that a programmer gives the bus. There it becomes 0.
    pub(super) fn on(system: System, bus: &str, address: u8) -> Self {
        let bus = match system {
            System::Linux => bus.parse().ok(),
            System::MacOs => u8::from_str_radix(bus, 16).ok(),
            System::Windows => None,
        };
        let bus = bus.unwrap_or(0);
        Self { bus, address }
    }

    /// Whether a programmer can be pointed at it. openFPGALoader reads bus 0, which macOS really has, as
    /// "take the first that you find".
    pub(super) fn can_be_named(self) -> bool {
        self.bus != 0
    }
}

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (bus, address) = text.split_once(':')?;
            Some(Self {
                bus: bus.trim().parse().ok()?,
                address: address.trim().parse().ok()?,
            })
        };
        parse().ok_or("write the two numbers that `icecade doctor` shows, such as 3:10")
    }
}

/// A machine whose USB cannot be listed, such as a container, has none.
pub fn attached() -> Vec<Device> {
    let devices = nusb::list_devices().wait().into_iter().flatten();
    devices
        .map(|device| Device {
            place: Place::on(System::HOST, device.bus_id(), device.device_address()),
            id: (device.vendor_id(), device.product_id()),
            product: device.product_string().unwrap_or_default().trim().into(),
        })
        .filter(|device| [FT2232H, FT232H].contains(&device.id))
        .collect()
}

impl Device {
    /// Whether its name is one that identifies no board.
    pub(crate) fn is_nameless(&self) -> bool {
        FACTORY_NAMES.contains(&self.product.as_str())
    }

    pub fn names_one_board(&self) -> bool {
        !self.is_nameless() && self.product != LATTICES_NAME
    }

    /// Whether Linux keeps this user from the device's file. Nothing is written to find out.
    pub fn is_forbidden(&self) -> bool {
        let node = format!(
            "/dev/bus/usb/{:03}/{:03}",
            self.place.bus, self.place.address
        );
        let opened = std::fs::File::options().write(true).open(node);
        opened.is_err_and(|error| error.kind() == std::io::ErrorKind::PermissionDenied)
    }
}

impl fmt::Display for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{:?} (USB bus {}, device {})",
            self.product, self.place.bus, self.place.address
        )
    }
}
