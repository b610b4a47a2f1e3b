//! What there is to judge.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

use super::{Args, students};
use crate::app::check::languages::Language;
use crate::app::check::submission::{
    could_be_submission, may_hold_source, without_parts_of_games, without_parts_of_pages,
};
use crate::support::files;

/// One thing to judge.
pub struct Target {
    /// `None` for a `--cmd` that stands alone.
    pub path: Option<PathBuf>,
    /// Whether the user named it, and not just its folder.
    pub is_named: bool,
    /// With `--students`: whose work it is.
    pub student: Option<String>,
}

/// The files named, and what each folder named holds.
pub fn targets(args: &Args) -> Result<Vec<Target>> {
    let target = |path, is_named| Target { path, is_named, student: None };
    if args.paths.is_empty() {
        return Ok(vec![target(None, true)]);
    }
    let mut targets = Vec::new();
    for path in &args.paths {
        let cannot_read = || format!("cannot read the folder {}", path.display());
        if args.students {
            targets.extend(students::targets(path, args).with_context(cannot_read)?);
        } else if path.is_dir() {
            let found = in_folder(path, args).with_context(cannot_read)?;
            // A visitor to the folder would get its index, so to name one is to name the other.
            let index = path.join("index.html");
            targets.extend(found.into_iter().map(|it| target(Some(it.clone()), it == index)));
        } else {
            targets.push(target(Some(path.clone()), true));
        }
    }
    Ok(targets)
}

/// Each file to judge under `folder`. So that a student who handed in nothing gets a row too, a
/// folder directly inside it that has no such file is listed itself; and so is `folder`.
fn in_folder(folder: &Path, args: &Args) -> io::Result<Vec<PathBuf>> {
    let handed_in = submissions(folder, args)?;
    let mut found = Vec::from_iter(fs::read_dir(folder)?.flatten().map(|entry| entry.path()));
    // A site's folders hold its styles and pictures.
    let is_site =
        ["index.html", "package.json"].iter().any(|it| handed_in.contains(&folder.join(it)));
    found.retain(|inner| {
        let is_folder = inner.is_dir() && !inner.is_symlink() && may_hold_source(inner);
        is_folder
            && !is_site
            && !is_output(inner, args)
            && !handed_in.iter().any(|file| file.starts_with(inner))
    });
    found.extend(chosen(handed_in, args));
    found.sort();
    Ok(if found.is_empty() { vec![folder.to_owned()] } else { found })
}

/// The files under `folder` that each get a row.
pub fn files_to_judge(folder: &Path, args: &Args) -> io::Result<Vec<PathBuf>> {
    Ok(chosen(submissions(folder, args)?, args))
}

/// Each file under `folder` that could be a submission.
fn submissions(folder: &Path, args: &Args) -> io::Result<Vec<PathBuf>> {
    let mut found =
        files::under(folder, |inner| may_hold_source(inner) && !is_output(inner, args))?;
    found.retain(|file| {
        let could_be = args.cmd.is_some() || could_be_submission(file);
        could_be && file.is_file() && !files::is_litter(file)
    });
    Ok(found)
}

/// Those of `files` that are in the language wanted, and no mere part of another.
fn chosen(mut files: Vec<PathBuf>, args: &Args) -> Vec<PathBuf> {
    files.retain(|file| {
        Language::of(file).zip(args.lang).is_none_or(|(own, wanted)| own.id == wanted.id)
    });
    match args.cmd {
        Some(_) => files,
        None => without_parts_of_games(without_parts_of_pages(files, args.hints()), args.hints()),
    }
}

/// Whether `path` is where this check writes its reports, as an earlier one may have.
pub fn is_output(path: &Path, args: &Args) -> bool {
    let mut outputs = [&args.csv, &args.junit, &args.feedback].into_iter().flatten();
    outputs.any(|output| output.canonicalize().is_ok_and(|it| path.canonicalize().ok() == Some(it)))
}
