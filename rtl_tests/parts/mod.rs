//! The common parts.
