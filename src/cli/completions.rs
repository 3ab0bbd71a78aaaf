//! `icecade completions`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, CommandFactory};
use clap_complete::Shell;

use super::{Catalog, Cli};
use crate::flow::board::Board;

/// Print a script that completes commands, games and boards in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(icecade completions bash)")]
pub(super) struct Args {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        // The real parser takes any name, so that it can suggest the nearest or open a board file.
        let offer_names = |argument: Arg| match argument.get_id().as_str() {
            "game" | "games" => argument.value_parser(PossibleValuesParser::new(
                catalog.all().map(super::Entry::name),
            )),
            "board" => argument.value_parser(PossibleValuesParser::new(Board::names())),
            _ => argument,
        };
        let mut command = Cli::command().mut_subcommands(|command| command.mut_args(offer_names));
        // A crate with a game of its own has another name.
        let called_as = std::env::args_os()
            .next()
            .map(PathBuf::from)
            .unwrap_or_default();
        let name = called_as
            .file_stem()
            .map_or(command.get_name().into(), |name| name.to_string_lossy())
            .into_owned();

        // clap_complete panics if its reader leaves, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        Ok(std::io::stdout().write_all(&script)?)
    }
}
