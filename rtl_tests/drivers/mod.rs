//! The drivers, block by block.
