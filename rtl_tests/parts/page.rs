//! docs/parts.md lists each part's ports as they are.

use std::collections::BTreeSet;

use crate::hdl::try_out;
use crate::prelude::*;

const PAGE: &str = include_str!("../../docs/parts.md");

#[derive(Clone, Copy, Debug, PartialEq, LogicState, Values)]
enum Value {
    Best,
    Score,
}

fn ports(mut part: impl Block) -> [BTreeSet<String>; 2] {
    let root = try_out(&mut part).unwrap().unwrap();
    [true, false].map(|is_input| {
        let ports = root.ports.iter().filter(|it| it.is_input == is_input);
        let names = ports.map(|it| it.signal.clone());
        names.filter(|name| name != "clock").collect()
    })
}

#[test]
fn every_part_has_a_row_with_its_ports() {
    let parts = [
        ("Divider", ports(Divider::new(5))),
        ("Timer", ports(Timer::default())),
        ("Synchronizer", ports(Synchronizer::<Bit>::default())),
        ("Debouncer", ports(Debouncer::default())),
        ("DigitScanner", ports(DigitScanner::<2>::default())),
        ("UartTx", ports(UartTx::default())),
        ("UartRx", ports(UartRx::default())),
        ("VgaTiming", ports(VgaTiming::default())),
        ("Table", ports(Table::<Bit, 1>::new([true]))),
        ("Rom", ports(Rom::<Bit, 1>::new([true]))),
        ("Ram", ports(Ram::<Bit, 1>::default())),
        ("SinglePortRam", ports(SinglePortRam::<Bit, 1>::default())),
        ("Fifo", ports(Fifo::<Bit, 1>::default())),
        ("TwoClockFifo", ports(TwoClockFifo::<Bit, 1>::default())),
        ("SpiController", ports(SpiController::default())),
        ("DecimalCounter", ports(DecimalCounter::<2>::default())),
        ("Wheel", ports(Wheel::<1, 6>::default())),
        ("Lfsr", ports(Lfsr16::default())),
        ("Score", ports(Score::<2>::default())),
        ("Sequencer", ports(Sequencer::default())),
        ("Beeper", ports(Beeper::<90>::default())),
        ("Pads", ports(Pads::default())),
        ("TinyText", ports(TinyText::default())),
        ("Decoder", ports(Decoder::<Value>::default())),
    ];
    let rows = PAGE.lines().filter_map(|line| line.strip_prefix("| `"));
    let rows = rows.filter(|row| row.matches('|').count() > 2);
    let listed = rows.map(|row| {
        let cells = Vec::from_iter(row.split('|'));
        let quoted = |cell: &str| {
            cell.split('`')
                .skip(1)
                .step_by(2)
                .map(String::from)
                .collect()
        };
        (
            row.split(['`', '<']).next().unwrap(),
            [cells[2], cells[3]].map(quoted),
        )
    });
    assert_eq!(Vec::from_iter(listed), parts);
}
