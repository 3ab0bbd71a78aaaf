//! The queue that the games' lines and the link's frames share.

use super::link::{chips_frame, frame};
use super::stimulus::{Stopwatch, Sweep, line_strokes};
use crate::drivers::serial::Serial;
use crate::peripherals::kit::model::{MS, Nanos};
use crate::peripherals::serial::model as uart;
use crate::rtl::address;
use crate::rtl::composer::Stroke;
use crate::testing::{Bench, netlist_tests};

/// Sixteen cycles a bit.
const CLOCK_HZ: u32 = 1_843_200;
/// With three readouts.
const FRAME_BYTES: usize = 179;

/// The port, and the computer at the other end of it.
struct Rig {
    serial: Bench<Serial>,
    time: Stopwatch,
    sender: uart::Sender,
    receiver: uart::Receiver,
    received: Vec<u8>,
    last_byte_at: Nanos,
}

impl Rig {
    fn new() -> Self {
        Self {
            serial: Bench::new(Serial::new(CLOCK_HZ), |block| &mut block.clock),
            time: Stopwatch::new(CLOCK_HZ),
            sender: Default::default(),
            receiver: Default::default(),
            received: Vec::new(),
            last_byte_at: 0,
        }
    }

    fn run(&mut self, strokes: impl IntoIterator<Item = Stroke>) {
        for stroke in strokes {
            let now = self.time.cycle();
            self.serial.stroke.next = stroke;
            self.serial.rx.next = self.sender.level(now);
            self.serial.step();
            if let Some(byte) = self.receiver.see(now, self.serial.tx.val()).unwrap() {
                self.received.push(byte);
                self.last_byte_at = now;
            }
        }
    }

    /// Perhaps a line, and then a sweep, as the composer makes them after a tick.
    fn millisecond(&mut self, line: Option<&str>) {
        let end = self.time.now() + MS;
        self.run(line.into_iter().flat_map(line_strokes));
        self.run(
            Sweep::new()
                .text(address::TEXT, &format!("{end:16}"))
                .strokes(),
        );
        while self.time.now() < end {
            self.run([Stroke::default()]);
        }
    }

    /// Waits for silence, and gives the lines and the number of frames. All must be whole.
    fn finish(mut self) -> (Vec<String>, usize) {
        self.last_byte_at = self.time.now();
        while self.time.now() < self.last_byte_at + MS / 4 {
            self.run([Stroke::default()]);
            assert!(self.time.now() < 200 * MS, "the port never falls silent");
        }
        let (mut lines, mut frames, mut rest) = (Vec::new(), 0, &self.received[..]);
        while let Some(&first) = rest.first() {
            let length = if first == 0xF2 {
                assert_eq!(rest[..FRAME_BYTES], chips_frame(&rest[1..FRAME_BYTES - 2]));
                frames += 1;
                FRAME_BYTES
            } else {
                let end = rest
                    .windows(2)
                    .position(|pair| pair == b"\r\n")
                    .expect("a line is cut");
                lines.push(String::from_utf8(rest[..end].to_vec()).unwrap());
                end + 2
            };
            rest = &rest[length..];
        }
        (lines, frames)
    }
}

fn numbered_line(number: usize, length: usize) -> String {
    format!("{number:-<length$}")
}

#[test]
fn without_a_host_there_are_only_lines() {
    let lines = [
        "Go!".into(),
        String::new(),
        numbered_line(1, 100),
        numbered_line(2, 30),
    ];
    let mut rig = Rig::new();
    lines.iter().for_each(|line| rig.millisecond(Some(line)));
    assert_eq!(rig.finish(), (lines.to_vec(), 0));
}

#[test]
fn during_a_link_lines_arrive_whole_between_frames() {
    let mut rig = Rig::new();
    rig.sender.send(MS / 10, &frame(b"W\x05\0\0"));
    let mut lines = Vec::new();
    for ms in 0..48 {
        // Before the link, as it begins, under a frame, and in place of one. The third frame wraps the queue.
        let line = [0, 1, 4, 5, 20, 37]
            .contains(&ms)
            .then(|| numbered_line(ms, 2 + ms));
        rig.millisecond(line.as_deref());
        lines.extend(line);
    }
    assert_eq!(rig.serial.host.val().buttons, 0x05);
    assert_eq!(rig.finish(), (lines, 3));
}

#[test]
fn a_flood_drops_only_whole_lines_and_then_the_port_recovers() {
    let lines: Vec<String> = (10..24).map(|number| numbered_line(number, 100)).collect();
    let mut rig = Rig::new();
    lines.iter().for_each(|line| rig.millisecond(Some(line)));
    (0..15).for_each(|_| rig.millisecond(None));
    rig.millisecond(Some("Calm"));

    let (mut arrived, _) = rig.finish();
    assert_eq!(arrived.pop().unwrap(), "Calm");
    assert_eq!(arrived[..3], lines[..3], "256 bytes always fit");
    assert!(arrived.len() < lines.len(), "this is no flood");
    assert!(
        arrived.iter().all(|line| lines.contains(line)),
        "{arrived:#?}"
    );
    assert!(arrived.is_sorted_by(|earlier, later| earlier < later));
}

netlist_tests!(
    without_a_host_there_are_only_lines,
    during_a_link_lines_arrive_whole_between_frames,
    a_flood_drops_only_whole_lines_and_then_the_port_recovers,
);
