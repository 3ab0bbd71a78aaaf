//! The machine, with a wall clock that is turned by hand.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::machine::Machine;
use super::request::Request::{self, *};
use super::scene::Scene;
use crate::flow::board::Board;
use crate::flow::sim::engine::Engine;
use crate::flow::sim::pins::Source;
use crate::hdl::circuit::Circuit;
use crate::panel::picture::WIDTH;
use crate::prelude::*;
use crate::rtl_tests::circuits::{circuit, mounted, run_on};

struct Desk {
    machine: Machine,
    folder: tempfile::TempDir,
}

impl Desk {
    fn new(circuit: &Circuit, board: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let machine = Machine::power_up(&mounted(circuit, board), folder.path()).unwrap();
        Self { machine, folder }
    }

    fn ask(&mut self, requests: impl IntoIterator<Item = Request>) -> &mut Self {
        (requests.into_iter()).for_each(|request| self.machine.obey(request).unwrap());
        self
    }

    fn wait(&mut self, ms: u32) -> Scene {
        for _ in 0..ms {
            self.machine.pass_time(0.001_000_001);
            while self.machine.advance().unwrap() {}
        }
        self.machine.scene().unwrap()
    }

    fn signal(&mut self, name: &str) -> String {
        let signals = self.ask([Find(name.into())]).wait(0).signals;
        signals.into_iter().find(|it| it.0 == name).expect(name).1
    }

    /// The last value of a signal in the waveform, and how often it changes there.
    fn in_the_waveform(&mut self, name: &str) -> (u64, usize) {
        let answer = self.ask([Waveform]).wait(0).answer;
        let path = answer
            .strip_prefix("The last cycles are in ")
            .expect(&answer);
        assert!(path.starts_with(self.folder.path().to_str().unwrap()));
        let text = std::fs::read(path).unwrap();
        let mut parser = vcd::Parser::new(&text[..]);
        let code = parser
            .parse_header()
            .unwrap()
            .find_var(&["top", name])
            .unwrap()
            .code;
        let values = Vec::from_iter(parser.filter_map(|command| {
            match command.unwrap() {
                vcd::Command::ChangeVector(changed, bits) if changed == code => Some(
                    bits.iter()
                        .fold(0, |all, bit| all << 1 | u64::from(*bit == vcd::Value::V1)),
                ),
                _ => None,
            }
        }));
        (*values.last().unwrap(), values.len())
    }
}

/// It meets a bit of everything, and mixes every input into its LEDs.
fn sampler() -> Circuit {
    circuit!(|self| {
        clock: Signal<In, Clock>, button_up: Signal<In, Bit>, switch: Signal<In, Bits<3>>, uart_rx: Signal<In, Bit>,
        led: Signal<Out, Bits<4>>, segment: Signal<Out, Bits<8>>, digit: Signal<Out, Bits<2>>,
        buzzer: Signal<Out, Bit>, uart_tx: Signal<Out, Bit>,
        count: Reg<Bits<32>>, sum: Reg<Bits<16>>,
    } {
        let count = self.count.val();
        self.count.next += 1;
        self.sum.next += cat!(self.button_up.val(), self.switch.val(), !self.uart_rx.val()) as Bits<16>;
        self.led.next = cat!(self.sum.val()[0..16].xor(), self.sum.val()[0], self.button_up.val(), count[4..6] == 0);
        self.segment.next = if count[14] { 0b1000_0110 } else { 0b0100_1001 };
        self.digit.next = cat!(count[14], !count[14]);
        self.buzzer.next = self.switch.val()[0] && count[14];
        self.uart_tx.next = self.uart_rx.val();
    })
}

