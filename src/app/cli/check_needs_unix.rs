//! `ttt check`, on a system that cannot run it.

/// Judge your own solution files (Unix only)
#[derive(clap::Args)]
pub struct Args {
    #[arg(hide = true, allow_hyphen_values = true)]
    _words: Vec<String>,
}

pub fn run(_: Args) -> anyhow::Result<super::Exit> {
    anyhow::bail!(
        "`ttt check` needs Unix's process groups and pipes, which this system lacks; on Windows, run it under WSL"
    )
}
