//! `ttt check`.

mod again;
mod args;
mod inputs;
mod own_code;
mod pipeline;
mod report;
mod round;
mod save;
mod summary;
mod targets;
mod watch;

pub use args::Args;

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
