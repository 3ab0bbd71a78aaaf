//! The serial link to a host. docs/link.md describes its frames.

pub(crate) mod checksum;
pub(crate) mod receiver;
pub(crate) mod sender;

/// The mark that starts a host's frame.
pub(crate) const CONTROLS_START: u64 = 0xF1;
/// The marks around a chip's frame. The first is 0xF0 plus the link's version.
pub(crate) const PANEL_START: u64 = 0xF2;
pub(crate) const PANEL_END: u64 = 0x80;
/// Only those marks have this bit set.
const START_MARK: usize = 7;
