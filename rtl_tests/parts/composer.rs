use rust_hdl::prelude::*;

use crate::hdl::parts::decimal_counter::decimal;
use crate::rtl::address;
use crate::rtl::colour::Colour;
use crate::rtl::composer::{Composer, Stroke};
use crate::rtl::look::{Look, Page, program};
use crate::rtl::parts::score::NO_RECORD;
use crate::rtl::picture::Picture;
use crate::testing::{Bench, netlist_tests};

/// Every colour, and no symmetry.
#[rustfmt::skip]
pub(crate) const GRID: [&str; 8] = [
    ".rgybmcw",
    "w.rgybmc",
    "cw.rgybm",
    "rr....gb",
    "b......y",
    "mmcc..ww",
    "g.g.r.r.",
    "y......m",
];

/// A composer, and a stand-in for the game that it reads.
pub(crate) struct Rig {
    composer: Bench<Composer>,
    values: [u64; 16],
    /// The grid answers a cycle late, as one in block RAM does.
    slow_grid: bool,
}

impl Rig {
    pub(crate) fn new(looks: &[Look]) -> Self {
        let program = program::compile(looks).unwrap();
        let mut composer = Bench::new(Composer::new(&program), |block| &mut block.clock);
        composer.may_read.next = true;
        Self {
            composer,
            values: [0; 16],
            slow_grid: false,
        }
    }

    /// Runs until there is no work left, and gives each cycle's stroke.
    fn finish(&mut self) -> Vec<Stroke> {
        let grid: Vec<Colour> = Picture::new(GRID).cells().collect();
        let composer = &mut self.composer;
        let (mut strokes, mut last_cell) = (Vec::new(), 0);
        loop {
            let cell = composer.cell_address.val().index();
            composer.colour.next = grid[if self.slow_grid { last_cell } else { cell }];
            composer.value.next = bits(self.values[composer.value_address.val().index()]);
            composer.step();
            composer.refresh.next = false;
            last_cell = cell;
            strokes.push(composer.stroke.val());
            if !composer.busy.val() {
                return strokes;
            }
            assert!(strokes.len() < 1000, "the composer never finishes");
        }
    }

    pub(crate) fn sweep(&mut self) -> Vec<Stroke> {
        self.composer.refresh.next = true;
        self.finish()
    }

    /// The bytes of one sweep, which must come in order between its two marks.
    fn panel(&mut self) -> Vec<u8> {
        let mut strokes = self.sweep();
        strokes.retain(|stroke| stroke.sweep_begins || stroke.draws || stroke.sweep_ends);
        let [first, draws @ .., last] = &strokes[..] else {
            panic!("there is no sweep")
        };
        assert!(first.sweep_begins && last.sweep_ends);
        assert!(
            draws
                .iter()
                .enumerate()
                .all(|(index, stroke)| stroke.draws && stroke.address.index() == index)
        );
        draws.iter().map(|stroke| stroke.data.to_u8()).collect()
    }

    fn text(&mut self, from: u64, length: usize) -> String {
        String::from_utf8(self.panel()[from as usize..][..length].to_vec()).unwrap()
    }

    /// Turns to a page, and gives what that prints.
    fn turn_to(&mut self, look: u64, page: u64) -> String {
        (self.composer.look.next, self.composer.page.next) = (bits(look), bits(page));
        let strokes = self.sweep().into_iter().filter(|stroke| stroke.prints);
        strokes
            .map(|stroke| char::from(stroke.data.to_u8()))
            .collect()
    }
}

/// One program serves every test, and so does its netlist.
fn rig() -> Rig {
    let page = bits::<4>;
    let demo = Look::new("demo", "Demo")
        .values(&["best", "n", "key"])
        .readouts(&["Best: {best}", "", "sixteen letters!"])
        .page(
            page(0),
            Page::new("Hello", "sixteen letters!")
                .digits("AF-_{n:2}")
                .caption("Hi")
                .sends("Welcome"),
        )
        .page(
            page(1),
            Page::new("{n}|{n:4}|{n:04}|", "{n:1}|{n:2}|{n:03}|{key:c}|{best}"),
        )
        .page(page(15), Page::new("Over", "").sends("Score: {n}."));
    let other =
        Look::new("other", "Other").page(page(15), Page::new("Elsewhere", "").sends("Moved"));
    Rig::new(&[demo, other])
}

