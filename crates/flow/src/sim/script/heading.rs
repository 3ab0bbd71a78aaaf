//! The comments that open a recording, and name its game and a circuit's board.

use crate::board::Board;

const BEFORE: &str = "# Recorded by `icecade play`. Replay it with `icecade run ";
const AFTER: &str = " FILE`.";
const BEFORE_THE_BOARD: &str = "# It was played on ";

pub fn recording_heading(game: &str) -> String {
    format!("{BEFORE}{game}{AFTER}")
}

/// The game that `line` names, if it is such a heading.
pub(super) fn recorded_game(line: &str) -> Option<&str> {
    line.trim().strip_prefix(BEFORE)?.strip_suffix(AFTER)
}

pub fn board_heading(board: &Board) -> String {
    format!(
        "{BEFORE_THE_BOARD}{} at {} Hz",
        board.name.escape_debug(),
        board.clock.hz
    )
}

/// The board and the clock that `line` names, if it is such a heading.
pub(super) fn recorded_board(line: &str) -> Option<&str> {
    line.trim().strip_prefix(BEFORE_THE_BOARD)
}
