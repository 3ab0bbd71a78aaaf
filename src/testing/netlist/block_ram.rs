//! The iCE40's 4-kilobit block RAM, `SB_RAM40_4K`.
//!
//! What the chip leaves undefined is made wrong here, so that a circuit which relies on it fails its test.

use super::logic::Logic;
use super::synthesis::Cell;
use super::{ClockInput, Net};

const WORD_BITS: usize = 16;
/// The address bits that pick one of the 256 words. Those above pick a lane.
const WORD_ADDRESS_BITS: usize = 8;
/// In each mode, the first data pin in use.
const FIRST_PIN: [usize; 4] = [0, 0, 1, 3];

pub(super) struct BlockRam {
    words: Vec<u16>,
    read: RamPort,
    write: RamPort,
    /// In mode 0, the bits that a write leaves alone.
    mask: Vec<Net>,
    has_powered_up: bool,
}

struct RamPort {
    clock: ClockInput,
    enables: [Net; 2],
    address: Vec<Net>,
    data: Vec<Net>,
    /// 0 to 3: a word is split into 1, 2, 4 or 8 interleaved lanes.
    mode: usize,
}

impl BlockRam {
    pub(super) fn new(cell: &Cell) -> Self {
        let port = |side: &str, mode: &str| RamPort {
            clock: ClockInput::new(cell.net(&format!("{side}CLK"))),
            enables: [
                cell.net(&format!("{side}CLKE")),
                cell.net(&format!("{side}E")),
            ],
            address: cell.nets(&format!("{side}ADDR")),
            data: cell.nets(&format!("{side}DATA")),
            mode: cell.words(mode).next().unwrap_or(0).into(),
        };
        Self {
            words: (0..16)
                .flat_map(|part| cell.words(&format!("INIT_{part:X}")))
                .collect(),
            read: port("R", "READ_MODE"),
            write: port("W", "WRITE_MODE"),
            mask: cell.nets("MASK"),
            has_powered_up: false,
        }
    }

    /// Reads and writes if the clocks have risen, and adds the new outputs to `changes`.
    pub(super) fn follow_clocks(&mut self, logic: &Logic, changes: &mut Vec<(Net, bool)>) {
        // The outputs are undefined until the first read.
        if !std::mem::replace(&mut self.has_powered_up, true) {
            changes.extend(self.read.data.iter().map(|&pin| (pin, true)));
        }
        let (reads, writes) = (self.read.fires(logic), self.write.fires(logic));
        if !reads && !writes {
            return;
        }
        let mut word_read = self.words[self.read.word(logic)];
        if writes {
            let collides = self.write.word(logic) == self.read.word(logic);
            let word = &mut self.words[self.write.word(logic)];
            for (bit, pin) in self.write.lane(logic) {
                if self.write.mode != 0 || !logic.get(self.mask[bit]) {
                    *word = *word & !(1 << bit) | u16::from(logic.get(pin)) << bit;
                    // So is a bit that is read as it is written.
                    word_read ^= u16::from(collides) << bit;
                }
            }
        }
        if reads {
            let lane = self.read.lane(logic);
            changes.extend(lane.map(|(bit, pin)| (pin, word_read >> bit & 1 == 1)));
        }
    }
}

impl RamPort {
    fn fires(&mut self, logic: &Logic) -> bool {
        self.clock.rose(logic) && self.enables.iter().all(|&enable| logic.get(enable))
    }

    fn word(&self, logic: &Logic) -> usize {
        logic.number(&self.address[..WORD_ADDRESS_BITS]).into()
    }

    /// The addressed bits of a word, each with the data pin that carries it.
    fn lane(&self, logic: &Logic) -> impl Iterator<Item = (usize, Net)> {
        let lane = usize::from(logic.number(&self.address[WORD_ADDRESS_BITS..][..self.mode]));
        let groups = (0..WORD_BITS).step_by(1 << self.mode);
        groups.map(move |group| (group + lane, self.data[group + FIRST_PIN[self.mode]]))
    }
}
