//! Testbenches for games and blocks.
