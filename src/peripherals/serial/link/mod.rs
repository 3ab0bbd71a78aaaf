//! The serial link to a host. docs/link.md describes its frames.

pub(crate) mod checksum;
pub(crate) mod receiver;
pub(crate) mod sender;

/// 0xF0 plus the link's version.
pub(crate) const FRAME_START: u64 = 0xF1;
/// The marks around a whole frame, which the chip sends only to a host that asks for it.
pub(crate) const WHOLE_FRAME_START: u64 = 0xF2;
pub(crate) const WHOLE_FRAME_END: u64 = 0x80;
/// Only those marks have this bit set.
const START_MARK: usize = 7;
