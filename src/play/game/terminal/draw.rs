//! Draws a view. Whatever is said by colour is said by a character too.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, BorderType, Paragraph, Wrap};

use crate::panel::LAMP_COLOURS;
use crate::panel::control::{Button, SWITCH_COUNT};
use crate::play::game::view::{View, segments};
use crate::play::terminal::digits;
use crate::play::terminal::widgets::{FRAME, LABEL, flowed, grid_cell, hint, section, shade};

const SMALLEST: Size = Size::new(80, 24);
/// A taller terminal gives the serial log more lines, up to this height in all.
const TALLEST: u16 = 36;
const PANEL_ROWS: u16 = 10;
/// The heading and one line.
const LEAST_LOG_ROWS: u16 = 2;

const PADS: [(&str, Color); 4] = [
    ("←", Color::LightRed),
    ("↑", Color::LightYellow),
    ("↓", Color::LightGreen),
    ("→", Color::LightBlue),
];
const LAMP_WIDTH: usize = 6;

pub(super) fn draw(frame: &mut Frame, view: &View) {
    let area = frame.area();
    if area.width < SMALLEST.width || area.height < SMALLEST.height {
        let plea = format!("Make the terminal at least {SMALLEST}, or press q to quit.");
        frame.render_widget(Paragraph::new(plea).wrap(Wrap { trim: true }), area);
        return;
    }
    let area = area.centered(Length(SMALLEST.width), Length(TALLEST));
    let [title, panel, readouts, advice, below, keys] = area.layout(&Layout::vertical([
        Length(1),
        Length(PANEL_ROWS),
        Length(1),
        Length(1),
        Fill(1),
        Length(1),
    ]));

    frame.render_widget(
        Line::from(format!("{} ", view.place)).right_aligned(),
        title,
    );
    let name = [
        " icecade ".reversed().bold(),
        format!(" {} ", view.about.title).bold(),
    ];
    frame.render_widget(Line::from_iter(name), title);
    draw_panel(frame, panel, view);
    frame.render_widget(readout_line(view), readouts);
    let hint = view
        .hint()
        .map(|hint| format!(" {hint}").light_yellow().bold());
    frame.render_widget(Line::from_iter(hint), advice);
    draw_rules_and_log(frame, below, view);
    frame.render_widget(key_line(view), keys);
}

fn draw_panel(frame: &mut Frame, area: Rect, view: &View) {
    let [left, grid, right] = area.layout(&Layout::horizontal([Length(40), Length(18), Fill(1)]));
    let [digits, lamps] = left.layout(&Layout::vertical([Fill(1), Length(3)]));
    let [text, settings] = right.layout(&Layout::vertical([Length(4), Fill(1)]));

    // The heading repeats the digits as plain text, for a screen reader or a search.
    let shapes = Vec::from_iter(view.digits.chars().map(segments));
    let rows = (0..digits::ROWS).map(|row| digits::row(&shapes, row).light_red());
    let heading = format!("digits {}", view.digits);
    frame.render_widget(boxed(heading.trim_end(), Text::from_iter(rows)), digits);
    draw_lamps(frame, lamps, view);
    let rows = view
        .grid
        .iter()
        .map(|row| Line::from_iter(row.chars().map(grid_cell)));
    frame.render_widget(boxed("grid", Text::from_iter(rows)), grid);
    let backlight = if view.asleep {
        Color::Reset
    } else {
        Color::LightGreen
    };
    let lines = (view.text.iter()).map(|line| line.as_str().black().bg(backlight));
    frame.render_widget(boxed("text", Text::from_iter(lines)), text);
    frame.render_widget(
        boxed("switches", settings_text(view)).left_aligned(),
        settings,
    );
}

/// What a monitor would show beside the panel.
fn readout_line(view: &View) -> Line<'static> {
    let readouts = (view.readouts.iter()).map(|readout| format!(" {readout}  ").light_cyan());
    let caption = (!view.caption.is_empty()).then(|| format!(" {} ", view.caption));
    Line::from_iter(readouts.chain(caption.map(|caption| caption.light_red().reversed().bold())))
}

fn draw_lamps(frame: &mut Frame, area: Rect, view: &View) {
    let [pads @ .., status] = area.layout::<5>(&Layout::horizontal([Fill(1); 5]));
    for (index, (arrow, colour)) in PADS.into_iter().enumerate() {
        let face = if view.lamps[index] {
            "█".repeat(LAMP_WIDTH)
        } else {
            arrow.into()
        };
        let is_down = view.controls.is_down(Button::PADS[index]);
        let border = if is_down {
            BorderType::Double
        } else {
            BorderType::Rounded
        };
        let block = Block::bordered()
            .border_type(border)
            .title(LAMP_COLOURS[index]);
        frame.render_widget(
            Paragraph::new(face).centered().block(block).fg(colour),
            pads[index],
        );
    }
    frame.render_widget(
        boxed(
            "status",
            shade(view.status).repeat(LAMP_WIDTH).light_red().into(),
        ),
        status,
    );
}

fn settings_text(view: &View) -> Text<'static> {
    let switches = || (0..SWITCH_COUNT).rev();
    let lever = |index| {
        if view.controls.is_on(index) {
            " ●".light_yellow()
        } else {
            " ○".into()
        }
    };
    let level = |level| match level == view.controls.knob_level {
        true => format!("[{level}]").light_yellow(),
        false => format!(" {level} ").into(),
    };
    let tone = view.tone_name().unwrap_or_else(|| "-".into());
    Text::from_iter([
        Line::from_iter(switches().map(|index| format!(" {index}"))),
        Line::from_iter(switches().map(lever)),
        Line::from_iter([" knob  ".into()].into_iter().chain((1..=4).map(level))),
        Line::from(format!(" tone   {tone}")),
    ])
}

fn draw_rules_and_log(frame: &mut Frame, area: Rect, view: &View) {
    let inner_width = usize::from(section("").inner(area).width);
    let mut lines: Vec<_> = textwrap::wrap(view.about.rules, inner_width)
        .into_iter()
        .map(Line::from)
        .collect();
    let controls = view.about.controls.iter();
    lines.extend(flowed(
        controls.map(|(control, effect)| hint(control, effect)),
        inner_width,
    ));

    let rules_rows = (lines.len() as u16)
        .saturating_add(1)
        .min(area.height - LEAST_LOG_ROWS);
    let [rules, log] = area.layout(&Layout::vertical([Length(rules_rows), Fill(1)]));
    frame.render_widget(Paragraph::new(lines).block(section("rules")), rules);

    let hidden = view.log.len().saturating_sub(usize::from(log.height - 1));
    let latest = Text::from_iter(view.log.iter().skip(hidden).map(String::as_str));
    frame.render_widget(Paragraph::new(latest).block(section("serial")), log);
}

fn key_line(view: &View) -> Line<'static> {
    let last_letter = view.about.letters.chars().last();
    let letters = last_letter.map(|last| format!("A-{last}"));
    let keys = [
        Some(("←↑↓→", "pads")),
        Some(("Enter", "select")),
        letters.as_deref().map(|keys| (keys, "letter")),
        Some(("0-9", "switches")),
        Some(("- +", "knob")),
        Some(("r", "reset")),
        Some(("q", "quit")),
    ];
    let hints = keys
        .into_iter()
        .flatten()
        .flat_map(|(key, effect)| hint(key, effect));
    Line::from_iter([" ".into()].into_iter().chain(hints))
}

fn boxed<'a>(title: &'a str, content: Text<'a>) -> Paragraph<'a> {
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(FRAME);
    Paragraph::new(content)
        .centered()
        .block(block.title(title).title_style(LABEL))
}
