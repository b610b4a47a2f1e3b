//! The command line: a file a command. All printing happens here.

mod compare;
mod flags;
mod output;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Judge tic-tac-toe and m,n,k games, and the programs that judge them.
#[derive(Parser)]
#[command(name = "ttt", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Compare(compare::Args),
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
    let result = match Cli::parse().command {
        Command::Compare(args) => compare::run(args),
    };
    let exit = result.unwrap_or_else(|error| {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Exit::Yes;
        }
        output::error(format_args!("{error:#}"));
        Exit::Unable
    });
    ExitCode::from(exit as u8)
}
