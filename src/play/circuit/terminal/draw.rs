//! Draws a view in a terminal of any size.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::{Focus, monitor};
use crate::play::circuit::scene::{Input, Lights, Scene, View};
use crate::play::terminal::digits;
use crate::play::terminal::widgets::{FRAME, KEY, flowed, grid_cell, hint, section, shade};

/// The monitor leaves so much for all else.
const SIDE_COLUMNS: u16 = 30;
const CURSOR: &str = "▏";

pub(super) fn draw(frame: &mut Frame, view: &View, focus: Focus, sought: &str) {
    let (area, scene) = (frame.area(), &view.scene);
    let width = usize::from(area.width);
    let (notes, keys) = (notes(view, width), flowed(key_hints(scene, focus), width));
    let heights = [
        Length(1),
        Length(notes.len() as u16),
        Fill(1),
        Length(keys.len() as u16),
    ];
    let [title, above, body, below] = area.layout(&Layout::vertical(heights));
    draw_title(frame, title, scene);
    frame.render_widget(Paragraph::new(notes), above);
    frame.render_widget(Paragraph::new(keys), below);

    if !view.trouble.is_empty() {
        let trouble = Paragraph::new(&*view.trouble).wrap(Wrap { trim: false });
        return frame.render_widget(trouble.block(section("mend this, and save again")), body);
    }
    let mut side = body;
    if let Some(note) = &scene.monitor {
        let size = monitor::fit(Size::new(
            body.width.saturating_sub(SIDE_COLUMNS),
            body.height,
        ));
        let screen = Rect::from((body.as_position(), size));
        monitor::draw(&view.picture, screen, frame.buffer_mut());
        frame.render_widget(Paragraph::new(&**note).wrap(Wrap { trim: true }), screen);
        [_, side] = body.layout(&Layout::horizontal([Length(size.width), Fill(1)]));
    }
    let fittings = fittings(scene, usize::from(section("").inner(side).width));
    let [board, rest] = side.layout(&Layout::vertical([
        Length(fittings.len() as u16 + 1),
        Fill(1),
    ]));
    frame.render_widget(Paragraph::new(fittings).block(section(&scene.place)), board);
    draw_texts(frame, rest, view, focus, sought);
}

fn draw_title(frame: &mut Frame, area: Rect, scene: &Scene) {
    let speed = scene
        .speeds
        .get(usize::from(scene.speed))
        .map_or("", String::as_str);
    let state = if scene.is_paused { "paused" } else { speed };
    let recording = if scene.is_recorded { "recording, " } else { "" };
    let clock = Line::from(format!("{recording}{state}  {} ", scene.time));
    frame.render_widget(clock.right_aligned(), area);
    let name = [
        " icecade ".reversed().bold(),
        format!(" {} ", scene.name).bold(),
    ];
    frame.render_widget(Line::from_iter(name), area);
}

fn notes(view: &View, width: usize) -> Vec<Line<'static>> {
    let scene = &view.scene;
    let faults = scene.faults.iter().map(|fault| (&**fault, Color::LightRed));
    let compiling = if view.is_compiling {
        "Compiling…"
    } else {
        ""
    };
    let others = [compiling, &scene.lag, &scene.answer].map(|note| (note, Color::LightYellow));
    let lines = |(note, colour): (&str, Color)| {
        let lines = textwrap::wrap(note, width).into_iter();
        Vec::from_iter(lines.map(|line| Line::from(line.into_owned().fg(colour))))
    };
    (faults
        .chain(others)
        .filter(|(note, _)| !note.is_empty())
        .flat_map(lines))
    .collect()
}

