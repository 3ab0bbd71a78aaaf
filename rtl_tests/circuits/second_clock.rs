//! A clock from a pin, and what passes between it and the main one.

use super::engines::assert_engines_agree;
use super::{circuit, load, mounted, named, run};
use crate::flow::payload::Payload;
use crate::hdl::circuit::Circuit;
use crate::hdl::netlist::Netlist;
use crate::prelude::*;
use crate::rtl_tests::parts::assert_refused;
use crate::testing::{Bench, netlist_tests};

const BOARD: &str = "[extra]\nsck = { ball = 49, clock_hz = 30_000_000 }\nmosi = 78\nmiso = 79\nsum = [95, 96, 97, 98, 99, 101, 102, 104]";

/// Takes bytes on the rising edges, and sends each back on the falling edges of the next.
#[derive(LogicBlock, Default)]
struct Shifter {
    clock: Signal<In, Clock>,
    mosi: Signal<In, Bit>,
    miso: Signal<Out, Bit>,
    byte: Signal<Out, Bits<8>>,
    is_whole: Signal<Out, Bit>,
    bits: Reg<Bits<8>>,
    count: Reg<Bits<3>>,
    late: DFF<Bit>,
}

#[kernel]
impl Logic for Shifter {
    fn update(&mut self) {
        self.bits.next = cat!(self.bits.val()[0..7], self.mosi.val());
        self.count.next += 1;
        self.byte.next = self.bits.next;
        self.is_whole.next = self.count.val() == 7;
        self.late.clock.next = !self.clock.val();
        self.late.d.next = self.bits.val()[7];
        self.miso.next = self.late.q.val();
    }
}

/// An SPI device that adds up its bytes.
#[derive(LogicBlock, Default)]
struct Adder {
    clock: Signal<In, Clock>,
    sck: Signal<In, Clock>,
    mosi: Signal<In, Bit>,
    miso: Signal<Out, Bit>,
    sum: Reg<Bits<8>, Out>,
    shifter: Shifter,
    queue: TwoClockFifo<Bits<8>, 4>,
}

#[kernel]
impl Logic for Adder {
    fn update(&mut self) {
        self.shifter.clock.next = self.sck.val();
        self.shifter.mosi.next = self.mosi.val();
        self.miso.next = self.shifter.miso.val();
        self.queue.write_clock.next = self.sck.val();
        self.queue.read_clock.next = self.clock.val();
        if self.shifter.is_whole.val() {
            self.queue.push(self.shifter.byte.val());
        }
        if let Some(byte) = self.queue.pop() {
            self.sum.next += byte;
        }
    }
}

fn bits_of(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes
        .iter()
        .flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 == 1))
}

#[test]
fn a_bench_drives_an_spi_device() {
    let mut adder = Bench::new(Adder::default(), |it| &mut it.clock);
    for bit in bits_of(&[40, 2, 100]) {
        adder.mosi.next = bit;
        adder.step_clock(|it| &mut it.sck);
    }
    assert_eq!(adder.sum.val(), 0);
    adder.steps(6);
    assert_eq!(adder.sum.val(), 142);
}

netlist_tests!(a_bench_drives_an_spi_device);

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn a_script_drives_an_spi_device_that_is_faster_than_the_main_clock() {
    let mut script = "wait 1ms\n".to_owned();
    for (sent, back) in bits_of(&[40, 2, 100]).zip(bits_of(&[0, 40, 2])) {
        let [sent, back] = [sent, back].map(u8::from);
        script += &format!("set mosi {sent}\nexpect port miso {back}\nstep 1 sck\nshow\n");
    }
    script += "step 6\nexpect port sum 142\nset mosi 1\nclock sck on\nwait 1ms\nclock sck off\nstep 9\nshow\n";
    // 30,000 edges are 3,750 bytes of 255.
    script += &format!(
        "expect port sum {}\nset sck 1\nset sck 0\nshow",
        (142 + 3750 * 255) % 256
    );
    assert_engines_agree(&named(Adder::default), BOARD, &script);
}

