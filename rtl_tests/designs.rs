//! The built-in designs, for the tests of the whole library.

use crate::flow::board::Board;
use crate::flow::payload::{Mounted, Payload};
use crate::rtl::arcade;
use crate::rtl::design::Design;

/// The games, and last their arcade.
pub(crate) fn all() -> Vec<Design> {
    arcade::after(crate::games::all()).unwrap()
}

pub(crate) fn named(name: &str) -> Design {
    let design = all().into_iter().find(|design| design.name() == name);
    design.expect("a built-in design has that name")
}

/// Fails unless a table of tests has one entry for each of `designs`, so that none misses a new game.
#[track_caller]
pub(crate) fn assert_listed<'a>(designs: &[Design], table: impl IntoIterator<Item = &'a str>) {
    let names: Vec<_> = designs.iter().map(Design::name).collect();
    let listed: Vec<_> = table.into_iter().collect();
    assert_eq!(listed, names, "give each design its entry, in this order");
}

pub(crate) fn mounted(name: &str, board: &Board) -> Mounted {
    named(name).mount(board.clone()).unwrap()
}
