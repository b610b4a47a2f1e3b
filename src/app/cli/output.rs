//! Printing. Colour and progress appear only on a terminal, and a failed write never panics.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::grade::Status;
use crate::support::text::printable;
pub(crate) use crate::support::text::{table, time};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();

/// The context of an error in writing standard output.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the output")]
pub struct WriteFailed;

pub const WRITE_FAILED: WriteFailed = WriteFailed;

/// Prints a line of results. Users' text in it must have been through [`printable`].
pub fn say(line: impl Display) -> Result<()> {
    writeln!(anstream::stdout(), "{line}").context(WRITE_FAILED)
}

/// Whether `error` says only that nobody reads our output any more, as after `| head`.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// The result of some `printing`, in which a closed pipe is no error. It must not hide a failure.
pub fn unless_closed(printing: Result<()>) -> Result<()> {
    printing.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

/// Prints `value` as one line of JSON.
pub fn json(value: &impl Serialize) -> Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(value)?).context(WRITE_FAILED)
}

/// Prints a line on standard error.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

/// Prints an error on standard error.
pub fn error(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {}", printable(&message.to_string()));
}

/// `text` in the colour of `status`.
pub fn painted(status: Status, text: impl Display) -> String {
    let style = match status {
        Status::Accepted => GOOD,
        Status::Skipped => NOTABLE,
        _ => BAD,
    };
    format!("{style}{text}{style:#}")
}

/// A bar of `steps` steps on standard error, which clears itself when dropped.
pub fn progress(steps: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent}%").expect("the template is valid");
    ProgressBar::new(steps as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}
