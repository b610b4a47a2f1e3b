//! The command line: a file a command. All printing happens here.

mod analyze;
mod case;
#[cfg_attr(not(unix), path = "check_needs_unix.rs")]
mod check;
mod compare;
mod completions;
mod export;
mod flags;
#[cfg(unix)]
mod new;
mod output;
mod play;
#[cfg(feature = "server")]
mod serve;
mod solve;
mod source;
mod verdict;

use std::process::ExitCode;

use anyhow::Context;
use clap::{Parser, Subcommand};

/// Judge tic-tac-toe and m,n,k games, and the programs that judge them.
#[derive(Parser)]
#[command(name = "ttt", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    verdict: verdict::Args,
}

#[derive(Subcommand)]
enum Command {
    Verdict(verdict::Args),
    Compare(compare::Args),
    #[command(subcommand)]
    Case(case::Command),
    Check(Box<check::Args>),
    #[cfg(unix)]
    New(new::Args),
    Solve(solve::Args),
    Analyze(analyze::Args),
    Play(play::Args),
    #[cfg(feature = "server")]
    Serve(serve::Args),
    Export(export::Args),
    Completions(completions::Args),
}

/// How a command ended. An error is [`Exit::Unable`] too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    /// All is well.
    Yes = 0,
    /// The answer is no: an illegal game, a solution that failed, a position left unsolved.
    No = 1,
    /// The job could not be done.
    Unable = 2,
}

/// Runs `ttt` with this process's arguments. It is public for the binary alone.
pub fn main() -> ExitCode {
    let exit = run().unwrap_or_else(|error| {
        if output::is_closed_pipe(&error) {
            return Exit::Yes;
        }
        output::error(format_args!("{error:#}"));
        Exit::Unable
    });
    ExitCode::from(exit as u8)
}

fn run() -> anyhow::Result<Exit> {
    #[cfg(target_os = "linux")]
    if let [_, first, log, command @ ..] = &Vec::from_iter(std::env::args_os())[..]
        && first == super::check::process::TRACE
        && !command.is_empty()
    {
        match super::check::process::trace(log, command)? {}
    }
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        // This is also how `--help` and `--version` come back.
        Err(reply) => {
            reply.print().context(output::WRITE_FAILED)?;
            return Ok(if reply.use_stderr() { Exit::Unable } else { Exit::Yes });
        }
    };
    match cli.command.unwrap_or(Command::Verdict(cli.verdict)) {
        Command::Verdict(args) => verdict::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Case(command) => case::run(command),
        Command::Check(args) => check::run(*args),
        #[cfg(unix)]
        Command::New(args) => new::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Analyze(args) => analyze::run(args),
        Command::Play(args) => play::run(args),
        #[cfg(feature = "server")]
        Command::Serve(args) => serve::run(args),
        Command::Export(args) => export::run(args),
        Command::Completions(args) => completions::run(args),
    }
}
