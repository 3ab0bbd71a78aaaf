//! A VGA frame, its PNG file, and the changes that lead from one frame to the next.

use std::path::Path;

use anyhow::{Context, Result};

pub const WIDTH: usize = 640;
pub const HEIGHT: usize = 480;

/// Red in the lowest byte, then green and blue.
pub type Pixel = u32;

/// In `changes_from`, a run's length lies above its pixel.
const LENGTH_AT: u32 = 24;
const LONGEST_RUN: usize = u8::MAX as usize;
const SAME_LINE: u32 = 0;

/// One of the games' eight colours. Bit 0 is red, bit 1 green and bit 2 blue.
pub const fn primary(colour: u8) -> Pixel {
    let colour = colour as Pixel;
    0xFF * (colour & 1 | (colour & 2) << 7 | (colour & 4) << 14)
}

/// By rows from the top left.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture(pub Vec<Pixel>);

impl Picture {
    pub fn black() -> Self {
        Self(vec![0; WIDTH * HEIGHT])
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        std::fs::write(path, self.to_png()?)
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn to_png(&self) -> Result<Vec<u8>> {
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, WIDTH as u32, HEIGHT as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        let bytes = self.0.iter().flat_map(|&pixel| channels(pixel));
        writer.write_image_data(&Vec::from_iter(bytes))?;
        writer.finish()?;
        Ok(png)
    }

    /// Runs of pixels from the top left, each as red, green, blue and a length. One of no length is a line that stays as it is.
    pub fn changes_from(&self, old: Option<&Self>) -> Vec<u8> {
        let mut runs = Vec::new();
        for (y, line) in self.0.chunks(WIDTH).enumerate() {
            if old.is_some_and(|old| old.0[y * WIDTH..][..WIDTH] == *line) {
                runs.extend(SAME_LINE.to_le_bytes());
                continue;
            }
            for run in (line.chunk_by(Pixel::eq)).flat_map(|run| run.chunks(LONGEST_RUN)) {
                runs.extend((run[0] | (run.len() as u32) << LENGTH_AT).to_le_bytes());
            }
        }
        runs
    }

    pub fn apply(&mut self, changes: &[u8]) {
        let mut at = 0;
        for run in changes
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(u32::from_le_bytes)
        {
            let length = (run >> LENGTH_AT) as usize;
            self.0[at..][..length].fill(run & !(u32::MAX << LENGTH_AT));
            at += if run == SAME_LINE { WIDTH } else { length };
        }
    }

    /// So many columns and rows of it. Each has the brightest red, green and blue of its area, so that nothing small is lost.
    pub fn shrunk(&self, columns: usize, rows: usize) -> Vec<[u8; 3]> {
        let mut small = Vec::new();
        for row in 0..rows {
            let mut brightest = [[0; 4]; WIDTH];
            let lines = row * HEIGHT / rows * WIDTH..(row + 1) * HEIGHT / rows * WIDTH;
            for line in self.0[lines].chunks(WIDTH) {
                for (most, pixel) in brightest.iter_mut().zip(line) {
                    *most = brighter(*most, pixel.to_le_bytes());
                }
            }
            small.extend((0..columns).map(|column| {
                let area = &brightest[column * WIDTH / columns..(column + 1) * WIDTH / columns];
                channels(Pixel::from_le_bytes(
                    area.iter().copied().fold([0; 4], brighter),
                ))
            }));
        }
        small
    }
}

fn channels(pixel: Pixel) -> [u8; 3] {
    let [red, green, blue, _] = pixel.to_le_bytes();
    [red, green, blue]
}

fn brighter(one: [u8; 4], other: [u8; 4]) -> [u8; 4] {
    std::array::from_fn(|channel| one[channel].max(other[channel]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_changes_lead_from_any_picture_to_any_other() {
        let mut old = Picture::black();
        old.0[5 * WIDTH..9 * WIDTH].fill(0x12_3456);
        let mut new = old.clone();
        (0..3000).for_each(|at| new.0[7 * WIDTH + at] = (at as u32 / 3 * 7919) & 0xFF_FFFF);
        for known in [Some(&old), None] {
            let mut shown = old.clone();
            shown.apply(&new.changes_from(known));
            assert!(shown == new);
        }
        assert_eq!(new.changes_from(Some(&new)).len(), 4 * HEIGHT);
    }

    #[test]
    fn one_pixel_outlasts_shrinking() {
        let mut picture = Picture::black();
        picture.0[WIDTH * HEIGHT - 1] = primary(0b011);
        let small = picture.shrunk(3, 2);
        assert_eq!(small[..5], [[0; 3]; 5]);
        assert_eq!(small[5], [255, 255, 0]);
    }
}
