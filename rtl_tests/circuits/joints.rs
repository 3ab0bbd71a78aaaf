//! Which pins a port meets, and what becomes of the others.

use super::{circuit, load, mounted, run};
use crate::flow::board::Board;
use crate::flow::payload::Payload;
use crate::flow::quartus;
use crate::hdl::circuit::Circuit;
use crate::rtl_tests::parts::assert_refused;

/// The ball under each bit of a port.
fn balls(circuit: &Circuit, board: &str, port: &str) -> String {
    let board = mounted(circuit, board).board;
    let joint = board
        .joints
        .iter()
        .find(|joint| joint.name == port)
        .unwrap();
    let pins = joint
        .bits
        .iter()
        .flatten()
        .map(|&pin| &*board.pins[pin].ball);
    pins.collect::<Vec<_>>().join(" ")
}

fn verilog(circuit: &Circuit, board: &str) -> String {
    mounted(circuit, board).verilog().unwrap()
}

fn whole_io() -> Circuit {
    circuit!(|self| { switch: Signal<In, Bits<24>>, led: Signal<Out, Bits<24>>, segment: Signal<Out, Bits<8>> } {
        self.led.next = self.switch.val();
        self.segment.next = self.switch.val().get_bits::<8>(0);
    })
}

#[test]
fn the_ios_leds_switches_and_segments_are_buses() {
    for (board, port, expected) in [
        (
            "cu-io",
            "led",
            "G14 F14 E12 E14 D14 C14 B14 A12 C10 C9 A11 A10 A7 A6 A4 A3 A2 A1 C3 D3 B1 C1 D1 E1",
        ),
        (
            "cu-io",
            "switch",
            "G12 F12 F11 E11 D12 D11 C12 C11 D10 D9 D7 D6 C7 C6 A5 C5 D5 C4 D4 E4 F4 F3 H4 G4",
        ),
        ("cu-io", "segment", "J1 J3 N1 K4 K3 L1 M1 P1"),
        (
            "cu2-io",
            "led",
            "E12 D14 F12 E14 C14 D12 B14 C12 C11 A12 C10 A11 C9 A10 A7 C7 A6 C6 A5 C5 A4 C4 G4 D5",
        ),
        (
            "cu2-io",
            "switch",
            "H11 G11 F11 E11 D11 D10 G1 D9 H1 D7 D6 M6 P4 M4 P3 L4 P2 L1 J3 M1 K3 N1 P1 M3",
        ),
    ] {
        assert_eq!(balls(&whole_io(), board, port), expected);
    }
}

#[test]
fn one_bit_lights_a_whole_lamp_and_a_list_has_members() {
    let circuit = circuit!(|self| { lamp_red: Signal<Out, Bit>, led_3: Signal<Out, Bit> } {
        self.lamp_red.next = true;
        self.led_3.next = true;
    });
    assert_eq!(balls(&circuit, "cu-io", "lamp_red"), "B1 C1 D1 E1");
    assert_eq!(balls(&circuit, "cu-io", "led_3"), "E14");
    run(
        &circuit,
        "cu-io",
        "step\nexpect lamps red\nexpect digits null",
    )
    .unwrap();
}

#[test]
fn the_list_of_names_has_each_bus_in_place_of_its_members() {
    let names = load("de1-soc").unwrap().port_names();
    let has = |name: &str| names.iter().any(|listed| listed == name);
    assert!(has("switch (10 bits)") && !has("switch_0"), "{names:?}");
    assert!(has("segments_0 (7 bits)"), "{names:?}");
    assert!(has("button (4 bits)") && has("button_left"), "{names:?}");
}

#[test]
fn a_narrow_colour_takes_the_top_bits_of_its_pins() {
    let circuit =
        circuit!(|self| { vga_red: Signal<Out, Bits<2>> } { self.vga_red.next = 2.into(); });
    assert_eq!(balls(&circuit, "icebreaker", "vga_red"), "47 45");
}

#[test]
fn an_output_that_is_left_alone_is_held_off() {
    let circuit = circuit!(|self| { lamp_red: Signal<Out, Bit> } { self.lamp_red.next = true; });
    for (board, lines) in [
        (
            "cu-io",
            &["lamp_blue_0 = 1'b0", "segment_a = 1'b1", "uart_tx = 1'b1"][..],
        ),
        ("icebreaker", &["led_green = 1'b1"]),
        ("go-board", &["uart_tx = 1'b1"]),
    ] {
        let verilog = verilog(&circuit, board);
        for line in lines {
            assert!(
                verilog.contains(&format!("assign {line};")),
                "{line} on {board}"
            );
        }
        for undriven in ["button", "switch", "lcd", "pmod"] {
            assert!(!verilog.contains(undriven), "{undriven} on {board}");
        }
    }
}

#[test]
fn a_socket_that_is_taken_over_is_not_driven_for_its_usual_part() {
    let circuit = circuit!(|self| { pmod1a_0: Signal<In, Bit>, lamp_red: Signal<Out, Bit> } {
        self.lamp_red.next = self.pmod1a_0.val();
    });
    assert!(!verilog(&circuit, "icebreaker").contains("vga"));
}

#[test]
fn one_enable_serves_a_bus_and_no_more_of_its_socket() {
    let circuit = circuit!(|self| { pmod: Signal<Out, Bits<2>>, pmod_enable: Signal<Out, Bit> } {
        self.pmod.next = 1.into();
        self.pmod_enable.next = true;
    });
    assert_eq!(balls(&circuit, "go-board", "pmod_enable"), "65 64");
}

