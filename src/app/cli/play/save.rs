//! The file of `--save`.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::app::input::made_up_note;
use crate::cases::Case;
use crate::game::{Game, Move};
use crate::support::files::{self, Existing};

/// A case file that is written again after every move, so that no ending can lose the game.
pub struct SaveFile(PathBuf);

impl SaveFile {
    /// Writes the game as it starts, which finds any fault before play starts.
    pub fn create(path: PathBuf, start: &Game, force: bool) -> Result<Self> {
        // Writing renames over the path, so a link is followed first, and a device is left alone.
        let path = if path.is_symlink() { path.canonicalize().unwrap_or(path) } else { path };
        let (found, shown) = (path.metadata().ok(), path.display());
        if found.as_ref().is_some_and(|found| !found.is_file()) {
            bail!("cannot save to {shown}: it is not a regular file");
        }
        let is_empty = found.is_some_and(|found| found.len() == 0);
        let existing = if force || is_empty { Existing::Replace } else { Existing::Keep };
        match files::write(&path, text(start).as_bytes(), existing) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && path.exists() => {
                bail!("{shown} already exists; choose another name, or replace it with --force")
            }
            written => written.with_context(|| format!("cannot save to {shown}"))?,
        }
        Ok(Self(path))
    }

    pub fn write(&self, game: &Game) -> Result<()> {
        files::write(&self.0, text(game).as_bytes(), Existing::Replace).with_context(|| {
            format!("cannot save the game {} to {}", Move::list(game.moves()), self.0.display())
        })
    }
}

fn text(game: &Game) -> String {
    Case { note: made_up_note(game), ..Case::refereed(game.rules(), game.moves()) }.to_json()
}
