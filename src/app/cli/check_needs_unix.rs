//! `ttt check` and `ttt compare FILE`, on a system that cannot run them.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{Exit, flags};

const NEEDS_UNIX: &str = "judging a file needs Unix's process groups and pipes, which this system \
                          lacks; on Windows, run `ttt` under WSL";

/// Judge your own solution files (Unix only)
#[derive(clap::Args)]
pub struct Args {
    #[arg(hide = true, allow_hyphen_values = true)]
    _words: Vec<String>,
}

pub fn run(_: Args) -> Result<Exit> {
    bail!(NEEDS_UNIX)
}

#[derive(clap::Args)]
pub struct Files {
    /// Your own solutions (Unix only)
    #[arg(value_name = "FILE")]
    pub paths: Vec<PathBuf>,
}

pub fn compare(_: Files, _cases: Option<PathBuf>, _: flags::Seed, _json: bool) -> Result<Exit> {
    bail!(NEEDS_UNIX)
}
