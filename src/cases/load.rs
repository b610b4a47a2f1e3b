//! Case files on disk.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Case, CaseError, format};
use crate::support::decode::decode;
use crate::support::files;

/// The most that is read as cases. The longest game that can be saved fits in it.
const MAX_BYTES: u64 = 32 << 20;

impl Case {
    /// Every `.json` file under `folder`, at any depth, in path order. macOS's `._` files and
    /// editors' `.#` locks are left out.
    pub fn files(folder: &Path) -> Result<Vec<PathBuf>, CaseError> {
        let mut found =
            files::under(folder, |_| true).map_err(|error| CaseError::new(folder, error))?;
        found.retain(|file| files::has_extension(file, "json") && !files::is_litter(file));
        match found.is_empty() {
            true => Err(CaseError::new(folder, "holds no case files")),
            false => Ok(found),
        }
    }

    /// The case, or the array of cases, in `file`, which may take up to 32 MiB.
    pub fn load(file: &Path) -> Result<Vec<Self>, CaseError> {
        parse(file, &read(file)?)
    }
}

/// Refuses `path` if it is known to hold more `bytes` than the limit.
pub(crate) fn check_size(path: &Path, bytes: u64) -> Result<(), CaseError> {
    if bytes > MAX_BYTES {
        let limit = MAX_BYTES >> 20;
        let problem = format!("is over the limit of {limit} MiB of cases; give them in parts");
        return Err(CaseError::new(path, problem));
    }
    Ok(())
}

/// The text of `file`, in whichever encoding it was saved.
pub(crate) fn read(file: &Path) -> Result<String, CaseError> {
    let fail = |error| CaseError::new(file, error);
    let (source, mut bytes) = (File::open(file).map_err(fail)?, Vec::new());
    check_size(file, source.metadata().map_err(fail)?.len())?;
    // A pipe does not know its length.
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(fail)?;
    check_size(file, bytes.len() as u64)?;
    Ok(decode(&bytes))
}

pub(crate) fn parse(file: &Path, text: &str) -> Result<Vec<Case>, CaseError> {
    match format::parse(text) {
        Ok(cases) if cases.is_empty() => Err(CaseError::new(file, "the array holds no cases")),
        parsed => parsed.map_err(|error| CaseError::new(file, error)),
    }
}
