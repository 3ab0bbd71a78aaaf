use super::*;
use crate::mangle::mangled;
use crate::peripherals::kit::pin::{self, Pin};

const PCF: &str = r#"# A pocket game
set_io -nowarn CLK_12M 21   # the oscillator
set_frequency CLK_12M 12
set_io --warn-no-port led[1] 98
set_io led[0] 99 // the first "LED"
set_io -pullup yes -pullup_resistor 10K Button_Left 78
set_io {switch[2]} 79 -pullup no -io_std SB_LVCMOS
set_io -pullup yes sense 80
set_io lamp_red[0] 97
set_io lamp_red[1] 96
set_io gap[3] 81
set_io vga_hsync 87
set_io SCK 70
set_io -nowarn DONE 65
set_location counter 1 2 3
"#;

const OLD_ACF: &str = "pin clk CLOCK;\nclock clk 100 MHz;\n\
    pin usb_rx USB_TX; pin usb_tx USB_RX;\n\
    pin button_up B28 pullup; // under the thumb\npin dip[0] B30 pulldown;\npin status LED2;\n";

const NEW_ACF: &str = "/** A note
  pin not_this A3 **/
PINOUT(V2), STANDARD(LVCMOS33) {
    pin clk CLOCK FREQUENCY(100MHz)
    pin grid[1][0] A5 /* here */
    pin grid[0][0] A3
    pin grid[0][1] A4
    pin grid[1][1] A6
    native {
        create_clock -period 10 [get_ports {acf_port(clk)}] // pin nor_this A9
    }
    PULL(UP) {
        pin button_up A24
    }
    pin status LED2
}";

fn stick() -> Wishes {
    Wishes {
        device: Some("HX1K".into()),
        package: Some("tq144".into()),
        ..Wishes::default()
    }
}

fn like(board: &str) -> Wishes {
    Wishes {
        like: Some(board.into()),
        ..Wishes::default()
    }
}

fn imported(text: &str, wishes: &Wishes) -> Result<Imported> {
    import(
        &[("mine".into(), text.into())],
        wishes,
        Path::new("mine.toml"),
    )
}

/// Each pin as `port=ball`, with `!` if it is active low and `^` if it is pulled up.
fn summary<'a>(pins: impl IntoIterator<Item = &'a Pin>) -> String {
    let word = |pin: &Pin| {
        let low = if pin.active_low { "!" } else { "" };
        let up = if pin.pull == pin::Pull::Up { "^" } else { "" };
        format!("{}={}{low}{up}", pin.port, pin.ball)
    };
    let mut words = Vec::from_iter(pins.into_iter().map(word));
    words.sort();
    words.join(" ")
}

#[track_caller]
fn assert_pins(text: &str, wishes: &Wishes, known: &str, extra: &str) -> Imported {
    let imported = imported(text, wishes).unwrap();
    assert_eq!(summary(&imported.board.pins), known);
    assert_eq!(summary(imported.board.extra.pins()), extra);
    imported
}

#[test]
fn a_pcf_keeps_its_buses_pull_ups_comments_and_clock() {
    let Imported { text, board, notes } = assert_pins(
        PCF,
        &stick(),
        "button_left=78!^ clock=21 lamp_red_0=97 lamp_red_1=96 switch_2=79",
        "gap_3=81 led_0=99 led_1=98 sck=70 sense=80^ vga_hsync=87",
    );
    assert_eq!(board.clock.hz, 12_000_000);
    assert!(text.contains("led = [\n    { ball = \"99\" }, # the first \"LED\"\n"));
    assert!(notes[0].ends_with("no user pin `65`, so `DONE` is left out"));
    assert!(
        notes
            .last()
            .unwrap()
            .starts_with("`vga_hsync` is under `[extra]`")
    );
    assert!(board.remarks.is_empty());
    for ending in ["\r\n", "\r"] {
        let saved_otherwise = imported(&PCF.replace('\n', ending), &stick());
        assert_eq!(saved_otherwise.unwrap().text, text);
    }
}

#[test]
fn an_acf_names_connector_pins_which_lead_to_other_balls_on_each_cu() {
    let old = assert_pins(
        OLD_ACF,
        &like("cu"),
        "button_up=G11!^ clock=P7 status=K12 uart_rx=P14^ uart_tx=M9",
        "dip_0=G12",
    );
    assert_eq!(
        old.board.pin("button_up").unwrap().header.as_deref(),
        Some("B28")
    );
    assert!(old.board.usb.can_be_flashed() && old.board.clock.hz == 25_000_000);
    assert!(old.notes.iter().any(|note| note.contains("no pull-downs")));

    let grid = "grid_0=C1 grid_1=H3 grid_2=D3 grid_3=J1";
    assert_pins(
        NEW_ACF,
        &like("cu2"),
        "button_up=D1!^ clock=P7 status=G12",
        grid,
    );
    assert_pins("pin lamp[0] A11", &like("cu-io"), "clock=P7", "lamp_0=E1");
}

