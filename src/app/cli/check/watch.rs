//! `--watch`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use anyhow::Result;

use super::Args;
use super::round::round;
use super::targets::targets;
use crate::app::cli::{Exit, output};
use crate::support::files;

/// How often it looks. Editors save in too many ways for a watch on the file itself.
const INTERVAL: Duration = Duration::from_millis(200);

/// When a file was last changed, and its size. There is none for a file that is not there.
type Stamp = Option<(SystemTime, u64)>;
type Stamps = BTreeMap<PathBuf, Stamp>;

/// Runs a round at each change, until a signal ends the program.
pub fn watch(args: &Args) -> Result<Exit> {
    let (mut judged, mut files_read) = (None, Vec::new());
    loop {
        let before = stamps(args, &files_read);
        thread::sleep(INTERVAL);
        // A file that is still being written is left to settle.
        if judged.as_ref() == Some(&before) || before != stamps(args, &files_read) {
            continue;
        }
        let started = SystemTime::now();
        match round(args) {
            Err(error) => output::error(format_args!("{error:#}")),
            Ok(round) if round.printing.is_ok() => files_read = round.files_read,
            Ok(round) => return output::unless_closed(round.printing).map(|()| round.exit),
        }
        output::note("Watching for changes; Ctrl-C stops.");
        judged = Some(as_judged(before, stamps(args, &files_read), started));
    }
}

/// The stamps of the files that the user gave, and of the others that the last round has read.
fn stamps(args: &Args, files_read: &[PathBuf]) -> Stamps {
    let sources = targets(args).into_iter().flatten().filter_map(|target| target.path);
    let cases = args.cases.iter().flat_map(|path| files::under(path, |_| true)).flatten();
    let paths = sources.chain(cases).chain(files_read.iter().cloned());
    paths.map(|path| (path.clone(), stamp(&path))).collect()
}

fn stamp(path: &Path) -> Stamp {
    let file = fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}

/// The files as a round that `started` then has seen them, given their stamps `before` and `after`
/// it. One that it was the first to read, and that has changed since it started, counts as unseen.
fn as_judged(before: Stamps, mut after: Stamps, started: SystemTime) -> Stamps {
    after.retain(|path, stamp| {
        before.contains_key(path) || stamp.is_none_or(|(changed, _)| changed < started)
    });
    after
        .into_iter()
        .map(|(path, stamp)| (path.clone(), *before.get(&path).unwrap_or(&stamp)))
        .collect()
}
