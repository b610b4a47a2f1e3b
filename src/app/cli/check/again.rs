//! Commands for the user to run: the one that repeats a failure, and the one for a debugger.

use std::fs;
use std::io;
use std::path::Path;

use tempfile::TempDir;

use super::Args;
use crate::app::check::build::Built;
use crate::app::check::findings::Findings;
use crate::app::check::process::Protocol;

/// The command that repeats a failure: on its one input, if that is enough, and else on all of them.
pub fn repeat(args: &Args, path: Option<&Path>, findings: &Findings, seed: Option<u64>) -> String {
    let mut words = vec!["ttt".to_owned(), "check".to_owned()];
    // A name that starts with a dash would be read as a flag.
    let path = path.map(|it| it.display().to_string());
    words.extend(path.map(|it| if it.starts_with('-') { format!("./{it}") } else { it }));
    words.extend(args.how_flags());
    match findings.report.counterexample.as_ref().filter(|_| findings.fails_alone) {
        Some(found) => words.extend(["--moves".to_owned(), found.text.clone()]),
        None => words.extend(args.input_flags(seed)),
    }
    shell(&words)
}

/// Keeps `built` in a folder of its own, with `request` as its input. Says how to run it.
pub fn for_debugger(built: &Built, protocol: Protocol, request: &[u8]) -> io::Result<String> {
    let folder = TempDir::with_prefix("ttt-debug-")?;
    let (words, input) = (built.keep_in(folder.path())?, folder.path().join("ttt_input"));
    fs::write(&input, request)?;
    let (command, input) = (shell(&words), shell(&[input.display().to_string()]));
    let wiring =
        if protocol == Protocol::Driver { format!("3<{input} 4>&1") } else { format!("<{input}") };
    Ok(format!(
        "Kept an unoptimised build in {}. This runs it, also under `gdb --args` or `-m pdb`:\n{command} {wiring}",
        folder.keep().display()
    ))
}

/// `words` as a shell reads them back.
fn shell(words: &[String]) -> String {
    shlex::Quoter::new().allow_nul(true).join(words.iter().map(String::as_str)).unwrap_or_default()
}
