//! Runs the examples in the README and the docs, so that they stay true.
//!
//! In a `console` block, each `$ ` line is a shell command, and the lines under it are all that it
//! prints. A page's commands run in order, in one folder, beside a copy of `docs/examples`.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use libtest_mimic::{Failed, Trial};
use pretty_assertions::StrComparison;

use crate::common;
use crate::common::trials::{needing, slow};

pub fn trials() -> Vec<Trial> {
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages =
        docs.filter(|path| path.extension() == Some("md".as_ref())).chain(["README.md".into()]);
    let trials = pages.filter_map(|path| {
        let examples = examples(&fs::read_to_string(&path).unwrap());
        let uses_python = examples.iter().any(|(command, _)| command.contains(".py"));
        let missing = common::missing(if uses_python { &["sh", "python3"] } else { &["sh"] });
        let name = format!("the examples in {} are true", path.display());
        // An unoptimised `ttt` takes long over a full check.
        let is_slow = examples.iter().any(|(command, _)| command.starts_with("ttt check"));
        let trial =
            (!examples.is_empty()).then(|| needing(&missing, &name, move || try_all(&examples)))?;
        Some(if is_slow { slow(trial) } else { trial })
    });
    trials.collect()
}

/// Each command on a page, with what it prints.
fn examples(page: &str) -> Vec<(String, String)> {
    let page = page.replace("\r\n", "\n");
    let blocks = page.split("```console").skip(1).map(|block| block.split_once("```").unwrap().0);
    let examples = blocks.flat_map(|block| block.split("\n$ ").skip(1)).map(|example| {
        let (command, output) = example.split_once('\n').unwrap_or((example, ""));
        (command.to_owned(), output.trim_end().to_owned())
    });
    examples.collect()
}

fn try_all(examples: &[(String, String)]) -> Result<(), Failed> {
    let desk = tempfile::tempdir()?;
    fs::create_dir_all(desk.path().join("docs/examples"))?;
    for file in fs::read_dir("docs/examples")? {
        let file = file?.path();
        fs::copy(&file, desk.path().join(&file))?;
    }
    let program = Path::new(env!("CARGO_BIN_EXE_ttt"));
    let path = format!("{}:{}", program.parent().unwrap().display(), env::var("PATH")?);
    for (command, expected) in examples {
        let script = format!("exec 2>&1; {}", command.replace("cargo run", "ttt"));
        let mut shell = Command::new("sh");
        shell.args(["-c", &script]).current_dir(&desk).env("PATH", &path);
        let ran =
            common::Ran::from(shell.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).output()?);
        if ran.out.trim_end() != expected {
            return Err(format!(
                "$ {command}\n{}",
                StrComparison::new(expected, ran.out.trim_end())
            )
            .into());
        }
    }
    Ok(())
}
