//! What a memory holds at first: words from Rust, or those of a file.

use num_bigint::BigUint;

use crate::describe::Witness;
use crate::memory::word_of;
use crate::prelude::Synth;
use crate::support::Words;

/// A larger `@address` is a slip, or an address in the processor's memory map.
const MOST_WORDS: usize = 1 << super::MOST_ADDRESS_BITS;

/// The words of a memory, from address 0 up: an array, a `Vec` or any iterator, a [`BinaryFile`] or a [`HexFile`].
pub trait Contents<T> {
    /// Or what is wrong, and the cure.
    #[doc(hidden)]
    fn words(self) -> Result<Vec<T>, String>;
}

impl<T, I: IntoIterator<Item = T>> Contents<T> for I {
    fn words(self) -> Result<Vec<T>, String> {
        Ok(self.into_iter().collect())
    }
}

/// A binary file as a memory's contents: `BinaryFile(include_bytes!("program.bin"))`.
///
/// Each word takes whole bytes, the lowest first. A last word that is cut short is filled with zeros.
pub struct BinaryFile<'a>(pub &'a [u8]);

impl<T: Synth + Words> Contents<T> for BinaryFile<'_> {
    fn words(self) -> Result<Vec<T>, String> {
        let numbers = self
            .0
            .chunks(T::BITS.div_ceil(8).max(1))
            .map(BigUint::from_bytes_le);
        let word = |(address, number)| {
            fitted(&number).map_err(|cause| format!("in word {address} of its file, {cause}"))
        };
        numbers.enumerate().map(word).collect()
    }
}

/// A file for Verilog's `$readmemh` as a memory's contents: `HexFile(include_str!("program.hex"))`.
///
/// It has a hex number for each word. `@1f0` goes on at the word of that address, and comments are as in Verilog.
pub struct HexFile<'a>(pub &'a str);

impl<T: Synth + Words> Contents<T> for HexFile<'_> {
    fn words(self) -> Result<Vec<T>, String> {
        const USE_A_BINARY: &str =
            "make a binary file with `objcopy -O binary`, and read that with `BinaryFile`";
        let text = self.0.replace("\r\n", "\n").replace('\r', "\n");
        let text = without_comments(text.trim_start_matches('\u{feff}'))?;
        if text.trim_start().starts_with(':') {
            return Err(format!(
                "its file is Intel HEX, and not one number for each word: {USE_A_BINARY}"
            ));
        }
        let is_a_byte = |token: &str| token.len() == 2 || token.starts_with('@');
        if T::BITS >= 16
            && text.trim_start().starts_with('@')
            && text.split_whitespace().all(is_a_byte)
        {
            return Err(format!(
                "its file lists bytes, and its words have {} bits: {USE_A_BINARY}",
                T::BITS
            ));
        }
        let (mut words, mut address) = (Vec::new(), 0);
        for (line, text) in (1..).zip(text.lines()) {
            for token in text.split_whitespace() {
                let stored = store(token, &mut words, &mut address);
                stored.map_err(|cause| format!("in line {line} of its file, {cause}"))?;
            }
        }
        Ok(words)
    }
}

fn store<T: Synth + Words>(
    token: &str,
    words: &mut Vec<T>,
    address: &mut usize,
) -> Result<(), String> {
    let digits = token.trim_start_matches('@').to_lowercase();
    let number = BigUint::parse_bytes(digits.trim_start_matches("0x").as_bytes(), 16);
    let token = token.escape_debug().to_string();
    let number = number.ok_or_else(|| {
        format!("`{token}` is no hex number: write one for each word, with spaces between")
    })?;
    if token.starts_with('@') {
        *address =
            (usize::try_from(number).ok().filter(|&it| it < MOST_WORDS)).ok_or_else(|| {
                format!("`{token}` is beyond any memory: count words from the start of this one")
            })?;
        return Ok(());
    }
    words.resize(words.len().max(*address + 1), T::default());
    words[*address] = fitted(&number)?;
    *address += 1;
    Ok(())
}

/// Every line stays where it was.
fn without_comments(mut text: &str) -> Result<String, String> {
    let mut plain = String::new();
    while let Some(start) = ["//", "/*"].iter().filter_map(|mark| text.find(mark)).min() {
        let (before, comment) = text.split_at(start);
        let length = match comment.starts_with("//") {
            true => comment.find('\n').unwrap_or(comment.len()),
            false => {
                comment[2..]
                    .find("*/")
                    .ok_or("a comment in its file has no end: add `*/`")?
                    + 4
            }
        };
        plain.extend(
            [before, " "]
                .into_iter()
                .chain(comment[..length].matches('\n')),
        );
        text = &comment[length..];
    }
    Ok(plain + text)
}

fn fitted<T: Synth + Words>(number: &BigUint) -> Result<T, String> {
    let word = Witness::of(T::default()).unpack(number);
    match word_of(&word) == *number {
        true => Ok(word),
        false => Err(format!(
            "{number:#x} is no value of its words, which have {} bits: change it, or widen them",
            T::BITS
        )),
    }
}
