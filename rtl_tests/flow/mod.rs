//! The flow, with the games and their drivers going through it.

mod assembly;
mod build;
