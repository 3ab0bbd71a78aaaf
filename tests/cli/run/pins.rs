//! The options of the engines at the pins.

use serde_json::{Value, json};

use super::{Desk, changes};

const POCKET: &str = "simon script.txt --board lp384 --engine board";
const ON_VERILATOR: &str = "simon script.txt --board lp384 --engine verilog";

#[test]
fn what_the_board_lacks_is_refused_before_any_tool_runs() {
    for (line, complaint) in [
        ("press select", "the board lp384 has no `select` button"),
        ("switch 3 on", "the board lp384 has no switch 3"),
        ("knob 2", "the board lp384 has no knob"),
        ("screenshot a.png", "the board lp384 has no VGA pins"),
    ] {
        let desk = Desk::with(format!("wait 1s\n{line}"));
        let mut command = desk.command(ON_VERILATOR);
        command.env("PATH", "");
        super::assert_fails(command, 1, &format!("script.txt:2: {complaint}"));
    }
}

#[test]
fn an_output_that_the_board_lacks_is_null() {
    let panel = &Desk::with("press red\nshow").panels(POCKET)[0];
    assert_eq!(panel["lamps"], json!([true, false, false, false]));
    for field in ["status", "digits", "text", "grid", "serial"] {
        assert_eq!(panel.get(field), Some(&Value::Null));
    }
}

#[test]
fn the_pins_are_recorded_and_the_buzzer_is_heard() {
    let desk = Desk::with("wait 100ms\npress red\nwait 60ms\n");
    desk.run(&format!("{POCKET} --vcd run.vcd --wav run.wav"));
    let pressed = [
        (0, "1".into()),
        (100_515_000, "0".into()),
        (140_515_000, "1".into()),
    ];
    assert_eq!(changes(&desk.read("run.vcd"), "button_left"), pressed);
    assert_eq!(desk.pitch_hz("run.wav", 0, 99), 0);
    assert!(desk.pitch_hz("run.wav", 110, 230).abs_diff(330) <= 3);
}

#[test]
fn bounce_reaches_the_pin_and_still_makes_one_press() {
    let desk = Desk::with("press red\nexpect lamps red\n");
    desk.run(&format!("{POCKET} --vcd run.vcd --bounce 7"));
    assert!(changes(&desk.read("run.vcd"), "button_left").len() > 6);
}

#[test]
fn every_inner_signal_can_be_recorded_under_a_readable_name() {
    assert_records_every_signal(POCKET, "lamp_red", "1");
}

#[test]
#[ignore = "needs Verilator"]
fn verilator_records_them_too() {
    assert_records_every_signal(ON_VERILATOR, "console_lamps", "b0001");
}

fn assert_records_every_signal(run: &str, lamps: &str, red: &str) {
    let desk = Desk::with("wait 1ms\nhold red\nwait 6ms\n");
    desk.run(&format!("{run} --vcd run.vcd --vcd-all"));
    let vcd = desk.read("run.vcd");
    assert!(vcd.contains("$scope module console $end") && !vcd.contains("__024"));
    let lit = changes(&vcd, lamps).pop().unwrap();
    assert!(
        lit.1 == red && (1_515_000..5_000_000).contains(&lit.0),
        "{lit:?}"
    );
    #[cfg(target_os = "linux")]
    desk.assert_fails(
        &format!("{run} --vcd /dev/full --vcd-all"),
        1,
        "cannot write the VCD file",
    );
}

#[test]
fn a_screenshot_is_a_png_of_a_whole_frame() {
    let desk = Desk::with("screenshot early.png\n");
    desk.assert_fails("letters script.txt --engine board", 1, "no whole frame yet");
    assert!(!desk.path("early.png").exists());
    let desk = Desk::with("wait 40ms\nscreenshot \"my screen.png\"\n");
    desk.run("letters script.txt --engine board");
    let file = std::io::Cursor::new(std::fs::read(desk.path("my screen.png")).unwrap());
    assert_eq!(
        png::Decoder::new(file).read_info().unwrap().info().size(),
        (640, 480)
    );
}

#[test]
fn without_a_compiler_the_board_engine_says_so_once_and_shows_the_same() {
    let desk = Desk::with("press red\nshow\nwait 400ms\nshow");
    let mut command = desk.command(POCKET);
    command.env("PATH", "").env_remove("RUSTC");
    command.env("ICECADE_CACHE", desk.path("cache"));
    let output = command.assert().success().get_output().clone();
    let notes = String::from_utf8_lossy(&output.stderr);
    assert_eq!(notes.matches("cannot run `rustc`").count(), 1, "{notes}");
    assert_eq!(String::from_utf8_lossy(&output.stdout), desk.run(POCKET));
}
