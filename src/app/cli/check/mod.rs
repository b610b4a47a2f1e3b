//! `ttt check`, and `ttt compare` for the files that it judges.

mod again;
mod args;
mod compare;
mod feedback;
mod inputs;
mod pipeline;
mod report;
mod report_files;
mod round;
mod save;
mod students;
mod summary;
mod targets;
mod watch;

pub use args::{Args, problem};
pub use compare::{Files, compare};

use super::{Exit, output};
use crate::app::check::process::keep_private;

pub fn run(args: Args) -> anyhow::Result<Exit> {
    args.validate()?;
    if args.students {
        args.paths.iter().for_each(|class| keep_private(class));
        args.feedback.iter().chain(&args.csv).chain(&args.junit).for_each(|it| keep_private(it));
    }
    if args.watch {
        return watch::watch(&args);
    }
    let round = round::round(&args)?;
    output::unless_closed(round.printing)?;
    Ok(round.exit)
}