#[test]
fn it_shows_what_the_circuit_meets_and_no_more() {
    let mut desk = Desk::new(&sampler(), "cu-io");
    let scene = desk.ask([Hold(0), Flip(1), Send("hi\x1b".into())]).wait(50);
    let inputs = scene
        .inputs
        .iter()
        .map(|it| format!("{} {} {}", it.port, it.key, it.is_on));
    assert_eq!(
        Vec::from_iter(inputs),
        [
            "button_up arrowup true",
            "switch 0 true",
            "switch 1 false",
            "switch 2 false"
        ]
    );
    let [lights] = &scene.lights[..] else {
        panic!("one port is due")
    };
    // A quarter of the time looks half as bright.
    assert_eq!(
        (&*lights.port, &lights.brightness[..2]),
        ("led", &[128, 255][..])
    );
    assert_eq!(scene.digits.unwrap(), ["", "", "bcp", "adg"]);
    assert_eq!((scene.tone_hz, scene.sound.samples.len()), (Some(763), 50));
    assert_eq!(
        (scene.serial, desk.machine.engine.uart_take()),
        (Some(true), b"hi\x1b".into())
    );
    assert!(scene.monitor.is_none() && scene.grid.is_none() && scene.faults.is_empty());
}

#[test]
fn a_tap_lasts_long_enough_and_in_a_pause_a_button_stays_down() {
    let mut desk = Desk::new(&sampler(), "cu-io");
    let is_down = |scene: Scene| scene.inputs[0].is_on;
    assert!(is_down(desk.ask([Hold(0), Release(0)]).wait(19)));
    assert!(!is_down(desk.wait(2)));
    assert!(is_down(
        desk.ask([Pause(true), Hold(0), Release(0), Cycle])
            .wait(500)
    ));
    assert!(!is_down(desk.ask([Pause(false)]).wait(1)));
}

#[test]
fn it_steps_slows_down_and_tells_its_signals_and_its_last_cycles() {
    let mut desk = Desk::new(&sampler(), "cu-io");
    assert!(desk.ask([Flip(2)]).wait(30).signals.is_empty());
    desk.ask([Pause(true)]).wait(100);
    assert_eq!(desk.signal("count"), "750000 (0xb71b0)");
    assert_eq!(desk.ask([Cycle, Cycle]).signal("count"), "750002 (0xb71b2)");
    assert!(desk.ask([Frame]).signal("count").starts_with("1166668 "));
    desk.ask([Speed(8), Pause(false)]).wait(1010);
    assert!(
        desk.ask([Pause(true)])
            .signal("count")
            .starts_with("1166693 ")
    );

    desk.ask([Hold(0), Speed(5), Pause(true)])
        .ask(vec![Cycle; 700]);
    assert_eq!(desk.in_the_waveform("count"), (1_167_393, 10_001));
    let sum = desk.in_the_waveform("sum").0;
    assert!(desk.signal("sum").starts_with(&format!("{sum} ")));
}

#[test]
fn signed_numbers_elements_namesakes_and_the_words_of_a_memory_are_read() {
    let circuit = circuit!(|self| {
        clock: Signal<In, Clock>, led: Signal<Out, Bit>, n: Reg<Bits<8>>, down: Reg<Signed<70>>,
        pair: Reg<[i16; 2]>, ram: Ram<Bits<72>, 2>,
    } {
        self.n.next += 1;
        self.down.next = self.down.val() - 1;
        self.pair.next[1] = self.pair.val()[1] - 2;
        let n = self.n.val() + 100;
        let lower = self.down.val() - 10;
        self.ram.write_if(true, n[0..2], cat!(n, bits::<64>(1)));
        self.ram.read_address.next = n[1..3];
        self.led.next = self.ram.read_data.val().xor() && lower < 0;
    });
    let mut desk = Desk::new(&circuit, "go-board");
    desk.ask(vec![Cycle; 3]);
    for (name, value) in [
        ("down", "-3 (0x3ffffffffffffffffd)"),
        ("down.next", "-4 (0x3ffffffffffffffffc)"),
        ("lower", "-13 (0x3ffffffffffffffff3)"),
        ("n", "3"),
        ("n#2", "103 (0x67)"),
        ("ram[2]", "0x660000000000000001"),
        ("ram[3]", "0x0"),
    ] {
        assert_eq!(desk.signal(name), value, "{name}");
    }
    let found = desk.ask([Find("PAIR[1]".into())]).wait(0).signals;
    assert_eq!(found[0], ("pair.1".into(), "-6 (0xfffa)".into()));
}

