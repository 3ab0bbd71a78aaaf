//! A cache of folders, each named by a hash of all that went into it.
//!
//! An entry is `SHELF/HASH`. Beside it are its lock, `HASH.lock`, whose date is that of its last use, and while
//! it is being made `HASH.partial`.

mod lock;
mod seal;
#[cfg(test)]
mod tests;
mod trim;

use std::fs;
use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use super::disk;
use crate::remark::remark;
use crate::system::signals::HeldSignals;
use lock::Lock;

/// Half a SHA-256 is still far beyond collision, and keeps paths short.
const HASH_BYTES: usize = 16;
const DEFAULT_CAP_MB: u64 = 1000;
const BYTES_PER_MB: u64 = 1_000_000;
const BETWEEN_TRIES_OF_A_LOCK: Duration = Duration::from_millis(50);

/// The kinds of entry. Nothing else in the cache's folder is ever deleted, as it may be a folder of the user's.
const SHELVES: [&str; 9] = [
    "builds",
    "imports",
    "netlists",
    "proof-models",
    "proofs",
    "simulators",
    "twins",
    "unpacked",
    "verilator",
];

/// A hash of several byte strings, in hexadecimal.
pub fn hash(parts: &[&[u8]]) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        // Without the lengths, "ab" and "c" would hash like "a" and "bc".
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize()[..HASH_BYTES]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// The entry for `key` in the user's cache, which `fill` writes unless some thread or process already has.
///
/// `fill` works in a scratch folder that is renamed once it succeeds, so no entry is ever seen
/// half made. After a failure the scratch folder stays, with its logs, until the next attempt.
pub fn entry(shelf: &str, key: &[&[u8]], fill: impl FnOnce(&Path) -> Result<()>) -> Result<Entry> {
    Cache::of_user()?.entry(shelf, key, fill)
}

/// The path of an entry that was found whole. Nothing evicts it while this lives.
pub struct Entry {
    path: PathBuf,
    _lock: Option<Lock>,
}

impl Entry {
    /// The path of one of its files, kept as safe.
    pub(crate) fn into_file(mut self, name: &str) -> Self {
        self.path.push(name);
        self
    }
}

impl Deref for Entry {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.path
    }
}

impl AsRef<Path> for Entry {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

pub struct Cache {
    /// All of it may be deleted whenever icecade is not running.
    pub root: PathBuf,
    pub cap_mb: u64,
}

impl Cache {
    pub fn of_user() -> Result<Self> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
        let root = match variable("ICECADE_CACHE") {
            Some(path) => path.into(),
            None => dirs::cache_dir()
                .context("there is no cache folder: name one in ICECADE_CACHE")?
                .join("icecade"),
        };
        let cap_mb = match variable("ICECADE_CACHE_MB") {
            Some(cap) => (cap.to_string_lossy().trim().parse())
                .context("ICECADE_CACHE_MB must be a whole number of megabytes, such as 500")?,
            None => DEFAULT_CAP_MB,
        };
        Ok(Self {
            root: std::path::absolute(root)?,
            cap_mb,
        })
    }

    pub fn used_mb(&self) -> u64 {
        trim::used_bytes(&self.root).div_ceil(BYTES_PER_MB)
    }

    fn entry(
        &self,
        shelf: &str,
        key: &[&[u8]],
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Entry> {
        assert!(SHELVES.contains(&shelf), "add `{shelf}` to SHELVES");
        let path = self.root.join(shelf).join(hash(key));
        let signals = HeldSignals::hold();
        let lock = loop {
            match Lock::try_to_read(&self.root, &path) {
                Ok(Some(lock)) if seal::is_unbroken(&path) => break Some(lock),
                // A cache that cannot be written to still serves what it has.
                Err(_) if seal::is_unbroken(&path) => break None,
                _ => {}
            }
            if let Some(lock) = self.writing(Lock::try_to_write(&self.root, &path))? {
                if !seal::is_unbroken(&path) {
                    self.make(&path, fill, &signals)?;
                }
                break Some(self.writing(lock.share(&self.root))?);
            }
            signals.check()?;
            std::thread::sleep(BETWEEN_TRIES_OF_A_LOCK);
        };
        Ok(Entry { path, _lock: lock })
    }

    fn make(
        &self,
        entry: &Path,
        fill: impl FnOnce(&Path) -> Result<()>,
        signals: &HeldSignals,
    ) -> Result<()> {
        if entry.exists() {
            remark!(
                "note: the cache entry {} is damaged, so it is made again",
                entry.display()
            );
        }
        let scratch = entry.with_extension("partial");
        self.writing(trim::remove(entry).and_then(|()| fs::create_dir(&scratch)))?;
        let made = fill(&scratch).and_then(|()| {
            self.writing(seal::apply(&scratch).and_then(|()| fs::rename(&scratch, entry)))
        });
        // A full disk is the true cause of whatever failed, and the logs are then of no use.
        let room = match made {
            Ok(()) => Ok(()),
            Err(_) => disk::ensure_room(&self.root),
        };
        if room.is_err() || signals.arrived() {
            let _ = fs::remove_dir_all(&scratch);
        }
        trim::to(self.cap_mb.saturating_mul(BYTES_PER_MB), &self.root);
        room.and(made)
    }

    fn writing<T>(&self, result: io::Result<T>) -> Result<T> {
        result.with_context(|| {
            format!(
                "cannot write to the cache {} (ICECADE_CACHE can name another folder)",
                self.root.display()
            )
        })
    }
}