#[test]
fn the_connectors_agree_with_the_built_in_boards() {
    for (name, version) in [("cu-io", 1), ("cu2-io", 2)] {
        let board = Board::load(name).unwrap();
        let connectors = Vec::from_iter(target::cu_connectors(version));
        let pins = board.pins.iter().chain(board.extra.pins());
        let named =
            Vec::from_iter(pins.filter_map(|pin| Some((pin.header.as_deref()?, &*pin.ball))));
        assert!(named.len() > 60 && named.iter().all(|pair| connectors.contains(pair)));
        let mut balls = Vec::from_iter(board.chip.balls());
        balls.retain(|ball| connectors.iter().filter(|(_, own)| own == ball).count() == 1);
        assert_eq!(balls.len(), connectors.len());
    }
}

#[test]
fn the_pin_file_of_each_built_in_board_comes_back_with_its_balls() {
    for board in Board::built_in()
        .unwrap()
        .iter()
        .filter(|board| board.chip.is_ice40())
    {
        let back = imported(&crate::pcf::emit(board, true), &like(&board.name))
            .unwrap()
            .board;
        for pin in &board.pins {
            let mut found = back.pins.iter().chain(back.extra.pins());
            assert!(found.any(|other| (&other.port, &other.ball) == (&pin.port, &pin.ball)));
        }
    }
}

#[test]
fn renamed_ports_serve_the_games() {
    let text = "set_io XTAL 35\nset_io BTN_N 10\nset_io LED[0] 11\nset_io LED[1] 37\nset_io SW[0] 2\nset_io ALIAS 11";
    let renames = [
        ("xtal", "clock"),
        ("BTN_N", "button_left"),
        ("LED[0]", "status"),
        ("SW", "switch"),
    ];
    let wishes = Wishes {
        device: Some("up5k".into()),
        package: Some("sg48".into()),
        oscillator_hz: Some(12_000_000),
        renames: renames.map(|(old, new)| (old.into(), new.into())).into(),
        active_low: vec!["LED".into()],
        like: None,
    };
    let known = "button_left=10! clock=35 status=11! switch_0=2";
    let board = assert_pins(text, &wishes, known, "alias=11 led_1=37!").board;
    let button = board.pins.iter().find(|pin| pin.is("button_left"));
    assert!(button.unwrap().active_low);

    let rows =
        "pin dip[0][0] B30\npin dip[0][1] B31\npin dip[1][0] B33\npin dip[1][1] B34\npin a A2";
    let wishes = Wishes {
        renames: vec![
            ("dip".into(), "switch".into()),
            ("a".into(), "buzer".into()),
        ],
        ..like("cu")
    };
    let switches = "clock=P7 switch_0=G12 switch_1=F12 switch_2=F11 switch_3=E11";
    let notes = assert_pins(rows, &wishes, switches, "buzer=M1").notes;
    assert!(notes[0].starts_with("`buzer` is under `[extra]`"));

    assert_pins("set_io spi_clk 2", &like("upduino"), "", "spi_clk=2");
}

#[test]
fn a_pull_down_is_emulated_where_the_model_knows_that_to_be_safe() {
    let text = "pin dip B30 pulldown\npin switch_8 B42 pulldown\npin lamp LED2 pulldown";
    let board = imported(text, &like("cu-io")).unwrap().board;
    let pins = board.pins.iter().chain(board.extra.pins());
    let drained = pins.filter(|pin| pin.pull == pin::Pull::EmulatedDown);
    assert_eq!(summary(drained), "dip=G12 switch_8=D10");
}

#[test]
fn a_pull_ups_strength_reaches_the_pin_file_on_a_chip_that_has_it() {
    let lines = [
        "set_io -pullup yes -pullup_resistor 10K button_left 2\n",
        "set_io -pullup yes -pullup_resistor 3P3K lcd_sda 3\n",
        "set_io -pullup yes lcd_scl 4\n",
        "set_io -pullup yes -pullup_resistor 6P8K sense 9\n",
    ];
    let Imported {
        text, mut board, ..
    } = imported(&lines.concat(), &like("icebreaker")).unwrap();
    board.pins.extend(board.extra.pins().cloned());
    let pin_file = crate::pcf::emit(&board, false);
    assert!(
        lines.iter().all(|line| pin_file.contains(line)),
        "{pin_file}"
    );
    for (right, wrong, complaint) in [
        ("up5k", "u4k", "have only one strength"),
        ("pull = \"up\", ", "", "needs `pull = \"up\"`"),
        ("10K", "4K7", "the choices are 3P3K"),
    ] {
        let text = text.replace(right, wrong);
        let error = file::parse(&Source::new(Path::new("mine"), &text).unwrap()).unwrap_err();
        assert!(error.to_string().contains(complaint), "{error}");
    }
    let notes = imported(&lines.concat(), &like("icestick")).unwrap().notes;
    assert!(notes[0].contains("have only one strength"));
}

fn chip(device: &str, package: &str, oscillator_hz: Option<u32>) -> Wishes {
    Wishes {
        device: Some(device.into()),
        package: Some(package.into()),
        oscillator_hz,
        ..Wishes::default()
    }
}

