//! `icecade new`.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::WrongCall;

/// A game's name must fit on the LCD.
const LONGEST_NAME: usize = 16;
/// Cargo keeps the first four for its folders, and the others are in use here.
const TAKEN_NAMES: [&str; 7] = [
    "build",
    "deps",
    "examples",
    "incremental",
    "arcade",
    "icecade",
    "selftest",
];
/// Where this program was compiled from.
const OWN_SOURCE: &str = env!("CARGO_MANIFEST_DIR");

/// Start a crate of your own, from one of the course's circuits or from a game
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  icecade new first\n  icecade new quick --from game")]
pub(super) struct Args {
    /// The folder to make, whose name the circuit or the game gets too
    name: PathBuf,
    /// What to start from
    #[arg(long, value_enum, ignore_case = true, default_value = "blinky")]
    from: Start,
    /// The checkout of icecade that the crate will use [default: the one that this program was built from]
    #[arg(long, value_name = "DIR")]
    library: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Start {
    /// A circuit that blinks a lamp. `circuit` means the same
    #[value(alias = "circuit")]
    Blinky,
    /// A circuit that counts presses
    Counter,
    /// A circuit that shows the switches on the digits
    Decoder,
    /// A state machine for a pedestrian crossing
    Crossing,
    /// A circuit that draws on a VGA monitor
    Pattern,
    /// Pong, on a VGA monitor
    Pong,
    /// A game, the reaction timer. `game` means the same
    #[value(alias = "game")]
    Reaction,
    /// A RISC-V computer
    Computer,
}

impl Start {
    /// Its name and its source.
    fn example(self) -> (&'static str, &'static str) {
        match self {
            Self::Blinky => ("blinky", include_str!("../../examples/blinky.rs")),
            Self::Counter => ("counter", include_str!("../../examples/counter.rs")),
            Self::Decoder => ("decoder", include_str!("../../examples/decoder.rs")),
            Self::Crossing => ("crossing", include_str!("../../examples/crossing.rs")),
            Self::Pattern => ("pattern", include_str!("../../examples/pattern.rs")),
            Self::Pong => ("pong", include_str!("../../examples/pong.rs")),
            Self::Reaction => ("reaction", include_str!("../../examples/reaction.rs")),
            Self::Computer => ("computer", include_str!("../../examples/computer.rs")),
        }
    }
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let (folder, name, library) = (&self.name, self.crate_name()?, self.library()?);
        let mut files = vec![
            (
                "Cargo.toml",
                manifest(name, &library, self.from == Start::Reaction)?,
            ),
            ("src/main.rs", self.source(name)),
            (".gitignore", "/out\n/target\n".into()),
        ];
        // With it, cargo takes the versions that icecade was tested with.
        files.extend(
            fs::read_to_string(library.join("Cargo.lock")).map(|lock| ("Cargo.lock", lock)),
        );

        match fs::create_dir(folder) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!(
                    "{} is there already, and is left as it is: choose another name",
                    folder.display()
                )
            }
            made => made.with_context(|| format!("cannot make the folder {}", folder.display()))?,
        }
        fs::create_dir(folder.join("src"))?;
        for (file, text) in files {
            let path = folder.join(file);
            fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(writeln!(
            std::io::stdout(),
            "Made {}. In that folder, try these, of which the first takes a few minutes:\n  cargo test\n  cargo run -- play --web\n  cargo run -- flash",
            folder.join("src").join("main.rs").display()
        )?)
    }

    fn crate_name(&self) -> Result<&str> {
        let name = (self.name.file_name().and_then(|name| name.to_str())).unwrap_or_default();
        let is_plain = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_');
        ensure!(
            name.starts_with(|first: char| first.is_ascii_lowercase())
                && name.chars().all(is_plain)
                && name.len() <= LONGEST_NAME,
            WrongCall(format!(
                "`{}` cannot name a design: start with a lower-case letter, and go on with those, digits, `-` or `_`, up to {LONGEST_NAME} in all",
                self.name.display()
            ))
        );
        ensure!(
            !TAKEN_NAMES.contains(&name),
            WrongCall(format!(
                "the name `{name}` is taken by cargo or icecade: choose another"
            ))
        );
        Ok(name)
    }

    fn library(&self) -> Result<PathBuf> {
        let library = self.library.as_deref().unwrap_or(Path::new(OWN_SOURCE));
        ensure!(
            library.join("crates/svg").join("Cargo.toml").is_file(),
            WrongCall(format!(
                "{} is no checkout of icecade, which the new crate needs: name one with `--library`",
                library.display()
            ))
        );
        Ok(std::path::absolute(library)?)
    }

    fn source(&self, name: &str) -> String {
        let (example, text) = self.from.example();
        (text.replace(&format!("(\"{example}\","), &format!("(\"{name}\",")))
            .replace(
                &format!("--example {example} -- run {example}"),
                &format!("-- run {name}"),
            )
            .replace(&format!("--example {example} "), "")
            .replace(" docs/course/", " icecade's docs/course/")
    }
}

fn manifest(name: &str, library: &Path, is_game: bool) -> Result<String> {
    let quoted = |path: &Path| {
        (path.to_str().map(toml::Value::from))
            .context("cargo cannot take a path that is not UTF-8: move the checkout")
    };
    let (svg, library) = (quoted(&library.join("crates/svg"))?, quoted(library)?);
    let version = env!("CARGO_PKG_VERSION");
    let (features, console) = match is_game {
        true => (r#"features = ["games"]"#, "icecade = { opt-level = 2 }\n"),
        false => ("default-features = false", ""),
    };
    Ok(format!(
        r#"[package]
name = "{name}"
version = "0.1.0"
edition = "2024"

# A game needs the feature `games`, and a circuit compiles sooner without it.
[dependencies]
icecade = {{ version = "{version}", path = {library}, {features} }}

[profile.dev]
opt-level = 2
debug = false

# Only what runs in each cycle of a simulation is worth optimizing.
[profile.dev.package]
"*" = {{ opt-level = 0, incremental = false, debug-assertions = false }}
{console}icecade-hdl = {{ opt-level = 2, codegen-units = 1 }}
icecade-models = {{ opt-level = 2, codegen-units = 1 }}
fst-writer = {{ opt-level = 2 }}
rust-hdl-core = {{ opt-level = 2, codegen-units = 1 }}

# rust-hdl asks for a version of svg that a later Rust will refuse.
[patch.crates-io]
svg = {{ path = {svg} }}

# The crate stands by itself, even in a folder of another one.
[workspace]
"#
    ))
}
