//! The bytes of the serial link, as docs/link.md lays them out.

use crate::panel::control::Controls;
use crate::play::game::view::Reading;
use crate::rtl::address;
use crate::rtl::note::PITCHES;
use crate::sim::sweep::Sweep;

pub(super) const VERSION: u8 = 2;
/// A chip's frame starts with this plus the version that it belongs to.
const START_BASE: u8 = 0xF0;
const PANEL_START: u8 = START_BASE + VERSION;
const PANEL_END: u8 = 0x80;
const CONTROLS_START: u8 = 0xF1;
const CONTROLS_KIND: u8 = b'W';
const SEVEN_BITS: u8 = 0x7F;
const CRC_POLYNOMIAL: u8 = 0x89;

/// The bytes between a frame's start and its checksum. Up to three readouts add a line each.
const SHORTEST_PAYLOAD: usize = address::READOUTS as usize;
const LINE: usize = address::LINE_LENGTH as usize;
const LONGEST_PAYLOAD: usize = SHORTEST_PAYLOAD + 3 * LINE;
const COLOUR_BITS: u8 = 3;
const ASLEEP: u8 = 0b1000;

/// The rest of a longer text line is dropped.
const LONGEST_LINE: usize = 200;

/// The host's frame.
pub(super) fn encode(controls: Controls) -> [u8; 6] {
    let low_switches = controls.switches as u8 & SEVEN_BITS;
    let high_switches_and_knob = (controls.switches >> 7) as u8 | (controls.knob_level - 1) << 3;
    let mut frame = [
        CONTROLS_START,
        CONTROLS_KIND,
        controls.buttons,
        low_switches,
        high_switches_and_knob,
        0,
    ];
    frame[5] = checksum(&frame[1..5]);
    frame
}

fn checksum(payload: &[u8]) -> u8 {
    let shift = |crc: u8, _| crc << 1 ^ if crc & 0x40 == 0 { 0 } else { CRC_POLYNOMIAL };
    payload
        .iter()
        .fold(0, |crc, byte| (0..7).fold(crc ^ byte, shift))
}

/// Something whole that the chip has sent.
#[derive(Debug, PartialEq)]
pub(super) enum Received {
    Panel(Reading),
    Line(String),
    /// The start of a frame of this other version, or noise that looks like one.
    OtherVersion(u8),
}

/// Sorts the chip's bytes into frames and text lines, and drops what is damaged.
#[derive(Default)]
pub(super) struct Decoder {
    /// Empty between frames.
    frame: Vec<u8>,
    line: Vec<u8>,
}

impl Decoder {
    /// The bytes may be cut anywhere.
    pub(super) fn feed(&mut self, bytes: &[u8]) -> Vec<Received> {
        bytes.iter().filter_map(|&byte| self.push(byte)).collect()
    }

    fn push(&mut self, byte: u8) -> Option<Received> {
        if byte > SEVEN_BITS {
            return self.push_mark(byte);
        }
        if self.frame.is_empty() {
            return self.push_text(byte);
        }
        self.frame.push(byte);
        if self.frame.len() - 2 > LONGEST_PAYLOAD {
            self.frame.clear();
        }
        None
    }

    fn push_mark(&mut self, mark: u8) -> Option<Received> {
        // Lines arrive whole, so an unfinished one was the tail of a frame whose start was lost.
        self.line.clear();
        let frame = std::mem::take(&mut self.frame);
        match mark {
            PANEL_START => {
                self.frame.push(mark);
                None
            }
            PANEL_END => payload(&frame).map(reading).map(Received::Panel),
            _ => mark.checked_sub(START_BASE).map(Received::OtherVersion),
        }
    }

    fn push_text(&mut self, byte: u8) -> Option<Received> {
        if byte == b'\n' && self.line.pop_if(|last| *last == b'\r').is_some() {
            return Some(Received::Line(ascii(&std::mem::take(&mut self.line))));
        }
        self.line.truncate(LONGEST_LINE);
        self.line.push(byte);
        None
    }
}

/// What lies between the start and the checksum, if its length and that are right.
fn payload(frame: &[u8]) -> Option<&[u8]> {
    let [_, payload @ .., sum] = frame else {
        return None;
    };
    let is_whole = payload.len() >= SHORTEST_PAYLOAD && payload.len() % LINE == 0;
    (is_whole && checksum(payload) == *sum).then_some(payload)
}

/// The lamps, the note, the status lamp and the game's state ride above the colours of the first cells.
fn reading(payload: &[u8]) -> Reading {
    let mut sweep = payload.to_vec();
    let [lamps, note, low_status, high_status, state] = std::array::from_fn(|cell| {
        sweep[cell] %= 1 << COLOUR_BITS;
        payload[cell] >> COLOUR_BITS
    });
    Reading {
        sweep: Sweep(sweep),
        lamps: std::array::from_fn(|lamp| lamps >> lamp & 1 == 1),
        status: high_status << 4 | low_status,
        tone_hz: PITCHES[usize::from(note)].1,
        asleep: state & ASLEEP != 0,
        in_arcade: state & !ASLEEP != 0,
    }
}

