//! Where a board's clock comes from.

use super::*;
use crate::board::clock::Source;

fn is_on_pad(board: &Board) -> bool {
    matches!(board.clock.source, Source::Pll(pll) if pll.on_pad)
}

#[test]
fn the_pll_comes_unasked_when_a_part_needs_it_and_the_user_is_told() {
    for (clock, on_pad) in [("clock:35", true), ("clock:20", false)] {
        let board = sketch(UP5K, 12_000_000, &format!("{clock} {VGA}")).unwrap();
        assert_eq!((board.clock.hz, is_on_pad(&board)), (25_125_000, on_pad));
        assert!(
            board.remarks[0].contains("VGA needs a clock of 25 MHz, so the PLL makes 25.125 MHz")
        );
    }
    let matrix = sketch(HX1K, 16_000_000, "clock:21 matrix:78").unwrap();
    assert_eq!(matrix.clock.hz, 25_000_000);
    let content = sketch(HX1K, 12_000_000, "clock:21 matrix:78").unwrap();
    assert_eq!(
        (content.clock.source, content.remarks.len()),
        (Source::Pin, 0)
    );
}

#[test]
fn a_divider_comes_unasked_unless_the_pll_comes_nearer() {
    let go_vga = "clock:15 vga_red:36 vga_green:29 vga_blue:28 vga_hsync:26 vga_vsync:27";
    for (chip, oscillator_hz, pins, hz) in [
        (GO, 100_000_000, go_vga, 25_000_000),
        (GO, 50_350_000, go_vga, 25_175_000),
        (GO, 128_000_000, "clock:15 buzzer:78", 32_000_000),
        (HX1K, 200_000_000, "clock:21 buzzer:78", 25_000_000),
        (UP5K, 100_000_000, &format!("clock:20 {VGA}"), 25_000_000),
    ] {
        let board = sketch(chip, oscillator_hz, pins).unwrap();
        assert_eq!((board.clock.source, board.clock.hz), (Source::Pin, hz));
        assert!(board.remarks[0].contains("so a divider makes"));
        board.check_clock().unwrap();
    }
    let nearer = sketch(HX1K, 128_000_000, "clock:21 buzzer:78").unwrap();
    assert!(nearer.clock.hz.abs_diff(25_000_000) < 500_000);
}

#[test]
fn a_rate_that_is_asked_for_comes_from_a_divider_or_else_from_the_pll() {
    let asking =
        |chip, hz: u32, pins| sketch(&format!("{chip}\nclock_hz = {hz}"), 12_000_000, pins);
    let divided = asking(HX1K, 3_000_000, "clock:21 buzzer:78").unwrap().clock;
    assert_eq!((divided.source, divided.hz), (Source::Pin, 3_000_000));
    assert_eq!(
        asking(HX1K, 48_000_000, "clock:21 buzzer:78")
            .unwrap()
            .clock
            .hz,
        48_000_000
    );
    assert!(is_on_pad(
        &asking(HX1K, 48_000_000, "clock:49 buzzer:78").unwrap()
    ));
    for (chip, pins, complaint) in [
        (GO, "clock:15 buzzer:78", "the iCE40HX1K-VQ100 has no PLL"),
        (
            UP5K,
            "clock:20 buzzer:21 switch_0:35",
            "its pad, ball 35, is an input: move `switch_0`",
        ),
    ] {
        let error = asking(chip, 48_000_000, pins).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn an_ultraplus_with_no_clock_pin_runs_on_its_own_oscillator() {
    let clock = sketch(UP5K, 12_000_000, "buzzer:21").unwrap().clock;
    assert_eq!(
        (clock.source, clock.fastest_hz()),
        (Source::Inner, 13_200_000)
    );
    let error = sketch(UP5K, 25_000_000, "buzzer:21").unwrap_err();
    assert!(error.to_string().contains("48, 24, 12 or 6 MHz"));
}

#[test]
fn a_clock_that_cannot_serve_a_part_is_refused_with_the_reason() {
    let go_vga = "clock:15 vga_red:36 vga_green:29 vga_blue:28 vga_hsync:26 vga_vsync:27";
    for (chip, hz, pins, reason) in [
        (
            GO,
            999_999,
            "clock:15 buzzer:78",
            "the games need 1 to 100 MHz",
        ),
        (
            GO,
            100_000_001,
            "clock:15 buzzer:78",
            "the games need 1 to 100 MHz",
        ),
        (
            GO,
            7_000_000,
            "clock:15 lcd_sda:78 lcd_scl:79",
            "the LCD needs 8 MHz",
        ),
        (
            GO,
            7_000_000,
            "clock:15 matrix:78",
            "the matrix needs 8 MHz",
        ),
        (GO, 7_000_000, "clock:15 uart_tx:78", "the UART needs 8 MHz"),
        (
            GO,
            6_000_000,
            "clock:15 status:78",
            "needs a clock of 7 MHz",
        ),
        (
            GO,
            16_000_000,
            "clock:15 matrix:78",
            "as at 12, 25 or 50 MHz",
        ),
        (GO, 12_000_000, go_vga, "VGA needs a clock of 25 MHz"),
        (GO, 75_000_000, go_vga, "VGA needs a clock of 25 MHz"),
        (UP5K, 24_000_000, VGA, "too loose for VGA"),
        (UP5K, 12_000_000, "matrix:21", "too loose for the matrix"),
        (UP5K, 12_000_000, "uart_tx:21", "too loose for the UART"),
    ] {
        let board = sketch(chip, hz, pins).unwrap();
        let error = format!("{:#}", board.check_clock().unwrap_err());
        assert!(
            error.contains("change the clock") && error.contains(reason),
            "{error}"
        );
    }
    for hz in [12_000_000, 25_000_000, 50_000_000] {
        sketch(GO, hz, "clock:15 matrix:78")
            .unwrap()
            .check_clock()
            .unwrap();
    }
}
