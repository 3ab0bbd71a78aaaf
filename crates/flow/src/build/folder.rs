//! The output folder of one build. It keeps a list of what icecade wrote there, and nothing else
//! is ever deleted or overwritten: a file of the user's that is in the way is renamed.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cache::hash;
use crate::remark::remark;
use crate::system::signals::HeldSignals;

/// One line a file: the hash of what was written, and the name.
const LEDGER: &str = ".icecade-wrote";
/// A file has this name until it is whole. One that a power cut has left is used again.
const DRAFT: &str = ".icecade-draft";

pub struct Folder {
    path: PathBuf,
    /// Locked for as long as the folder is open, so that two builds take turns.
    ledger: File,
}

impl Folder {
    pub fn open(out: &Path, board: &str, game: &str) -> Result<Self> {
        let path = out.join(board).join(game);
        let open = || -> io::Result<File> {
            fs::create_dir_all(&path)?;
            // Not for appending: Windows would then refuse to shorten it.
            let ledger = File::options()
                .read(true)
                .write(true)
                .truncate(false)
                .create(true)
                .open(path.join(LEDGER))?;
            ledger.lock()?;
            Ok(ledger)
        };
        let ledger = open().with_context(|| {
            format!(
                "cannot write to {} (--out names another folder)",
                path.display()
            )
        })?;
        Ok(Self { path, ledger })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn holds(&self, name: &str, content: &[u8]) -> bool {
        fs::read(self.path.join(name)).is_ok_and(|found| found == content)
    }

    /// Writes a file whole or not at all. One that is already right is left untouched.
    pub fn write(&self, name: &str, content: &[u8]) -> Result<PathBuf> {
        let path = self.path.join(name);
        if !self.holds(name, content) {
            self.clear(name)?;
            let _signals = HeldSignals::hold();
            let draft = self.path.join(DRAFT);
            let write = || -> io::Result<()> {
                (&self.ledger).seek(SeekFrom::End(0))?;
                writeln!(&self.ledger, "{}", ledger_line(name, content))?;
                fs::write(&draft, content)?;
                fs::rename(&draft, &path)
            };
            write()
                .inspect_err(|_| drop(fs::remove_file(&draft)))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(path)
    }

    /// Frees a name, by deleting icecade's own file or renaming anyone else's.
    pub fn clear(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        let Ok(found) = path.symlink_metadata() else {
            return Ok(());
        };
        let _signals = HeldSignals::hold();
        let clear = || -> io::Result<()> {
            let ledger = self.read_ledger()?;
            let is_listed = |content: Vec<u8>| ledger.contains(&ledger_line(name, &content));
            if found.is_file() && fs::read(&path).is_ok_and(is_listed) {
                fs::remove_file(&path)?;
            } else {
                self.set_aside(name)?;
            }
            self.ledger.set_len(0)?;
            (&self.ledger).rewind()?;
            let mut others = ledger
                .lines()
                .filter(|line| !line.ends_with(&format!(" {name}")));
            others.try_for_each(|line| writeln!(&self.ledger, "{line}"))
        };
        clear().with_context(|| format!("cannot replace {}", path.display()))
    }

    fn set_aside(&self, name: &str) -> io::Result<()> {
        let mut kept = self.path.join(format!("{name}.kept"));
        for number in 2.. {
            if kept.symlink_metadata().is_err() {
                break;
            }
            kept.set_extension(format!("kept-{number}"));
        }
        fs::rename(self.path.join(name), &kept)?;
        remark!(
            "note: {name} was not as icecade left it, so it is kept as {}",
            kept.display()
        );
        Ok(())
    }

    fn read_ledger(&self) -> io::Result<String> {
        let mut bytes = Vec::new();
        (&self.ledger).rewind()?;
        (&self.ledger).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

fn ledger_line(name: &str, content: &[u8]) -> String {
    format!("{} {name}", hash(&[content]))
}
