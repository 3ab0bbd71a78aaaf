//! TOML values that remember their line, so that every complaint can name it.

mod source;

use std::fmt::Display;

use anyhow::{Error, Result};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::spelling::suggest;
pub use source::Source;

/// One key and its value. Keys and words are read without regard to case or stray spaces.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    source: &'a Source,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// The fields of one table, in the order of the file.
pub struct Table<'a> {
    source: &'a Source,
    offset: usize,
    fields: Vec<Field<'a>>,
}

impl<'a> Table<'a> {
    pub fn new(source: &'a Source, offset: usize, table: &'a DeTable<'a>) -> Self {
        let mut fields: Vec<_> = table
            .iter()
            .map(|(key, value)| Field {
                source,
                key: key.get_ref().trim(),
                value,
            })
            .collect();
        fields.sort_by_key(|field| field.value.span().start);
        Self {
            source,
            offset,
            fields,
        }
    }

    /// Refuses a key that is not one of `known`, or that comes twice.
    pub fn allow_only(&self, known: &[&str]) -> Result<()> {
        for (index, field) in self.fields.iter().enumerate() {
            let key = field.key.escape_debug();
            if !known.iter().any(|name| field.is(name)) {
                let hint = suggest(field.key, known.iter().copied());
                return Err(field.error(format!("unknown key `{key}`: {hint}")));
            }
            if let Some(first) = self.fields[..index]
                .iter()
                .find(|other| other.is(field.key))
            {
                return Err(field.error(format!("`{key}` is already on line {}", first.line())));
            }
        }
        Ok(())
    }

    pub fn fields(&self) -> &[Field<'a>] {
        &self.fields
    }

    pub fn get(&self, key: &str) -> Option<Field<'a>> {
        self.fields.iter().copied().find(|field| field.is(key))
    }

    pub fn require(&self, key: &str) -> Result<Field<'a>> {
        self.get(key)
            .ok_or_else(|| self.error(format!("`{key}` is missing")))
    }

    pub fn optional_text(&self, key: &str) -> Result<Option<String>> {
        self.get(key)
            .map(|field| field.text().map(String::from))
            .transpose()
    }

    /// A list of texts, or one text, or none.
    pub fn texts(&self, key: &str) -> Result<Vec<String>> {
        let items = self.get(key).map(|field| field.items());
        items
            .iter()
            .flatten()
            .map(|item| item.text().map(String::from))
            .collect()
    }

    pub fn choice_or<T: Copy>(&self, key: &str, choices: &[(&str, T)], usual: T) -> Result<T> {
        self.get(key)
            .map_or(Ok(usual), |field| field.choice(choices))
    }

    pub fn error(&self, complaint: impl Display) -> Error {
        self.source.error(self.offset, complaint)
    }
}

impl<'a> Field<'a> {
    pub fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }

    pub fn key(&self) -> &'a str {
        self.key
    }

    pub fn line(&self) -> usize {
        self.source.line_number(self.value.span().start)
    }

    pub fn error(&self, complaint: impl Display) -> Error {
        self.source.error(self.value.span().start, complaint)
    }

    /// The complaint that this field holds something other than `wanted`.
    pub fn must_be(&self, wanted: &str) -> Error {
        let written = self
            .source
            .text
            .get(self.value.span())
            .and_then(|text| text.lines().next());
        self.error(format!(
            "`{}` must be {wanted}, not {}",
            self.key,
            written.unwrap_or_default()
        ))
    }

    /// A string, or a bare number such as a pin of a QFN package.
    pub fn text(&self) -> Result<&'a str> {
        match self.value.get_ref() {
            DeValue::String(text)
                if !text.trim().is_empty() && !text.contains(char::is_control) =>
            {
                Ok(text.trim())
            }
            DeValue::Integer(number) if number.radix() == 10 => Ok(number.as_str()),
            _ => Err(self.must_be("one line of text in quotes")),
        }
    }

    /// A whole number that `allowed` accepts and `wanted` describes.
    pub fn number(&self, wanted: &str, allowed: impl Fn(u32) -> bool) -> Result<u32> {
        let number = self.value.get_ref().as_integer();
        number
            .and_then(|number| u32::from_str_radix(number.as_str(), number.radix()).ok())
            .filter(|&number| allowed(number))
            .ok_or_else(|| self.must_be(wanted))
    }

    pub fn flag(&self) -> Result<bool> {
        (self.value.get_ref().as_bool()).ok_or_else(|| self.must_be("true or false"))
    }

    /// The meaning of the one of `choices` that the field names.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.text()?;
        let chosen = choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(word));
        chosen.map(|(_, meaning)| *meaning).ok_or_else(|| {
            let hint = suggest(word, choices.iter().map(|(name, _)| *name));
            self.error(format!("unknown {} `{word}`: {hint}", self.key))
        })
    }

    pub fn table(&self, wanted: &str) -> Result<Table<'a>> {
        let table = self
            .value
            .get_ref()
            .as_table()
            .ok_or_else(|| self.must_be(wanted))?;
        Ok(Table::new(self.source, self.value.span().start, table))
    }

    /// The items of a list, or else the value by itself.
    pub fn items(&self) -> Vec<Self> {
        match self.value.get_ref().as_array() {
            Some(items) => items.iter().map(|value| Self { value, ..*self }).collect(),
            None => vec![*self],
        }
    }
}
