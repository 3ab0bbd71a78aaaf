//! Telling a tool's own answer from a wrapper's complaint, and a tool that is too old. An unknown version will do.

use super::Tool;

/// How a compiler names itself, whatever its version.
const COMPILERS: [&str; 3] = ["(GCC)", "clang version", "Free Software Foundation"];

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
        let lines = || printed.lines();
        let fit = |line: &'a str| Verdict::Fit(line.trim());
        let verdict = match self.answer {
            Answer::Usage => {
                (lines().any(|line| line.trim().starts_with("Usage:"))).then_some(Verdict::Fit(""))
            }
            _ if !succeeded => None,
            Answer::AnyVersion => lines()
                .find(|line| line.split(' ').any(|word| numbers(word).is_some()))
                .or_else(|| lines().find(|line| COMPILERS.iter().any(|name| line.contains(name))))
                .map(fit),
            Answer::Version(words, oldest) => lines()
                .find_map(|line| judge_numbers(line, words, oldest))
                .or_else(|| lines().find(|line| has_no_number(line, words)).map(fit)),
        };
        verdict.unwrap_or(Verdict::NoAnswer)
    }
}

fn judge_numbers<'a>(
    line: &'a str,
    words: &str,
    oldest: Option<&'static str>,
) -> Option<Verdict<'a>> {
    let after = line.split_once(words)?.1.trim_start_matches("nextpnr-");
    let version = after.split([' ', ')']).next()?;
    let found = numbers(version)?;
    Some(match oldest {
        Some(oldest) if Some(found) < numbers(oldest) => Verdict::TooOld { version, oldest },
        _ => Verdict::Fit(line.trim()),
    })
}

/// Whether this is the tool's own line, from a build that does not know its release. In place of the number it has
/// nothing, a commit, or a word such as `devel`. A wrapper's complaint has a sentence there.
fn has_no_number(line: &str, words: &str) -> bool {
    line.split_once(words).is_some_and(|(_, after)| {
        let before_remarks = after.split(['(', ')']).next().unwrap_or_default();
        let plain_words = (before_remarks.split_whitespace())
            .take_while(|word| *word != "rev")
            .filter(|word| word.starts_with(char::is_alphabetic));
        plain_words.count() <= 1
    })
}

/// The major and minor number that a version such as `0.4-1+b1` starts with.
fn numbers(version: &str) -> Option<(u32, u32)> {
    let (major, rest) = version.split_once('.')?;
    let minor = rest.split(|next: char| !next.is_ascii_digit()).next()?;
    Some((major.parse().ok()?, minor.parse().ok()?))
}
