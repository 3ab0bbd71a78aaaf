//! How a panel's LEDs are chained, as its board file says.

use anyhow::Result;

use crate::toml_fields::Table;

const ORDER: &str = "matrix_order";
const CORNER: &str = "matrix_corner";
const COLOURS: &str = "matrix_colours";
pub(super) const KEYS: [&str; 3] = [ORDER, CORNER, COLOURS];

const RED: usize = 0;
const GREEN: usize = 1;
const BLUE: usize = 2;

/// The choices for each key. The first is the default.
const ORDERS: [(&str, (bool, bool)); 4] = [
    ("straight", (false, false)),
    ("zigzag", (false, true)),
    ("columns", (true, false)),
    ("zigzag-columns", (true, true)),
];
const CORNERS: [(&str, (bool, bool)); 4] = [
    ("top-left", (false, false)),
    ("top-right", (false, true)),
    ("bottom-left", (true, false)),
    ("bottom-right", (true, true)),
];
const COLOUR_ORDERS: [(&str, [usize; 3]); 6] = [
    ("grb", [GREEN, RED, BLUE]),
    ("rgb", [RED, GREEN, BLUE]),
    ("rbg", [RED, BLUE, GREEN]),
    ("gbr", [GREEN, BLUE, RED]),
    ("brg", [BLUE, RED, GREEN]),
    ("bgr", [BLUE, GREEN, RED]),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// The chain runs along the columns, and not the rows.
    pub by_columns: bool,
    /// Every second row or column runs back.
    pub zigzag: bool,
    /// Where the first LED is.
    pub from_bottom: bool,
    pub from_right: bool,
    /// The colours in the order that a LED takes them: 0 is red, 1 green and 2 blue.
    pub colours: [usize; 3],
}

impl Default for Layout {
    /// A WS2812B panel whose rows all run from the left, starting at the top.
    fn default() -> Self {
        Self {
            by_columns: false,
            zigzag: false,
            from_bottom: false,
            from_right: false,
            colours: [GREEN, RED, BLUE],
        }
    }
}

impl Layout {
    pub(super) fn read(keys: &Table) -> Result<Self> {
        Ok(Self::of(
            keys.choice_or(ORDER, &ORDERS, ORDERS[0].1)?,
            keys.choice_or(CORNER, &CORNERS, CORNERS[0].1)?,
            keys.choice_or(COLOURS, &COLOUR_ORDERS, COLOUR_ORDERS[0].1)?,
        ))
    }

    fn of(order: (bool, bool), corner: (bool, bool), colours: [usize; 3]) -> Self {
        let ((by_columns, zigzag), (from_bottom, from_right)) = (order, corner);
        Self {
            by_columns,
            zigzag,
            from_bottom,
            from_right,
            colours,
        }
    }

    /// Every layout that a board file can name, with its choice for each of `KEYS`.
    fn named() -> impl Iterator<Item = ([&'static str; 3], Self)> {
        let chains = ORDERS.map(|order| CORNERS.map(|corner| (order, corner)));
        chains.into_iter().flatten().flat_map(|(order, corner)| {
            COLOUR_ORDERS.map(|colours| {
                let names = [order.0, corner.0, colours.0];
                (names, Self::of(order.1, corner.1, colours.1))
            })
        })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::named().map(|(_, layout)| layout)
    }

    /// The lines of a board file that turn `other` into this layout, each in backticks.
    pub fn keys_unlike(self, other: Self) -> Vec<String> {
        let [own, others] = [self, other].map(|wanted| {
            let found = Self::named().find(|(_, layout)| *layout == wanted);
            found.map(|(names, _)| names).unwrap_or_default()
        });
        let unlike = (0..KEYS.len()).filter(|&key| own[key] != others[key]);
        (unlike.map(|key| format!("`{} = \"{}\"`", KEYS[key], own[key]))).collect()
    }
}
