//! `ttt new`.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Error, Result, bail};

use super::{Exit, check, output};
use crate::app::check::languages::{LANGUAGES, Language, shell};
use crate::app::check::problems::Problem;
use crate::app::check::starter;
use crate::support::files::{self, Existing};
use crate::support::text::{listed, printable};

/// Write a starting file: the problem, its examples, and a body to fill in
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ttt new 1275 winner.py")]
pub struct Args {
    /// 1275, 348, 794 or mnk
    #[arg(value_parser = check::problem)]
    problem: &'static Problem,

    /// The file to write, whose extension chooses the language; it is never replaced
    file: PathBuf,
}

pub fn run(Args { problem, file }: Args) -> Result<Exit> {
    let name = file.display().to_string();
    let shown = printable(&name);
    let language = Language::of(&file).with_context(|| {
        let titles = listed(LANGUAGES.iter().map(|language| language.title));
        format!("{shown} has the extension of none of {titles}")
    })?;
    let text = starter::text(problem, language).map_err(Error::msg)?;
    match files::write(&file, text.as_bytes(), Existing::Keep) {
        Err(error)
            if error.kind() == ErrorKind::AlreadyExists && file.symlink_metadata().is_ok() =>
        {
            bail!("{shown} already exists; choose another name")
        }
        written => written.with_context(|| format!("cannot write {shown}"))?,
    }
    // A name that starts with a dash would be read as a flag.
    let path = if name.starts_with('-') { format!("./{name}") } else { name };
    let command = printable(&shell(&["ttt", "check", &path, "--watch"]));
    output::say(format_args!(
        "Wrote {shown}. Fill it in; this checks it at each save:\n{command}"
    ))?;
    Ok(Exit::Yes)
}
