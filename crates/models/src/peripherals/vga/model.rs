//! A VGA monitor for 640×480. It finds the pixel clock from the syncs, as a real one does.

use std::ops::{Range, RangeInclusive};

use anyhow::{Context, Result, anyhow, ensure};

use crate::panel::picture::{HEIGHT, Picture, Pixel, WIDTH};
use crate::peripherals::kit::model::{MS, Nanos};

/// 31.778 µs, give or take 1 %.
const LINE_NS: RangeInclusive<Nanos> = 31_460..=32_096;
/// Pixels and lines count from the start of their sync pulse.
const LINE_PIXELS: usize = 800;
const HSYNC_PIXELS: usize = 96;
const VISIBLE_PIXELS: Range<usize> = HSYNC_PIXELS + 48..LINE_PIXELS - 16;
const FRAME_LINES: usize = 525;
const VSYNC_LINES: usize = 2;
const VISIBLE_LINES: Range<usize> = VSYNC_LINES + 33..FRAME_LINES - 10;
/// With no horizontal sync for this long, the monitor sleeps.
const SIGNAL_LOST: Nanos = MS / 2;
/// A fault may come with every pixel, and putting each into words would hold up a run that goes on.
const QUIET_AFTER_A_FAULT: Nanos = 100 * MS;

/// The levels on the cable, where both syncs are active low.
#[derive(Clone, Copy, PartialEq)]
pub struct Cable {
    pub colour: Pixel,
    pub hsync: bool,
    pub vsync: bool,
}

/// After a fault it goes on as well as it can.
pub struct Monitor {
    cable: Cable,
    lock: Lock,
    painting: Picture,
    finished: Picture,
    frames: u64,
    fault: Option<String>,
    quiet_until: Nanos,
}

/// What the monitor has learnt since the signal appeared.
#[derive(Default)]
struct Lock {
    /// Horizontal syncs so far. A signal may start anywhere, so the first is not trusted.
    pulses: u64,
    line_started_at: Nanos,
    line_ns: Option<Nanos>,
    /// The line within the frame; before the first vertical sync, just a count.
    line: usize,
    vsync_at: Option<Nanos>,
    painted_to: usize,
    has_frame: bool,
    /// A pulse of the wrong length. That is no fault if the signal was being switched off.
    odd_pulse: Option<String>,
}

impl Default for Monitor {
    fn default() -> Self {
        Self {
            cable: Cable {
                colour: 0,
                hsync: true,
                vsync: true,
            },
            lock: Lock::default(),
            painting: Picture::black(),
            finished: Picture::black(),
            frames: 0,
            fault: None,
            quiet_until: 0,
        }
    }
}

impl Monitor {
    /// Paints the changes of colour that come within the picture, with no sync between them, and stops at any other.
    ///
    /// That is most of a monitor's work, and `see` would do the same more slowly.
    #[inline]
    pub fn paint_along(&mut self, changes: impl Iterator<Item = (Nanos, Pixel)>) -> usize {
        let lock = &mut self.lock;
        let is_within =
            VISIBLE_LINES.contains(&lock.line) && lock.painted_to >= VISIBLE_PIXELS.start;
        let (Some(line_ns), Some(_), true) = (lock.line_ns, lock.vsync_at, is_within) else {
            return 0;
        };
        let row = &mut self.painting.0[(lock.line - VISIBLE_LINES.start) * WIDTH..][..WIDTH];
        let (mut from, mut colour, mut count) = (lock.painted_to, self.cable.colour, 0);
        for (now, new_colour) in changes {
            let to = pixels_in(now - lock.line_started_at, line_ns) as usize;
            match row.get_mut(from - VISIBLE_PIXELS.start..to - VISIBLE_PIXELS.start) {
                Some([pixel]) => *pixel = colour,
                Some(pixels) => pixels.fill(colour),
                None => break,
            }
            (from, colour, count) = (to, new_colour, count + 1);
        }
        (lock.painted_to, self.cable.colour) = (from, colour);
        count
    }

