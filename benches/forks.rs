//! A full check of a Codeforces 3C program, beside starting that program once for each board, one
//! after another. Both are timed by the clock.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

const BOARDS: usize = 19_683;
/// Plain starts are timed on so many boards, half before the check and half after it.
const STARTS: usize = 1000;
const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/forks");

fn main() {
    println!("{:10}{:>22}{:>12}{:>8}", "", "19,683 plain starts", "ttt check", "ratio");
    // A version manager's shim would add its own start to each.
    let python = printed("python3", &["-c", "import sys; print(sys.executable)"]);
    let ruby = printed("ruby", &["-e", "puts RbConfig.ruby"]);
    for (interpreter, file) in [(python, "3c.py"), (ruby, "3c.rb")] {
        let starts = || seconds(|| (0..STARTS / 2).for_each(|_| start(interpreter.trim(), file)));
        let before = starts();
        let check = seconds(|| {
            let report = printed(env!("CARGO_BIN_EXE_ttt"), &["check", file]);
            assert!(report.starts_with("Accepted: all 19,683 boards"), "{report}");
        });
        let plain = (before + starts()) * BOARDS as f64 / STARTS as f64;
        println!("{file:10}{plain:>20.1} s{check:>10.1} s{:>8.3}", check / plain);
    }
}

fn start(interpreter: &str, file: &str) {
    let mut command = Command::new(interpreter);
    command.arg(file).current_dir(PROGRAMS).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"X0X\n.0.\n.X.\n").unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"second\n");
}

fn printed(program: &str, args: &[&str]) -> String {
    let output = Command::new(program).args(args).current_dir(PROGRAMS).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}
