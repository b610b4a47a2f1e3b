//! Cases from disk, and the ones built into the program.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

use super::{Case, CaseError, format};
use crate::{files, input};

impl Case {
    /// Every `.json` file under `folder`, at any depth, in path order.
    pub fn files(folder: &Path) -> Result<Vec<PathBuf>, CaseError> {
        let mut found =
            files::under(folder, |_| true).map_err(|error| CaseError::new(folder, error))?;
        found.retain(|file| files::has_extension(file, "json"));
        match found.is_empty() {
            true => Err(CaseError::new(folder, "holds no case files")),
            false => Ok(found),
        }
    }

    /// The case, or the array of cases, in `file`.
    pub fn load(file: &Path) -> Result<Vec<Self>, CaseError> {
        parse(file, &fs::read(file).map_err(|error| CaseError::new(file, error))?)
    }
}

/// The cases at `path`, a file or a folder. One that the referee disputes is an error.
pub(crate) fn open(path: &Path) -> Result<Vec<Case>, CaseError> {
    let mut all = Vec::new();
    for file in Case::files(path)? {
        for case in Case::load(&file)? {
            if let Some(ruling) = case.dispute() {
                return Err(CaseError::new(
                    &file,
                    format!("expects {}, but the referee says {ruling}", case.expected),
                ));
            }
            all.push(case);
        }
    }
    Ok(all)
}

fn parse(file: &Path, bytes: &[u8]) -> Result<Vec<Case>, CaseError> {
    let text = input::decode(bytes).map_err(|error| CaseError::new(file, error))?;
    match format::parse(&text) {
        Ok(cases) if cases.is_empty() => Err(CaseError::new(file, "the array holds no cases")),
        parsed => parsed.map_err(|error| CaseError::new(file, error)),
    }
}

/// The cases that were in `cases/` when the program was built.
pub(crate) fn shipped() -> Result<Vec<Case>, CaseError> {
    static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");
    let (mut cases, mut pending) = (Vec::new(), Vec::from_iter(CASES.entries()));
    while let Some(entry) = pending.pop() {
        match entry {
            DirEntry::Dir(folder) => pending.extend(folder.entries()),
            DirEntry::File(file) if files::has_extension(file.path(), "json") => {
                cases.extend(parse(file.path(), file.contents())?);
            }
            DirEntry::File(_) => {}
        }
    }
    Ok(cases)
}
