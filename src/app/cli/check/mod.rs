//! `ttt check`, and `ttt compare` for the files that it judges.

mod again;
mod args;
mod compare;
mod inputs;
mod own_code;
mod pipeline;
mod report;
mod report_files;
mod round;
mod save;
mod summary;
mod targets;
mod watch;

pub use args::Args;
pub use compare::{Files, compare};

use super::{Exit, output};

pub fn run(args: Args) -> anyhow::Result<Exit> {
    args.validate()?;
    if args.watch {
        return watch::watch(&args);
    }
    let round = round::round(&args)?;
    output::unless_closed(round.printing)?;
    Ok(round.exit)
}
