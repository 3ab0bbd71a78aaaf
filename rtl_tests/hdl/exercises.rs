//! Three exercises of VerilogEval (NVlabs/verilog-eval, from HDLBits), written plainly. Each is about as small as that suite's Verilog.

use crate::flow::tools::Tool;
use crate::prelude::*;
use crate::testing::{Bench, function_verilog, netlist_tests, verilog};

/// Exercise 30.
#[kernel]
fn population(word: Bits<255>) -> Bits<8> {
    let mut count: Bits<8> = 0;
    for i in 0..255 {
        if word[i] {
            count += 1;
        }
    }
    count
}

/// Exercise 105.
#[derive(LogicBlock, Default)]
struct Rotator {
    clock: Signal<In, Clock>,
    load: Signal<In, Bit>,
    way: Signal<In, Bits<2>>,
    data: Signal<In, Bits<100>>,
    ring: Reg<Bits<100>, Out>,
}

#[kernel]
impl Logic for Rotator {
    fn update(&mut self) {
        let ring = self.ring.val();
        self.ring.next = match self.way.val() {
            _ if self.load.val() => self.data.val(),
            1 => ring.rotate_right(1),
            2 => ring.rotate_left(1),
            _ => ring,
        };
    }
}

/// Exercise 141: a twelve-hour clock, in decimal digits.
#[derive(LogicBlock, SmartDefault)]
struct WallClock {
    clock: Signal<In, Clock>,
    #[reset]
    reset: Signal<In, Bit>,
    step: Signal<In, Bit>,
    is_pm: Reg<Bit, Out>,
    #[default(Reg::new(0x12))]
    hours: Reg<Bits<8>, Out>,
    minutes: Reg<Bits<8>, Out>,
    seconds: Reg<Bits<8>, Out>,
}

#[kernel]
fn after(digits: Bits<8>, last: Bits<8>, first: Bits<8>) -> Bits<8> {
    match (digits[4..8], digits[0..4]) {
        _ if digits == last => first,
        (tens, 9) => cat!(tens + 1, [false; 4]),
        _ => cat!(digits[4..8], digits[0..4] + 1),
    }
}

#[kernel]
impl Logic for WallClock {
    fn update(&mut self) {
        if self.step.val() {
            self.seconds.next = after(self.seconds.val(), 0x59, 0);
            if self.seconds.val() == 0x59 {
                self.minutes.next = after(self.minutes.val(), 0x59, 0);
                if self.minutes.val() == 0x59 {
                    self.hours.next = after(self.hours.val(), 0x12, 1);
                    self.is_pm.next ^= self.hours.val() == 0x11;
                }
            }
        }
    }
}

#[test]
fn the_ones_are_counted() {
    assert_eq!(population(Bits::mask()), 255);
    assert_eq!(population(bits(0x8421)), 4);
}

#[test]
fn a_load_wins_over_a_turn() {
    let mut rotator = Bench::new(Rotator::default(), |block| &mut block.clock);
    rotator.data.next = bits(3);
    for (load, way, ring) in [
        (true, 1, 3),
        (false, 1, 1 << 99 | 1),
        (false, 2, 3),
        (false, 3, 3),
    ] {
        (rotator.load.next, rotator.way.next) = (load, bits(way));
        rotator.step();
        assert_eq!(rotator.ring.val().to_u128(), ring);
    }
}

#[test]
fn noon_follows_the_morning() {
    let mut clock = Bench::new(WallClock::default(), |block| &mut block.clock);
    let time =
        |it: &WallClock| [it.hours.val(), it.minutes.val(), it.seconds.val()].map(|it| it.index());
    clock.step.next = true;
    clock.steps(12 * 3600 - 1);
    assert_eq!(
        (time(&clock), clock.is_pm.val()),
        ([0x11, 0x59, 0x59], false)
    );
    clock.steps(2);
    assert_eq!((time(&clock), clock.is_pm.val()), ([0x12, 0, 1], true));
}

fn luts(verilog: &str) -> usize {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("top.v"), verilog).unwrap();
    let arguments = ["-q", "-p", "synth_ice40 -blif top.blif", "top.v"];
    (Tool::Yosys
        .find()
        .unwrap()
        .attempt(arguments, folder.path(), "yosys.log"))
    .unwrap();
    let cells = std::fs::read_to_string(folder.path().join("top.blif")).unwrap();
    cells.matches(".gate SB_LUT4").count()
}

#[test]
#[ignore = "needs yosys"]
fn each_takes_at_most_15_percent_more_luts_than_the_verilog() {
    for (ours, of_the_verilog) in [
        (function_verilog(population), 516),
        (verilog(Rotator::default()), 201),
        (verilog(WallClock::default()), 50),
    ] {
        let count = luts(&ours);
        assert!(
            (1..=of_the_verilog * 115 / 100).contains(&count),
            "{count} LUTs:\n{ours}"
        );
    }
}

netlist_tests!(a_load_wins_over_a_turn, noon_follows_the_morning);
