//! `--watch`.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use anyhow::Result;

use super::Args;
use super::round::{Round, round};
use super::targets::targets;
use crate::app::cli::{Exit, output};
use crate::support::files;

/// How often it looks. Editors save in too many ways for a watch on the file itself.
const INTERVAL: Duration = Duration::from_millis(200);

/// Runs a round at each change, until a signal ends the program.
pub fn watch(args: &Args) -> Result<Exit> {
    let mut judged = None;
    loop {
        let seen = state(args);
        thread::sleep(INTERVAL);
        // A file that is still being written is left to settle.
        if judged.as_ref() == Some(&seen) || seen != state(args) {
            continue;
        }
        match round(args) {
            Err(error) => output::error(format_args!("{error:#}")),
            Ok(Round { printing: Ok(()), .. }) => {}
            Ok(Round { printing, exit }) => return output::unless_closed(printing).map(|()| exit),
        }
        output::note("Watching for changes; Ctrl-C stops.");
        judged = Some(seen);
    }
}

/// Each file that a round reads, with its time and size.
fn state(args: &Args) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
    let sources = targets(args).into_iter().flatten().filter_map(|target| target.path);
    let cases = args.cases.iter().flat_map(|path| files::under(path, |_| true)).flatten();
    let stamp =
        |path: &Path| fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok();
    sources.chain(cases).map(|path| (path.clone(), stamp(&path))).collect()
}
