//! The built-in games.

pub(crate) mod arcade;
pub(crate) mod colors;
pub(crate) mod invaders;
pub(crate) mod letters;
pub(crate) mod restore;
pub(crate) mod simon;

use super::design::Design;

/// The one list of games, in the order of the arcade's menu.
pub(crate) fn games() -> Vec<Design> {
    vec![
        letters::design(),
        colors::design(),
        simon::design(),
        restore::design(),
        invaders::design(),
    ]
}

/// Every built-in design: the games, and last the arcade that holds them all.
pub(crate) fn all() -> Vec<Design> {
    let mut designs = games();
    designs.push(arcade::design(games()));
    designs
}

#[cfg(test)]
pub(crate) fn named(name: &str) -> Design {
    let design = all().into_iter().find(|design| design.name() == name);
    design.expect("a built-in design has that name")
}
