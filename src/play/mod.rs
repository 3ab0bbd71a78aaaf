//! The terminal, browser and serial front ends.
