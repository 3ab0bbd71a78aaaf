//! A stand-in for a board behind a pseudo-terminal, for what no real game would do.
//! The real circuit is played in `src/play/link/chip_tests.rs`.

use std::io::Write;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use super::process::PATIENCE;
use super::pty;

/// Unplugged when dropped.
pub struct FakeBoard {
    pub device: String,
    answers: Sender<Vec<u8>>,
    frames: Receiver<Vec<u8>>,
}

impl FakeBoard {
    /// Sends `answer` for each frame from the host.
    pub fn answering(mut answer: Vec<u8>) -> Self {
        let (mut master, slave, device) = pty::pair();
        let ((answers, new_answers), (heard, frames)) = (channel(), channel());
        std::thread::spawn(move || {
            let (_kept_open, mut bytes) = (slave, Vec::new());
            loop {
                match new_answers.try_recv() {
                    Ok(new_answer) => answer = new_answer,
                    Err(TryRecvError::Empty) => bytes.extend(pty::read_some(&mut master)),
                    Err(TryRecvError::Disconnected) => return,
                }
                while bytes.len() >= 6 {
                    let frame = Vec::from_iter(bytes.drain(..6));
                    master.write_all(&answer).unwrap();
                    let _ = heard.send(frame);
                }
            }
        });
        Self {
            device,
            answers,
            frames,
        }
    }

    pub fn answer(&self, answer: Vec<u8>) {
        self.answers.send(answer).unwrap();
    }

    /// Waits for a frame with these three bytes of controls.
    pub fn wait_for(&self, controls: [u8; 3]) {
        let wanted = framed(0xF1, &[b"W", &controls]);
        let deadline = std::time::Instant::now() + PATIENCE;
        while self.frames.recv_timeout(PATIENCE).unwrap() != wanted {
            assert!(std::time::Instant::now() < deadline, "no frame {wanted:x?}");
        }
    }
}

/// A panel that names `game` and shows `text`, followed by `text` as a serial line.
pub fn panel(game: &str, text: &str) -> Vec<u8> {
    [&arcade_panel(game, text, 0), text.as_bytes(), b"\r\n"].concat()
}

/// A panel with one readout, from the arcade's look with this number.
pub fn arcade_panel(game: &str, text: &str, look: u8) -> Vec<u8> {
    let mut cells = [0; 64];
    cells[4] = look << 3;
    let rest = format!("{text:32}123456{:10}{game:16}{:16}", "", "Best: 12");
    [framed(0xF2, &[&cells, rest.as_bytes()]), vec![0x80]].concat()
}

/// Adds the start and the checksum, here by long division a bit at a time.
fn framed(start: u8, parts: &[&[u8]]) -> Vec<u8> {
    let payload = parts.concat();
    let bits = payload
        .iter()
        .chain(&[0])
        .flat_map(|byte| (0..7).rev().map(move |at| byte >> at & 1));
    let divide = |rest: u8, bit| (rest << 1 | bit) ^ if rest & 0x40 == 0 { 0 } else { 0x89 };
    let checksum = bits.fold(0, divide);
    [&[start], &payload[..], &[checksum]].concat()
}