#[test]
fn a_chip_may_be_named_as_nextpnr_or_its_own_print_names_it() {
    for (device, package, ball, name) in [
        ("hx8k", "tq144:4k", "21", "iCE40HX4K-TQ144"),
        ("hx4k", "TQ144:4K", "21", "iCE40HX4K-TQ144"),
        ("lp8k", "cm81:4k", "A1", "iCE40LP4K-CM81"),
        ("iCE40HX1K", "TQ144", "21", "iCE40HX1K-TQ144"),
    ] {
        let other = if ball == "21" { "1" } else { "A2" };
        let pins = format!("set_io clock {ball}\nset_io buzzer {other}");
        let wishes = chip(device, package, Some(12_000_000));
        let Imported { text, board, .. } = imported(&pins, &wishes).unwrap();
        assert_eq!(board.chip.to_string(), name);

        let text = text.replace(board.chip.package, package);
        let by_hand = text.replace(board.chip.device, device.trim_start_matches("iCE40"));
        let loaded = file::parse(&Source::new(Path::new("mine"), &by_hand).unwrap());
        assert_eq!(loaded.unwrap().chip, board.chip);
    }
}

#[test]
fn a_file_with_no_clock_is_told_to_add_its_line() {
    for wishes in [
        chip("hx1k", "tq144", Some(12_000_000)),
        chip("hx1k", "tq144", None),
        chip("up5k", "sg48", Some(25_000_000)),
        chip("up5k", "sg48", None),
    ] {
        let error = imported("set_io relay 2", &wishes).err().unwrap();
        assert!(error.to_string().contains("`set_io clock BALL`"), "{error}");
    }
}

#[test]
fn what_is_missing_or_wrong_is_named_with_its_line_or_its_option() {
    let renaming = Wishes {
        renames: vec![("lde".into(), "status".into())],
        ..stick()
    };
    for (text, wishes, complaint) in [
        (
            PCF,
            Wishes::default(),
            "\n    --device hx1k --package tq144",
        ),
        (PCF, like("icestik"), "did you mean `icestick`?"),
        (
            PCF,
            like("cu"),
            "line 2: the iCE40HX8K-CB132 has no user pin `21`",
        ),
        (PCF, renaming, "no port `lde`: did you mean `led`?"),
        (OLD_ACF, stick(), "add `--like cu`"),
        (
            NEW_ACF,
            like("cu"),
            "line 4: this pin is for the connectors of a V2",
        ),
        ("set_io clk 21\nset_io a 1", stick(), "`--oscillator 12MHz`"),
        (
            "set_io clk_1 21\nset_io clk_2 1",
            stick(),
            "`--rename PORT=clock`",
        ),
        (
            "set_io a 1\nset_io b",
            stick(),
            "line 2: `set_io` takes a port and a ball",
        ),
        ("set_io -up a 1", stick(), "no option `-up`"),
        ("set_io a[x] 1", stick(), "line 1: `a[x]` is no port"),
        (
            "set_io a[0] 1\nset_io A_0 2",
            like("icestick"),
            "line 2: this pin would be `a_0`",
        ),
        (
            "set_io buzzer 1\nset_io status 1",
            like("icestick"),
            "ball 1 cannot be `buzzer`",
        ),
        ("pin a D2", like("cu"), "`D2` is no pin of a Cu V1"),
        (
            "\nPULL(UP) {\npin a A2",
            like("cu"),
            "line 2: this `{` is never closed",
        ),
        ("pin a A2 STANDARD(TMDS_33)", like("cu"), "for an Au"),
        ("format = 1", stick(), "mine has no pin"),
    ] {
        let Err(error) = imported(text, &wishes) else {
            panic!("no `{complaint}`");
        };
        assert!(format!("{error:#}").contains(complaint), "{error:#}");
    }
}

#[test]
fn a_mangled_file_gives_a_board_of_its_own_size_or_a_short_error() {
    let renamed = PCF.replace("set_frequency", "#");
    for (sample, board) in [(&*renamed, "icestick"), (OLD_ACF, "cu"), (NEW_ACF, "cu2")] {
        let mut boards = 0;
        for bytes in mangled(sample, 300) {
            let text = String::from_utf8_lossy(&bytes);
            match imported(&text, &like(board)) {
                Ok(imported) => {
                    assert!(imported.text.len() < 1000 + 4 * text.len(), "{text}");
                    boards += 1;
                }
                Err(error) => {
                    let error = format!("{error:#}");
                    assert!(
                        error.len() < 500 && !error.contains("mine.toml"),
                        "{error}\n{text}"
                    );
                }
            }
        }
        assert!((30..270).contains(&boards), "{boards}");
    }
    let huge = "set_io a[65535][65535][65535][65535][65535] 1\nset_io a[0] 2";
    assert_eq!(
        imported(huge, &like("icestick"))
            .unwrap()
            .board
            .extra
            .pins()
            .count(),
        2
    );
    assert!(pin_file::parse(&"pin a A2\n".repeat(1001), Format::Acf).is_err());
}
