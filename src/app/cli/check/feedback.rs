//! `--feedback`: each row's report as a text file to hand back.

use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::Args;
use super::report::Row;
use super::targets::Target;
use crate::support::files::{self, Existing};
use crate::support::text::printable;

/// Refuses, before any work is done, to replace a file that is not earlier feedback as it was
/// written, or to write among the students' files.
pub fn ensure_safe(args: &Args, targets: &[Target]) -> Result<()> {
    let Some(folder) = &args.feedback else { return Ok(()) };
    let is_checked = args.paths.iter().any(|it| files::real(folder).starts_with(files::real(it)));
    let mut present = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
    ensure!(
        !folder.is_file()
            && (!is_checked || present.all(|it| files::is_hidden(&it) || is_ours(&it))),
        "--feedback {} holds other work. Give it a folder of its own",
        folder.display()
    );
    let mut paths = Vec::from_iter(targets.iter().filter_map(|target| file(args, target)));
    for path in &paths {
        ensure!(
            path.symlink_metadata().is_err() || is_ours(path),
            "--feedback would replace {}, which ttt did not write, or which has been edited. Give \
             it another folder",
            path.display()
        );
    }
    paths.sort();
    if let Some(pair) = paths.windows(2).find(|pair| pair[0] == pair[1]) {
        anyhow::bail!("--feedback would write {} for two rows", pair[0].display());
    }
    Ok(())
}

pub fn write(args: &Args, target: &Target, row: &Row) -> Result<()> {
    let Some(path) = file(args, target) else { return Ok(()) };
    let text = format!(
        "Feedback from ttt on {}\n\n{}\n{}",
        printable(&row.name),
        row.title(),
        row.details()
    );
    let text = with_checksum(without_teachers_paths(text, args).trim_end());
    files::write(&path, text.as_bytes(), Existing::Replace)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// `text`, with a last line that shows whether somebody has edited it since.
fn with_checksum(text: &str) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(text.as_bytes());
    format!("{text}\n\nChecksum: {:08x}\n", checksum.sum())
}

fn is_ours(path: &Path) -> bool {
    let saved = fs::read_to_string(path).unwrap_or_default();
    saved.rsplit_once("\n\n").is_some_and(|(text, _)| with_checksum(text) == saved)
}

/// It is named for the student, or else for the path within the folder that was checked.
fn file(args: &Args, target: &Target) -> Option<PathBuf> {
    let folder = args.feedback.as_ref()?;
    let path = target.path.as_deref().unwrap_or(Path::new("command"));
    let inside = args.paths.iter().find_map(|given| path.strip_prefix(given).ok());
    let inside = inside.filter(|inside| *inside != Path::new(""));
    let own_name = inside.map_or(files::name(path), |it| it.to_string_lossy().replace('/', "-"));
    Some(folder.join(target.student.clone().unwrap_or(own_name) + ".txt"))
}

/// `text` with paths from the folder that was checked, and with `~` for the home folder.
fn without_teachers_paths(mut text: String, args: &Args) -> String {
    let folders =
        args.paths.iter().filter_map(|it| if it.is_dir() { Some(&**it) } else { it.parent() });
    for folder in folders.map(|folder| PathBuf::from_iter(folder.components())) {
        let here = Path::new(".").join(&folder);
        let spellings = [here.canonicalize().ok(), path::absolute(&here).ok(), Some(folder)];
        // The root and the current folder are in every path.
        for spelling in spellings.into_iter().flatten().filter(|it| it.file_name().is_some()) {
            text = text.replace(&format!("{}/", spelling.display()), "");
        }
    }
    let home = env::home_dir().filter(|home| home.file_name().is_some());
    home.map_or(text.clone(), |home| text.replace(&format!("{}/", home.display()), "~/"))
}
