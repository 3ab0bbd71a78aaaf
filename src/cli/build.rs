//! `icecade build`.

#[derive(clap::Args)]
pub(super) struct Args {}

impl Args {
    pub(super) fn run(self, _: &super::Catalog) -> anyhow::Result<()> {
        anyhow::bail!("`build` is not written yet")
    }
}
