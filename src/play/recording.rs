//! Writes what is played as a script for `run`.
//!
//! The file is a whole script at every moment: the controls so far, then an ending that waits until
//! now and shows the panel. Each save is one write over the old ending, and never shorter than it.
//! If that write fails, as on a full disk, the old ending is put back.

use std::fs::File;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::flow::sim::script::{Command, Script};

/// At most this much of a pause is lost if the game is killed. No control ever is.
const SAVE_EVERY_MS: u64 = 250;

/// How much time a script has let pass, by `wait` and by `step`.
#[derive(Clone, Copy, Default)]
pub(super) struct Moment {
    pub(super) ms: u64,
    pub(super) cycles: u64,
}

impl Moment {
    pub(super) fn at(ms: u64) -> Self {
        Self { ms, cycles: 0 }
    }
}

pub(super) struct Recording {
    path: PathBuf,
    file: File,
    /// Lines that are final, and not in the file yet.
    unsaved: String,
    /// Where the ending starts in the file.
    ending_offset: u64,
    ending: String,
    last_control: Moment,
    saved_ms: u64,
}

impl Recording {
    pub(super) fn create(path: &Path, heading: &str, overwrite: bool) -> Result<Self> {
        let name = path.display();
        ensure!(
            path.is_file() || !path.exists(),
            "cannot record to {name}: it is not an ordinary file"
        );
        let has_content = path.metadata().is_ok_and(|found| found.len() > 0);
        ensure!(
            !has_content || is_a_script(path),
            "{name} is no script, so it stays as it is: name another file, or delete this one first"
        );
        let file = match if overwrite {
            File::create(path)
        } else {
            File::create_new(path)
        } {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!("{name} exists already: name another file, or add --force to replace it")
            }
            other => other.with_context(|| format!("cannot record to {name}"))?,
        };
        let mut recording = Self {
            path: path.into(),
            file,
            unsaved: format!("{heading}\n"),
            ending_offset: 0,
            ending: String::new(),
            last_control: Moment::default(),
            saved_ms: 0,
        };
        recording.save(Moment::at(0))?;
        Ok(recording)
    }

    pub(super) fn add(&mut self, now: Moment, command: Command) -> Result<()> {
        self.unsaved += &self.wait_and(now, command);
        self.last_control = now;
        self.save(now)
    }

    pub(super) fn pass_time(&mut self, now: Moment) -> Result<()> {
        if now.ms >= self.saved_ms + SAVE_EVERY_MS {
            self.save(now)?;
        }
        Ok(())
    }

    /// Makes the script end `now`.
    pub(super) fn save(&mut self, now: Moment) -> Result<()> {
        let lines = std::mem::take(&mut self.unsaved);
        let ending = self.wait_and(now, Command::Show);
        if let Err(error) = self.write_ending(&format!("{lines}{ending}")) {
            // It had its room a moment ago. Failing that, whole lines are still a script.
            let old_ending = self.ending.clone();
            let _ = (self
                .file
                .set_len(self.ending_offset + old_ending.len() as u64))
            .and_then(|()| self.write_ending(&old_ending))
            .or_else(|_| self.file.set_len(self.ending_offset));
            return Err(error).with_context(|| {
                let (name, saved_s) = (self.path.display(), self.saved_ms as f64 / 1e3);
                format!("cannot write the recording {name}, which keeps its first {saved_s:.1} s")
            });
        }
        self.ending_offset += lines.len() as u64;
        self.ending = ending;
        self.saved_ms = now.ms;
        Ok(())
    }

    fn write_ending(&mut self, text: &str) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.ending_offset))?;
        self.file.write_all(text.as_bytes())
    }

    /// The lines that lead from the last control to `command`.
    fn wait_and(&self, now: Moment, command: Command) -> String {
        let commands = Command::waits(now.ms - self.last_control.ms)
            .chain(Command::steps(now.cycles - self.last_control.cycles))
            .chain([command]);
        commands.map(|command| format!("{command}\n")).collect()
    }
}

/// Lines that start with `#` do not make one by themselves.
fn is_a_script(path: &Path) -> bool {
    let mut has_a_command = false;
    let read = Script::open(path).and_then(|script| {
        script.for_each(|_| {
            has_a_command = true;
            Ok(())
        })
    });
    read.is_ok() && has_a_command
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::panel::control::Control;

    #[test]
    fn the_file_is_a_whole_script_after_every_step() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.txt");
        let script = || {
            let text = std::fs::read_to_string(&path).unwrap();
            text.lines().skip(1).collect::<Vec<_>>().join("; ")
        };
        let mut recording = Recording::create(&path, "# simon", false).unwrap();
        assert_eq!(script(), "show");
        recording.pass_time(Moment::at(12_000)).unwrap();
        assert_eq!(script(), "wait 12000ms; show");
        recording
            .add(Moment::at(12_001), Command::Set(Control::Knob { level: 2 }))
            .unwrap();
        assert_eq!(script(), "wait 12001ms; knob 2; show");
        recording
            .save(Moment {
                ms: 12_004,
                cycles: 7,
            })
            .unwrap();
        assert_eq!(script(), "wait 12001ms; knob 2; wait 3ms; step 7; show");
    }
}
