//! Both ends of the link, against docs/link.md.

use rust_hdl::prelude::*;

use crate::drivers::serial::link::receiver::LinkReceiver;
use crate::drivers::serial::link::sender::LinkSender;
use crate::rtl::controls::HostControls;
use crate::rtl::look::{Look, Page};
use crate::rtl::note::Note;
use crate::rtl::picture::Picture;
use crate::rtl_tests::parts::composer::{self, GRID};
use crate::testing::{Bench, netlist_tests};

/// `payload` between a host's start byte and its checksum.
pub(super) fn frame(payload: &[u8]) -> Vec<u8> {
    let shift = |crc: u8, _| {
        if crc & 0x40 == 0 {
            crc << 1
        } else {
            crc << 1 ^ 0x89
        }
    };
    let checksum = payload
        .iter()
        .fold(0, |crc, byte| (0..7).fold(crc ^ byte, shift));
    [&[0xF1], payload, &[checksum]].concat()
}

pub(super) fn chips_frame(payload: &[u8]) -> Vec<u8> {
    [&[0xF2], &frame(payload)[1..], &[0x80]].concat()
}

fn receiver() -> Bench<LinkReceiver> {
    Bench::new(LinkReceiver::default(), |block| &mut block.clock)
}

fn feed(receiver: &mut Bench<LinkReceiver>, bytes: &[u8]) -> HostControls {
    for byte in bytes {
        receiver.data.next = byte.to_bits();
        for received in [true, false] {
            receiver.received.next = received;
            receiver.step();
        }
    }
    receiver.controls.val()
}

fn wait(receiver: &mut Bench<LinkReceiver>, ms: usize) -> HostControls {
    receiver.tick.next = true;
    receiver.steps(ms);
    receiver.tick.next = false;
    receiver.controls.val()
}

#[test]
fn each_bit_of_a_hosts_frame_is_its_control_from_the_checksum_on() {
    let mut receiver = receiver();
    for bit in 0..18 {
        let all = 1_u64 << bit;
        let (buttons, switches, knob) = (all & 0x3F, all >> 6 & 0x3FF, all >> 16);
        let payload = [
            b'W'.into(),
            buttons,
            switches & 0x7F,
            switches >> 7 | knob << 3,
        ];
        let bytes = frame(&payload.map(|byte| byte as u8));
        let before = receiver.controls.val();
        assert_eq!(feed(&mut receiver, &bytes[..5]), before);
        let due = HostControls {
            buttons: bits(buttons),
            low_switches: bits(switches & 0x7F),
            high_switches: bits(switches >> 7),
            knob: bits(knob),
            linked: true,
        };
        assert_eq!(feed(&mut receiver, &bytes[5..]), due);
    }
}

#[test]
fn a_broken_frame_is_ignored_and_the_next_one_counts() {
    let good = frame(&[b'W', 0x15, 0x2A, 0x0D]);
    let flipped = (0..48).map(|bit| {
        let mut bytes = good.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    });
    let cut = (1..6).map(|length| good[..length].to_vec());
    let with_right_checksum = [
        *b"C\x01\0\0",
        *b"W\x41\0\0",
        *b"W\x01\0\x20",
        *b"W\x01\0\x40",
    ];
    let typed = b"Hello, W!\r\n".to_vec();

    let mut receiver = receiver();
    for bad in flipped
        .chain(cut)
        .chain(with_right_checksum.map(|bytes| frame(&bytes)))
        .chain([typed])
    {
        let before = feed(&mut receiver, &frame(b"W\0\0\0"));
        assert_eq!(feed(&mut receiver, &bad), before, "{bad:02x?}");
        assert_eq!(feed(&mut receiver, &good).buttons, 0x15, "after {bad:02x?}");
    }
}

#[test]
fn the_host_is_let_go_after_400_ms_without_a_good_frame() {
    let mut receiver = receiver();
    let everything = frame(&[b'W', 0x3F, 0x7F, 0x1F]);
    for _ in 0..3 {
        let controls = feed(&mut receiver, &everything);
        assert!(controls.linked);
        assert_eq!(wait(&mut receiver, 399), controls);
    }
    feed(&mut receiver, &everything[..5]);
    assert_eq!(wait(&mut receiver, 1), HostControls::default());
}

#[test]
fn a_frame_that_ends_just_as_the_time_runs_out_counts() {
    let mut receiver = receiver();
    feed(&mut receiver, &frame(b"W\x01\0\0"));
    wait(&mut receiver, 399);
    let bytes = frame(b"W\x02\0\0");
    feed(&mut receiver, &bytes[..5]);
    receiver.tick.next = true;
    assert_eq!(feed(&mut receiver, &bytes[5..]).buttons, 0x02);
}

/// What the sender writes during each of three sweeps of `look`, of which it is asked for the last two.
fn sent(look: Look) -> [Vec<u8>; 3] {
    let page = Page::new("First line", "and second line!")
        .digits("12AB-_")
        .caption("A caption!");
    let mut composer = composer::Rig::new(&[look.page(bits::<4>(0), page)]);
    let mut sender = Bench::new(LinkSender::default(), |block| &mut block.clock);
    sender.lamps.next = 0b1101.into();
    sender.note.next = Note::A4;
    sender.status.next = 0xC5.into();
    sender.look.next = 5.into();
    sender.asleep.next = true;
    [false, true, true].map(|wanted| {
        sender.wanted.next = wanted;
        let mut bytes = Vec::new();
        for stroke in composer.sweep().into_iter().chain([Default::default(); 4]) {
            sender.stroke.next = stroke;
            sender.step();
            bytes.extend(sender.write.val().then(|| sender.data.val().to_u8()));
            if stroke.draws {
                // Too late to begin a frame, or to drop one.
                sender.wanted.next = !wanted;
            }
        }
        bytes
    })
}

#[test]
fn a_chips_frame_is_the_whole_sweep_with_the_rest_above_its_first_cells() {
    for readouts in [&[][..], &["One"], &["One", "", "sixteen letters!"]] {
        let [unwanted, first, second] = sent(Look::new("demo", "Demo").readouts(readouts));
        assert!(unwanted.is_empty() && first == second);

        let mut payload = Vec::from_iter(Picture::new(GRID).cells().map(|colour| colour as u8));
        for (cell, rider) in payload.iter_mut().zip([0b1101, 10, 0x5, 0xC, 0b1101]) {
            *cell |= rider << 3;
        }
        payload.extend(b"First line      and second line!12AB-_A caption!demo            ");
        payload.extend(
            readouts
                .iter()
                .flat_map(|line| format!("{line:16}").into_bytes()),
        );
        assert_eq!(first, chips_frame(&payload));
    }
}

netlist_tests!(
    a_chips_frame_is_the_whole_sweep_with_the_rest_above_its_first_cells,
    each_bit_of_a_hosts_frame_is_its_control_from_the_checksum_on,
    a_broken_frame_is_ignored_and_the_next_one_counts,
    the_host_is_let_go_after_400_ms_without_a_good_frame,
    a_frame_that_ends_just_as_the_time_runs_out_counts,
);