#[test]
fn a_clock_needs_its_rate_and_only_a_clock_is_stepped() {
    let adder = named(Adder::default);
    assert_refused(
        adder.mount(load(&BOARD.replace(", clock_hz = 30_000_000", "")).unwrap()),
        &["`sck` is a clock", "clock_hz = RATE"],
    );
    assert_refused(run(&adder, BOARD, "step 1 mosi"), &["`mosi` is no clock"]);
    assert_refused(
        run(&adder, BOARD, "clock clock off"),
        &["the main clock always runs"],
    );
}

/// What `$taken` makes of a shifter on `sck` goes into a register on `clock`.
macro_rules! crossing {
    (|$this:ident| $taken:expr) => {
        circuit!(|$this| {
            clock: Signal<In, Clock>, sck: Signal<In, Clock>, mosi: Signal<In, Bit>, miso: Reg<Bit, Out>,
            shifter: Shifter, seen: Synchronizer<Bit>,
        } {
            $this.shifter.clock.next = $this.sck.val();
            $this.shifter.mosi.next = $this.mosi.val();
            $this.seen.pins.next = false;
            $this.miso.next = $taken;
        })
        .mount(load(BOARD).unwrap())
    };
}

#[test]
fn a_signal_passes_between_clocks_only_from_a_register_to_a_synchronizer() {
    crossing!(|self| self.seen.sample(self.shifter.miso.val())).unwrap();
    assert_refused(
        crossing!(|self| self.shifter.is_whole.val()),
        &[
            "`shifter.count` moves on the clock `sck`, and reaches `miso` on the clock `clock`",
            "shifter.is_whole (",
        ],
    );
    assert_refused(
        crossing!(|self| self.seen.sample(self.shifter.is_whole.val())),
        &["logic can glitch"],
    );
}

#[derive(LogicBlock, Default)]
struct Listener {
    clock: Signal<In, Clock>,
    #[reset]
    clear: Signal<In, Bit>,
    heard: Signal<Out, Bit>,
    stages: Synchronizer<Bit>,
}

#[kernel]
impl Logic for Listener {
    fn update(&mut self) {
        self.heard.next = self.stages.sample(true);
    }
}

#[test]
fn a_synchronizer_is_no_way_in_for_another_clocks_reset() {
    let circuit = circuit!(|self| {
        clock: Signal<In, Clock>, sck: Signal<In, Clock>, mosi: Signal<In, Bit>, miso: Signal<Out, Bit>,
        shifter: Shifter, listener: Listener,
    } {
        self.shifter.clock.next = self.sck.val();
        self.shifter.mosi.next = self.mosi.val();
        self.listener.clear.next = self.shifter.miso.val();
        self.miso.next = self.listener.heard.val();
    });
    assert_refused(
        circuit.mount(load(BOARD).unwrap()),
        &["reaches `listener.stages.levels`"],
    );
}

fn races(circuit: &Circuit) -> Vec<String> {
    Netlist::of(&mounted(circuit, "cu-io").circuit)
        .unwrap()
        .races()
}

#[test]
fn an_input_that_two_registers_sample_is_warned_of() {
    let careless = circuit!(|self| {
        clock: Signal<In, Clock>, button_up: Signal<In, Bit>, led: Reg<Bits<8>, Out>, was_down: Reg<Bit>,
    } {
        self.was_down.next = self.button_up.val();
        self.led.next += self.button_up.val() && !self.was_down.val();
    });
    let [warning] = &races(&careless)[..] else {
        panic!("one is due")
    };
    assert!(
        warning.contains("`button_up` reaches `led`, `was_down`"),
        "{warning}"
    );
    let careful = circuit!(|self| {
        clock: Signal<In, Clock>, button_up: Signal<In, Bit>, switch: Signal<In, Bits<8>>,
        led: Reg<Bits<8>, Out>, up: Debouncer,
    } {
        if self.up.is_pressed(self.button_up.val()) {
            self.led.next = self.switch.val();
        }
    });
    assert_eq!(races(&careful), [""; 0]);
}
