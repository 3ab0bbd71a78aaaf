//! `icecade play`.
