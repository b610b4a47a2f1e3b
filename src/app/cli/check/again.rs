//! Commands for the user to run: the one that repeats a failure, and the one for a debugger.

use std::fs;
use std::io;
use std::path::Path;

use tempfile::TempDir;

use super::Args;
use crate::app::check::build::Built;
use crate::app::check::findings::Findings;
use crate::app::check::languages::KeptBuild;
use crate::app::check::problems::Problem;
use crate::app::check::submission::Submission;

/// The words that repeat a failure: on its one input, if that is enough, and else on all of them.
/// It names the `problem` if one is given, since one input may not show which the file answers.
pub fn repeat(
    args: &Args,
    path: Option<&Path>,
    problem: Option<&Problem>,
    findings: &Findings,
    seed: Option<u64>,
) -> Vec<String> {
    let mut words = vec!["ttt".to_owned(), "check".to_owned()];
    // A name that starts with a dash would be read as a flag.
    let path = path.map(|path| path.display().to_string());
    words.extend(path.map(|path| if path.starts_with('-') { format!("./{path}") } else { path }));
    words.extend(
        problem.into_iter().flat_map(|problem| ["--problem", problem.name()]).map(String::from),
    );
    words.extend(args.how_flags());
    match findings.report.counterexample.as_ref().filter(|_| findings.fails_alone) {
        Some(found) => words.extend(["--moves".to_owned(), found.text.clone()]),
        None => words.extend(args.input_flags(seed)),
    }
    words
}

/// Keeps `built` in a folder of its own, with `request` as its input. Says how to run it.
pub fn for_debugger(built: &Built, submission: &Submission, request: &[u8]) -> io::Result<String> {
    let folder = TempDir::with_prefix("ttt-debug-")?;
    let (words, input) = (built.keep_in(folder.path())?, folder.path().join("ttt_input"));
    fs::write(&input, request)?;
    let kept = KeptBuild::new(words, &input, submission.protocol());
    let mut lines = vec![format!("Kept an unoptimised build in {}.", folder.keep().display())];
    let debugger = submission.language().and_then(|language| language.debugger);
    if let Some((debugger, (_, file))) = debugger.zip(built.origin.as_ref()) {
        let how = debugger.how.replace("FILE", &file.canonicalize()?.to_string_lossy());
        lines.extend([format!("{how}:"), (debugger.command)(&kept)]);
    }
    lines.extend(["To run it with no debugger:".to_owned(), kept.command()]);
    Ok(lines.join("\n"))
}