fn fittings(scene: &Scene, width: usize) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    if let Some(shapes) = &scene.digits {
        lines.extend((0..digits::ROWS).map(|row| digits::row(shapes, row).light_red().into()));
    }
    let text = scene.text.iter().flatten();
    lines.extend(text.map(|line| line.clone().black().on_light_green().into()));
    lines.extend(
        (scene.grid.iter().flatten()).map(|row| Line::from_iter(row.chars().map(grid_cell))),
    );
    for Lights {
        port,
        colour,
        brightness,
    } in &scene.lights
    {
        let colour = format!("light{colour}").parse().unwrap_or(Color::Reset);
        let light = |&level: &u8| match level {
            0 => Span::styled("·· ", FRAME).into(),
            _ => format!("{0}{0} ", shade(level)).fg(colour).into(),
        };
        lines.extend(row(port, brightness.iter().rev().map(light), width));
    }
    for inputs in scene.inputs.chunk_by(|one, next| one.port == next.port) {
        lines.extend(row(
            &inputs[0].port,
            inputs.iter().rev().map(contact),
            width,
        ));
    }
    lines.extend(scene.tone_hz.map(|hz| match hz {
        0 => "buzzer silent".into(),
        _ => format!("buzzer {hz} Hz").into(),
    }));
    lines
}

fn row(port: &str, bits: impl Iterator<Item = Line<'static>>, width: usize) -> Vec<Line<'static>> {
    flowed([format!("{port} ").into()].into_iter().chain(bits), width)
}

fn contact(input: &Input) -> Line<'static> {
    let key = match input.key.as_str() {
        "arrowleft" => "←",
        "arrowup" => "↑",
        "arrowdown" => "↓",
        "arrowright" => "→",
        "enter" => "Enter",
        key => key,
    };
    let state = if input.is_on {
        "● ".light_yellow()
    } else {
        "○ ".into()
    };
    Line::from_iter([Span::styled(key.to_owned(), KEY), state])
}

/// The signals, the serial port and the prints share what room is left.
fn draw_texts(frame: &mut Frame, area: Rect, view: &View, focus: Focus, sought: &str) {
    let (scene, width) = (&view.scene, usize::from(section("").inner(area).width));
    let cursor = |own| if focus == own { CURSOR } else { "" };
    let mut panes = Vec::new();
    if scene.is_paused {
        let signals = scene.signals.iter().map(|(name, value)| hint(name, value));
        let title = format!("signals {sought}{}", cursor(Focus::Search));
        panes.push((title, flowed(signals, width), false));
    }
    let wrapped = |text: &str| {
        let lines = textwrap::wrap(text, width).into_iter();
        Vec::from_iter(lines.map(|line| Line::from(line.into_owned())))
    };
    if scene.serial.is_some() {
        let text = view.serial.clone() + cursor(Focus::Serial);
        panes.push(("serial".into(), wrapped(&text), true));
    }
    if !view.printed.is_empty() {
        panes.push(("printed".into(), wrapped(view.printed.trim_end()), true));
    }
    let areas = area.layout_vec(&Layout::vertical(vec![Fill(1); panes.len()]));
    for ((title, mut lines, shows_its_end), area) in panes.into_iter().zip(areas) {
        let block = section(&title);
        if shows_its_end {
            lines.drain(..lines.len().saturating_sub(block.inner(area).height.into()));
        }
        frame.render_widget(Paragraph::new(lines).block(block), area);
    }
}

fn key_hints(scene: &Scene, focus: Focus) -> Vec<Line<'static>> {
    let tab = match super::next_focus(focus, scene) {
        Focus::Board => "back to the board",
        Focus::Serial => "type on the serial port",
        Focus::Search => "find a signal",
    };
    if focus != Focus::Board {
        return vec![hint("Tab", tab), hint("Ctrl-C", "quit")];
    }
    let hints = [
        Some(("p", if scene.is_paused { "go on" } else { "pause" })),
        Some(("n", "cycle")),
        Some(("m", "frame")),
        Some(("- +", "speed")),
        scene.is_paused.then_some(("w", "waveform")),
        (!scene.is_recorded).then_some(("b", "restart")),
        (scene.is_paused || scene.serial == Some(true)).then_some(("Tab", tab)),
        Some(("q", "quit")),
    ];
    (hints
        .into_iter()
        .flatten()
        .map(|(key, effect)| hint(key, effect)))
    .collect()
}