    pub fn see(&mut self, now: Nanos, cable: Cable) -> Result<()> {
        let before = std::mem::replace(&mut self.cable, cable);
        if now - self.lock.line_started_at > SIGNAL_LOST {
            if before.colour != 0 {
                self.complain(
                    now,
                    format_args!("a colour is on, though the syncs have stopped"),
                );
            }
            self.lock = Lock {
                line_started_at: self.lock.line_started_at,
                ..Lock::default()
            };
        }
        if let Some(line_ns) = self.lock.line_ns {
            let pixels = |since| pixels_in(now - since, line_ns);
            let pixel = pixels(self.lock.line_started_at) as usize;
            self.paint(now, pixel, before.colour);
            if cable.hsync && !before.hsync && pixel != HSYNC_PIXELS {
                self.lock.odd_pulse = Some(format!(
                    "the horizontal sync is low for {pixel} pixels, not {HSYNC_PIXELS}"
                ));
            }
            if let (true, false, Some(since)) = (cable.vsync, before.vsync, self.lock.vsync_at) {
                let lines = pixels(since) as f64 / LINE_PIXELS as f64;
                if lines != VSYNC_LINES as f64 {
                    self.lock.odd_pulse = Some(format!(
                        "the vertical sync is low for {lines} lines, not {VSYNC_LINES}"
                    ));
                }
            }
        }
        if before.hsync && !cable.hsync {
            self.start_line(now);
        }
        if before.vsync && !cable.vsync && self.lock.pulses > 1 {
            let lines = std::mem::take(&mut self.lock.line);
            let is_first = self.lock.vsync_at.replace(now).is_none();
            if !is_first && lines != FRAME_LINES {
                self.complain(
                    now,
                    format_args!("a frame has {lines} lines, not {FRAME_LINES}"),
                );
            }
        }
        self.fault
            .take()
            .map_or(Ok(()), |fault| Err(anyhow!(fault)))
    }

    #[cold]
    fn complain(&mut self, now: Nanos, words: std::fmt::Arguments) {
        if now >= self.quiet_until {
            self.quiet_until = now + QUIET_AFTER_A_FAULT;
            self.fault = Some(words.to_string());
        }
    }

    /// How many it has finished, if it shows one.
    pub fn frames(&self) -> Option<u64> {
        self.lock.has_frame.then_some(self.frames)
    }

    /// The last whole frame.
    pub fn picture(&self) -> Result<Picture> {
        ensure!(self.lock.pulses > 0, "the monitor has no signal");
        let picture = self.lock.has_frame.then(|| self.finished.clone());
        picture.context("the monitor has no whole frame yet: wait 40ms first")
    }

    fn start_line(&mut self, now: Nanos) {
        if let Some(complaint) = self.lock.odd_pulse.take() {
            self.complain(now, format_args!("{complaint}"));
        }
        let line_ns = now - std::mem::replace(&mut self.lock.line_started_at, now);
        self.lock.pulses += 1;
        if self.lock.pulses > 2 {
            self.follow_the_rate(now, line_ns);
            self.lock.line += 1;
        }
        if self.lock.line > FRAME_LINES {
            self.complain(
                now,
                format_args!("there is no vertical sync within {FRAME_LINES} lines"),
            );
        }
        if self.lock.line > 2 * FRAME_LINES {
            (self.lock.vsync_at, self.lock.has_frame) = (None, false);
        }
        self.lock.painted_to = 0;
        if self.lock.line == VISIBLE_LINES.end && self.lock.vsync_at.is_some() {
            std::mem::swap(&mut self.painting, &mut self.finished);
            self.painting.0.fill(0);
            self.lock.has_frame = true;
            self.frames += 1;
        }
    }

    fn follow_the_rate(&mut self, now: Nanos, line_ns: Nanos) {
        if !LINE_NS.contains(&line_ns) {
            (self.lock.line_ns, self.lock.vsync_at, self.lock.has_frame) = (None, None, false);
            return self.complain(
                now,
                format_args!("a line takes {line_ns} ns, not {LINE_NS:?} ns"),
            );
        }
        let before = self.lock.line_ns.replace(line_ns).unwrap_or(line_ns);
        if line_ns.abs_diff(before) >= line_ns / (2 * LINE_PIXELS as u64) {
            self.complain(
                now,
                format_args!("a line takes {line_ns} ns, and the one before it took {before} ns"),
            );
        }
    }

