//! Which of the pins that a circuit does not meet are driven.

use super::{circuit, load, mounted, run};
use crate::flow::board::Board;
use crate::flow::payload::Payload;
use crate::flow::quartus;
use crate::hdl::circuit::Circuit;

/// The ports of `top` with this direction.
fn ports(circuit: &Circuit, board: Board, direction: &str) -> Vec<String> {
    let verilog = circuit.mount(board).unwrap().verilog().unwrap();
    let (header, _) = verilog.split_once(");").unwrap();
    let lines = header
        .lines()
        .filter(|line| line.trim_start().starts_with(direction));
    let name = |line: &str| line.rsplit(' ').next().unwrap().replace(',', "");
    lines.map(name).collect()
}

fn serial_loop() -> Circuit {
    circuit!(|self| { uart_rx: Signal<In, Bit>, uart_tx: Signal<Out, Bit> } {
        self.uart_tx.next = self.uart_rx.val();
    })
}

fn red_lamp() -> Circuit {
    circuit!(|self| { lamp_red: Signal<Out, Bit> } { self.lamp_red.next = true; })
}

#[test]
fn only_a_boards_own_lights_and_serial_line_are_held() {
    let lamps = "lamp_yellow lamp_green lamp_blue";
    for (board, held) in [
        (
            "icebreaker",
            format!("{lamps} status uart_tx led_red led_green"),
        ),
        ("icestick", format!("{lamps} status uart_tx")),
        ("go-board", format!("{lamps} segments uart_tx")),
        ("cu-io", format!("{lamps} status segment digit uart_tx")),
        ("cu2-io", format!("{lamps} status segment digit uart_tx")),
        ("de1-soc", format!("{lamps} status segments")),
        ("cu", "status uart_tx".into()),
        ("cu2", "status uart_tx".into()),
        ("upduino", String::new()),
        ("lp384", String::new()),
    ] {
        let mut driven = ports(&red_lamp(), load(board).unwrap(), "output");
        driven.retain(|port| !port.starts_with("lamp_red"));
        for name in held.split_whitespace() {
            let count = driven.len();
            driven.retain(|port| !port.starts_with(name));
            assert!(driven.len() < count, "{name} is not held on {board}");
        }
        assert_eq!(driven, [""; 0], "{board}");
        assert_eq!(ports(&red_lamp(), load(board).unwrap(), "inout"), [""; 0]);
    }
}

#[test]
fn a_serial_circuit_leaves_the_icebreakers_sockets_alone() {
    let board = mounted(&serial_loop(), "icebreaker").board;
    assert!(board.pins.iter().all(|pin| pin.header.is_none()));
}

#[test]
fn an_led_on_a_header_is_neither_driven_nor_pulled_up() {
    let board = mounted(&serial_loop(), "cu").board;
    assert!(crate::flow::pcf::emit(&board, false).contains("set_io lamp_green A3\n"));
    let inputs = ports(&serial_loop(), load("cu").unwrap(), "input");
    let lights = [
        "lamp_red",
        "lamp_yellow",
        "lamp_green",
        "lamp_blue",
        "status_0",
    ];
    assert_eq!(inputs[1..6], lights);
    run(&red_lamp(), "cu", "step\nexpect lamps red").unwrap();
}

#[test]
fn a_users_file_holds_what_it_calls_fitted_or_asks_to_have_held() {
    let board = "lamp_red = { ball = 99 }\nlamp_green = { ball = 98, fitted = 'LED' }
        lamp_blue = { ball = 97 }\nuart_tx = { ball = 8 }\nbuzzer = { ball = 78, fitted = 'piezo' }
        matrix = { ball = 79, header = 'J2.2', fitted = 'a plug-in panel' }
        [extra]\nrelay = { ball = 80, direction = 'out' }\nspare = 81";
    assert_eq!(
        ports(&red_lamp(), load(board).unwrap(), "output"),
        ["lamp_red", "lamp_green", "buzzer", "relay"]
    );
}

#[test]
fn the_other_pins_of_a_part_that_the_circuit_uses_are_held() {
    let syncs = circuit!(|self| { vga_hsync: Signal<Out, Bit> } { self.vga_hsync.next = false; });
    for (board, port) in [("icebreaker", "vga_blue_3"), ("de1-soc", "vga_clock")] {
        assert!(ports(&syncs, load(board).unwrap(), "output").contains(&port.into()));
    }
}

#[test]
fn quartus_gets_an_input_where_a_header_pin_is_spare() {
    let design = mounted(&red_lamp(), "de1-soc");
    let [(_, verilog), _, (_, settings), _] = quartus::project(&design).unwrap();
    assert!(verilog.contains("input  wire [9:0] GPIO_0"));
    assert!(settings.contains("WEAK_PULL_UP_RESISTOR ON -to GPIO_0[0]"));
}
