//! Telling a tool's own answer from a wrapper's complaint, and a tool that is too old.

use super::Tool;

/// What to ask a tool, and how to know its answer.
pub(super) struct Question {
    pub(super) arguments: &'static [&'static str],
    answer: Answer,
}

enum Answer {
    /// A line in which the version follows these words, and the oldest version that will do.
    Version(&'static str, Option<&'static str>),
    /// Any line with a version in it, as each compiler has its own words.
    AnyVersion,
    /// IceStorm's tools have no version, so they are asked for their help.
    Usage,
}

#[derive(Debug, PartialEq)]
pub(super) enum Verdict<'a> {
    /// With the line that gives its version, which is empty if it has none.
    Fit(&'a str),
    TooOld {
        version: &'a str,
        oldest: &'static str,
    },
    NoAnswer,
}

impl Question {
    pub(super) fn to(tool: Tool) -> Self {
        use Answer::{AnyVersion, Usage, Version};
        let (arguments, answer): (&[_], _) = match tool {
            // Our script needs options that 0.9 lacks.
            Tool::Yosys => (&["-V"], Version("Yosys ", Some("0.10"))),
            // Before its first release it had no `--report`.
            Tool::Nextpnr => (&["--version"], Version("(Version ", Some("0.1"))),
            // The oldest that the tests have seen take `--busdev-num`.
            Tool::OpenFpgaLoader => (&["-V"], Version("openFPGALoader v", Some("0.10"))),
            Tool::Verilator => (&["--version"], Version("Verilator ", Some("5.006"))),
            Tool::YosysAbc => (&["-s", "-q", "version"], Version("ABC ", None)),
            Tool::Iverilog => (&["-V"], Version("Icarus Verilog version ", None)),
            Tool::Cxx => (&["--version"], AnyVersion),
            Tool::Iceprog => (&["--help"], Usage),
            Tool::Icepack | Tool::Iceunpack | Tool::IceboxVlog => (&["-h"], Usage),
        };
        Self { arguments, answer }
    }

    pub(super) fn judge<'a>(&self, succeeded: bool, printed: &'a str) -> Verdict<'a> {
        let mut lines = printed.lines().map(str::trim);
        let verdict = match self.answer {
            Answer::Usage => {
                (lines.any(|line| line.starts_with("Usage:"))).then_some(Verdict::Fit(""))
            }
            _ if !succeeded => None,
            Answer::AnyVersion => lines
                .find(|line| line.split(' ').any(|word| numbers(word).is_some()))
                .map(Verdict::Fit),
            Answer::Version(words, oldest) => {
                lines.find_map(|line| judge_line(line, words, oldest))
            }
        };
        verdict.unwrap_or(Verdict::NoAnswer)
    }
}

fn judge_line<'a>(line: &'a str, words: &str, oldest: Option<&'static str>) -> Option<Verdict<'a>> {
    let after = line.split_once(words)?.1.trim_start_matches("nextpnr-");
    let version = after.split([' ', ')']).next()?;
    // A nextpnr that was built between releases gives only its commit.
    let is_commit = version.len() >= 7 && version.bytes().all(|digit| digit.is_ascii_hexdigit());
    if is_commit {
        return Some(Verdict::Fit(line));
    }
    let found = numbers(version)?;
    Some(match oldest {
        Some(oldest) if Some(found) < numbers(oldest) => Verdict::TooOld { version, oldest },
        _ => Verdict::Fit(line),
    })
}

/// The major and minor number that a version such as `0.4-1+b1` starts with.
fn numbers(version: &str) -> Option<(u32, u32)> {
    let (major, rest) = version.split_once('.')?;
    let minor = rest.split(|next: char| !next.is_ascii_digit()).next()?;
    Some((major.parse().ok()?, minor.parse().ok()?))
}
