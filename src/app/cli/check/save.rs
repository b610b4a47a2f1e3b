//! `--save`: a failed game as a case file, and a screenshot of a failed page.

use std::hash::{DefaultHasher, Hasher};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::report::Row;
use crate::app::input::made_up_note;
use crate::cases::Case;
use crate::game::{Game, Rules};
use crate::support::files::{self, Existing};

/// Writes `game`, which `row` failed, into `folder`, and gives its path.
pub fn save(row: &Row, game: &Game, folder: &Path) -> Result<PathBuf> {
    let got = row.findings.report.counterexample.as_ref().and_then(|found| found.got.as_ref());
    let result = got.map_or(row.status().to_string(), |got| format!("the answer {got}"));
    let failed = format!("{} failed this game, with {result}.", row.name);
    let note = Vec::from_iter(made_up_note(game).into_iter().chain([failed])).join(" ");
    let case = Case { note: Some(note), ..Case::refereed(game.rules(), game.moves()) };

    let path = folder.join(format!("counterexample-{}.json", name(game)));
    match files::write(&path, case.to_json().as_bytes(), Existing::Keep) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists && holds(&path, &case) => Ok(()),
        written => written.with_context(|| format!("cannot write {}", path.display())),
    }?;
    Ok(path)
}

/// Writes `png` into `folder`, under a name that only the same picture has. It gives a note on that.
pub fn screenshot(png: &[u8], folder: &Path) -> String {
    let mut digest = DefaultHasher::new();
    digest.write(png);
    let path = folder.join(format!("screenshot-{:016x}.png", digest.finish()));
    match files::write(&path, png, Existing::Keep) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => {
            format!("Cannot write {}: {error}.", path.display())
        }
        _ => format!("Screenshot: {}", path.display()),
    }
}

/// A name that another game will not have: its square numbers, or a digest where they are long.
fn name(game: &Game) -> String {
    let rules = game.rules();
    let squares = game.moves().iter().map(|&cell| rules.square(cell));
    if rules == Rules::CLASSIC {
        return squares.map(|square| square.to_string()).collect();
    }
    let digest = squares
        .fold(0_u32, |digest, square| digest.wrapping_mul(10_007).wrapping_add(square as u32));
    format!("{}x{}-{digest:08x}", rules.rows(), rules.cols())
}

/// Whether the file at `path` already has the game of `case`.
fn holds(path: &Path, case: &Case) -> bool {
    Case::load(path).is_ok_and(|cases| cases.iter().any(|saved| saved.moves == case.moves))
}
