//! `ttt completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Exit, output};

/// Print a script that completes ttt's commands and flags
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(ttt completions bash)")]
pub struct Args {
    /// The shell to complete in
    shell: Shell,
}

pub fn run(args: Args) -> Result<Exit> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "ttt", &mut script);
    output::say(String::from_utf8(script)?.trim_end())?;
    Ok(Exit::Yes)
}
