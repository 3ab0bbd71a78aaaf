//! Who may touch an entry: any number of readers, or one writer, across threads and processes.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// An entry's lock is only taken or deleted behind this one, which is never held for long. Otherwise one
/// process could lock a file that another has just deleted, and a third a new file of the same name.
const GATE: &str = "gate.lock";

pub(super) struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    /// `None` while the entry has a writer. It counts as a use of the entry.
    pub(super) fn try_to_read(root: &Path, entry: &Path) -> io::Result<Option<Self>> {
        let lock = Self::try_with(File::try_lock_shared, root, entry)?;
        Ok(lock.inspect(Self::note_use))
    }

    /// `None` while the entry has a reader or a writer.
    pub(super) fn try_to_write(root: &Path, entry: &Path) -> io::Result<Option<Self>> {
        Self::try_with(File::try_lock, root, entry)
    }

    /// Turns a writer into a reader.
    pub(super) fn share(self, root: &Path) -> io::Result<Self> {
        let _gate = Self::gate(root)?;
        self.file.unlock()?;
        self.file.lock_shared()?;
        self.note_use();
        Ok(self)
    }

    /// For the writer that has removed the entry.
    pub(super) fn delete(self, root: &Path) -> io::Result<()> {
        let _gate = Self::gate(root)?;
        let path = self.path.clone();
        // Windows keeps the name of an open file.
        drop(self);
        fs::remove_file(path)
    }

    fn try_with(
        try_lock: fn(&File) -> Result<(), TryLockError>,
        root: &Path,
        entry: &Path,
    ) -> io::Result<Option<Self>> {
        fs::create_dir_all(entry.parent().unwrap_or(root))?;
        let _gate = Self::gate(root)?;
        let lock = Self::open(entry.with_extension("lock"))?;
        match try_lock(&lock.file) {
            Ok(()) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    fn gate(root: &Path) -> io::Result<Self> {
        let gate = Self::open(root.join(GATE))?;
        gate.file.lock()?;
        Ok(gate)
    }

    fn open(path: PathBuf) -> io::Result<Self> {
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let file = options.open(&path)?;
        Ok(Self { file, path })
    }

    fn note_use(&self) {
        // Only a file's owner may date it. The entry then just looks older than it is.
        let _ = self.file.set_modified(SystemTime::now());
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a tool that is just starting still has a copy of the file.
        let _ = self.file.unlock();
    }
}
