//! The comment that opens a recording, and names its game.

const BEFORE: &str = "# Recorded by `icecade play`. Replay it with `icecade run ";
const AFTER: &str = " FILE`.";

pub fn recording_heading(game: &str) -> String {
    format!("{BEFORE}{game}{AFTER}")
}

/// The game that `line` names, if it is such a heading.
pub(super) fn recorded_game(line: &str) -> Option<&str> {
    line.trim().strip_prefix(BEFORE)?.strip_suffix(AFTER)
}
