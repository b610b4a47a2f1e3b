//! A full `ttt check`, with its build cached, beside the same solution in a plain loop that reads
//! the same games as JSON lines from a file. Both are timed by the clock, at their best.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tictactoe_judge::{Game, Rules};

const RUNS: usize = 7;
const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/check");

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let (mut games, mut verdicts) = (String::new(), String::new());
    list(&mut Game::new(Rules::CLASSIC), &mut games, &mut verdicts);
    let (input, binary) = (folder.path().join("games"), folder.path().join("loop"));
    fs::write(&input, games).unwrap();
    run(command("g++", &["-O2", "loop.cpp", "-o"]).arg(&binary));

    println!(
        "{:12}{:>12}{:>12}{:>8}{:>13}",
        "language", "plain loop", "ttt check", "ratio", "ttt memory"
    );
    for (language, solution, mut plain) in [
        ("Python", "solution.py", command("python3", &["-B", "loop.py"])),
        ("JavaScript", "solution.cjs", command("node", &["loop.cjs"])),
        ("C++", "solution.cpp", Command::new(&binary)),
    ] {
        let mut check = command(env!("CARGO_BIN_EXE_ttt"), &["check", solution]);
        check.env("TTT_CACHE_DIR", folder.path());
        // This run also fills the cache.
        let memory = peak_mib(&mut check).map_or("-".to_owned(), |mib| format!("{mib:.0} MiB"));

        let (mut best_plain, mut best_check) = (f64::MAX, f64::MAX);
        for _ in 0..RUNS {
            let (output, ms) = run(plain.stdin(File::open(&input).unwrap()));
            assert!(output == verdicts, "the loop in {language} is wrong");
            best_plain = best_plain.min(ms);
            let (output, ms) = run(check.stdout(Stdio::piped()));
            assert!(output.starts_with("Accepted: all 549,945 games"), "{output}");
            best_check = best_check.min(ms);
        }
        let ratio = best_check / best_plain;
        println!("{language:12}{best_plain:>9.0} ms{best_check:>9.0} ms{ratio:>8.2}{memory:>13}");
    }
}

/// Writes each way that `game` can go on, and its verdict, a line each.
fn list(game: &mut Game, games: &mut String, verdicts: &mut String) {
    for cell in Vec::from_iter(game.legal_moves()) {
        game.play(cell).unwrap();
        *games += &(serde_json::to_string(game.moves()).unwrap() + "\n");
        *verdicts += &format!("{}\n", game.verdict());
        list(game, games, verdicts);
        game.undo();
    }
}

fn command(program: &str, args: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(args).current_dir(Path::new(PROGRAMS));
    command
}

/// What `command` prints, and the milliseconds that it takes.
fn run(command: &mut Command) -> (String, f64) {
    let started = Instant::now();
    let output = command.output().unwrap();
    let ms = started.elapsed().as_secs_f64() * 1e3;
    assert!(output.status.success(), "{command:?}: {output:?}");
    (String::from_utf8(output.stdout).unwrap(), ms)
}

/// The peak memory of `command` without its children's, where `/proc` tells it.
fn peak_mib(command: &mut Command) -> Option<f64> {
    let (mut child, mut peak) = (command.stdout(Stdio::null()).spawn().unwrap(), None);
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kib = status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next());
        peak = kib.map(|kib| kib.parse::<f64>().unwrap() / 1024.0).or(peak);
        thread::sleep(Duration::from_millis(1));
    }
    peak
}
