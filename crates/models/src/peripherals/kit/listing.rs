//! What a board file says of its peripherals.

use anyhow::Result;

use crate::toml_fields::Table;

pub struct Listing<'a> {
    /// The keys above `[pins]`.
    pub keys: &'a Table<'a>,
    pub signals: &'a Table<'a>,
}

impl Listing<'_> {
    pub fn has(&self, signal: &str) -> bool {
        self.signals.get(signal).is_some()
    }

    /// How many pins a signal has.
    pub fn count(&self, signal: &str) -> usize {
        self.signals
            .get(signal)
            .map_or(0, |field| field.items().len())
    }

    /// Refuses a file that has signals of two ways to wire one part.
    pub(crate) fn not_both(&self, one: &[String], other: &[String]) -> Result<()> {
        let first = |names: &[String]| names.iter().find_map(|name| self.signals.get(name));
        match first(one).zip(first(other)) {
            Some((one, other)) => Err(one.error(format!(
                "`{}` does not go with `{}` on line {}: delete one of the two",
                one.key(),
                other.key(),
                other.line()
            ))),
            None => Ok(()),
        }
    }

    /// Refuses a file that lists some of these signals and not all.
    pub(crate) fn all_or_none(&self, part: &[impl AsRef<str>]) -> Result<()> {
        let names = || part.iter().map(AsRef::as_ref);
        let present = names().find_map(|name| Some((self.signals.get(name)?, name)));
        match (present, names().find(|name| !self.has(name))) {
            (Some((field, name)), Some(missing)) => {
                Err(field.error(format!("`{name}` needs `{missing}` as well")))
            }
            _ => Ok(()),
        }
    }
}
