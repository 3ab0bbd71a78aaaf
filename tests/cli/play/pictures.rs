//! Captures both front ends in play, for `scripts/pictures`.

use serde_json::json;
use vt100::Color;

use super::browser::Browser;
use super::chromium::Chromium;
use super::circuit::serve;
use super::circuit_page::BAT_TOP;
use super::pty::Pty;
use super::server::Server;

const CELL_WIDTH: u32 = 10;
const CELL_HEIGHT: u32 = 20;
const MARGIN: u32 = 14;
const BACKGROUND: &str = "#10141b";
const FOREGROUND: &str = "#dfe4ec";
const PALETTE: [&str; 16] = [
    "#10141b", "#cc3e3e", "#3fa856", "#c9a227", "#3f76d1", "#b44fc4", "#4fc3e0", "#c3c9d4",
    "#596273", "#ff5c4d", "#6fe07f", "#ffd83d", "#5a9bff", "#f06bf0", "#5ce8f2", "#ffffff",
];

#[test]
#[ignore = "needs chromium"]
fn the_terminal() {
    let mut pty = Pty::start(&["play", "letters"]);
    pty.type_keys("\r");
    pty.until("a few seconds of play", |pty| {
        pty.digits().as_str() >= "002"
    });
    pty.type_keys("f");
    pty.until("the chosen letter", |pty| pty.digits().ends_with("1F"));
    pty.watch_for(std::time::Duration::from_millis(100));

    let mut browser = Chromium::start();
    browser.set_screen(
        80 * CELL_WIDTH + 2 * MARGIN,
        24 * CELL_HEIGHT + 2 * MARGIN,
        false,
    );
    browser.eval(&format!("document.write({})", json!(as_html(pty.screen()))));
    browser.wait_for_text("body", "digits");
    browser.screenshot("terminal.png");
}

#[test]
#[ignore = "needs chromium"]
fn the_browser() {
    let (server, mut browser) = (Server::start(&["invaders"]), Chromium::start());
    browser.visit(&server.host);
    browser.tap_key("Enter");
    browser.key("keyDown", "ArrowUp");
    browser.wait_for("parseInt(document.querySelector('#digits').ariaLabel.slice(7)) >= 2");
    browser.find("[data-cell=g]");
    browser.screenshot("browser.png");
}

#[test]
#[ignore = "needs chromium"]
fn pong() {
    let (server, mut browser) = (serve("pong", &[]), Chromium::start());
    browser.set_screen(1080, 540, false);
    browser.visit(&server.host);
    browser.key("keyDown", "ArrowDown");
    browser.wait_for(&format!("{BAT_TOP} >= 120"));
    browser.key("keyUp", "ArrowDown");
    browser.wait_for("parseFloat(document.querySelector('#time').textContent) > 9");
    browser.screenshot("pong.png");
}

/// Draws the cells as a terminal does: each in its own box, and blocks that fill theirs exactly.
fn as_html(screen: &vt100::Screen) -> String {
    let mut html = format!(
        "<style>body {{ margin: {MARGIN}px; background: {BACKGROUND}; display: grid; \
         grid: auto-flow {CELL_HEIGHT}px / repeat(80, {CELL_WIDTH}px); align-content: start; \
         font: 16.6px/{CELL_HEIGHT}px 'DejaVu Sans Mono', monospace }}</style><body>"
    );
    let colour = |colour, default| match colour {
        Color::Idx(index) => PALETTE[usize::from(index)],
        _ => default,
    };
    for (row, column) in (0..24).flat_map(|row| (0..80).map(move |column| (row, column))) {
        let cell = screen.cell(row, column).unwrap();
        let (ink, paper) = (
            colour(cell.fgcolor(), FOREGROUND),
            colour(cell.bgcolor(), BACKGROUND),
        );
        let (ink, paper) = if cell.inverse() {
            (paper, ink)
        } else {
            (ink, paper)
        };
        let (upper, lower, text) = match cell.contents() {
            "█" => (ink, ink, ""),
            "▀" => (ink, paper, ""),
            "▄" => (paper, ink, ""),
            "<" => (paper, paper, "&lt;"),
            _ if ink == paper => (paper, paper, ""),
            text => (paper, paper, text),
        };
        let weight = if cell.bold() { "bold" } else { "normal" };
        html += &format!(
            "<div style='color: {ink}; font-weight: {weight}; \
             background: linear-gradient({upper} 50%, {lower} 50%)'>{text}</div>"
        );
    }
    html
}
