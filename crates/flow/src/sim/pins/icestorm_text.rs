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
