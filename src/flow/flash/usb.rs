//! The FT2232H chips on USB. Listing them opens none, and needs no permission.

use std::fmt;

use nusb::MaybeFuture;

/// Every FT2232H has these, on any maker's board. Only the product string tells a Cu.
const VENDOR_ID: u16 = 0x0403;
const PRODUCT_ID: u16 = 0x6010;

/// What to check when a board is not seen, or cannot be opened.
pub(crate) const CHECKLIST: &str = r#"Check the cable: one that only charges lights the board but carries no data.
Check the permissions: on Linux, add this udev rule and plug the board in again.
  echo 'SUBSYSTEM=="usb", ATTRS{idVendor}=="0403", ATTRS{idProduct}=="6010", MODE="0660", GROUP="plugdev", TAG+="uaccess"' | sudo tee /etc/udev/rules.d/70-alchitry.rules
  sudo udevadm control --reload-rules"#;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Device {
    pub(crate) bus: u8,
    pub(crate) address: u8,
    pub(crate) product: String,
}

/// A machine whose USB cannot be listed, such as a container, has none.
pub(crate) fn attached() -> Vec<Device> {
    let bus_radix = if cfg!(target_os = "macos") { 16 } else { 10 };
    let devices = nusb::list_devices().wait().into_iter().flatten();
    devices
        .filter(|device| (device.vendor_id(), device.product_id()) == (VENDOR_ID, PRODUCT_ID))
        .map(|device| Device {
            bus: u8::from_str_radix(device.bus_id(), bus_radix).unwrap_or(0),
            address: device.device_address(),
            product: device.product_string().unwrap_or_default().trim().into(),
        })
        .collect()
}

impl Device {
    /// Whether Linux keeps this user from the device's file. Nothing is written to find out.
    pub(crate) fn is_forbidden(&self) -> bool {
        let node = format!("/dev/bus/usb/{:03}/{:03}", self.bus, self.address);
        let opened = std::fs::File::options().write(true).open(node);
        opened.is_err_and(|error| error.kind() == std::io::ErrorKind::PermissionDenied)
    }
}

impl fmt::Display for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{:?} (USB bus {}, device {})",
            self.product, self.bus, self.address
        )
    }
}
