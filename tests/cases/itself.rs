//! The runner's own tests: it is started again on a folder of their making.

use std::process::Command;
use std::{env, fs};

use libtest_mimic::{Failed, Trial};

const GOOD: &str = r#"{"moves": [[0, 0]], "expected": "pending"}"#;

pub fn trials() -> Vec<Trial> {
    let trial = |name, files: &'static [_], said: &'static [_]| {
        Trial::test(format!("runner::{name}"), || fails(files, said))
    };
    vec![
        trial("an empty folder fails", &[], &["holds no case files"]),
        trial(
            "a malformed file fails under its own name, and the others run",
            &[
                ("a/b/good.JSON", GOOD),
                ("bad.json", "{\n  \"moves\": [[0, 0]]\n  \"expected\": \"A\"\n}"),
            ],
            &["---- bad.json ----", "at line 3 column 3", "referee::a/b/good.JSON", " 1 failed"],
        ),
        trial(
            "a failure shows the file, the diff and the board",
            &[("wrong.json", r#"{"moves": [[1, 1]], "expected": "Draw"}"#)],
            &["wrong.json: expected", "Diff", "1  .  (X)  .", " 0 passed"],
        ),
        trial(
            "a wrong cause fails",
            &[(
                "cause.json",
                r#"{"moves": [[3, 3]], "expected": "Invalid", "error": {"kind": "occupied", "move": 1}}"#,
            )],
            &["---- referee::cause.json ----", " 0 passed"],
        ),
    ]
}

/// Checks that the runner fails on `files`, and says all of `said`.
fn fails(files: &[(&str, &str)], said: &[&str]) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap())?;
        fs::write(path, text)?;
    }
    let output = Command::new(env::current_exe()?).env("TTT_CASES", folder.path()).output()?;
    let text = String::from_utf8(output.stdout)?;
    let as_expected = !output.status.success() && said.iter().all(|words| text.contains(words));
    if as_expected {
        Ok(())
    } else {
        Err(format!("expected a failure that says {said:?}:\n{text}").into())
    }
}
