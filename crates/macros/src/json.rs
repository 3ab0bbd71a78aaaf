//! Writes the tree that icecade's `hdl::tree` reads.

use std::fmt::{self, Display};

use syn::Ident;
use syn::ext::IdentExt;

/// A value in JSON.
#[derive(Clone)]
pub(crate) struct Json(String);

impl Display for Json {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// An enum's variant with its fields, as serde reads one. Numbers and booleans stand for themselves.
pub(crate) fn variant(name: &str, fields: &[&dyn Display]) -> Json {
    match fields {
        [] => text(name),
        [only] => Json(format!("{{\"{name}\":{only}}}")),
        _ => Json(format!("{{\"{name}\":{}}}", list(fields))),
    }
}

pub(crate) fn list(items: impl IntoIterator<Item = impl Display>) -> Json {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    Json(format!("[{}]", items.join(",")))
}

pub(crate) fn optional(value: Option<impl Display>) -> Json {
    Json(value.map_or("null".into(), |value| value.to_string()))
}

/// For names, numbers and operators, none of which needs an escape.
pub(crate) fn text(text: impl Display) -> Json {
    Json(format!("\"{text}\""))
}

pub(crate) fn name(ident: &Ident) -> Json {
    text(ident.unraw())
}
