//! A hash of all of an entry's files, kept inside it, by which damage shows.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::hash;

const SEAL: &str = "seal";

pub(super) fn apply(entry: &Path) -> io::Result<()> {
    fs::write(entry.join(SEAL), hash_of_files(entry)?)
}

pub(super) fn is_unbroken(entry: &Path) -> bool {
    fs::read_to_string(entry.join(SEAL))
        .is_ok_and(|seal| hash_of_files(entry).is_ok_and(|found| found == seal))
}

fn hash_of_files(entry: &Path) -> io::Result<String> {
    let mut lines = Vec::new();
    for path in files_in(entry)? {
        let name = path.strip_prefix(entry).unwrap_or(&path);
        if name != Path::new(SEAL) {
            let content = hash(&[&fs::read(&path)?]);
            lines.push(format!("{content} {}\n", name.display()));
        }
    }
    lines.sort();
    Ok(hash(&[lines.concat().as_bytes()]))
}

/// At any depth. Links are not followed into other folders.
pub(super) fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for item in fs::read_dir(folder)? {
        let item = item?;
        if item.file_type()?.is_dir() {
            files.extend(files_in(&item.path())?);
        } else {
            files.push(item.path());
        }
    }
    Ok(files)
}