#[test]
fn a_sweep_has_the_grid_and_then_each_text_padded_to_its_place() {
    for slow_grid in [false, true] {
        let mut rig = Rig { slow_grid, ..rig() };
        rig.values[..2].copy_from_slice(&[0x250, 0x7]);
        let panel = rig.panel();
        let grid: Vec<u8> = Picture::new(GRID)
            .cells()
            .map(|colour| colour as u8)
            .collect();
        assert_eq!(panel[..64], grid);
        let lines: Vec<_> = panel[64..]
            .chunks(16)
            .map(String::from_utf8_lossy)
            .collect();
        let due = [
            "Hello           ",
            "sixteen letters!",
            "AF-_ 7Hi        ",
            "demo            ",
            "Best: 250       ",
            "                ",
            "sixteen letters!",
        ];
        assert_eq!(lines, due);
    }
}

#[test]
fn every_form_of_template_writes_numbers_as_rust_would() {
    let mut rig = rig();
    rig.turn_to(0, 1);
    for (n, key) in [0, 1, 9, 10, 42, 99, 110, 999, 1010, 2345, 9999]
        .into_iter()
        .zip(" !09AFZ_az~".chars())
    {
        rig.values[..3].copy_from_slice(&[decimal(n), decimal(n), key.into()]);
        let first = format!("{n}|{n:4}|{n:04}|");
        let second = format!("{}|{:2}|{:03}|{key}|{n}", n % 10, n % 100, n % 1000);
        assert_eq!(
            rig.text(address::TEXT, 32),
            format!("{first:16}{second:16}")
        );
    }
    rig.values[1] = decimal(1000);
    assert_eq!(rig.text(address::TEXT, 15), "1000|1000|1000|");
}

#[test]
fn no_record_is_a_dash() {
    let mut rig = rig();
    rig.values[..2].fill(NO_RECORD);
    assert_eq!(rig.text(address::READOUTS, 10), "Best: -   ");
    assert_eq!(rig.text(address::DIGITS + 4, 2), " -");
}

#[test]
fn a_page_that_the_look_lacks_is_blank() {
    let mut rig = rig();
    assert_eq!(rig.turn_to(0, 7), "");
    assert_eq!(rig.text(address::TEXT, 52), format!("{:48}demo", ""));
}

#[test]
fn a_line_is_sent_once_each_time_that_its_page_is_entered() {
    let mut rig = rig();
    rig.values[1] = decimal(305);
    assert_eq!(
        rig.turn_to(0, 0),
        "Welcome\r\n",
        "power-up enters a page too"
    );
    assert_eq!(rig.turn_to(0, 0), "");
    assert_eq!(rig.turn_to(0, 1), "");
    assert_eq!(rig.turn_to(0, 0), "Welcome\r\n");
    assert_eq!(rig.turn_to(0, 15), "Score: 305.\r\n");
    assert_eq!(
        rig.turn_to(1, 15),
        "Moved\r\n",
        "the same page of another look"
    );
    assert_eq!(rig.text(address::TEXT, 9), "Elsewhere");
    assert_eq!(rig.text(address::NAME, 6), "other ");
}

#[test]
fn a_busy_game_is_not_read_and_the_request_is_kept() {
    let mut rig = rig();
    let composer = &mut rig.composer;
    (composer.may_read.next, composer.refresh.next) = (false, true);
    for _ in 0..400 {
        composer.step();
        composer.refresh.next = false;
        let stroke = composer.stroke.val();
        assert!(composer.busy.val() && !stroke.sweep_begins && !stroke.line_begins);
    }
    composer.may_read.next = true;
    assert_eq!(
        rig.finish()
            .iter()
            .filter(|stroke| stroke.sweep_ends)
            .count(),
        1
    );
}

netlist_tests!(
    a_sweep_has_the_grid_and_then_each_text_padded_to_its_place,
    every_form_of_template_writes_numbers_as_rust_would,
    no_record_is_a_dash,
    a_page_that_the_look_lacks_is_blank,
    a_line_is_sent_once_each_time_that_its_page_is_entered,
    a_busy_game_is_not_read_and_the_request_is_kept,
);
