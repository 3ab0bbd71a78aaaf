//! How a board shows itself on USB.

use anyhow::Result;

use crate::toml_fields::{Field, Table};

pub(super) const KEYS: [&str; 2] = ["usb_product", "usb_id"];

/// A vendor and a product.
pub type UsbId = (u16, u16);
/// The two FTDI chips through which we can write a flash.
pub(crate) const FT2232H: UsbId = (0x0403, 0x6010);
pub(crate) const FT232H: UsbId = (0x0403, 0x6014);

#[derive(Clone, Debug, PartialEq)]
pub struct Usb {
    /// Its product strings. A `*` at the end stands for any rest.
    pub products: Vec<String>,
    pub ids: Vec<UsbId>,
}

impl Usb {
    pub(super) fn read(file: &Table) -> Result<Self> {
        let [products, ids] = KEYS;
        let listed = file
            .get(ids)
            .map(|ids| ids.items().iter().map(id).collect());
        Ok(Self {
            products: file.texts(products)?,
            ids: listed.unwrap_or(Ok(vec![FT2232H, FT232H]))?,
        })
    }

    /// Whether `flash` can find the board, and knows its programmer.
    pub fn can_be_flashed(&self) -> bool {
        !self.products.is_empty() && self.ids.iter().any(|id| [FT2232H, FT232H].contains(id))
    }

    pub(crate) fn answers_to(&self, id: UsbId, product: &str) -> bool {
        let fits = |name: &String| match name.strip_suffix('*') {
            Some(start) => product.starts_with(start),
            None => product == name,
        };
        self.ids.contains(&id) && self.products.iter().any(fits)
    }
}

fn id(field: &Field) -> Result<UsbId> {
    let number = |digits: &str| u16::from_str_radix(digits.trim(), 16).ok();
    let halves = field.text()?.split_once(':');
    (halves.and_then(|(vendor, product)| number(vendor).zip(number(product))))
        .ok_or_else(|| field.must_be("two numbers in hexadecimal, such as \"0403:6014\""))
}
