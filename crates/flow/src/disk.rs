//! Noticing a full disk, which several tools pass over in silence.

use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Result, bail};

/// A write that found no room leaves far less than this free.
const PROBE_BYTES: usize = 256 << 10;

/// Fails if the disk of `folder` is full. It tries a write, since a quota does not show in the free space.
pub(crate) fn ensure_room(folder: &Path) -> Result<()> {
    let probe =
        tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(&vec![0xFF; PROBE_BYTES]));
    match probe.map_err(|error| error.kind()) {
        Err(ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => bail!(
            "the disk is full, at {}: free some space and try again",
            folder.display()
        ),
        _ => Ok(()),
    }
}