    /// Moves the beam on to pixel `to` of this line.
    fn paint(&mut self, now: Nanos, to: usize, colour: Pixel) {
        let (from, line) = (
            std::mem::replace(&mut self.lock.painted_to, to),
            self.lock.line,
        );
        // Beyond the line's end the sync is at fault, and that is told when it comes.
        if colour == 0 || from == to || from >= LINE_PIXELS {
            return;
        }
        if from < VISIBLE_PIXELS.start || VISIBLE_PIXELS.end < to {
            self.complain(now, format_args!(
                "a colour is on in blanking: pixels {from}..{to} after the sync, outside {VISIBLE_PIXELS:?}"
            ));
        }
        if self.lock.vsync_at.is_none() {
            return;
        }
        if !VISIBLE_LINES.contains(&line) {
            return self.complain(now, format_args!(
                "a colour is on in blanking: line {line} after the sync, outside {VISIBLE_LINES:?}"
            ));
        }
        let [from, to] =
            [from, to].map(|pixel| pixel.saturating_sub(VISIBLE_PIXELS.start).min(WIDTH));
        self.painting.0[(line - VISIBLE_LINES.start) * WIDTH..][from..to].fill(colour);
    }
}

#[inline]
fn pixels_in(time: Nanos, line_ns: Nanos) -> u64 {
    (time * LINE_PIXELS as u64 + line_ns / 2) / line_ns
}

const _: () = assert!(VISIBLE_PIXELS.end - VISIBLE_PIXELS.start == WIDTH);
const _: () = assert!(VISIBLE_LINES.end - VISIBLE_LINES.start == HEIGHT);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peripherals::kit::model::assert_fault;

    /// Visible, front porch, sync and back porch.
    type Timing = [usize; 4];
    const ACROSS: Timing = [640, 16, 96, 48];
    const DOWN: Timing = [480, 10, 2, 33];

    fn test_card(x: usize, y: usize) -> Pixel {
        (1 + (x / 100 + y) % 7) as Pixel
    }

    /// Shows the test card from its top left, for a little over two frames.
    fn show(pixel_ns: Nanos, across: Timing, down: Timing) -> Result<Monitor> {
        let in_sync = |at, [visible, front, sync, _]: Timing| {
            (visible + front..visible + front + sync).contains(&at)
        };
        let (width, height): (usize, usize) = (across.iter().sum(), down.iter().sum());
        let mut monitor = Monitor::default();
        for pixel in 0..width * (2 * height + 1) {
            let (x, y) = (pixel % width, pixel / width % height);
            let colour = if x < across[0] && y < down[0] {
                test_card(x, y)
            } else {
                0
            };
            let cable = Cable {
                colour,
                hsync: !in_sync(x, across),
                vsync: !in_sync(y, down),
            };
            if cable != monitor.cable {
                monitor.see(pixel as u64 * pixel_ns, cable)?;
            }
        }
        Ok(monitor)
    }

    #[test]
    fn a_frame_is_decoded_pixel_for_pixel_until_the_syncs_stop() {
        let mut monitor = show(40, ACROSS, DOWN).unwrap();
        let card = (0..WIDTH * HEIGHT).map(|pixel| test_card(pixel % WIDTH, pixel / WIDTH));
        assert!(monitor.picture().unwrap() == Picture(card.collect()));
        monitor.see(40 * MS, monitor.cable).unwrap();
        assert_fault(monitor.picture(), "no signal");
    }

    #[test]
    fn every_porch_and_pulse_is_checked() {
        assert_fault(show(41, ACROSS, DOWN), "a line takes 32800 ns");
        assert_fault(show(40, [640, 15, 96, 49], DOWN), "on in blanking: pixels");
        assert_fault(
            show(40, [640, 17, 96, 47], DOWN),
            "on in blanking: pixels 143..",
        );
        assert_fault(show(40, [640, 16, 95, 49], DOWN), "low for 95 pixels");
        assert_fault(
            show(40, ACROSS, [480, 9, 2, 34]),
            "on in blanking: line 515",
        );
        assert_fault(
            show(40, ACROSS, [480, 11, 2, 32]),
            "on in blanking: line 34",
        );
        assert_fault(show(40, ACROSS, [480, 10, 3, 32]), "low for 3 lines");
        assert_fault(show(40, ACROSS, [480, 9, 2, 33]), "has 524 lines");
        assert_fault(show(40, ACROSS, [480, 12, 0, 33]), "no vertical sync");
    }

    #[test]
    fn a_colour_with_no_syncs_is_a_fault() {
        let mut monitor = Monitor::default();
        let red = Cable {
            colour: 1,
            hsync: true,
            vsync: true,
        };
        monitor.see(0, red).unwrap();
        assert_fault(monitor.see(MS, red), "the syncs have stopped");
    }
}
