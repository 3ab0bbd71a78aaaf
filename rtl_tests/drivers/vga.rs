use font8x8::legacy::BASIC_LEGACY;
use rust_hdl::prelude::*;

use super::stimulus::{Stopwatch, Sweep};
use crate::drivers::vga::Vga;
use crate::drivers::vga::painter::paint;
use crate::panel::picture::{Picture, WIDTH, primary};
use crate::peripherals::vga::model::{Cable, Monitor};
use crate::rtl::address;
use crate::rtl::colour::Colour;
use crate::rtl::look::screen::{Place, Screen, Size, Window};
use crate::rtl::look::sprites::Sprites;
use crate::rtl::look::{Look, tiles};
use crate::rtl_tests::parts::composer::GRID;
use crate::testing::{Bench, netlist_tests};

const CLOCK_HZ: u32 = 25_000_000;
const MILLISECOND: usize = 25_000;
const LINE: usize = 800;
const FRAME: usize = 525 * LINE;
/// The first visible line starts this long after power-up.
const FIRST_BLANKING: usize = 48 * LINE;

/// A width and a height.
type Pixels = (usize, usize);

/// Fixed text in every size, which reaches all four corners. Each size is given in pixels too.
const TEXTS: [(Place, Size, Pixels, Colour, &str); 5] = [
    ((0, 0), Size::Small, (8, 16), Colour::White, "Small_ text"),
    ((74, 0), Size::Wide, (16, 16), Colour::Yellow, "Wi_"),
    ((0, 28), Size::Big, (32, 32), Colour::Magenta, "Big_"),
    ((56, 27), Size::Huge, (48, 48), Colour::Cyan, "Hug_"),
    ((16, 29), Size::Small, (8, 16), Colour::Red, "beside"),
];
const LIVE_TEXT: &str = "Live text lines, 32 characters..";
const READOUT: &str = "A readout: 12345";

#[rustfmt::skip]
const SPRITE: [&str; 8] = [
    "########",
    "#.......",
    "#####...",
    "#.......",
    "#..#....",
    "#....#..",
    "#.......",
    "#......#",
];

/// The second of two looks, so that its screen and its sprites start away from address 0.
fn looks() -> [Look; 2] {
    let add =
        |screen: Screen, (place, size, _, colour, text)| screen.text(place, size, colour, text);
    let screen = (TEXTS.into_iter().fold(Screen::default(), add))
        .divider((2, 3), 76, Colour::Green)
        .grid((3, 5), Size::Big)
        .text_lines((41, 5), Size::Small, Colour::Green)
        .part((41, 9), Size::Small, Colour::Green, Window::Line(1), 5..11)
        .part(
            (41, 11),
            Size::Small,
            Colour::Green,
            Window::Readout(0),
            6..16,
        );
    let empty = Look::new("empty", "").screen(Screen::default());
    [
        empty,
        Look::new("demo", "")
            .readouts(&[""])
            .sprites(Sprites::new(SPRITE.map(|row| &*[row; 8].join(" ").leak())))
            .screen(screen),
    ]
}

/// The same screen, painted pixel by pixel.
fn painted() -> Picture {
    let mut picture = Picture::black();
    let mut paint = |(column, row): Place, (width, height): Pixels, colour, glyph: [u8; 8]| {
        for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            if glyph[8 * y / height] >> (8 * x / width) & 1 == 1 {
                picture.0[(16 * row + y) * WIDTH + 8 * column + x] = primary(colour as u8);
            }
        }
    };

    let live = |row, text| ((41, row), Size::Small, (8, 16), Colour::Green, text);
    let lines = [
        live(5, &LIVE_TEXT[..16]),
        live(7, &LIVE_TEXT[16..]),
        live(9, &LIVE_TEXT[21..27]),
        live(11, &READOUT[6..]),
    ];
    for ((column, row), _, pixels, colour, text) in TEXTS.into_iter().chain(lines) {
        for (index, character) in text.bytes().enumerate() {
            paint(
                (column + index * pixels.0 / 8, row),
                pixels,
                colour,
                BASIC_LEGACY[usize::from(character)],
            );
        }
    }
    paint(
        (2, 3),
        (76 * 8, 16),
        Colour::Green,
        [0, 0, 0, 0, 0xFF, 0, 0, 0],
    );
    let sprite = SPRITE.map(|row| {
        row.bytes()
            .rfold(0, |row, pixel| row << 1 | u8::from(pixel == b'#'))
    });
    for (cell, colour) in crate::Picture::new(GRID).cells().enumerate() {
        let colour = if colour == Colour::Black {
            Colour::Blue
        } else {
            colour
        };
        paint(
            (3 + cell % 8 * 4, 5 + cell / 8 * 2),
            (32, 32),
            colour,
            sprite,
        );
    }
    picture
}

