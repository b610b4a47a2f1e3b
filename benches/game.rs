//! The proof that a terminal game's unpruned minimax is unbeatable, on two cores, beside the time
//! that this bot needs to think once about each position that it meets. Both are timed by the clock,
//! at their best.

use std::process::Command;
use std::time::Instant;

const RUNS: usize = 2;

fn main() {
    let (mut thinking, mut check) = (f64::MAX, f64::MAX);
    let flags = ["check", "game.py", "--jobs", "2"];
    for _ in 0..RUNS {
        thinking = thinking.min(seconds("python3", &["-B", "think.py"], "Thought about"));
        check = check.min(seconds(env!("CARGO_BIN_EXE_ttt"), &flags, "Unbeatable"));
    }
    println!("thinking {thinking:.1} s, ttt check {check:.1} s, ratio {:.2}", check / thinking);
}

/// How long `program` takes to print something that starts with `expected`.
fn seconds(program: &str, args: &[&str], expected: &str) -> f64 {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/game");
    let started = Instant::now();
    let output = Command::new(program).args(args).current_dir(folder).output().unwrap();
    assert!(output.stdout.starts_with(expected.as_bytes()), "{program}: {output:?}");
    started.elapsed().as_secs_f64()
}
