//! The files around a user's file, and how a report names them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::files;
use crate::support::text::listed;

/// In order, the files of `folder` that have `extension`.
pub(crate) fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.retain(|path| files::has_extension(path, extension) && path.is_file());
    paths.sort();
    paths
}

pub(crate) fn folder(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

pub(crate) fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn file_name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The way to `path` from the folder of `file`.
pub(crate) fn relative(path: &Path, file: &Path) -> String {
    let mut ways = folder(file).ancestors().enumerate();
    let way = ways.find_map(|(ups, shared)| Some((ups, path.strip_prefix(shared).ok()?)));
    way.map_or(String::new(), |(ups, rest)| format!("{}{}", "../".repeat(ups), rest.display()))
}

/// What to say of a `rival` that has what the user's `file` lacks.
pub(crate) fn rival_note(rival: &Path, file: &Path) -> String {
    format!("Took nothing from {}, which is another answer to the problem.", relative(rival, file))
}

/// What to say of the files at `paths`, which the user's `file` has borrowed from.
pub(crate) fn loan_note<'a>(
    paths: impl IntoIterator<Item = &'a PathBuf>,
    file: &Path,
) -> Option<String> {
    let paths = Vec::from_iter(paths.into_iter().map(|path| relative(path, file)));
    (!paths.is_empty()).then(|| format!("Took what it needs from {}.", listed(paths)))
}