#[test]
fn a_failed_assertion_stops_the_circuit_where_it_can_be_looked_into() {
    for last in [1_000, 3_000_000] {
        let circuit = circuit!(|self| {
            clock: Signal<In, Clock>, switch: Signal<In, Bit>, led: Signal<Out, Bit>, count: Reg<Bits<32>>,
        } {
            assert!(self.count.val() != if self.switch.val() { 3_000_000 } else { 1_000 }, "<b>full\x1b");
            self.count.next += 1;
            self.led.next = self.count.val()[20];
        });
        let mut desk = Desk::new(&circuit, "cu-io");
        let scene = desk.ask((last > 1_000).then_some(Flip(0))).wait(130);
        assert!(
            scene.is_paused && scene.faults[0].ends_with("<b>full\\x1b"),
            "{:?}",
            scene.faults
        );
        assert!(desk.ask([Pause(false), Cycle]).wait(5).is_paused);
        assert_eq!(desk.in_the_waveform("count").0, last);
    }
}

#[test]
fn the_monitor_has_every_bit_of_colour_and_a_fault_does_not_end_the_run() {
    let circuit = circuit!(|self| {
        clock: Signal<In, Clock>, button: Signal<In, Bits<3>>, beam: VgaTiming,
        vga_red: Signal<Out, Bits<3>>, vga_green: Signal<Out, Bits<3>>, vga_blue: Signal<Out, Bits<3>>,
        vga_hsync: Signal<Out, Bit>, vga_vsync: Signal<Out, Bit>,
    } {
        let is_lit = self.beam.visible.val() || self.button.val()[0];
        let grey = if is_lit { self.beam.x.val()[0..3] } else { 0 };
        self.vga_red.next = grey;
        self.vga_green.next = grey;
        self.vga_blue.next = grey;
        self.vga_hsync.next = self.beam.hsync.val() && !(self.button.val()[1] && self.beam.y.val()[0]);
        self.vga_vsync.next = self.beam.vsync.val() && !self.button.val()[2];
    });
    let greys =
        |desk: &mut Desk| desk.machine.engine.screenshot().unwrap().0[WIDTH..][..8].to_vec();
    let ramp = [0, 36, 73, 109, 146, 182, 219, 255].map(|level| level * 0x01_0101);
    for (button, complaint, keeps_its_picture) in [
        (0, "on in blanking", true),
        (1, "a line takes 64000 ns", false),
        (2, "no vertical sync", false),
    ] {
        let mut desk = Desk::new(&circuit, "go-board");
        assert!(desk.wait(40).faults.is_empty());
        assert_eq!(greys(&mut desk), ramp);
        let scene = desk.ask([Hold(button)]).wait(50);
        assert!(
            scene.faults[0].contains(complaint) && !scene.is_paused,
            "{:?}",
            scene.faults
        );
        assert_eq!(scene.monitor.unwrap().is_empty(), keeps_its_picture);
        let mended = desk.ask([Release(button)]).wait(1100);
        assert!(mended.faults[0].starts_with("Earlier, "));
        assert_eq!(greys(&mut desk), ramp);
    }
}

