//! Board files as people save them, and with their mistakes.

use super::*;
use crate::mangle::mangled;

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
        ("buzzer ", "segments_0 ", "must be a list of 7 pins, and has 1"),
        ("buzzer ", "digit_select ", "`digit_select` needs `segment_a`"),
        ("buzzer ", "digit_0 = { ball = 'P9' }\ndigit_select ", "does not go with `digit_select`"),
        ("# lcd_address = 0x27", "four_buttons = 'yes'", "must be true or false"),
        ("lamp_red ", "LED_red ", "unknown key `LED_red`: did you mean `lamp_red`?"),
        ("clock_divider = 4", "clock_hz = 4\nclock_divider = 4", "delete one of the two"),
        ("clock_divider = 4", "clock_hz = 25", "not 25"),
        ("clock_divider = 4", "clock_hz = 10_000_000", "a divider makes is 12500000 Hz"),
        ("# lcd_address = 0x27", "usb_id = \"6010\"", "two numbers in hexadecimal"),
        ("\"P8\", active", "\"P8\", activ", "unknown key `activ`: did you mean `active`?"),
        ("\"P7\"", "\"P7\", active = \"low\"", "unknown key `active`"),
        ("\"M7\"", "\"Z99\"", "unknown ball `Z99`"),
        ("\"M7\"", "\"p7\"", "ball `P7` is used twice: `clock` has it on line"),
        ("= \"K12\"", "= \"J11\"", "ball `J11` is used twice"),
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
        ("[pins]", "lcd_address = 0x27\n[pins]", "above `[pins]` and `[extra]`"),
        ("ball = \"M7\",", "", "`ball` is missing"),
        ("\"B28\", active = \"low\",", "\"B28\",", "write `active = \"low\"`"),
        ("\"M7\"", "M7", "not valid TOML"),
        ("buzzer ", "digit_0 ", "`digit_0` needs"),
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
        load(only_inputs.replace("\nled = ", "\n# "))
            .unwrap_err()
            .to_string()
            .contains("no output")
    );
}

#[cfg(unix)]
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
fn a_mangled_file_is_refused_by_its_name_or_gives_each_ball_one_use() {
    let mut accepted = 0;
    let samples = [
        CU,
        include_str!("../../../../../constraints/icebreaker.toml"),
    ];
    for file in samples
        .into_iter()
        .flat_map(|sample| mangled(sample, 1_000))
    {
        match load(file) {
            Err(error) => assert!(format!("{error:#}").contains("my board.toml"), "{error:#}"),
            Ok(board) => {
                accepted += 1;
                let balls: BTreeSet<&str> = board.pins.iter().map(|pin| &*pin.ball).collect();
                assert_eq!(balls.len(), board.pins.len());
                assert!(!board.port_names().is_empty());
            }
        }
    }
    assert!((50..1_950).contains(&accepted), "{accepted}");
}
