//! What a game looks like.

/// What a game says about itself.
#[derive(Clone)]
pub struct Look {
    /// Lower case, 16 characters at most. `Panel::game` holds it while the game is showing.
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    /// One paragraph, to be wrapped by whoever shows it.
    pub(crate) rules: &'static str,
    /// Pairs of a control ("select", "switch 9") and what it does.
    pub(crate) controls: &'static [(&'static str, &'static str)],
}