#[test]
fn two_bits_of_one_port_cannot_share_a_ball() {
    let circuit = circuit!(|self| { x: Signal<Out, Bits<2>> } { self.x.next = 1.into(); });
    let board = load("[extra]\nx_0 = 78\nx_1 = 78").unwrap();
    assert_refused(circuit.mount(board), &["both meet ball 78"]);
}

#[test]
fn every_built_in_board_takes_a_circuit() {
    let lamp = circuit!(|self| { led: Signal<Out, Bits<4>> } { self.led.next = 5.into(); });
    let node = circuit!(|self| { node_a: Signal<Out, Bit> } { self.node_a.next = true; });
    for name in Board::names() {
        let (circuit, script) = match name {
            "tinysimon" => (&node, "wait 1ms\nexpect port node_a 1"),
            _ => (&lamp, "wait 1ms\nexpect port led 5"),
        };
        run(circuit, name, script).unwrap();
        assert!(verilog(circuit, name).contains("Sample circuit ("));
    }
    let design = mounted(&lamp, "de1-soc");
    let [(_, verilog), _, (_, settings), _] = quartus::project(&design).unwrap();
    assert!(
        verilog.contains("output wire [9:0] LEDR") && verilog.contains(".lamp_blue_1(LEDR[3])")
    );
    assert!(settings.contains("set_location_assignment PIN_V18 -to LEDR[3]"));
}

#[test]
fn a_port_that_cannot_meet_its_pins_is_refused_with_the_cure() {
    macro_rules! with_port {
        ($name:ident: In<$type:ty>) => {
            circuit!(|self| { $name: Signal<In, $type>, buzzer: Signal<Out, Bit> } { self.buzzer.next = false; })
        };
        ($name:ident: Out<$type:ty>) => {
            circuit!(|self| { $name: Signal<Out, $type>, lamp_red: Signal<Out, Bit> } {
                self.$name.next = 0.into();
                self.lamp_red.next = false;
            })
        };
    }
    for (circuit, words) in [
        (
            with_port!(buton_up: In<Bit>),
            &[
                "`buton_up` meets no pin of cu-io",
                "did you mean `button_up`?",
            ][..],
        ),
        (
            with_port!(led_green: Out<Bits<1>>),
            &["did you mean `lamp_green`?", "led (24 bits)"],
        ),
        (with_port!(clk: In<Clock>), &["`clk`", "rename it `clock`"]),
        (with_port!(switch: In<Bits<25>>), &["has 25 bits", "has 24"]),
        (
            with_port!(switch: In<Signed<8>>),
            &["must be a `Bit`, or `Bits`"],
        ),
        (with_port!(status: In<Bit>), &["an output of the board"]),
        (
            with_port!(switch_20: Out<Bits<1>>),
            &["an input of the board"],
        ),
        (
            with_port!(led: Out<Bits<24>>),
            &["`led` and `lamp_red` both meet ball B1"],
        ),
        (
            with_port!(matrix_enable: Out<Bits<1>>),
            &["only a pin that goes both ways"],
        ),
    ] {
        assert_refused(circuit.mount(load("cu-io").unwrap()), words);
    }
    assert_refused(
        Circuit::new("../up", crate::parts::Divider::default),
        &["`../up`"],
    );
}

#[test]
fn a_forgotten_line_is_named() {
    let register = circuit!(|self| { clock: Signal<In, Clock>, status: Signal<Out, Bit>, lit: DFF<Bit> } {
        self.status.next = self.lit.q.val();
    });
    let part = circuit!(|self| { clock: Signal<In, Clock>, status: Signal<Out, Bit>, slow: Debouncer } {
        self.status.next = self.slow.held.val();
    });
    for (circuit, cure) in [
        (register, "`dff_setup!(self, clock, lit)`"),
        (part, "nothing drives `slow.contact`"),
    ] {
        assert_refused(circuit.mount(load("cu").unwrap()), &[cure]);
    }
}

#[test]
fn a_board_file_adds_pins_of_any_name() {
    let circuit = circuit!(|self| { input: Signal<In, Bits<2>>, relay: Signal<Out, Bit> } {
        self.relay.next = self.input.val() == 2;
    });
    let board = "[extra]\nRelay = { ball = 99, active = 'low' }\ninput_0 = 78\ninput_1 = { ball = 79, pull = 'up' }";
    run(
        &circuit,
        board,
        "step\nexpect port relay 1\nset input 3\nstep\nexpect port relay 0",
    )
    .unwrap();
    assert!(verilog(&circuit, board).contains("assign relay = !circuit_relay;"));
    assert_refused(
        crate::games::simon().mount(load(board).unwrap()),
        &["no output", "`[extra]`"],
    );
}

#[test]
fn a_mistake_under_extra_is_named_with_its_line() {
    for (lines, complaint) in [
        ("x = 0", "unknown ball `0`"),
        ("x = []", "has no pin"),
        ("x = 21", "is the clock"),
        ("x = [78, 78]", "in `x` twice"),
        ("'2x' = 78", "no port can be called `2x`"),
        ("lamp_red = 78", "belongs to `[pins]`"),
        ("x = { ball = 78, actve = 'low' }", "did you mean `active`?"),
        (
            "x = { ball = 80, direction = 'out' }",
            "cannot be an output",
        ),
        ("x = [78, 79]\nx_1 = 81", "two pins would be called `x_1`"),
        ("x = 78\nX = 79", "already on line"),
    ] {
        let board =
            format!("lamp_red = {{ ball = 99 }}\nbutton_up = {{ ball = 80 }}\n[extra]\n{lines}");
        assert_refused(load(&board), &["mine.toml:1", complaint]);
    }
    assert_refused(
        load("lamp_rde = { ball = 99 }\n[extra]\nx = 78"),
        &["did you mean `lamp_red`?"],
    );
}
