//! What there is to judge.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Args;
use crate::app::check::languages::Language;
use crate::app::check::submission::could_be_submission;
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

/// The files named, and in each folder named all that could be a submission; or if there is none,
/// the folder itself, so that it gets a row.
pub fn targets(args: &Args) -> Result<Vec<Target>> {
    if args.paths.is_empty() {
        return Ok(vec![Target { path: None, is_named: true }]);
    }
    let enter = |folder: &Path| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with('.') && !NOT_SOURCE.contains(&&*name)
    };
    let is_wanted = |file: &PathBuf| match (Language::of(file), args.lang) {
        _ if !file.is_file() || files::is_litter(file) => false,
        (Some(found), Some(wanted)) => found.id == wanted.id,
        _ => args.cmd.is_some() || could_be_submission(file),
    };
    let mut targets = Vec::new();
    for path in &args.paths {
        if !path.is_dir() {
            targets.push(Target { path: Some(path.clone()), is_named: true });
            continue;
        }
        let found =
            files::under(path, enter).with_context(|| format!("cannot read {}", path.display()))?;
        let mut found = Vec::from_iter(found.into_iter().filter(is_wanted));
        if found.is_empty() {
            found.push(path.clone());
        }
        targets.extend(found.into_iter().map(|file| Target { path: Some(file), is_named: false }));
    }
    Ok(targets)
}
