//! All that becomes hardware. Nothing here imports from the rest of the crate.

pub(crate) mod design;
pub(crate) mod games;
pub(crate) mod hardware;
pub(crate) mod look;
pub(crate) mod note;
