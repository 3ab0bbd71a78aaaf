//! A cache of folders, each named by a hash of all that went into it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

/// Half a SHA-256 is still far beyond collision, and keeps paths short.
const HASH_BYTES: usize = 16;

/// A hash of several byte strings, in hexadecimal.
pub(crate) fn hash(parts: &[&[u8]]) -> String {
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

/// The cache's own folder. All of it may be deleted whenever icecade is not running.
pub(crate) fn root() -> Result<PathBuf> {
    let root = match std::env::var_os("ICECADE_CACHE").filter(|path| !path.is_empty()) {
        Some(path) => path.into(),
        None => dirs::cache_dir()
            .context("there is no cache folder: name one in ICECADE_CACHE")?
            .join("icecade"),
    };
    Ok(std::path::absolute(root)?)
}

/// The folder for `key`, which `fill` writes unless some thread or process already has.
///
/// `fill` works in a scratch folder that is renamed once it succeeds, so no entry is ever seen
/// half made. After a failure the scratch folder stays, with its logs, until the next attempt.
pub(crate) fn entry(
    kind: &str,
    key: &[&[u8]],
    fill: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    entry_in(&root()?.join(kind), key, fill)
}

fn entry_in(
    shelf: &Path,
    key: &[&[u8]],
    fill: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let entry = shelf.join(hash(key));
    if entry.is_dir() {
        return Ok(entry);
    }
    let unwritable = || {
        format!(
            "cannot write to the cache {} (ICECADE_CACHE can name another folder)",
            shelf.display()
        )
    };
    let lock = fs::create_dir_all(shelf)
        .and_then(|()| File::create(entry.with_extension("lock")))
        .with_context(unwritable)?;
    lock.lock().with_context(unwritable)?;
    if !entry.is_dir() {
        let scratch = entry.with_extension("partial");
        if scratch.exists() {
            fs::remove_dir_all(&scratch).with_context(unwritable)?;
        }
        fs::create_dir(&scratch).with_context(unwritable)?;
        fill(&scratch)?;
        fs::rename(&scratch, &entry).with_context(unwritable)?;
    }
    Ok(entry)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn many_threads_fill_an_entry_once() {
        let shelf = tempfile::tempdir().unwrap();
        let fills = AtomicUsize::new(0);
        let fill = |folder: &Path| {
            fills.fetch_add(1, Ordering::Relaxed);
            std::thread::sleep(std::time::Duration::from_millis(20));
            Ok(fs::write(folder.join("answer"), "42")?)
        };
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    let entry = entry_in(shelf.path(), &[b"key"], fill).unwrap();
                    assert_eq!(fs::read(entry.join("answer")).unwrap(), b"42");
                });
            }
        });
        assert_eq!(fills.into_inner(), 1);
    }

    #[test]
    fn a_failed_fill_leaves_nothing_for_the_next() {
        let shelf = tempfile::tempdir().unwrap();
        let failure = entry_in(shelf.path(), &[b"key"], |folder| {
            fs::write(folder.join("half"), "")?;
            anyhow::bail!("out of luck")
        });
        assert_eq!(failure.unwrap_err().to_string(), "out of luck");
        let entry = entry_in(shelf.path(), &[b"key"], |_| Ok(())).unwrap();
        assert_eq!(fs::read_dir(entry).unwrap().count(), 0);
    }

    #[test]
    fn the_parts_of_a_key_do_not_run_together() {
        assert_ne!(hash(&[b"ab", b"c"]), hash(&[b"a", b"bc"]));
    }
}
