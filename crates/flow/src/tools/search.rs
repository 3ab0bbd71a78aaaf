//! Where a tool may be: where a variable says, on the `PATH`, or in a folder of ours, apio's or Alchitry Labs'.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::Tool;
use super::program::Program;
use crate::system::System;

/// apio's name for its OSS CAD Suite, and the name before apio 1.0.
const APIO_SUITES: [&str; 2] = ["oss-cad-suite", "tools-oss-cad-suite"];
/// Alchitry Labs' suite, seen from the folder that has its `app`, or on macOS its `Resources`.
const ALCHITRY_SUITE: &str = "tools/oss-cad-suite/bin";

/// Why there is no tool to run.
#[derive(Clone, Debug)]
pub enum Absence {
    Missing,
    /// What is wrong with the first that was found. All others are unfit too.
    Unfit(String),
    /// What is wrong with the one that its variable names. No other is tried.
    Misnamed(String),
    NotForThisSystem,
}

/// All that a search depends on.
pub(super) struct Computer<'a> {
    pub(super) system: System,
    pub(super) variables: &'a dyn Fn(&str) -> Option<OsString>,
}

impl Computer<'_> {
    pub(super) fn host() -> Self {
        Self {
            system: System::HOST,
            variables: &|name| std::env::var_os(name),
        }
    }

    /// One that is too old or broken does not hide a good one further on.
    pub(super) fn search(&self, tool: Tool) -> Result<Program, Absence> {
        if !tool.serves_on(self.system) {
            return Err(Absence::NotForThisSystem);
        }
        let variable = tool.variable();
        if let Some(value) = self.variable(&variable) {
            return self.named(tool, &value).map_err(|fault| {
                let value = value.display();
                Absence::Misnamed(format!(
                    "{variable} is `{value}`, but {fault}. Correct that variable, or unset it"
                ))
            });
        }
        let mut first_fault = None;
        for path in self.candidates(tool) {
            match Program::examined(tool, path, Vec::new()) {
                Ok(program) => return Ok(program),
                Err(fault) => first_fault = first_fault.or(Some(format!("{fault:#}"))),
            }
        }
        Err(first_fault.map_or(Absence::Missing, Absence::Unfit))
    }

    /// `value` is a path or a name. As in a makefile, arguments may follow: `CXX="ccache g++"`.
    fn named(&self, tool: Tool, value: &OsStr) -> Result<Program, String> {
        let text = value.to_string_lossy();
        let mut words = text.split_whitespace().map(String::from);
        let whole = self.on_path(value).next().map(|path| (path, Vec::new()));
        let (path, arguments) = whole
            .or_else(|| Some((self.on_path(words.next()?).next()?, words.collect())))
            .ok_or("there is no such program")?;
        Program::examined(tool, path, arguments).map_err(|fault| format!("{fault:#}"))
    }

    fn candidates(&self, tool: Tool) -> Vec<PathBuf> {
        let names = tool.names();
        let mut found: Vec<_> = names.iter().flat_map(|name| self.on_path(name)).collect();
        for folder in self.other_folders() {
            found.extend(
                names
                    .iter()
                    .flat_map(|name| which::which(folder.join(name))),
            );
        }
        found
    }

    /// The paths are absolute, since tools run in folders of their own.
    pub(super) fn on_path(&self, name: impl AsRef<OsStr>) -> impl Iterator<Item = PathBuf> {
        let here = std::env::current_dir().unwrap_or_default();
        let found = which::which_in_all(name, self.variable("PATH"), here);
        found.into_iter().flatten().flat_map(std::path::absolute)
    }

    pub(super) fn other_folders(&self) -> Vec<PathBuf> {
        let private = self.private_environment();
        let private = private.map(|folder| self.programs_of_environment(&folder));
        let apio = (self.apio_packages().into_iter())
            .flat_map(|packages| APIO_SUITES.map(|suite| packages.join(suite).join("bin")));
        (private.into_iter().chain(apio))
            .chain(self.alchitry_suites())
            .collect()
    }

    fn apio_packages(&self) -> Option<PathBuf> {
        let apio = || (self.folder("APIO_HOME")).or_else(|| Some(self.home()?.join(".apio")));
        (self.folder("APIO_PACKAGES")).or_else(|| Some(apio()?.join("packages")))
    }

    /// Beside an `alchitry` that is on the `PATH`, and where `ALCHITRY_LABS` says or else its installer puts it.
    fn alchitry_suites(&self) -> Vec<PathBuf> {
        let (installed, beside_bin) = match self.system {
            System::Linux => (Some("/usr/lib/alchitry/alchitry-labs"), "lib/app"),
            System::MacOs => (
                Some("/Applications/Alchitry Labs.app/Contents"),
                "Resources",
            ),
            System::Windows => (None, "app"),
        };
        let above_bin = |program: PathBuf| {
            let program = match self.system {
                // There `canonicalize` gives a `\\?\` path, which few tools understand.
                System::Windows => program,
                _ => program.canonicalize().ok()?,
            };
            Some(program.parent()?.parent()?.to_owned())
        };
        (self.on_path("alchitry").filter_map(above_bin))
            .chain(
                self.folder("ALCHITRY_LABS")
                    .or(installed.map(PathBuf::from)),
            )
            .map(|folder| folder.join(beside_bin).join(ALCHITRY_SUITE))
            .collect()
    }

    /// The Python environment that `doctor --install` makes.
    pub(super) fn private_environment(&self) -> Option<PathBuf> {
        let data = match self.system {
            System::Windows => self.folder("LOCALAPPDATA"),
            _ => (self.folder("XDG_DATA_HOME")).or_else(|| Some(self.home()?.join(".local/share"))),
        };
        Some(data?.join("icecade").join("yowasp"))
    }

    pub(super) fn programs_of_environment(&self, environment: &Path) -> PathBuf {
        environment.join(match self.system {
            System::Windows => "Scripts",
            _ => "bin",
        })
    }

    fn home(&self) -> Option<PathBuf> {
        self.folder(match self.system {
            System::Windows => "USERPROFILE",
            _ => "HOME",
        })
    }

    fn folder(&self, variable: &str) -> Option<PathBuf> {
        std::path::absolute(self.variable(variable)?).ok()
    }

    fn variable(&self, name: &str) -> Option<OsString> {
        (self.variables)(name).filter(|value| !value.is_empty())
    }
}
