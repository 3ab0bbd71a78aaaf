//! The README's animation: the arcade, played by a script, with a screenshot for each frame.

use std::io::Cursor;
use std::path::Path;

use super::process::icecade;

const WIDTH: usize = 640;
const HEIGHT: usize = 480;
const CHANNELS: usize = 3;
const FRAME_MS: u16 = 100;

/// What is done, and for how many frames it is then watched.
const PLAY: [(&str, usize); 18] = [
    ("", 5),
    ("press down", 3),
    ("press down", 3),
    ("press down", 3),
    ("press down", 6),
    ("press select", 6),
    ("press select\nhold up", 24),
    ("press left", 12),
    ("press left", 20),
    ("press right", 3),
    ("press right", 3),
    ("press right", 14),
    ("press left", 10),
    ("press left", 10),
    ("press right", 1),
    ("press right", 1),
    ("press right", 16),
    ("release up\npress reset", 12),
];

/// The screen after each of these pieces of a script, as a colour for each pixel.
pub fn screenshots(game: &str, pieces: &[String]) -> Vec<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    let steps = (pieces.iter().enumerate())
        .map(|(index, piece)| format!("{piece}\nscreenshot {index}.png\n"));
    std::fs::write(folder.path().join("script"), String::from_iter(steps)).unwrap();
    let mut command = icecade(&["run", game, "script"]);
    assert!(command.current_dir(&folder).status().unwrap().success());
    let colour = |pixel: &[u8]| pixel[0] & 1 | pixel[1] & 2 | pixel[2] & 4;
    let load = |index| {
        let bytes = frames(&folder.path().join(format!("{index}.png"))).remove(0);
        bytes.chunks(CHANNELS).map(colour).collect()
    };
    (0..pieces.len()).map(load).collect()
}

/// Each frame of a file as it is stored, which in an animation may be only a band of lines.
fn frames(path: &Path) -> Vec<Vec<u8>> {
    let decoder = png::Decoder::new(Cursor::new(std::fs::read(path).unwrap()));
    let mut reader = decoder.read_info().unwrap();
    let next = || {
        let mut pixels = vec![0; WIDTH * HEIGHT * CHANNELS];
        let size = reader.next_frame(&mut pixels).ok()?.buffer_size();
        pixels.truncate(size);
        Some(pixels)
    };
    std::iter::from_fn(next).collect()
}

/// An animated PNG, in which each frame after the first holds only the lines that change.
fn save(path: &Path, screens: &[Vec<u8>]) {
    let stills = Vec::from_iter(screens.chunk_by(Vec::eq));
    let mut encoder = png::Encoder::new(
        std::fs::File::create(path).unwrap(),
        WIDTH as u32,
        HEIGHT as u32,
    );
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_filter(png::Filter::Up);
    let palette = (0..8_u8).flat_map(|colour| [0, 1, 2].map(|bit| 255 * (colour >> bit & 1)));
    encoder.set_palette(Vec::from_iter(palette));
    encoder.set_animated(stills.len() as u32, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    let mut before = &vec![u8::MAX; WIDTH * HEIGHT];
    for still in stills {
        let differs = |y: &usize| still[0][y * WIDTH..][..WIDTH] != before[y * WIDTH..][..WIDTH];
        let (top, bottom) = (
            (0..HEIGHT).find(differs).unwrap(),
            (0..HEIGHT).rfind(differs).unwrap(),
        );
        writer.reset_frame_position().unwrap();
        writer
            .set_frame_dimension(WIDTH as u32, (bottom + 1 - top) as u32)
            .unwrap();
        writer.set_frame_position(0, top as u32).unwrap();
        writer
            .set_frame_delay(FRAME_MS * still.len() as u16, 1000)
            .unwrap();
        writer
            .write_image_data(&still[0][top * WIDTH..(bottom + 1) * WIDTH])
            .unwrap();
        before = &still[0];
    }
    writer.finish().unwrap();
}

/// `scripts/pictures` copies the file that this leaves behind.
#[test]
#[ignore = "long"]
fn the_readme_shows_the_arcade_as_it_plays() {
    let pieces = PLAY.into_iter().flat_map(|(commands, frames)| {
        let commands = [commands].into_iter().chain(std::iter::repeat(""));
        commands
            .take(frames)
            .map(|commands| format!("{commands}\nwait {FRAME_MS}ms"))
    });
    let made = Path::new(env!("CARGO_TARGET_TMPDIR")).join("play.png");
    save(&made, &screenshots("arcade", &Vec::from_iter(pieces)));
    let approved = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/img/play.png");
    assert!(
        frames(&made) == frames(&approved),
        "{} differs from docs/img/play.png. If it is right, run scripts/pictures",
        made.display()
    );
}
