use rust_hdl::prelude::*;

use crate::flow::board::Board;
use crate::peripherals::serial::model::{Receiver, Sender, Terminal};
use crate::rtl_tests::drivers::stimulus::Stopwatch;
use crate::selftest::circuit::knob_meter::Measurement;
use crate::selftest::circuit::lcd_check::Finding;
use crate::selftest::circuit::reporter::Reporter;
use crate::selftest::protocol::{Bus, Line, Rise};
use crate::testing::{Bench, netlist_tests};

/// Eight cycles a bit, which is enough for both UARTs.
const CLOCK_HZ: u32 = 8 * 115_200;

struct Rig {
    reporter: Bench<Reporter>,
    time: Stopwatch,
    sender: Sender,
    receiver: Receiver,
    terminal: Terminal,
}

impl Rig {
    /// Every cycle is a tick, so the first report comes at once.
    fn new(board: &str) -> Self {
        let mut board = Board::load(board).unwrap();
        board.clock.hz = CLOCK_HZ;
        let mut reporter = Bench::new(Reporter::new(&board), |block| &mut block.clock);
        reporter.tick.next = true;
        Self {
            reporter,
            time: Stopwatch::new(CLOCK_HZ),
            sender: Sender::default(),
            receiver: Receiver::default(),
            terminal: Terminal::default(),
        }
    }

    /// Sends `bytes`, and gives the lines that come until the port has been quiet for a while.
    fn exchange(&mut self, bytes: &[u8]) -> Vec<String> {
        self.sender.send(self.time.now(), bytes);
        let (mut lines, mut quiet_cycles) = (Vec::new(), 0);
        while quiet_cycles < 400 {
            let now = self.time.cycle();
            self.reporter.rx.next = self.sender.level(now);
            self.reporter.step();
            self.reporter.repeat.next = false;
            quiet_cycles += 1;
            if let Some(byte) = self.receiver.see(now, self.reporter.tx.val()).unwrap() {
                lines.extend(self.terminal.receive(byte).unwrap());
                quiet_cycles = 0;
            }
        }
        lines
    }
}

#[test]
fn a_report_has_the_boards_parts_and_comes_again_on_request_and_each_lap() {
    let mut rig = Rig::new("cu-io");
    rig.reporter.closed.next = bits(1 << 18 | 1);
    let report = rig.exchange(b"");
    assert!(
        matches!(Line::parse(&report[0]), Some(Line::Greeting { board, .. }) if board == "cu-io")
    );
    let rest = "LCD: no answer, potentiometer: no answer, button_left: on, switch_12: on, ready";
    assert_eq!(report[1..].join(", "), rest);
    assert_eq!(rig.exchange(b"?"), report);
    rig.reporter.repeat.next = true;
    assert_eq!(rig.exchange(b""), report);

    assert_eq!(Rig::new("icestick").exchange(b"")[1..], ["ready"]);
}

#[test]
fn each_change_is_one_line_that_the_guide_can_read() {
    let mut rig = Rig::new("cu-io");
    rig.exchange(b"");
    let mut hears = |change: &dyn Fn(&mut Reporter), text: &str, meaning| {
        change(&mut rig.reporter);
        assert_eq!(rig.exchange(b""), [text]);
        assert_eq!(Line::parse(text), Some(meaning));
    };
    for (bus, address, text) in [
        (Bus::Answers, 0x3F, "LCD: 0x3F"),
        (Bus::Crossed, 0x27, "LCD: SDA and SCL are crossed, at 0x27"),
        (Bus::SclLow, 0, "LCD: stuck bus, SCL is low"),
        (Bus::BothLow, 0, "LCD: stuck bus, SDA and SCL are low"),
    ] {
        let finding = Finding {
            bus,
            address: address.to_bits(),
        };
        let meaning = Line::Lcd { bus, address };
        hears(&|chip| chip.finding.next = finding, text, meaning);
    }
    for (closed, text) in [(true, "switch_3: on"), (false, "switch_3: off")] {
        let name = "switch_3".into();
        let change = |chip: &mut Reporter| chip.closed.next = bits(u64::from(closed) << 9);
        hears(&change, text, Line::Contact { name, closed });
    }
    let measurement = Measurement {
        answers: true,
        rise: 0x146.into(),
        level: 4.into(),
    };
    let rise = Rise {
        microseconds: 1460,
        level: 4,
    };
    let text = "potentiometer: rises in 1.46 ms, level 4";
    hears(
        &|chip| chip.measurement.next = measurement,
        text,
        Line::Knob(Some(rise)),
    );

    rig.reporter.measurement.next.rise = 0x147.into();
    assert!(rig.exchange(b"").is_empty());
}

#[test]
fn only_a_hold_stops_the_walk_and_any_other_byte_lets_it_go_on() {
    let mut rig = Rig::new("cu-io");
    rig.exchange(b"");
    for other in [b' ', b'A', 0xA0, 0xF1] {
        assert_eq!(rig.exchange(&[0x80 + 26]), ["holding step 0x1A"]);
        assert!(rig.reporter.hold.val() && rig.reporter.held_step.val() == 26);
        assert!(rig.exchange(&[other]).is_empty() && !rig.reporter.hold.val());
    }
}

netlist_tests!(
    a_report_has_the_boards_parts_and_comes_again_on_request_and_each_lap,
    each_change_is_one_line_that_the_guide_can_read,
    only_a_hold_stops_the_walk_and_any_other_byte_lets_it_go_on,
);
