mod clocks;
mod files;

use std::collections::BTreeSet;
use std::fs;

use icecade_hdl::prelude::{Atom, Constraint};
use rust_hdl_bsp_alchitry_cu::pins as bsp;

use super::{Board, Chip};
use crate::peripherals::kit::pin::Direction;
use crate::wrong_call::WrongCall;

const CU: &str = include_str!("../../../../../constraints/cu.toml");

fn load(bytes: impl AsRef<[u8]>) -> anyhow::Result<Board> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("my board.toml");
    fs::write(&path, bytes)?;
    Board::load(path.to_str().unwrap())
}

fn balls(signal: &dyn Atom) -> Vec<String> {
    let ball = |constraint| match constraint {
        Constraint::Location(ball) => ball,
        other => panic!("{other:?} is no ball"),
    };
    signal
        .constraints()
        .into_iter()
        .map(|pin| ball(pin.constraint))
        .collect()
}

#[test]
fn the_v1_boards_agree_with_the_board_support_crate() {
    for (name, pins_on_bank_a) in [("cu-io", 22), ("cu", 3)] {
        let board = Board::load(name).unwrap();
        assert_eq!(
            u64::from(board.clock.oscillator_hz),
            bsp::CLOCK_SPEED_100MHZ
        );
        assert_eq!(
            balls(&bsp::clock()),
            [board.pin("clock").unwrap().ball.clone()]
        );

        let own_leds = board
            .pins
            .iter()
            .filter(|pin| pin.is("status") && pin.header.is_none());
        assert_eq!(
            balls(&bsp::leds()),
            own_leds.map(|pin| pin.ball.clone()).collect::<Vec<_>>()
        );

        let headers = board
            .pins
            .iter()
            .filter_map(|pin| Some((pin.header.as_ref()?, &pin.ball)));
        let bank_a: Vec<_> = headers
            .filter(|(header, _)| header.starts_with('A'))
            .collect();
        assert_eq!(bank_a.len(), pins_on_bank_a);
        for (header, ball) in bank_a {
            assert_eq!(
                bsp::map_alchitry_pin_to_cu_pad(header),
                ball,
                "{name}, {header}"
            );
        }
    }
}

#[test]
fn no_ball_is_an_output_on_one_board_and_an_input_on_its_sibling() {
    for names in [["cu", "cu-io"], ["cu2", "cu2-io"]] {
        let [breadboard, io] = names.map(|name| Board::load(name).unwrap());
        for pin in &breadboard.pins {
            let twin = io
                .pins
                .iter()
                .find(|twin| twin.ball == pin.ball)
                .expect("the Io's board has every ball");
            let drives_high = [pin, twin].map(|pin| pin.direction() == Direction::Out);
            assert_eq!(drives_high[0], drives_high[1], "{names:?}, {}", pin.ball);
            assert_eq!((&pin.role, &pin.header), (&twin.role, &twin.header));
        }
    }
}

#[test]
fn each_board_has_the_peripherals_of_its_pins() {
    let parts = |name| {
        let names: Vec<_> = Board::load(name)
            .unwrap()
            .parts
            .iter()
            .map(|part| part.name)
            .collect();
        names.join(" ")
    };
    let add_ons = "vga buzzer matrix lcd potentiometer uart";
    for (breadboard, io) in [("cu", "cu-io"), ("cu2", "cu2-io")] {
        assert_eq!(
            parts(breadboard),
            format!("contacts lamps status {add_ons}")
        );
        assert_eq!(parts(io), format!("contacts lamps status digits {add_ons}"));
    }
    assert_eq!(parts("lp384"), "contacts lamps buzzer");
}

#[test]
fn a_board_file_chooses_the_matrix_layout_and_the_lcd_address() {
    let layout = "= \"zigzag-columns\"\nmatrix_corner = \"bottom-left\"\nmatrix_colours = \"RGB\"";
    let board = load(
        CU.replace("= \"straight\"", layout)
            .replace("# lcd_address", "lcd_address"),
    )
    .unwrap();
    assert_eq!(board.name, "my board");
    let parts = format!("{:?}", board.parts);
    let layout =
        "by_columns: true, zigzag: true, from_bottom: true, from_right: false, colours: [0, 1, 2]";
    assert!(
        parts.contains(layout) && parts.contains("address: Some(39)"),
        "{parts}"
    );
}

#[test]
fn no_built_in_board_gets_a_warning_or_a_clock_that_cannot_serve_it() {
    for board in Board::built_in().unwrap() {
        assert_eq!(board.remarks, [""; 0]);
        board.check_clock().unwrap();
    }
}

