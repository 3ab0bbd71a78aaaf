//! The built-in games.

use super::design::Design;

/// Every built-in design: the games, and last the arcade that holds them all.
pub(crate) fn all() -> Vec<Design> {
    vec![]
}
