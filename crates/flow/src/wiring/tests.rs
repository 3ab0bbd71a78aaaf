use std::fs;
use std::path::Path;

use super::{COLUMNS, diagram, notes, pins_to_wire, row, supplies};
use crate::board::Board;
use crate::peripherals::kit::pin::Pull;

const MARKER: &str =
    "<!-- All below is generated from the board files: UPDATE_DOCS=1 cargo test wiring -->\n";

fn section(board: &Board) -> String {
    let Board { name, title, .. } = board;
    let rows: String = pins_to_wire(board)
        .map(|pin| format!("| {} |\n", row(pin, board).join(" | ")))
        .collect();
    let supplies: String = supplies(board)
        .map(|supply| format!("- {supply}\n"))
        .collect();
    let gap = if supplies.is_empty() { "" } else { "\n" };
    format!(
        "\n## `{name}`: {title}\n\n![The wiring of {name}](wiring/{name}.svg)\n\n| {} |\n|---|---|---|---|\n{rows}{gap}{supplies}",
        COLUMNS.join(" | ")
    )
}

fn assert_current(path: &Path, content: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, content).unwrap();
    }
    let is_current = fs::read_to_string(path).is_ok_and(|found| found == content);
    assert!(
        is_current,
        "{} is out of date: run `UPDATE_DOCS=1 cargo test wiring`",
        path.display()
    );
}

#[test]
fn the_wiring_page_shows_what_the_board_files_say() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let page = fs::read_to_string(docs.join("wiring.md")).unwrap();
    let (introduction, _) = page.split_once(MARKER).expect("the page has its marker");
    let mut page = format!("{introduction}{MARKER}");
    for board in Board::built_in().unwrap() {
        if pins_to_wire(&board).next().is_none() {
            continue;
        }
        page += &section(&board);
        assert_current(
            &docs.join(format!("wiring/{}.svg", board.name)),
            &diagram::svg(&board),
        );
    }
    assert_current(&docs.join("wiring.md"), &page);
}

#[test]
fn the_wiring_follows_a_pins_polarity_and_pull() {
    let board = Board::load("cu").unwrap();
    let connection = |role, active_low, pull| {
        let mut pin = board.pin(role).unwrap().clone();
        (pin.active_low, pin.pull) = (active_low, pull);
        row(&pin, &board)[3].clone()
    };
    let (button, lamp) = ("button_left", "lamp_green");
    assert_eq!(connection(button, true, Pull::Up), "push button → ground");
    assert_eq!(
        connection(button, false, Pull::External),
        "(branch: 10 kΩ to ground) → push button → 3.3 V"
    );
    assert_eq!(
        connection(button, false, Pull::EmulatedDown),
        "330 Ω → push button → 3.3 V"
    );
    assert_eq!(
        connection(lamp, false, Pull::External),
        "330 Ω → green LED, anode first → ground"
    );
    assert_eq!(
        connection(lamp, true, Pull::External),
        "330 Ω → green LED, cathode first → 3.3 V"
    );
}

#[test]
fn each_device_has_its_notes_once() {
    let cu = Board::load("cu").unwrap();
    assert_eq!(notes(&cu).len(), cu.supplies.len() + 3);
    assert_eq!(notes(&Board::load("lp384").unwrap()).len(), 0);
}

#[test]
fn a_title_cannot_break_the_drawing() {
    let mut board = Board::load("lp384").unwrap();
    board.title = "<b> & co".into();
    assert!(diagram::svg(&board).contains(">&lt;b&gt; &amp; co<"));
}
