//! The self-test's circuits, block by block.

mod reporter;
mod senses;
mod shows;
mod walk;
