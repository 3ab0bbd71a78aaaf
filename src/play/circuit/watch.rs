//! `--watch`: has cargo build this program again whenever one of its files is saved.

use std::collections::BTreeMap;
use std::env::var_os;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};

use super::console::harmless;
use crate::wrong_call::WrongCall;

const POLL_EVERY: Duration = Duration::from_millis(100);
/// The first errors are the ones to mend.
const MOST_ERROR_LINES: usize = 200;

pub(super) enum Build {
    Started,
    Failed(String),
    Done(PathBuf),
}

pub(super) struct Watcher(Receiver<Build>);

impl Watcher {
    /// `program` is the running one, which `cargo run` must have started. `board` need not be a file.
    pub(super) fn start(program: &Path, board: &Path) -> Result<Self> {
        let found = var_os("CARGO").zip(var_os("CARGO_MANIFEST_DIR"));
        let (cargo, folder) = found.ok_or(WrongCall(
            "`--watch` builds with cargo: start it with `cargo run -- play --watch`".into(),
        ))?;
        let project = Project {
            cargo,
            folder: folder.into(),
            program: program.into(),
            board: board.into(),
        };
        project.check_that_it_builds_the_same()?;
        let (sender, builds) = mpsc::channel();
        std::thread::spawn(move || project.watch(&sender));
        Ok(Self(builds))
    }

    pub(super) fn news(&self) -> Option<Build> {
        self.0.try_recv().ok()
    }
}

struct Project {
    cargo: OsString,
    folder: PathBuf,
    program: PathBuf,
    board: PathBuf,
}

type Times = BTreeMap<PathBuf, Option<SystemTime>>;

impl Project {
    /// Cargo does not tell a program its features, so a build that lacks some shows only by its result.
    fn check_that_it_builds_the_same(&self) -> Result<()> {
        let running = fs::read(&self.program)?;
        ensure!(
            self.build().is_err() || fs::read(&self.program)? == running,
            WrongCall(
                "`--watch` builds with a plain `cargo build`, and that gives another program than this one: \
                 list your features under `default` in Cargo.toml. If you have only just saved a file, start again"
                    .into()
            )
        );
        Ok(())
    }

    /// Ends with the session.
    fn watch(&self, sender: &Sender<Build>) -> Result<(), mpsc::SendError<Build>> {
        let mut built = times_of(self.files());
        loop {
            std::thread::sleep(POLL_EVERY);
            let mut files = Vec::from_iter(built.keys().cloned());
            add_rust_files(&self.folder.join("src"), &mut files);
            let saved = times_of(files);
            if saved != built {
                sender.send(Build::Started)?;
                let build = self.build();
                // A file that is saved during the build keeps its older time here, and so starts another.
                built = times_of(self.files());
                built.extend(saved);
                sender.send(
                    build.map_or_else(|error| Build::Failed(format!("{error:#}")), Build::Done),
                )?;
            }
        }
    }

    /// Those that cargo lists beside the program. That list is from the last build that worked, so all of `src` is added.
    fn files(&self) -> Vec<PathBuf> {
        let rule = fs::read_to_string(self.program.with_extension("d")).unwrap_or_default();
        let mut files = prerequisites(&rule);
        files.extend([self.folder.join("Cargo.toml"), self.board.clone()]);
        add_rust_files(&self.folder.join("src"), &mut files);
        files
    }

    fn build(&self) -> Result<PathBuf> {
        let output = Command::new(&self.cargo)
            .args([
                "build",
                "--quiet",
                "--color=never",
                "--message-format=json-render-diagnostics",
            ])
            .args(target_options(&self.program))
            .arg("--manifest-path")
            .arg(self.folder.join("Cargo.toml"))
            .output()
            .context("cannot start cargo")?;
        let complaints = harmless(&output.stderr);
        let first_lines = complaints.lines().take(MOST_ERROR_LINES);
        ensure!(
            output.status.success(),
            "{}",
            Vec::from_iter(first_lines).join("\n")
        );
        let messages =
            serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
        let programs = messages
            .map_while(Result::ok)
            .filter_map(|message| message["executable"].as_str().map(PathBuf::from));
        programs.last().context("cargo has built no program")
    }
}

/// For the program `target/PROFILE/NAME` or `target/PROFILE/examples/NAME`.
fn target_options(program: &Path) -> Vec<String> {
    let name = |path: Option<&std::ffi::OsStr>| path.unwrap_or_default().display().to_string();
    let mut folders = program
        .ancestors()
        .skip(1)
        .map(|folder| name(folder.file_name()))
        .peekable();
    let kind = folders.next_if_eq("examples").map_or("bin", |_| "example");
    let profile = folders.next().filter(|folder| folder != "debug");
    vec![
        format!("--{kind}={}", name(program.file_stem())),
        format!("--profile={}", profile.as_deref().unwrap_or("dev")),
    ]
}

/// Of a rule for `make`, in which a space within a name follows a backslash.
fn prerequisites(rule: &str) -> Vec<PathBuf> {
    let (_, names) = rule.split_once(": ").unwrap_or_default();
    let names = names.replace("\\ ", "\0");
    (names
        .split_whitespace()
        .map(|name| name.replace('\0', " ").into()))
    .collect()
}

fn add_rust_files(folder: &Path, files: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            add_rust_files(&path, files);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
}

fn times_of(files: impl IntoIterator<Item = PathBuf>) -> Times {
    let with_time = |path: PathBuf| {
        let time = path.metadata().and_then(|file| file.modified()).ok();
        (path, time)
    };
    files.into_iter().map(with_time).collect()
}

#[test]
fn the_programs_path_tells_how_to_build_it_and_cargos_rule_from_what() {
    let options = |path: &str| target_options(path.as_ref()).join(" ");
    assert_eq!(
        options("lab/target/debug/my-lab"),
        "--bin=my-lab --profile=dev"
    );
    assert_eq!(
        options("t/release/examples/pong.exe"),
        "--example=pong --profile=release"
    );
    let files = prerequisites("/my\\ lab/t/lab: /my\\ lab/main.rs /core.v\n");
    assert_eq!(files, ["/my lab/main.rs", "/core.v"].map(PathBuf::from));
}
