//! `ttt check`.

#[cfg(unix)]
mod games;
#[cfg(unix)]
mod report;
#[cfg(unix)]
mod session;

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use super::flags;
use crate::harness::Problem;

/// Judge your own solution files, on every legal game
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ttt check \"1275. Find Winner.py\"
  ttt check solutions/ --quick --junit report.xml
  ttt check --cmd \"perl judge.pl\"

Solutions run with your own rights. The limits are not a sandbox.")]
#[cfg_attr(not(unix), allow(dead_code))]
pub struct Args {
    /// Source files, or folders of them
    #[arg(value_name = "PATH", required_unless_present = "cmd")]
    paths: Vec<PathBuf>,

    /// The LeetCode problem: 1275 or 348 [default: detected]
    #[arg(long, value_name = "NUMBER", value_parser = problem)]
    problem: Option<Problem>,

    /// python, cpp, c, java, javascript, typescript, go, rust, ruby or csharp [default: detected]
    #[arg(long, value_name = "LANGUAGE", conflicts_with = "cmd")]
    lang: Option<String>,

    /// Judge a command that reads a JSON game a line and prints a verdict a line; {} in it is PATH
    #[arg(long, value_name = "COMMAND")]
    cmd: Option<String>,

    /// Start the program anew for each game, on the quick set
    #[arg(long)]
    per_case: bool,

    /// Fewer games: for 1275, the shipped cases and one game for each position
    #[arg(long)]
    quick: bool,

    /// Only the games in this case file or folder
    #[arg(long, value_name = "PATH", conflicts_with = "quick")]
    cases: Option<PathBuf>,

    /// The time allowed for a game
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = flags::seconds)]
    time_limit: Duration,

    /// The memory allowed to a process
    #[arg(long, value_name = "MIB", default_value = "512")]
    memory_limit: NonZero<u32>,

    /// Processes at once [default: one a core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<u8>>,

    /// Write each 1275 counterexample into this folder, as a case file
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Check again whenever a file changes
    #[arg(long, requires = "paths")]
    watch: bool,

    #[command(flatten)]
    seed: flags::Seed,

    /// Print one JSON object a file
    #[arg(long)]
    json: bool,
}

fn problem(text: &str) -> Result<Problem, &'static str> {
    let named = |problem: &Problem| problem.number().to_string() == text;
    [Problem::FindWinner, Problem::Design].into_iter().find(named).ok_or("it is 1275 or 348")
}

#[cfg(unix)]
pub use session::run;

#[cfg(not(unix))]
pub fn run(_: Args) -> anyhow::Result<super::Exit> {
    anyhow::bail!(
        "`ttt check` needs Unix's process groups and pipes, which this system lacks; on Windows, run it under WSL"
    )
}
