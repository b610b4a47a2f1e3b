//! What there is to judge.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

use super::Args;
use crate::app::check::languages::Language;
use crate::app::check::submission::{could_be_submission, without_parts_of_games};
use crate::support::files;

/// Folders that hold what tools made or fetched. Hidden ones are passed over too.
const NOT_SOURCE: [&str; 5] = ["node_modules", "target", "__pycache__", "venv", "obj"];

/// One thing to judge.
pub struct Target {
    /// `None` for a `--cmd` that stands alone.
    pub path: Option<PathBuf>,
    /// Whether the user named it, and not just its folder.
    pub is_named: bool,
}

/// The files named, and what each folder named holds.
pub fn targets(args: &Args) -> Result<Vec<Target>> {
    if args.paths.is_empty() {
        return Ok(vec![Target { path: None, is_named: true }]);
    }
    let mut targets = Vec::new();
    for path in &args.paths {
        if path.is_dir() {
            let found =
                in_folder(path, args).with_context(|| format!("cannot read {}", path.display()))?;
            targets
                .extend(found.into_iter().map(|path| Target { path: Some(path), is_named: false }));
        } else {
            targets.push(Target { path: Some(path.clone()), is_named: true });
        }
    }
    Ok(targets)
}

/// Each file under `folder` that could be a submission. So that a student who handed in nothing gets
/// a row too, a folder directly inside it that has no such file is listed itself; and so is `folder`.
fn in_folder(folder: &Path, args: &Args) -> io::Result<Vec<PathBuf>> {
    let mut found = files::under(folder, may_hold_source)?;
    found.retain(|file| {
        let could_be = args.cmd.is_some() || could_be_submission(file);
        could_be && file.is_file() && !files::is_litter(file)
    });
    let mut empty = Vec::from_iter(fs::read_dir(folder)?.flatten().map(|entry| entry.path()));
    empty.retain(|inner| {
        let is_folder = inner.is_dir() && !inner.is_symlink() && may_hold_source(inner);
        is_folder && !found.iter().any(|file| file.starts_with(inner))
    });
    found.retain(|file| {
        Language::of(file).zip(args.lang).is_none_or(|(own, wanted)| own.id == wanted.id)
    });
    if args.cmd.is_none() {
        found = without_parts_of_games(found, args.hints());
    }
    found.extend(empty);
    found.sort();
    Ok(if found.is_empty() { vec![folder.to_owned()] } else { found })
}

fn may_hold_source(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    !name.starts_with('.') && !NOT_SOURCE.contains(&&*name)
}
