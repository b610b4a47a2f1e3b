//! Finding files, and writing them whole or not at all.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

/// What to do about a file that is already there.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg(feature = "cli")]
pub(crate) enum Existing {
    Keep,
    Replace,
}

/// Writes `contents` beside `path` and then renames it, making folders as needed.
#[cfg(feature = "cli")]
pub(crate) fn write(path: &Path, contents: &[u8], existing: Existing) -> io::Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // `create_new` gives the usual permissions, where a plain temporary file would be private.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    io::Write::write_all(&mut file, contents)?;
    file.as_file().sync_all()?;
    match existing {
        Existing::Keep => file.persist_noclobber(path)?,
        Existing::Replace => file.persist(path)?,
    };
    Ok(())
}

/// Every file under `root` in path order, or `root` itself if it is a file. Links are followed,
/// but no folder is entered twice, nor one that `enter` turns down.
pub(crate) fn under(root: &Path, enter: impl Fn(&Path) -> bool) -> io::Result<Vec<PathBuf>> {
    if !fs::metadata(root)?.is_dir() {
        return Ok(vec![root.to_owned()]);
    }
    let mut entered = HashSet::new();
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let walk = walk.filter_entry(|entry| {
        let path = entry.path();
        !entry.file_type().is_dir()
            || (entry.depth() == 0 || enter(path))
                && path.canonicalize().map_or(true, |real| entered.insert(real))
    });
    let files = walk.filter_map(|entry| match entry {
        Ok(entry) => (!entry.file_type().is_dir()).then(|| Ok(entry.into_path())),
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) => Some(match error.path() {
            // A broken link is listed like a file, so it is an error only if the caller reads it.
            Some(link) if link.is_symlink() && !link.exists() => Ok(link.to_owned()),
            _ => Err(error.into()),
        }),
    });
    files.collect()
}

/// Whether `path` only borrows the name of a file beside it: macOS's `._NAME`, which holds
/// attributes, or an editor's lock, `.#NAME`.
pub(crate) fn is_litter(path: &Path) -> bool {
    matches!(path.file_name().unwrap_or_default().as_encoded_bytes(), [b'.', b'_' | b'#', ..])
}

/// The one name of the file at `path`, which need not exist yet.
#[cfg(all(feature = "cli", unix))]
pub(crate) fn real(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or(path.to_owned());
    let mut ways = absolute.ancestors().filter_map(|known| {
        let rest = absolute.strip_prefix(known).ok()?;
        Some(PathBuf::from_iter(known.canonicalize().ok()?.iter().chain(rest)))
    });
    ways.next().unwrap_or(absolute.clone())
}

/// The last part of `path`.
#[cfg(all(feature = "cli", unix))]
pub(crate) fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(all(feature = "cli", unix))]
pub(crate) fn is_hidden(path: &Path) -> bool {
    name(path).starts_with('.')
}

/// Whether `path` ends in `extension`, in any letter case.
pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
