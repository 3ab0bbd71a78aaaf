//! What the drawings of a game and of a circuit have in common.

use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Padding};

pub(in crate::play) const FRAME: Style = Style::new().fg(Color::DarkGray);
pub(in crate::play) const LABEL: Style = Style::new().fg(Color::Reset);
pub(in crate::play) const KEY: Style = Style::new().fg(Color::Cyan).bold();
const SHADES: [&str; 5] = [" ", "░", "▒", "▓", "█"];

pub(in crate::play) fn shade(brightness: u8) -> &'static str {
    SHADES[(usize::from(brightness) * (SHADES.len() - 1)).div_ceil(u8::MAX.into())]
}

/// Puts as many entries on a line as fit.
pub(in crate::play) fn flowed<'a>(
    entries: impl IntoIterator<Item = Line<'a>>,
    width: usize,
) -> Vec<Line<'a>> {
    let mut lines: Vec<Line> = Vec::new();
    for entry in entries {
        match lines.last_mut() {
            Some(line) if line.width() + entry.width() <= width => line.extend(entry),
            _ => lines.push(entry),
        }
    }
    lines
}

/// A lit cell is its colour's letter in that colour on that colour: a solid block where there
/// is colour, and a letter where there is none.
pub(in crate::play) fn grid_cell(cell: char) -> Span<'static> {
    let (letters, colour) = match cell {
        'r' => ("RR", Color::LightRed),
        'g' => ("GG", Color::LightGreen),
        'b' => ("BB", Color::LightBlue),
        'c' => ("CC", Color::LightCyan),
        'm' => ("MM", Color::LightMagenta),
        'y' => ("YY", Color::LightYellow),
        'w' => ("WW", Color::White),
        _ => return Span::styled("· ", FRAME),
    };
    letters.fg(colour).bg(colour)
}

pub(in crate::play) fn hint(key: &str, effect: &str) -> Line<'static> {
    Line::from_iter([
        Span::styled(key.to_owned(), KEY),
        format!(" {effect}  ").into(),
    ])
}

pub(in crate::play) fn section(title: &str) -> Block<'static> {
    let heading = Line::from_iter([
        Span::styled("─", FRAME),
        Span::styled(title.to_owned(), LABEL),
    ]);
    let block = Block::new().borders(Borders::TOP).border_style(FRAME);
    block.title(heading).padding(Padding::horizontal(1))
}
