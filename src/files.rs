//! Finding files, and writing them whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// What to do about a file that is already there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Existing {
    Keep,
    Replace,
}

/// Writes `contents` beside `path` and then renames it, making folders as needed.
pub(crate) fn write(path: &Path, contents: &[u8], existing: Existing) -> io::Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // `create_new` gives the usual permissions, where a plain temporary file would be private.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(contents)?;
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
    fs::metadata(root)?;
    let (mut files, mut entered, mut pending) = (Vec::new(), Vec::new(), vec![root.to_owned()]);
    while let Some(path) = pending.pop() {
        if !path.is_dir() {
            files.push(path);
            continue;
        }
        let real = path.canonicalize()?;
        if (path == root || enter(&path)) && !entered.contains(&real) {
            entered.push(real);
            for entry in fs::read_dir(&path)? {
                pending.push(entry?.path());
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Whether `path` ends in `extension`, in any letter case.
pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
