use std::collections::BTreeSet;
use std::fs;

use rust_hdl::prelude::{Atom, Constraint};
use rust_hdl_bsp_alchitry_cu::pins as bsp;

use super::{Board, Chip, Direction, Role};
use crate::cli::WrongCall;
use crate::rtl::hardware::{Hardware, LcdAddress, MatrixOrder};

const CU: &str = include_str!("../../../constraints/cu.toml");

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
        assert_eq!(u64::from(board.oscillator_hz), bsp::CLOCK_SPEED_100MHZ);
        assert_eq!(
            balls(&bsp::clock()),
            [board.pin(Role::Clock).unwrap().ball.clone()]
        );

        let own_leds = board
            .pins
            .iter()
            .filter(|pin| pin.role == Role::Status && pin.header.is_none());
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
            assert_eq!((pin.role, &pin.header), (twin.role, &twin.header));
        }
    }
}

#[test]
fn each_board_asks_for_the_drivers_of_its_parts() {
    let hardware = |name| Board::load(name).unwrap().hardware;
    let breadboard = Hardware {
        clock_hz: 25_000_000,
        pull_downs: false,
        digits: 0,
        status_lamp: true,
        vga: true,
        buzzer: true,
        matrix: Some(MatrixOrder::Straight),
        lcd: Some(LcdAddress::Search),
        potentiometer: true,
        uart_tx: true,
        uart_rx: true,
    };
    assert_eq!(hardware("cu"), breadboard);
    assert_eq!(hardware("cu2"), breadboard);
    assert_eq!(
        hardware("cu2-io"),
        Hardware {
            digits: 4,
            ..breadboard
        }
    );
    assert_eq!(
        hardware("cu-io"),
        Hardware {
            digits: 4,
            pull_downs: true,
            ..breadboard
        }
    );
    assert_eq!(
        hardware("lp384"),
        Hardware {
            clock_hz: 1_000_000,
            buzzer: true,
            ..Hardware::default()
        }
    );
}

#[test]
fn a_board_file_chooses_the_matrix_order_and_the_lcd_address() {
    let board = load(
        CU.replace("= \"straight\"", "= \"zigzag\"")
            .replace("# lcd_address", "lcd_address"),
    )
    .unwrap();
    assert_eq!(board.name, "my board");
    assert_eq!(board.hardware.matrix, Some(MatrixOrder::Zigzag));
    assert_eq!(board.hardware.lcd, Some(LcdAddress::Fixed(0x27)));
}

#[test]
fn the_example_in_the_manual_is_a_board() {
    let page = include_str!("../../../docs/boards.md");
    let (example, _) = page
        .split_once("```toml\n")
        .unwrap()
        .1
        .split_once("```")
        .unwrap();
    assert_eq!(load(example).unwrap().hardware.clock_hz, 12_000_000);
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let marked = format!("\u{feff}{}", CU.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let variants: [Vec<u8>; 8] = [
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        marked.clone().into(),
        CU.replace(' ', "\u{a0}").into(),
        CU.replace('\n', "\r").into(),
        [b"# caf\xe9\n", CU.as_bytes()].concat(),
        CU.replace("\"P7\"", "\" p7 \"")
            .replace("\"hx8k\"", "\"HX8K\"")
            .into(),
        CU.replace("ball =", "Ball =")
            .replace("[pins]", "[PINS]")
            .into(),
    ];
    for variant in variants {
        assert_eq!(load(variant).unwrap().pins, Board::load("cu").unwrap().pins);
    }
}

#[test]
fn a_mistake_is_reported_with_its_file_line_and_value() {
    #[rustfmt::skip]
    let mistakes = [
        ("clock_divider", "clock_devider", "unknown key `clock_devider`: did you mean `clock_divider`?"),
        ("buzzer ", "buzer ", "unknown key `buzer`: did you mean `buzzer`?"),
        ("\"P8\", active", "\"P8\", activ", "unknown key `activ`: did you mean `active`?"),
        ("\"P7\"", "\"P7\", active = \"low\"", "unknown key `active`"),
        ("\"M7\"", "\"Z99\"", "unknown ball `Z99`"),
        ("\"M7\"", "\"p7\"", "ball `P7` is used twice: `clock` has it on line 17"),
        ("\"K12\"", "\"J11\"", "ball `J11` is used twice"),
        ("lcd_scl ", "LCD_SDA ", "`LCD_SDA` is already on line"),
        ("\"hx8k\"", "\"hx9k\"", "unknown device `hx9k`"),
        ("\"cb132\"", "\"qn32\"", "unknown package `qn32`"),
        ("\"straight\"", "\"zig-zag\"", "did you mean `zigzag`?"),
        ("format = 1", "format = 2\nnew_key = 1", "a later format needs a later icecade"),
        ("100_000_000", "0", "not 0"),
        ("100_000_000", "\"100 MHz\"", "not \"100 MHz\""),
        ("divider = 4", "divider = 5", "not 5"),
        ("divider = 4", "divider = -4", "not -4"),
        ("# lcd_address = 0x27", "lcd_address = 0x4E", "not 0x4E"),
        ("{ ball = \"M7\",  header = \"C9\" }", "\"M7\"", "must be a pin"),
        ("{ ball = \"M7\",  header = \"C9\" }", "[{ ball = \"M7\" }, { ball = \"P9\" }]", "must be one pin"),
        ("{ ball = \"M7\",  header = \"C9\" }", "[]", "this list has no pin"),
        ("buzzer ", "lcd_address = 0x27\nbuzzer ", "move its line above `[pins]`"),
        ("ball = \"M7\",", "", "`ball` is missing"),
        ("\"B28\", active = \"low\",", "\"B28\",", "write `active = \"low\"`"),
        ("\"M7\"", "M7", "not valid TOML"),
        ("buzzer ", "digit_0 ", "`digit_0` needs `digit_1`"),
        ("buzzer ", &" ".repeat(5000), "the limit is 4096 bytes"),
    ];
    for (right, wrong, complaint) in mistakes {
        let line = CU
            .lines()
            .position(|line| line.contains(right))
            .expect(right)
            + 1;
        let error = load(CU.replacen(right, wrong, 1))
            .expect_err(wrong)
            .to_string();
        assert!(
            error.contains(&format!("my board.toml:{line}: ")) && error.contains(complaint),
            "{error}"
        );
    }
}

#[test]
fn what_is_missing_is_named() {
    for key in [
        "format",
        "device",
        "oscillator_hz",
        "clock",
        "vga_vsync",
        "lcd_sda",
        "uart_tx",
    ] {
        let error = load(CU.replace(&format!("\n{key} "), "\n# "))
            .expect_err(key)
            .to_string();
        assert!(error.contains(&format!("`{key}`")), "{error}");
    }
    let (only_inputs, _) = CU.split_once("uart_rx").unwrap();
    assert!(
        load(only_inputs)
            .unwrap_err()
            .to_string()
            .contains("no output")
    );
}

#[test]
fn an_endless_file_is_refused_at_once() {
    assert!(
        Board::load("/dev/zero")
            .unwrap_err()
            .to_string()
            .contains("the limit is 1048576 bytes")
    );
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
    for device in Chip::devices() {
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
        }
    }
}