/// The monitor fails on any sync, porch or line that is not 640×480's, and on colour in blanking.
struct Rig {
    vga: Bench<Vga>,
    monitor: Monitor,
    time: Stopwatch,
}

impl Rig {
    fn new() -> Self {
        let vga = Vga::new(&tiles::compile(&looks()).unwrap());
        let mut vga = Bench::new(vga, |block| &mut block.clock);
        vga.look.next = bits(1);
        Self {
            vga,
            monitor: Monitor::default(),
            time: Stopwatch::new(CLOCK_HZ),
        }
    }

    /// Sweeps the panel at once, and then every millisecond.
    fn run(&mut self, panel: &Sweep, cycles: usize) {
        let strokes = panel.strokes();
        for cycle in 0..cycles {
            self.vga.stroke.next = strokes
                .get(cycle % MILLISECOND)
                .copied()
                .unwrap_or_default();
            self.vga.step();
            let cable = Cable {
                colour: primary(self.vga.rgb.val().to_u8()),
                hsync: !self.vga.hsync.val(),
                vsync: !self.vga.vsync.val(),
            };
            self.monitor.see(self.time.cycle(), cable).unwrap();
        }
    }

    #[track_caller]
    fn assert_shows(&self, due: &Picture) {
        let seen = self.monitor.picture().unwrap();
        let wrong = seen
            .0
            .iter()
            .zip(&due.0)
            .position(|(seen, due)| seen != due);
        assert_eq!(
            wrong.map(|pixel| (pixel % WIDTH, pixel / WIDTH)),
            None,
            "the first wrong pixel"
        );
    }
}

fn panel() -> Sweep {
    Sweep::new()
        .grid(&GRID)
        .text(address::TEXT, LIVE_TEXT)
        .text(address::READOUTS, READOUT)
}

#[test]
fn a_frame_shows_every_size_of_glyph_and_one_whole_panel() {
    let mut rig = Rig::new();
    rig.run(&panel(), FIRST_BLANKING - 80);
    // These sweeps come too late for this frame: the first straddles the end of the blanking.
    rig.run(&Sweep::new(), 481 * LINE);
    rig.assert_shows(&painted());
}

#[test]
fn the_painter_gives_the_same_frame() {
    let draws = panel().strokes().into_iter().filter(|stroke| stroke.draws);
    let sweep = crate::sim::sweep::Sweep(draws.map(|stroke| stroke.data.to_u8()).collect());
    assert!(paint(&tiles::compile(&looks()).unwrap(), 1, &sweep) == painted());
}

#[test]
#[ignore = "long"]
fn sleep_stops_the_syncs_and_waking_brings_the_picture_back() {
    let mut rig = Rig::new();
    rig.vga.look.next = bits(0);
    rig.run(&Sweep::new(), FRAME / 2);
    rig.vga.asleep.next = true;
    rig.run(&Sweep::new(), FRAME / 2 + 2 * MILLISECOND);
    assert_eq!(
        rig.monitor.picture().err().unwrap().to_string(),
        "the monitor has no signal"
    );

    (rig.vga.asleep.next, rig.vga.look.next) = (false, bits(1));
    rig.run(&panel(), 2 * FRAME);
    rig.assert_shows(&painted());
}

netlist_tests!(
    a_frame_shows_every_size_of_glyph_and_one_whole_panel,
    sleep_stops_the_syncs_and_waking_brings_the_picture_back,
);
