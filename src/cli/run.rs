//! `icecade run`.

#[derive(clap::Args)]
pub(super) struct Args {}

impl Args {
    pub(super) fn run(self, _: &super::Catalog) -> anyhow::Result<()> {
        anyhow::bail!("`run` is not written yet")
    }
}
