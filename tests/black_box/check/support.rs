//! Trials that need tools, and a folder to check files in. `fixtures.rs` has the files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use libtest_mimic::Trial;
use serde_json::Value;
use tempfile::TempDir;

pub use super::fixtures::{Fixture, fixture, fixtures};
pub use crate::common::trials::slow;
use crate::common::{self, Ran};

/// Ten games, of which 1275 can ask eight. One has six moves, and one is won on move 9.
pub const GAMES: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/black_box/check/fixtures/games.json");

/// Stands among the tools for a system that can enforce `--sandbox`.
pub const SANDBOX: &str = "--sandbox";

fn is_present(tool: &str) -> bool {
    static HAS_SANDBOX: LazyLock<bool> =
        LazyLock::new(|| !common::run(&["check", SANDBOX, "--cmd", " "], "").err.contains(SANDBOX));
    if tool == SANDBOX { *HAS_SANDBOX } else { common::find(tool).is_some() }
}

/// A trial that needs the programs `tools`.
pub fn trial(tools: &[&str], name: &str, test: impl FnOnce() + Send + 'static) -> Trial {
    let missing = Vec::from_iter(tools.iter().copied().filter(|tool| !is_present(tool)));
    common::trials::needing(&missing, name, || {
        test();
        Ok(())
    })
}

/// The programs that a compiled `language` needs.
pub fn compilers(language: &str) -> &'static [&'static str] {
    match language {
        "java" => &["javac"],
        "csharp" if common::find("dotnet").is_some() => &[],
        "csharp" => &["mcs", "mono"],
        "go" => &["go"],
        "c" => &["gcc"],
        "cpp" => &["g++"],
        "rust" => &["rustc"],
        _ => panic!("{language} is no compiled language"),
    }
}

/// Trials of the functions named, which need the programs `tools`.
macro_rules! trials {
    ($tools:expr; $($test:ident),+ $(,)?) => {
        vec![$(crate::check::support::trial($tools, &format!("{}::{}", module_path!().trim_start_matches("black_box::check::"), stringify!($test)), $test)),+]
    };
}
pub(crate) use trials;

/// The same, left to the slow set.
macro_rules! slow_trials {
    ($($all:tt)+) => {
        $crate::check::support::trials![$($all)+].into_iter().map($crate::check::support::slow)
    };
}
pub(crate) use slow_trials;

/// A user's folder, and a folder for `ttt`'s temporary files.
pub struct Desk {
    pub folder: TempDir,
    temporary: TempDir,
}

impl Desk {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), temporary: TempDir::new().unwrap() }
    }

    pub fn with(name: &str, code: impl AsRef<[u8]>) -> Self {
        let desk = Self::new();
        desk.write(name, code);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, code: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), code).unwrap();
    }

    /// `ttt check` with `args`, to be run in the user's folder.
    pub fn command(&self, args: &[&str]) -> Command {
        self.subcommand("check", args)
    }

    pub fn subcommand(&self, name: &str, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ttt"));
        command.arg(name).args(args).current_dir(self.folder.path()).stdin(Stdio::null());
        // So that a busy machine cannot change a result.
        if !args.contains(&"--time-limit") {
            command.args(["--time-limit", "600"]);
        }
        command.env("TMPDIR", self.temporary.path());
        command.env("TTT_CACHE_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("check"));
        command
    }

    /// Runs `command`, and sees that it leaves no temporary file.
    pub fn run(&self, command: &mut Command) -> Ran {
        let ran = command.output().unwrap().into();
        self.assert_tidy();
        ran
    }

    pub fn check(&self, args: &[&str]) -> Ran {
        self.run(&mut self.command(args))
    }

    /// The JSON report on one file, whose exit code must go with its status.
    pub fn report_of(&self, command: &mut Command) -> Value {
        let ran = self.run(command.arg("--json"));
        let [report] = &ran.json()[..] else { panic!("{ran:?}") };
        let code = match report["status"].as_str() {
            Some("AC") => 0,
            Some("skipped") => 2,
            _ => 1,
        };
        assert_eq!(ran.code, code, "{ran:?}");
        report.clone()
    }

    pub fn report(&self, args: &[&str]) -> Value {
        self.report_of(&mut self.command(args))
    }

    pub fn assert_tidy(&self) {
        assert_eq!(names_in(self.temporary.path()), [""; 0], "temporary files are left");
    }
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let names =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().display().to_string());
    names.collect()
}

/// Asserts that `report` has `status`, and has each of `texts` in its prose.
#[track_caller]
pub fn assert_says(report: &Value, status: &str, texts: &[&str]) {
    let notes = report["notes"].as_array().unwrap();
    let prose = notes.iter().chain([&report["message"], &report["diagnosis"]]);
    let prose = Vec::from_iter(prose.filter_map(Value::as_str)).join("\n");
    assert_eq!(report["status"], status, "{prose}\n{report}");
    for text in texts {
        assert!(prose.contains(text), "{text:?} is not in:\n{prose}");
    }
}

/// Waits for something that must come about.
#[track_caller]
pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(60), "it did not come about");
        std::thread::sleep(Duration::from_millis(10));
    }
}
