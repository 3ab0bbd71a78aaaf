//! The commands that build, flash and describe.
