//! A VGA frame, and its PNG file.

use std::path::Path;

use anyhow::{Context, Result};

pub const WIDTH: usize = 640;
pub const HEIGHT: usize = 480;

/// One byte a pixel, by rows from the top left. Bit 0 is red, bit 1 green and bit 2 blue.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture(pub Vec<u8>);

impl Picture {
    pub fn black() -> Self {
        Self(vec![0; WIDTH * HEIGHT])
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        std::fs::write(path, self.to_png()?)
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn to_png(&self) -> Result<Vec<u8>> {
        let palette: Vec<u8> = (0..8)
            .flat_map(|colour| [0, 1, 2].map(|bit| 255 * (colour >> bit & 1)))
            .collect();
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, WIDTH as u32, HEIGHT as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.0)?;
        writer.finish()?;
        Ok(png)
    }
}
