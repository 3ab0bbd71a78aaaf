//! `icecade run`.
