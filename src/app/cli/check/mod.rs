//! `ttt check`.

mod again;
mod args;
mod inputs;
mod pipeline;
mod report;
mod round;
mod save;
mod summary;
mod targets;
mod watch;

pub use args::Args;

use super::Exit;

pub fn run(args: Args) -> anyhow::Result<Exit> {
    args.validate()?;
    if args.watch { watch::watch(&args) } else { round::round(&args) }
}
