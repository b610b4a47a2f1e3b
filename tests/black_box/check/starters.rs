//! `ttt new`.

use std::fs;

use libtest_mimic::Trial;

use super::support::{Desk, GAMES, assert_says, compilers, slow, trial, trials};
use crate::common::Ran;

pub fn trials() -> Vec<Trial> {
    let mut trials = trials![&[]; no_file_is_replaced_and_none_is_written_in_vain];
    for (extension, tools, has_mnk) in [
        ("py", &["python3"][..], true),
        ("js", &["node"], true),
        ("java", compilers("java"), true),
        ("cpp", compilers("cpp"), true),
        ("go", compilers("go"), true),
        ("ts", &["node", "esbuild"], false),
        ("rb", &["ruby"], false),
        ("c", compilers("c"), false),
        ("rs", compilers("rust"), false),
        ("cs", compilers("csharp"), false),
    ] {
        for problem in ["1275", "348", "794"].into_iter().chain(has_mnk.then_some("mnk")) {
            let name = format!("starters::{extension}::{problem}_is_recognised_and_wrong");
            trials.push(slow(trial(tools, &name, move || is_wrong(problem, extension))));
        }
    }
    trials
}

fn new(desk: &Desk, problem: &str, file: &str) -> Ran {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ttt"));
    desk.run(command.args(["new", problem, file]).current_dir(&desk.folder))
}

fn is_wrong(problem: &str, extension: &str) {
    let (desk, file) = (Desk::new(), format!("mine.{extension}"));
    let ran = new(&desk, problem, &file);
    assert!(ran.out.ends_with(&format!("\nttt check {file} --watch\n")), "{ran:?}");
    let report = desk.report(&[&file, "--cases", GAMES]);
    assert_says(&report, "WA", &[]);
    assert_eq!(report["problem"].to_string().trim_matches('"'), problem);
}

fn no_file_is_replaced_and_none_is_written_in_vain() {
    let desk = Desk::with("mine.py", "mine");
    for (problem, file, error) in [
        ("1275", "mine.py", "already exists"),
        ("1275", "mine.kt", "extension"),
        ("3c", "other.py", "only for the problems"),
        ("mnk", "other.rb", "only in Python"),
    ] {
        let ran = new(&desk, problem, file);
        assert!(ran.code == 2 && ran.err.contains(error), "{ran:?}");
    }
    assert_eq!(fs::read_dir(&desk.folder).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(desk.path("mine.py")).unwrap(), "mine");
}
