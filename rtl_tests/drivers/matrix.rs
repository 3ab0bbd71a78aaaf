use super::stimulus::{Stopwatch, Sweep};
use crate::drivers::matrix::Matrix;
use crate::peripherals::kit::model::MS;
use crate::peripherals::matrix::{layout::Layout, model};
use crate::rtl_tests::parts::composer::GRID;
use crate::testing::{Bench, netlist_tests};

const WHITE: [&str; 8] = ["wwwwwwww"; 8];

/// The panel fails on a pulse that an old LED or a V5 would misread, and on a picture over 300 mA.
struct Rig {
    driver: Bench<Matrix>,
    panel: model::Matrix,
    time: Stopwatch,
}

impl Rig {
    fn new(clock_hz: u32, layout: Layout) -> Self {
        Self {
            driver: Bench::new(Matrix::new(clock_hz, layout).unwrap(), |block| {
                &mut block.clock
            }),
            panel: model::Matrix::new(layout),
            time: Stopwatch::new(clock_hz),
        }
    }

    /// Sweeps `picture` once a millisecond, and gives what the panel then shows.
    fn show(&mut self, picture: &[&str; 8], ms: usize) -> [String; 8] {
        for _ in 0..ms {
            let end = self.time.now() + MS;
            let mut strokes = Sweep::new().grid(picture).strokes().into_iter();
            while self.time.now() < end {
                self.driver.stroke.next = strokes.next().unwrap_or_default();
                self.driver.step();
                self.panel
                    .see(self.time.cycle(), self.driver.pin.val())
                    .unwrap();
            }
        }
        self.panel.grid()
    }
}

#[test]
fn a_frame_is_never_half_updated_and_the_next_comes_8_ms_later() {
    let mut rig = Rig::new(12_000_000, Layout::default());
    rig.show(&GRID, 1);
    assert_eq!(rig.show(&WHITE, 2), GRID);
    assert_eq!(rig.show(&WHITE, 8), WHITE);
}

#[test]
fn a_zigzag_panel_shows_the_same_picture_at_25_mhz() {
    let zigzag = Layout {
        zigzag: true,
        ..Layout::default()
    };
    assert_eq!(Rig::new(25_000_000, zigzag).show(&GRID, 3), GRID);
}

#[test]
fn the_picture_is_the_same_however_the_panel_is_chained() {
    let colours = [[0, 1, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    for (choice, colours) in (0..16).zip(colours.into_iter().cycle()) {
        let [by_columns, zigzag, from_bottom, from_right] =
            [1, 2, 4, 8].map(|bit| choice & bit != 0);
        let layout = Layout {
            by_columns,
            zigzag,
            from_bottom,
            from_right,
            colours,
        };
        assert_eq!(
            Rig::new(12_000_000, layout).show(&GRID, 3),
            GRID,
            "{layout:?}"
        );
    }
}

#[test]
fn a_lit_channel_is_sent_as_15_of_255() {
    const CLOCK_HZ: u32 = 12_000_000;
    /// Half a microsecond: longer than a zero's pulse, and shorter than a one's.
    const THRESHOLD_CYCLES: usize = 6;
    let mut driver = Rig::new(CLOCK_HZ, Layout::default()).driver;
    let mut strokes = Sweep::new().grid(&WHITE).strokes().into_iter();
    let level = |_| {
        driver.stroke.next = strokes.next().unwrap_or_default();
        driver.step();
        driver.pin.val()
    };
    let levels: Vec<bool> = (0..CLOCK_HZ / 1000).map(level).collect();
    let pulses = levels.split(|high| !high).filter(|pulse| !pulse.is_empty());
    let bit = |pulse: &[bool]| {
        if pulse.len() > THRESHOLD_CYCLES {
            '1'
        } else {
            '0'
        }
    };
    assert_eq!(
        pulses.take(24).map(bit).collect::<String>(),
        "00001111".repeat(3)
    );
}

netlist_tests!(
    a_frame_is_never_half_updated_and_the_next_comes_8_ms_later,
    a_zigzag_panel_shows_the_same_picture_at_25_mhz,
);
