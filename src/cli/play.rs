//! `icecade play`.

#[derive(clap::Args)]
pub(super) struct Args {}

impl Args {
    pub(super) fn run(self, _: &super::Catalog) -> anyhow::Result<()> {
        anyhow::bail!("`play` is not written yet")
    }
}
