//! `ttt export`.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{Exit, output};
use crate::app::interchange;
use crate::app::interchange::{ExportFormat, PortableCase};
use crate::support::files::{self, Existing};
use crate::support::text::{counted, printable};

/// Write the legal 3x3 cases for another judge
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ttt export --format kattis --out tictactoe")]
pub struct Args {
    /// Whose layout to write
    #[arg(long)]
    format: ExportFormat,

    /// The folder to write, which must be new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// A file or folder of cases, in any layout [default: the shipped suite]
    #[arg(long, value_name = "PATH")]
    cases: Option<PathBuf>,
}

pub fn run(Args { format, out, cases }: Args) -> Result<Exit> {
    let all = match cases {
        Some(path) => interchange::open(&path, output::note)?,
        None => interchange::shipped(output::note),
    };
    let portable = PortableCase::among(&all);
    ensure!(!portable.is_empty(), "nothing to export: no case is a legal game on 3x3");

    let shown = printable(&out.display().to_string());
    match out.read_dir() {
        Ok(mut entries) => {
            ensure!(entries.next().is_none(), "{shown} is not empty; give a new or empty folder")
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(error).context(format!("cannot use {shown} as a folder")),
    }
    for (name, text) in format.files(&portable) {
        let path = out.join(name);
        files::write(&path, text.as_bytes(), Existing::Keep)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }

    let (written, others) =
        (counted(portable.len(), "case"), counted(all.len() - portable.len(), "other"));
    output::say(format_args!(
        "Wrote {written} to {shown}; left out {others} (illegal, or not 3x3 with k = 3)."
    ))?;
    let name = out.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if format == ExportFormat::Kattis
        && !name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    {
        output::note("Kattis names a problem after its folder: rename it with only a-z and 0-9.");
    }
    Ok(Exit::Yes)
}