const UP5K: &str = "device = 'up5k'\npackage = 'sg48'";
const HX1K: &str = "device = 'hx1k'\npackage = 'tq144'";
const GO: &str = "device = 'hx1k'\npackage = 'vq100'";
const VGA: &str = "vga_red:45 vga_green:47 vga_blue:44 vga_hsync:42 vga_vsync:43";

/// `pins` is a list of `SIGNAL:BALL`.
fn sketch(keys: &str, oscillator_hz: u32, pins: &str) -> anyhow::Result<Board> {
    let line = |pin: &str| {
        let (signal, ball) = pin.split_once(':').unwrap();
        format!("{signal} = {{ ball = {ball} }}\n")
    };
    let pins: String = pins.split(' ').map(line).collect();
    load(format!(
        "format = 1\n{keys}\noscillator_hz = {oscillator_hz}\n[pins]\n{pins}"
    ))
}

#[test]
fn each_pin_of_which_too_much_is_asked_gets_a_warning() {
    let pins =
        "lamp_red:39 button_left:40,active='low',pull='up' lamp_blue:41,active='low' buzzer:16";
    let remarks = sketch(UP5K, 12_000_000, pins).unwrap().remarks;
    let wanted = [
        "`button_left` is on ball 40 of the iCE40UP5K-SG48, which has no pull-up",
        "`lamp_red` is on ball 39 of the iCE40UP5K-SG48, which can only pull low",
        "`buzzer` is on ball 16 of the iCE40UP5K-SG48, through which the chip loads",
    ];
    assert_eq!(remarks.len(), wanted.len(), "{remarks:?}");
    for (remark, wanted) in remarks.iter().zip(wanted) {
        assert!(
            remark.starts_with("warning: ") && remark.contains(wanted),
            "{remark}"
        );
    }
}

#[test]
fn the_example_in_the_manual_is_a_board() {
    let page = include_str!("../../../../../docs/boards.md");
    let (example, _) = page
        .split_once("```toml\n")
        .unwrap()
        .1
        .split_once("```")
        .unwrap();
    assert_eq!(load(example).unwrap().clock.hz, 12_000_000);
}

#[test]
fn an_unknown_board_is_a_wrong_call() {
    for (name, complaint) in [
        ("cu2_io", "did you mean `cu2-io`?"),
        ("lost.toml", "no board file lost.toml"),
    ] {
        let error = Board::load(name).unwrap_err();
        assert!(
            error.is::<WrongCall>() && error.to_string().contains(complaint),
            "{error}"
        );
    }
}

#[test]
#[ignore = "needs IceStorm's chip database"]
fn every_package_has_the_balls_of_the_chip_database() {
    for device in
        Chip::devices().filter(|device| Chip::packages_of(device).all(|chip| chip.is_ice40()))
    {
        let (die, suffix) = match &device[2..] {
            "k" => ("u4k", ""),
            "4k" => ("8k", ":4k"),
            die => (die, ""),
        };
        let database =
            fs::read_to_string(format!("/usr/share/fpga-icestorm/chipdb/chipdb-{die}.txt"))
                .unwrap();
        assert_ne!(Chip::packages_of(device).count(), 0);
        for chip in Chip::packages_of(device) {
            let (_, pins) = database
                .split_once(&format!(".pins {}{suffix}\n", chip.package))
                .unwrap();
            let balls: BTreeSet<_> = pins
                .lines()
                .map_while(|line| line.split_whitespace().next())
                .collect();
            assert_eq!(balls, chip.balls().collect(), "{chip}");

            let package = format!("{}{suffix}", chip.package);
            let plls = database
                .split(".extra_cell ")
                .filter(|cell| cell.lines().next().unwrap().ends_with(" PLL"));
            let pads = plls.filter_map(|cell| {
                let entry = |key| {
                    cell.lines()
                        .take_while(|line| !line.is_empty())
                        .find_map(|line| line.strip_prefix(key))
                };
                let is_locked = entry("LOCKED ")
                    .is_some_and(|packages| packages.split(' ').any(|locked| locked == package));
                let pad = pins.lines().find_map(|line| {
                    line.split_once(' ')
                        .filter(|(_, place)| Some(*place) == entry("PLLOUT_A "))
                });
                pad.filter(|_| !is_locked).map(|(ball, _)| ball)
            });
            assert_eq!(pads.collect::<Vec<_>>(), chip.pll_pads(), "{chip}");
        }
    }
}
