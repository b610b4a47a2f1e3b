//! The runner's own tests: most start it again on a folder of their making.

use std::process::Command;
use std::{env, fs};

use libtest_mimic::{Arguments, Failed, Trial};
use optimised::{Case, Judge, Move, Rules, Solution, Verdict};

use crate::common::trials::{slow, unsupported, why_ignored};
use crate::scores::Scores;
use crate::{boards, files};

const GOOD: &str = r#"{"moves": [[0, 0]], "expected": "pending"}"#;

pub fn trials() -> Vec<Trial> {
    let trial = |name, files: &'static [_], said: &'static [_]| {
        Trial::test(format!("runner::{name}"), || fails(files, said))
    };
    vec![
        slow(Trial::test(
            "runner::a wrong solution is blamed, in its trials and in the table",
            blamed,
        )),
        Trial::test("runner::each ignored trial is counted once, under its reason", counted),
        trial("an empty folder fails", &[], &["holds no case files"]),
        trial(
            "a malformed file fails under its own name, and the others run",
            &[
                ("a/b/good.JSON", GOOD),
                ("bad.json", "{\n  \"moves\": [[0, 0]]\n  \"expected\": \"A\"\n}"),
            ],
            &["---- bad.json ----", "at line 3 column 3", "referee::a/b/good.JSON"],
        ),
        trial(
            "a wrong answer fails once, and the file is blamed",
            &[("wrong.json", r#"{"moves": [[1, 1]], "expected": "Draw"}"#)],
            &[
                "wrong.json: the referee disputes this file",
                "Diff",
                "1  .  (X)  .",
                " 0 passed; 1 failed",
            ],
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

fn counted() -> Result<(), Failed> {
    let plain = |name: &str| Trial::test(name, || Ok(()));
    let trials = [
        plain("runs"),
        slow(plain("long")),
        slow(plain("longer")),
        slow(plain("both").with_kind("needs go, needs cc")),
        plain("lacking").with_kind("needs go").with_ignored_flag(true),
        unsupported("wide"),
    ];
    let said = why_ignored(&Arguments::default(), &trials);
    for words in ["2  slow", "2  a tool is missing: cc (1), go (2).", "1  the solution does not"] {
        assert!(said.contains(words), "{said}");
    }
    let said = why_ignored(&Arguments { ignored: true, ..Arguments::default() }, &trials);
    assert!(!said.contains("slow") && said.contains("2  a tool is missing"), "{said}");
    let filter = Some("runs".to_owned());
    assert_eq!(why_ignored(&Arguments { filter, ..Arguments::default() }, &trials), "");
    Ok(())
}

/// Calls no game over.
struct Never;

impl Judge for Never {
    fn new(_: Rules) -> Option<Self> {
        Some(Self)
    }

    fn verdict(&self, _: &[Move]) -> Verdict {
        Verdict::Pending
    }
}

fn blamed() -> Result<(), Failed> {
    let (never, scores) = (Solution::new::<Never>("never"), Scores::default());
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("two.json");
    let won = r#"{"board": {"rows": 1, "cols": 1}, "moves": [[0, 0]], "expected": "A"}"#;
    fs::write(&file, format!("[{GOOD}, {won}]"))?;
    let solved =
        Case::load(&file)?.into_iter().map(|case| files::solve(never, &file, &case, &scores));
    let [Ok(()), Err(failure)] = &Vec::from_iter(solved)[..] else {
        return Err("one should fail".into());
    };
    assert!(failure.message().unwrap().contains("two.json: never answers wrongly"), "{failure:?}");

    assert!(boards::random_boards(never).is_err());
    // It fails the finished games, whose number is published.
    assert!(boards::every_game(never, &scores).is_err());
    let table = scores.table(&[never]).unwrap();
    let row = Vec::from_iter(table.lines().last().unwrap().split_whitespace());
    assert_eq!(row[..7], ["never", "WA", "1", "of", "2", "549,945", "255,168"], "{table}");
    assert_eq!(row.last(), Some(&"1.0x"));
    Ok(())
}

/// Checks that the runner fails on `files`, and says all of `said`.
fn fails(files: &[(&str, &str)], said: &[&str]) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap())?;
        fs::write(path, text)?;
    }
    let output = Command::new(env::current_exe()?)
        .args(["--format", "pretty", "--skip", "::agrees on"])
        .env("TTT_CASES", folder.path())
        .output()?;
    let text = String::from_utf8(output.stdout)?;
    let as_expected = !output.status.success() && said.iter().all(|words| text.contains(words));
    if as_expected {
        Ok(())
    } else {
        Err(format!("expected a failure that says {said:?}:\n{text}").into())
    }
}