fn ascii(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::play::game::view::View;

    /// Written from the table in docs/link.md.
    fn chip_frame(readouts: &[&str]) -> Vec<u8> {
        let mut frame = vec![0xF2, 0b0010 << 3, 2 << 3 | 1, 0x4 << 3 | 2, 0xA << 3 | 3];
        frame.extend([0b1011 << 3 | 4, 5, 6, 7]);
        frame.resize(65, 0);
        frame.extend(b"Score: 3        Best: 12        012C1APRACTICE  simon           ");
        frame.extend(
            readouts
                .iter()
                .flat_map(|line| format!("{line:16}").into_bytes()),
        );
        frame.extend([checksum(&frame[1..]), 0x80]);
        frame
    }

    fn decode(parts: &[&[u8]]) -> Vec<Received> {
        Decoder::default().feed(&parts.concat())
    }

    fn view_of(frame: &[u8]) -> View {
        let [Received::Panel(reading)] = &decode(&[frame])[..] else {
            panic!("not one panel");
        };
        let mut view = View::default();
        view.sound(0, reading.tone_hz);
        view.update(reading.clone());
        view
    }

    #[test]
    fn the_controls_are_packed_as_documented() {
        let controls = Controls {
            buttons: 0b01_0001,
            switches: 0b10_1000_0011,
            knob_level: 3,
        };
        assert_eq!(encode(controls), [0xF1, 0x57, 0x11, 0x03, 0x15, 0x28]);
    }

    #[test]
    fn a_frame_becomes_the_whole_panel() {
        let readouts = ["One", "Two", "sixteen letters!"];
        for count in 0..=3 {
            let view = view_of(&chip_frame(&readouts[..count]));
            assert_eq!(view.grid[..2], [".rgybmcw", "........"]);
            assert_eq!(
                (&*view.text[1], &*view.digits),
                ("Best: 12        ", "012C1A")
            );
            assert_eq!(view.lamps, [false, true, false, false]);
            assert_eq!((view.tone_hz(), view.status), (494, 0xA4));
            assert_eq!((&*view.about.name, &*view.caption), ("simon", "PRACTICE"));
            assert_eq!(view.readouts, readouts[..count]);
            assert!(view.asleep && view.about.in_arcade);
        }
    }

    #[test]
    fn any_flipped_bit_loses_that_frame_and_no_other() {
        for good in [chip_frame(&[]), chip_frame(&["Best: 12"])] {
            for bit in 0..good.len() * 8 {
                let mut bad = good.clone();
                bad[bit / 8] ^= 1 << (bit % 8);
                let mut received = decode(&[&bad, &good]);
                received.retain(|item| !matches!(item, Received::OtherVersion(_)));
                assert_eq!(received, decode(&[&good]), "bit {bit}");
            }
        }
    }

    #[test]
    fn whatever_arrives_the_decoder_stays_small_and_finds_the_next_frame() {
        let mut random = StdRng::seed_from_u64(15);
        let (mut decoder, mut view) = (Decoder::default(), View::default());
        let good = chip_frame(&["Best: 12"]);
        for _ in 0..3000 {
            // Any payload of any length under a right checksum, cut anywhere.
            let length = [
                random.random_range(0..400),
                LINE * random.random_range(7..13),
            ];
            let length = length[random.random_range(0..2)];
            let payload = Vec::from_iter((0..length).map(|_| random.random_range(0..=SEVEN_BITS)));
            let start = [PANEL_START, random.random()][random.random_range(0..2)];
            let mut bytes = [&[start], &payload[..], &[checksum(&payload), PANEL_END]].concat();
            bytes.truncate(random.random_range(0..2 * bytes.len()));
            for item in decoder.feed(&bytes) {
                if let Received::Panel(reading) = item {
                    view.update(reading);
                }
            }
            assert!(
                decoder.frame.len() <= LONGEST_PAYLOAD + 2
                    && decoder.line.len() <= LONGEST_LINE + 1
            );
            assert!(view.readouts.len() <= 3 && !view.text.concat().contains(char::is_control));
            assert_eq!(decoder.feed(&good), decode(&[&good]));
        }
    }

    #[test]
    fn a_line_between_frames_is_whole_even_after_joining_in_mid_frame() {
        let frame = chip_frame(&[]);
        let received = decode(&[&frame[70..], &frame, b"Go!\r\n", &frame]);
        assert_eq!(received.len(), 3);
        assert_eq!(received[1], Received::Line("Go!".into()));
    }

    #[test]
    fn an_endless_line_is_cut_short() {
        let received = decode(&[&[b'x'; 10_000], b"\r\n"]);
        assert_eq!(received, [Received::Line("x".repeat(LONGEST_LINE))]);
    }
}
