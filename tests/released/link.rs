//! The chip answers a released host's frames with the same frames and lines.

use std::fs;

use assert_cmd::Command;

use super::{data, printed_by, sources};

const FRAME_START: u8 = 0xF2;
const FRAME_END: u8 = 0x80;

/// The last whole frame before each of the host's own, in hex, and every serial line.
fn transcript(printed: &str) -> Vec<String> {
    let (mut transcript, mut line) = (Vec::new(), String::new());
    let (mut frame, mut latest) = (Vec::new(), None);
    for event in printed.lines() {
        if event == "answered" {
            transcript.push(latest.take().expect("the chip has answered"));
        }
        let Some(hex) = event.strip_prefix("byte ") else {
            continue;
        };
        let byte = u8::from_str_radix(hex, 16).unwrap();
        if byte == FRAME_START || !frame.is_empty() {
            frame.push(hex);
            if byte == FRAME_END {
                latest = Some(format!("frame {}", std::mem::take(&mut frame).concat()));
            }
        } else {
            line.push(byte.into());
            if byte == b'\n' {
                transcript.push(format!("line {:?}", std::mem::take(&mut line)));
            }
        }
    }
    transcript
}

#[test]
#[ignore = "needs Verilator"]
fn the_chip_answers_as_it_did() {
    let out = tempfile::tempdir().unwrap();
    let [verilog, _] = sources("letters", data("link/board.toml"), out.path());
    let mut compile = Command::new("verilator");
    compile.args(["--binary", "-Wno-fatal", "--top-module", "host", "--Mdir"]);
    printed_by(
        compile
            .arg(out.path())
            .arg(data("link/host.v"))
            .arg(verilog),
    );

    let answers = transcript(&printed_by(&mut Command::new(out.path().join("Vhost"))));
    let released = fs::read_to_string(data("link/answers.txt")).unwrap();
    assert_eq!(answers, released.lines().collect::<Vec<_>>());
}
