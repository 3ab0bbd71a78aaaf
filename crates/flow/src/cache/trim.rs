//! Keeping the cache under its cap, by evicting what was used the longest ago.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::lock::Lock;
use super::seal::files_in;
use super::{HASH_BYTES, SHELVES};

struct Stored {
    entry: PathBuf,
    last_use: SystemTime,
    bytes: u64,
}

/// An entry that is in use, or that cannot be deleted, is passed over.
pub(super) fn to(cap_bytes: u64, root: &Path) {
    let mut stored = survey(root);
    stored.sort_by_key(|stored| stored.last_use);
    let mut total: u64 = stored.iter().map(|stored| stored.bytes).sum();
    for Stored { entry, bytes, .. } in stored {
        if total <= cap_bytes {
            break;
        }
        if let Ok(Some(lock)) = Lock::try_to_write(root, &entry)
            && remove(&entry).and_then(|()| lock.delete(root)).is_ok()
        {
            total -= bytes;
        }
    }
}

pub(super) fn used_bytes(root: &Path) -> u64 {
    survey(root).iter().map(|stored| stored.bytes).sum()
}

/// Removes an entry, and what a failure to make it has left. The caller is its writer.
pub(super) fn remove(entry: &Path) -> io::Result<()> {
    for folder in folders_of(entry) {
        match folder.symlink_metadata() {
            Ok(found) if found.is_dir() => fs::remove_dir_all(folder)?,
            Ok(_) => fs::remove_file(folder)?,
            Err(_) => {}
        }
    }
    Ok(())
}

fn folders_of(entry: &Path) -> [PathBuf; 2] {
    [entry.into(), entry.with_extension("partial")]
}

/// Every entry has a lock, so the locks are the list of entries.
fn survey(root: &Path) -> Vec<Stored> {
    let is_hash = |name: &&str| {
        name.len() == 2 * HASH_BYTES && name.bytes().all(|digit| digit.is_ascii_hexdigit())
    };
    let describe = |item: fs::DirEntry| {
        let name = item.file_name();
        name.to_str()?.strip_suffix(".lock").filter(is_hash)?;
        let entry = item.path().with_extension("");
        Some(Stored {
            last_use: item.metadata().ok()?.modified().ok()?,
            bytes: folders_of(&entry).iter().map(|path| bytes_in(path)).sum(),
            entry,
        })
    };
    let shelves = SHELVES.map(|shelf| fs::read_dir(root.join(shelf)));
    let items = shelves.into_iter().flatten().flatten().flatten();
    items.filter_map(describe).collect()
}

fn bytes_in(folder: &Path) -> u64 {
    let files = files_in(folder).unwrap_or_default();
    let found = files.iter().flat_map(|file| file.symlink_metadata());
    found.map(|found| found.len()).sum()
}
