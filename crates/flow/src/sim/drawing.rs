//! The panel as text for a person.

use std::io::{self, Write};

use crate::panel::LAMP_COLOURS;
use crate::panel::Panel;
use crate::panel::sound::PITCHES;

/// Whether two pitches are the same to the ear, which here means within 1 %.
pub fn in_tune(hz: u32, wanted_hz: u32) -> bool {
    u64::from(hz.abs_diff(wanted_hz)) * 100 <= u64::from(wanted_hz)
}

/// Draws the outputs that the board has, and then an empty line.
pub fn draw(panel: &Panel, out: &mut dyn Write) -> io::Result<()> {
    field(
        out,
        "time",
        [format!("{}.{:03} s", panel.ms / 1000, panel.ms % 1000)],
    )?;
    field(out, "lamps", panel.lamps.map(lamps))?;
    field(
        out,
        "status",
        panel.status.map(|status| format!("{status}/255")),
    )?;
    field(out, "tone", panel.tone_hz.map(tone))?;
    field(
        out,
        "digits",
        panel.digits.iter().map(|digits| format!("[{digits}]")),
    )?;
    field(
        out,
        "text",
        panel.text.iter().flatten().map(|line| format!("[{line}]")),
    )?;
    field(
        out,
        "grid",
        panel.grid.iter().flatten().map(|row| spaced(row)),
    )?;
    field(out, "serial", panel.serial.iter().flatten().cloned())?;
    let port = |(name, value): (&String, &u64)| match value {
        0 | 1 => format!("{name} = {value}"),
        _ => format!("{name} = {value} ({value:#b})"),
    };
    field(out, "ports", panel.ports.iter().flatten().map(port))?;
    writeln!(out)
}

fn field(
    out: &mut dyn Write,
    name: &str,
    lines: impl IntoIterator<Item = String>,
) -> io::Result<()> {
    for (index, line) in lines.into_iter().enumerate() {
        writeln!(out, "{:8}{line}", if index == 0 { name } else { "" })?;
    }
    Ok(())
}

fn lamps(lit: [bool; 4]) -> String {
    let lamp = |(lit, colour)| format!("({}) {colour}", if lit { '*' } else { ' ' });
    lit.into_iter()
        .zip(LAMP_COLOURS)
        .map(lamp)
        .collect::<Vec<_>>()
        .join("  ")
}

fn tone(hz: u32) -> String {
    match PITCHES.iter().find(|(_, pitch)| in_tune(hz, *pitch)) {
        Some((_, 0)) => "silent".into(),
        Some((name, _)) => format!("{hz} Hz ({name})"),
        None => format!("{hz} Hz"),
    }
}

/// A terminal's cells are twice as high as wide.
fn spaced(row: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(" ")
}

#[test]
fn only_the_outputs_that_the_board_has_are_drawn() {
    let panel = Panel {
        ms: 1040,
        lamps: Some([false, true, false, false]),
        tone_hz: Some(495),
        serial: Some(vec!["Go!".into(), "New point! Score: 1".into()]),
        ..Panel::default()
    };
    let mut drawn = Vec::new();
    draw(&panel, &mut drawn).unwrap();
    assert_eq!(
        String::from_utf8(drawn).unwrap(),
        "time    1.040 s\n\
         lamps   ( ) red  (*) yellow  ( ) green  ( ) blue\n\
         tone    495 Hz (B4)\n\
         serial  Go!\n        \
         New point! Score: 1\n\n"
    );
}
