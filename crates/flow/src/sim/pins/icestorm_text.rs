//! Finds things in what IceStorm's tools write: a netlist, a configuration and the chip's database.

use crate::peripherals::kit::pin::Pin;

/// The netlist knows a pin only by its ball.
pub(super) fn port_of(pin: &Pin) -> String {
    format!("pin_{}", pin.ball)
}

/// The net that reaches a wire of the tile in this column and row. The comments under each net list its wires.
pub(super) fn net_at<'a>(netlist: &'a str, [x, y, wire]: [&str; 3]) -> Option<&'a str> {
    let (before, _) = netlist.split_once(&format!("// ({x}, {y}, '{wire}')"))?;
    let mut declarations = before
        .lines()
        .rev()
        .filter_map(|line| (line.strip_prefix("wire ")).or_else(|| line.strip_prefix("reg ")));
    declarations.next()?.split([' ', ';']).next()
}

/// `netlist` with one more port, unless it has that one.
pub(super) fn with_port(netlist: &str, direction: &str, name: &str) -> String {
    let header = netlist.lines().next().unwrap_or_default();
    match header.split([' ', ',', ')']).any(|word| word == name) {
        true => netlist.into(),
        false => netlist.replacen(
            "module top (",
            &format!("module top ({direction} {name}, "),
            1,
        ),
    }
}

/// The lines under a heading, in a configuration or in IceStorm's database.
pub(super) fn section<'a>(text: &'a str, heading: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let mut lines = text.lines();
    lines.find(|line| *line == heading);
    lines.take_while(|line| !line.starts_with('.'))
}

/// The three texts that tell of one bitstream.
#[derive(Clone, Copy)]
pub(super) struct Unpacked<'a> {
    pub(super) netlist: &'a str,
    pub(super) configuration: &'a str,
    pub(super) database: &'a str,
}

impl<'a> Unpacked<'a> {
    /// The chip's cells of this kind, which lie outside its logic tiles.
    pub(super) fn extra_cells(self, kind: &'a str) -> impl Iterator<Item = ExtraCell<'a>> {
        let is_one = move |line: &&str| line.starts_with(".extra_cell ") && line.ends_with(kind);
        self.database
            .lines()
            .filter(is_one)
            .map(move |heading| ExtraCell {
                unpacked: self,
                places: Vec::from_iter(section(self.database, heading).filter_map(|line| {
                    let (name, place) = line.split_once(' ')?;
                    Some((name, Vec::from_iter(place.split(' ')).try_into().ok()?))
                })),
            })
    }
}

pub(super) struct ExtraCell<'a> {
    unpacked: Unpacked<'a>,
    /// For each of its ports and settings: the tile's column and row, and the wire or the bit there.
    places: Vec<(&'a str, [&'a str; 3])>,
}

impl<'a> ExtraCell<'a> {
    fn place(&self, name: &str) -> Option<[&'a str; 3]> {
        self.places.iter().find(|it| it.0 == name).map(|it| it.1)
    }

    pub(super) fn net(&self, port: &str) -> Option<&'a str> {
        net_at(self.unpacked.netlist, self.place(port)?)
    }

    /// An input that is not routed reads 0.
    pub(super) fn input(&self, port: &str) -> &'a str {
        self.net(port).unwrap_or("1'b0")
    }

    pub(super) fn settings(&self) -> impl Iterator<Item = &'a str> {
        let settings = self
            .places
            .iter()
            .filter(|(_, [.., bit])| bit.starts_with("CBIT"));
        settings.map(|(name, _)| *name)
    }

    pub(super) fn is_set(&self, setting: &str) -> Option<bool> {
        let (
            Unpacked {
                configuration,
                database,
                ..
            },
            [x, y, bit],
        ) = (self.unpacked, self.place(setting)?);
        let tile =
            (configuration.lines()).find(|line| line.ends_with(&format!("_tile {x} {y}")))?;
        let (kind, entry) = (tile.split(' ').next()?, format!("IpConfig.{bit} B"));
        let mut bits = section(database, &format!("{kind}_bits 54 16"));
        let place = bits.find_map(|line| line.strip_prefix(&entry))?;
        let (row, column) = place.strip_suffix(']')?.split_once('[')?;
        let bits = section(configuration, tile)
            .nth(row.parse().ok()?)?
            .as_bytes();
        Some(*bits.get(column.parse::<usize>().ok()?)? == b'1')
    }
}
