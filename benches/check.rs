//! What `ttt check` costs. All is timed by the clock, at its best of several runs.

#[path = "../tests/common/walk.rs"]
mod walk;

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tictactoe_judge::{Game, Rules};

const RUNS: usize = 7;
const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/check");
const ACCEPTED: &str = "Accepted: all 549,945 games";

fn main() {
    let folder = tempfile::tempdir().unwrap();
    after_an_edit(folder.path());
    classes(folder.path());
}

/// A full check of a file that has just been edited, beside what its author would do instead: build
/// it, and run it in a plain loop that reads the same games as JSON lines from a file.
fn after_an_edit(folder: &Path) {
    let (mut games, mut verdicts) = (String::new(), String::new());
    walk::walk(&mut Game::new(Rules::CLASSIC), &mut |game| {
        if !game.moves().is_empty() {
            games += &(serde_json::to_string(game.moves()).unwrap() + "\n");
            verdicts += &format!("{}\n", game.verdict());
        }
        true
    });
    let (input, binary) = (folder.join("games.jsonl"), folder.join("loop.out"));
    fs::write(&input, games).unwrap();
    let mut build_and_run = command("sh", &["-c", r#"g++ -O2 loop.cpp -o "$0" && exec "$0""#]);
    build_and_run.arg(binary);

    println!("{:20}{:>12}{:>12}{:>8}{:>13}", "", "plain loop", "ttt check", "ratio", "ttt memory");
    for (language, name, comment, mut plain) in [
        ("Python", "solution.py", "#", command("python3", &["-B", "loop.py"])),
        ("JavaScript", "solution.cjs", "//", command("node", &["loop.cjs"])),
        ("C++", "solution.cpp", "//", build_and_run),
    ] {
        let (file, code) =
            (folder.join(name), fs::read_to_string(Path::new(PROGRAMS).join(name)).unwrap());
        fs::write(&file, &code).unwrap();
        // This run also fills the caches that outlast an edit.
        let (_, memory) = watch(check(folder).arg(&file));
        let [plain, check] = best(|edit| {
            fs::write(&file, format!("{code}{comment} {edit}\n")).unwrap();
            let (output, plain) = run(plain.stdin(File::open(&input).unwrap()));
            assert!(output == verdicts, "the loop in {language} is wrong");
            [plain, accept(check(folder).arg(&file))]
        });
        println!("{language:20}{plain:>9.0} ms{check:>9.0} ms{:>8.2}{memory:>13}", check / plain);
    }
}

/// One run of `--students --quick` on each of two classes, whose Python files all differ.
fn classes(folder: &Path) {
    println!("\n{:20}{:>12}{:>12}{:>21}", "", "ttt check", "a student", "ttt memory");
    for count in [30, 300] {
        let class = folder.join(format!("class of {count}"));
        fs::create_dir(&class).unwrap();
        for student in 0..count {
            let code = format!("{}# {student} of {count}\n", include_str!("check/solution.py"));
            fs::write(class.join(format!("{student}.py")), code).unwrap();
        }
        let (ms, memory) = watch(check(folder).args(["--students", "--quick"]).arg(class));
        let (name, each) = (format!("{count} students"), ms / f64::from(count));
        println!("{name:20}{ms:>9.0} ms{each:>9.0} ms{memory:>21}");
    }
}

fn command(program: &str, args: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(args).current_dir(Path::new(PROGRAMS));
    command
}

/// `ttt check`, with its cache in `folder`.
fn check(folder: &Path) -> Command {
    let mut check = command(env!("CARGO_BIN_EXE_ttt"), &["check"]);
    check.env("TTT_CACHE_DIR", folder.join(".cache"));
    check
}

/// The least of each of two times, which are taken in turn.
fn best(times: impl FnMut(usize) -> [f64; 2]) -> [f64; 2] {
    (0..RUNS).map(times).fold([f64::MAX; 2], |[a, b], [c, d]| [a.min(c), b.min(d)])
}

/// What `command` prints, and the milliseconds that it takes.
fn run(command: &mut Command) -> (String, f64) {
    let started = Instant::now();
    let output = command.output().unwrap();
    let ms = started.elapsed().as_secs_f64() * 1e3;
    assert!(output.status.success(), "{command:?}: {output:?}");
    (String::from_utf8(output.stdout).unwrap(), ms)
}

/// The milliseconds that `check` takes to accept its file.
fn accept(check: &mut Command) -> f64 {
    let (output, ms) = run(check);
    assert!(output.starts_with(ACCEPTED), "{output}");
    ms
}

/// The milliseconds that `command` takes, and its peak memory without its children's, where `/proc`
/// tells it.
fn watch(command: &mut Command) -> (f64, String) {
    let (started, mut peak) = (Instant::now(), "-".to_owned());
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kib = status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next());
        if let Some(kib) = kib {
            peak = format!("{:.0} MiB", kib.parse::<f64>().unwrap() / 1024.0);
        }
        thread::sleep(Duration::from_millis(2));
    }
    assert!(child.wait().unwrap().success(), "{command:?}");
    (started.elapsed().as_secs_f64() * 1e3, peak)
}