#[test]
fn noise_on_the_pins_of_every_part_is_put_into_words() {
    let circuit = circuit!(|self| {
        clock: Signal<In, Clock>, noise: Reg<Bits<32>>, count: Reg<Bits<24>>,
        vga_red: Signal<Out, Bit>, vga_hsync: Signal<Out, Bit>, vga_vsync: Signal<Out, Bit>,
        buzzer: Signal<Out, Bit>, uart_tx: Signal<Out, Bit>, matrix: Signal<Out, Bit>,
        lcd_sda: Signal<Out, Bit>, lcd_scl: Signal<Out, Bit>, potentiometer: Signal<Out, Bit>,
    } {
        let (noise, count) = (self.noise.val(), self.count.val());
        self.count.next += 1;
        if count & ((bits::<24>(8) << count[17..21]) - 1) == 0 {
            self.noise.next = (noise * 1_664_525) as Bits<32> + 1_013_904_223;
        }
        self.vga_red.next = noise[31];
        self.vga_hsync.next = noise[30];
        self.vga_vsync.next = noise[29];
        self.buzzer.next = noise[28] || count[20];
        self.uart_tx.next = noise[27];
        self.matrix.next = noise[26];
        self.lcd_sda.next = noise[25];
        self.lcd_scl.next = noise[24];
        self.potentiometer.next = noise[23];
    });
    let scene = Desk::new(&circuit, "cu-io").wait(90);
    assert!(!scene.is_paused, "{:?}", scene.faults);
    for part in ["monitor", "buzzer", "serial port", "matrix", "LCD"] {
        assert!(
            scene.faults.iter().any(|fault| fault.contains(part)),
            "{part}: {:?}",
            scene.faults
        );
    }
}

#[test]
fn any_circuit_can_be_played_on_any_board_that_has_its_pins() {
    let blinker = circuit!(|self| { lamp_red: Signal<Out, Bit>, button_left: Signal<In, Bit> } {
        self.lamp_red.next = self.button_left.val();
    });
    let lit = circuit!(|self| { lamp_red: Signal<Out, Bit> } { self.lamp_red.next = true; });
    let boards = Board::built_in().unwrap();
    for board in boards.iter().filter(|board| board.name != "tinysimon") {
        let has_buttons = board.port_names().iter().any(|it| it == "button_left");
        let circuit = if has_buttons { &blinker } else { &lit };
        let scene = Desk::new(circuit, &board.name).ask([Hold(0)]).wait(40);
        assert_eq!(scene.lights[0].brightness, [255], "{}", board.name);
    }
    let nodes = circuit!(|self| { node_a_in: Signal<In, Bit>, node_b: Signal<Out, Bit> } {
        self.node_b.next = self.node_a_in.val();
    });
    let scene = Desk::new(&nodes, "tinysimon").wait(5);
    assert_eq!((scene.lights.len(), scene.inputs.len()), (4, 3));
}

/// Plays at random, and holds the recording's replay to what was played.
fn assert_replays(source: Source) {
    let (circuit, mut random) = (sampler(), StdRng::seed_from_u64(23));
    let mut desk = Desk::new(&circuit, "cu-io");
    let path = desk.folder.path().join("play.txt");
    desk.machine.record(&path, false).unwrap();
    for _ in 0..150 {
        let (input, speed) = (random.random_range(0..6), random.random_range(0..12));
        let text = "a\u{a0}#\"\r".into();
        let requests = [
            Hold(input),
            Release(input),
            Flip(input),
            Send(text),
            Cycle,
            Pause(false),
            Pause(false),
            Speed(speed / 2),
        ];
        let request = requests[random.random_range(0..requests.len())].clone();
        desk.ask([request]).wait(random.random_range(0..4));
    }
    desk.machine.save().unwrap();
    let script = std::fs::read_to_string(path).unwrap();
    assert!(
        ["wait", "step", "set", "send"]
            .iter()
            .all(|verb| script.contains(verb))
    );
    // Two LEDs show little of the sum, so they are watched for a while.
    let mut played = Vec::new();
    for _ in 0..40 {
        desk.machine.engine.step(7).unwrap();
        played.push(desk.machine.engine.show().unwrap().ports.unwrap()["led"]);
    }
    let replay = run_on(
        source,
        &circuit,
        "cu-io",
        &(script + &"step 7\nshow\n".repeat(40)),
    )
    .unwrap();
    let led = |line| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["ports"]["led"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(Vec::from_iter(replay.lines().skip(1).map(led)), played);
}

#[test]
fn a_recording_replays_to_the_cycle() {
    assert_replays(Source::Netlist);
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn a_recording_replays_on_the_verilog_and_on_the_bitstream() {
    assert_replays(Source::Verilog);
    assert_replays(Source::Bitstream);
}
