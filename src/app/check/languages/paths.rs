//! The files around a user's file, and how a report names them.

use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::support::files;
use crate::support::text::listed;

/// In order, the files of `folder` that have `extension`.
pub(super) fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| folder.join(entry.file_name())));
    paths.retain(|path| files::has_extension(path, extension) && path.is_file());
    paths.sort();
    paths
}

pub(super) fn folder(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// `path` without the steps that a `..` takes back.
pub(super) fn normalised(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for step in path.components() {
        match step {
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            _ => normal.push(step),
        }
    }
    normal
}

pub(super) fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn file_name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The way to `path` from the folder of `file`.
pub(super) fn relative(path: &Path, file: &Path) -> String {
    let mut ways = folder(file).ancestors().enumerate();
    let way = ways.find_map(|(ups, shared)| Some((ups, path.strip_prefix(shared).ok()?)));
    way.map_or(String::new(), |(ups, rest)| format!("{}{}", "../".repeat(ups), rest.display()))
}

/// What to say of an `other` solution that has what the user's `file` lacks.
pub(super) fn other_solution_note(other: &Path, file: &Path) -> String {
    format!("Took nothing from {}, which is another answer to the problem.", relative(other, file))
}

/// What to say of the files at `paths`, which the user's `file` takes something from.
pub(super) fn dependency_note<'a>(
    paths: impl IntoIterator<Item = &'a PathBuf>,
    file: &Path,
) -> Option<String> {
    let paths = Vec::from_iter(paths.into_iter().map(|path| relative(path, file)));
    (!paths.is_empty()).then(|| format!("Took what it needs from {}.", listed(paths)))
}
