//! `ttt case add`.

use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::source::GameSource;
use super::{Exit, output};
use crate::app::input::made_up_note;
use crate::cases::{Case, Expected};
use crate::support::files::{self, Existing};
use crate::support::text::printable;

const EXAMPLE: &str =
    "Example:\n  echo '[[0,0],[1,1]]' | ttt case add openings/corner --expect Pending";

/// Work with case files
#[derive(clap::Subcommand)]
#[command(after_help = EXAMPLE)]
pub enum Command {
    /// Write a game as cases/NAME.json, with the referee's verdict
    #[command(after_help = EXAMPLE)]
    Add(Add),
}

#[derive(clap::Args)]
pub struct Add {
    /// The file's name within the folder; it may include subfolders
    name: PathBuf,

    #[command(flatten)]
    source: GameSource,

    /// Write nothing unless the referee agrees: A, B, Draw, Pending or Invalid
    #[arg(long, value_name = "VERDICT", value_parser = Expected::parse)]
    expect: Option<Expected>,

    /// Why the case exists
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,

    /// The folder of cases
    #[arg(long, default_value = "cases")]
    dir: PathBuf,

    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(Command::Add(args): Command) -> Result<Exit> {
    let path = destination(&args.dir, &args.name)?;
    ensure!(!args.source.is_absent(), "pipe the game in, or give it with --moves '[[0,0],[1,1]]'");
    let found = args.source.only("a case holds one", |entry, origin| {
        let moves = entry.as_moves().map_err(|unreachable| origin.explain(unreachable)).ok()?;
        Some(Case { note: made_up_note(entry.game), ..Case::refereed(entry.game.rules(), moves) })
    })?;
    let Some(mut case) = found else {
        output::error("a case holds moves, and this board is Invalid; nothing was written");
        return Ok(Exit::No);
    };
    case.note = args.note.into_iter().chain(case.note).reduce(|own, order| own + " " + &order);

    if let Some(expected) = args.expect
        && let Some(ruling) = (Case { expected, ..case.clone() }).dispute()
    {
        output::error(format_args!(
            "--expect says {expected}, but the referee says {ruling}; nothing was written"
        ));
        return Ok(Exit::No);
    }
    let shown = printable(&path.display().to_string());
    match files::write(
        &path,
        case.to_json().as_bytes(),
        if args.force { Existing::Replace } else { Existing::Keep },
    ) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists && path.exists() => {
            bail!("{shown} already exists; choose another name, or replace it with --force")
        }
        written => written.with_context(|| format!("cannot write {shown}"))?,
    }
    output::say(format_args!("Wrote {shown}: {}", case.expected))?;
    Ok(Exit::Yes)
}

/// The file for the case `name`, if that stays inside `folder`.
fn destination(folder: &Path, name: &Path) -> Result<PathBuf> {
    let text = name.to_string_lossy();
    let is_file_name = name.file_name().is_some() && !text.ends_with(['/', '.']);
    let mut path = folder.join(name);
    if !files::has_extension(name, "json") {
        path.as_mut_os_string().push(".json");
    }
    let descends =
        name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let mut subfolders = path.ancestors().skip(1).take_while(|&parent| parent != folder);
    let inside = descends && !subfolders.any(Path::is_symlink) && !text.contains('\\');
    ensure!(inside, "the name {text:?} leaves the folder {}", folder.display());
    ensure!(is_file_name && !text.contains(char::is_control), "{text:?} cannot name a case file");
    Ok(path)
}
