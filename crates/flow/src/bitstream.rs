//! Whether a file is a whole iCE40 bitstream. `icepack` exits with 0 even if it could write only a part.

use anyhow::{Context, Result, bail, ensure};
use crc::{CRC_16_IBM_3740, Crc};

use super::board::chip::Chip;

/// The configuration starts with this word. Only a comment comes before it.
const SYNC_WORD: [u8; 4] = [0x7E, 0xAA, 0x99, 0x7E];
const RESET_CRC: [u8; 2] = [0x01, 0x05];
/// The command to wake up, and a byte of padding. The CRC stands just before them.
const ENDING: [u8; 3] = [0x01, 0x06, 0x00];
const CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_IBM_3740);

/// From the sync word on. It depends only on the die.
fn bytes_for(chip: Chip) -> Result<usize> {
    Ok(match chip.device {
        "lp384" => 7_330,
        "lp1k" | "hx1k" => 32_216,
        "u4k" => 71_256,
        "up5k" => 104_086,
        "lp4k" | "hx4k" | "lp8k" | "hx8k" => 135_096,
        _ => bail!("the {chip} is no iCE40"),
    })
}

/// The error completes a sentence that starts with the file's name.
pub fn check(file: &[u8], chip: Chip) -> Result<()> {
    let comment = position_of(&SYNC_WORD, file).context("is no iCE40 bitstream")?;
    let whole = comment + bytes_for(chip)?;
    ensure!(
        file.len() == whole,
        "has {} bytes, where a bitstream for the {chip} has {whole}",
        file.len()
    );
    // Bytes that end with their own CRC have a CRC of zero.
    let covered = (file[comment..].strip_suffix(&ENDING))
        .and_then(|rest| rest.get(position_of(&RESET_CRC, rest)? + RESET_CRC.len()..));
    ensure!(
        covered.is_some_and(|bytes| CRC.checksum(bytes) == 0),
        "is damaged: its CRC is wrong"
    );
    Ok(())
}

/// Whether two files configure a chip alike, whatever their comments.
pub(crate) fn are_alike(one: &[u8], other: &[u8]) -> bool {
    let [one, other] = [one, other].map(|file| file.get(position_of(&SYNC_WORD, file)?..));
    one.is_some() && one == other
}

fn position_of(word: &[u8], bytes: &[u8]) -> Option<usize> {
    bytes.windows(word.len()).position(|found| found == word)
}

/// A file that passes `check`, with `comment` as its comment.
#[cfg(test)]
pub(crate) fn made_up(comment: &str, chip: Chip) -> Vec<u8> {
    let framing = SYNC_WORD.len() + RESET_CRC.len() + size_of::<u16>() + ENDING.len();
    let bits = vec![0; bytes_for(chip).unwrap() - framing];
    let crc = CRC.checksum(&bits).to_be_bytes();
    [
        comment.as_bytes(),
        &SYNC_WORD,
        &RESET_CRC,
        &bits,
        &crc,
        &ENDING,
    ]
    .concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    #[test]
    fn no_cut_and_no_changed_bit_passes() {
        let chip = Board::load("lp384").unwrap().chip;
        let whole = made_up("", chip);
        check(&whole, chip).unwrap();
        for place in (0..whole.len()).step_by(7).chain([whole.len() - 1]) {
            assert!(check(&whole[..place], chip).is_err(), "cut at {place}");
            let mut changed = whole.clone();
            changed[place] ^= 1 << (place % 8);
            assert!(check(&changed, chip).is_err(), "changed at {place}");
        }
        let other_chip = check(&whole, Board::load("cu").unwrap().chip).unwrap_err();
        assert!(other_chip.to_string().starts_with("has 7330 bytes, where"));
    }
}
