//! Each design on the `verilog` engine, against the `rust` engine and its approved picture.

use std::io::{self, Cursor};
use std::path::Path;

use super::twins::Twins;
use super::{board, board_from, design, wait};
use crate::panel::control::{Button, Control};
use crate::panel::picture::Picture;
use crate::rtl_tests::designs;
use crate::sim::engine::Engine;
use crate::sim::pins::{PinEngine, Setup, Source};
use crate::sim::rust_engine::RustEngine;
use crate::sim::script::{Command, Format, Runner, Script};

/// Plays `scripts/GAME.txt`, which `scripts/pictures` also plays to make the approved picture.
fn plays_alike(game: &str, board_name: &str, changing: &[&str]) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let script =
        std::fs::read_to_string(root.join(format!("rtl_tests/pins/scripts/{game}.txt"))).unwrap();
    let twins = Twins::play(game, &board(board_name), Source::Verilog, &script);
    twins.assert_saw_changes_in(changing);

    let screen = twins.screen.expect("the script takes no screenshot");
    let approved = format!("docs/img/screen-{game}.png");
    if load(&root.join(&approved)).as_ref() != Some(&screen) {
        let seen = root.join(format!("out/screen-{game}.png"));
        screen.save(&seen).unwrap();
        panic!(
            "{} differs from {approved}. If it is right, run scripts/pictures",
            seen.display()
        );
    }
}

/// The approved pictures are decoded from the pins, so this holds the `rust` engine to those with no tool.
#[test]
fn the_rust_engine_takes_the_same_screenshots() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for design in designs::all() {
        let game = design.name();
        let mut engine = RustEngine::new(&design).unwrap();
        let script = Script::open(&root.join(format!("rtl_tests/pins/scripts/{game}.txt")));
        let outcome = script.unwrap().for_each(|command| match command {
            Command::Screenshot(_) | Command::Expect(_) => Ok(()),
            other => Runner::new(&mut engine, Format::Json, &mut io::sink()).obey(other),
        });
        outcome.unwrap();
        let approved = load(&root.join(format!("docs/img/screen-{game}.png")));
        assert!(engine.screenshot().ok() == approved, "{game}");
    }
}

pub(super) fn load(path: &Path) -> Option<Picture> {
    let file = std::fs::read(path).ok()?;
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
    let mut bytes = vec![0; reader.output_buffer_size()?];
    reader.next_frame(&mut bytes).ok()?;
    let pixel = |&[red, green, blue]: &[u8; 3]| u32::from_le_bytes([red, green, blue, 0]);
    Some(Picture(bytes.as_chunks().0.iter().map(pixel).collect()))
}

/// Makes a test of each design: its board, and the parts of the panel that its script must change.
macro_rules! pictured {
    ($($game:ident on $board:literal changes $fields:expr;)+) => {
        $(
            #[test]
            #[ignore = "needs Verilator"]
            fn $game() {
                plays_alike(stringify!($game), $board, &$fields);
            }
        )+

        #[test]
        fn every_design_has_a_picture() {
            designs::assert_listed(&designs::all(), [$(stringify!($game)),+]);
        }
    };
}

pictured! {
    letters on "cu-io" changes ["status", "tone_hz", "digits", "text", "grid", "serial"];
    colors on "cu-io" changes ["lamps", "status", "digits", "text", "grid"];
    simon on "cu-io" changes ["lamps", "tone_hz", "digits", "text", "grid"];
    restore on "cu" changes ["lamps", "status", "text", "grid", "serial"];
    invaders on "cu-io" changes ["tone_hz", "digits", "text", "grid"];
    arcade on "cu-io" changes ["lamps", "tone_hz", "digits", "text", "grid"];
}

/// Each level in turn, by steps of one and by the longest jumps.
const EVERY_KNOB_LEVEL: &str = "
    wait 120ms
    expect text Level: 1
    knob 4
    wait 80ms
    expect text Level: 4
    knob 3
    wait 80ms
    expect text Level: 3
    knob 1
    wait 80ms
    expect text Level: 1
    knob 2
    wait 80ms
    expect text Level: 2";

#[test]
fn the_potentiometer_is_the_knob_on_a_breadboard() {
    Twins::play("restore", &board("cu"), Source::Netlist, EVERY_KNOB_LEVEL);
}

#[test]
fn two_switches_are_the_knob_on_the_io_until_a_third_hands_it_over() {
    let mut engine = Twins::play(
        "restore",
        &board("cu-io"),
        Source::Netlist,
        EVERY_KNOB_LEVEL,
    )
    .pins;
    // The switches now stay at level 2, and only the potentiometer turns.
    for (handed_over, level) in [(true, "Level: 4"), (false, "Level: 2")] {
        engine
            .set(Control::Switch {
                index: 12,
                on: handed_over,
            })
            .unwrap();
        if handed_over {
            engine.set(Control::Knob { level: 4 }).unwrap();
        }
        wait(&mut engine, 80);
        assert_eq!(engine.show().unwrap().text.unwrap()[1].trim_end(), level);
    }
}

#[test]
fn a_zigzag_matrix_shows_the_same_grid() {
    let zigzag = board_from("cu2", |file| {
        file.replace("matrix_order = \"straight\"", "matrix_order = \"zigzag\"")
    });
    assert!(format!("{:?}", zigzag.parts).contains("zigzag: true"));
    let mut twins = Twins::play("letters", &zigzag, Source::Netlist, "press select");
    let second_row = &twins.show().unwrap().grid.unwrap()[1];
    assert_ne!(
        *second_row,
        second_row.chars().rev().collect::<String>(),
        "this picture cannot tell"
    );
}

#[test]
fn bouncing_contacts_make_one_press_each() {
    let setup = Setup {
        bounce_seed: Some(1),
        ..Setup::default()
    };
    let mut engine =
        PinEngine::start(&design("colors"), &board("cu-io"), Source::Netlist, &setup).unwrap();
    for down in [true, false].repeat(7) {
        engine
            .set(Control::Button {
                button: Button::Up,
                down,
            })
            .unwrap();
        wait(&mut engine, 30);
    }
    assert_eq!(
        engine.show().unwrap().text.unwrap()[1].trim_end(),
        "Level: 8"
    );
}

#[test]
#[ignore = "simulates for long"]
fn restore_asleep_darkens_monitor_and_lcd_and_a_button_brings_them_back() {
    let displays_only = super::fast_board(&["matrix", "uart_", "buzzer"], "");
    let mut engine = PinEngine::start(
        &design("restore"),
        &displays_only,
        Source::Netlist,
        &Setup::default(),
    )
    .unwrap();
    wait(&mut engine, 9_990);
    assert!(engine.screenshot().is_ok());
    engine.with_lcd(|_, lcd| assert!(lcd.is_lit()));
    wait(&mut engine, 60);
    assert!(super::fault_of(engine.screenshot()).contains("no signal"));
    assert_eq!(engine.show().unwrap().status, Some(0));
    engine.with_lcd(|_, lcd| assert!(!lcd.is_lit()));
    engine
        .set(Control::Button {
            button: Button::Select,
            down: true,
        })
        .unwrap();
    wait(&mut engine, 60);
    assert!(engine.screenshot().unwrap() != Picture::black());
    engine.with_lcd(|_, lcd| assert!(lcd.is_lit()));
}
