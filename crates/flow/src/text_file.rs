//! The text of a user's file, however their editor saved it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

const MAX_FILE_BYTES: u64 = 1 << 20;

/// The whole text of a small file. `kind` is for the errors, such as "board file".
pub fn read(path: &Path, kind: &str) -> Result<String> {
    let (name, mut bytes) = (path.display(), Vec::new());
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read the {kind} {name}"))?;
    ensure!(
        bytes.len() as u64 <= MAX_FILE_BYTES,
        "{name} is too large for a {kind}: the limit is {MAX_FILE_BYTES} bytes"
    );
    Ok(io::read_to_string(decoded(&bytes[..]))?)
}

/// `bytes` as UTF-8. They are UTF-8 themselves, or the UTF-16 that a byte order mark announces. The
/// mark is dropped, and a byte that makes no sense becomes U+FFFD.
///
/// After the first three bytes it reads no further than it must, so it can follow a pipe line by line.
pub fn decoded(bytes: impl Read) -> impl BufRead {
    let text = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .strip_bom(true)
        .build(bytes);
    // `take` keeps `read_to_string` from going round the buffer. Asked for only a byte or two, the
    // decoder would cut a last U+FFFD short.
    BufReader::new(text).take(u64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "a\nprès 🎮\n";

    fn saved_in_every_way() -> [Vec<u8>; 4] {
        let marked = format!("\u{feff}{TEXT}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        let [little, big] = [u16::to_le_bytes, u16::to_be_bytes].map(utf16);
        [TEXT.into(), marked.into(), little, big]
    }

    /// A pipe whose writer waits for an answer.
    struct Waiting;

    impl Read for Waiting {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("this read would never return")
        }
    }

    #[test]
    fn each_line_is_given_as_soon_as_it_has_arrived() {
        for bytes in saved_in_every_way() {
            let lines = decoded(bytes.chain(Waiting)).lines();
            let lines: Vec<String> = lines.take(2).map(Result::unwrap).collect();
            assert_eq!(lines, ["a", "près 🎮"]);
        }
    }

    #[test]
    fn a_byte_of_an_old_code_page_is_replaced_even_at_the_very_end() {
        for (length, ending) in (0..70).flat_map(|length| [(length, "\n"), (length, "")]) {
            let start = "#".repeat(length);
            let bytes = [start.as_bytes(), b"\xe9", ending.as_bytes()].concat();
            let text = io::read_to_string(decoded(&bytes[..]));
            assert_eq!(text.unwrap(), format!("{start}\u{fffd}{ending}"));
        }
    }
}
