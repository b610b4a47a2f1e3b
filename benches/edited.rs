//! The time from saving a 1275 file to its verdict, in each language, beside the latest release of
//! `ttt`, which is built from git. They take turns, and the pair with the median ratio is shown.

#[allow(dead_code, reason = "the tests use the rest of it")]
#[path = "../tests/black_box/check/fixtures.rs"]
mod fixtures;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

const RUNS: usize = 11;
const RELEASE: &str = "2684909";
/// Each language's name, its extension, and what starts a comment.
const LANGUAGES: [(&str, &str, &str); 10] = [
    ("c", "c", "//"),
    ("cpp", "cpp", "//"),
    ("rust", "rs", "//"),
    ("go", "go", "//"),
    ("javascript", "js", "//"),
    ("typescript", "ts", "//"),
    ("csharp", "cs", "//"),
    ("java", "java", "//"),
    ("ruby", "rb", "#"),
    ("python", "py", "#"),
];

fn main() {
    let binaries = [release(RELEASE), env!("CARGO_BIN_EXE_ttt").into()];
    let folder = tempfile::tempdir().unwrap();
    println!("{:12}{RELEASE:>10}{:>10}{:>8}", "", "now", "ratio");
    for (language, extension, comment) in LANGUAGES {
        let (code, file) = (fixtures::fixture(language, "1275"), format!("winner.{extension}"));
        let after_an_edit = |binary: &PathBuf| {
            let edit = rand::random::<u64>();
            fs::write(folder.path().join(&file), format!("{comment} {edit}\n{code}")).unwrap();
            check(binary, folder.path(), &file)
        };
        let mut pairs = Vec::from_iter((0..=RUNS).map(|_| binaries.each_ref().map(after_an_edit)));
        // The first run fills the caches that outlast an edit.
        pairs.remove(0);
        pairs.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
        let [then, now] = pairs[RUNS / 2];
        println!("{language:12}{then:>8.2} s{now:>8.2} s{:>8.2}", now / then);
    }
}

/// The binary of `commit`. Its build is kept for the next time.
fn release(commit: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(commit);
    if !folder.exists() {
        run(Command::new("git").args(["clone", "-qn", env!("CARGO_MANIFEST_DIR")]).arg(&folder));
    }
    run(Command::new("git").args(["checkout", "-q", commit]).current_dir(&folder));
    let build = ["build", "--release", "--locked", "--target-dir", "target"];
    run(Command::new(env!("CARGO")).args(build).current_dir(&folder));
    folder.join("target/release/ttt")
}

/// The seconds that `binary` takes to accept `file`, which is in `folder`.
fn check(binary: &Path, folder: &Path, file: &str) -> f64 {
    let mut check = Command::new(binary);
    check.args(["check", file]).current_dir(folder).env("TTT_CACHE_DIR", folder.join(".cache"));
    let started = Instant::now();
    let output = run(&mut check);
    assert!(output.starts_with("Accepted: all 549,945 games"), "{check:?}: {output}");
    started.elapsed().as_secs_f64()
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}
