//! The designed games of a web page for two people, on two cores, beside the same games with a new
//! browser context and real mouse events for each, which is what `--per-case` does.

use std::process::Command;
use std::time::Instant;

fn main() {
    let (fast, slow) = (seconds(&[]).min(seconds(&[])), seconds(&["--per-case"]));
    println!("ttt check {fast:.1} s, with --per-case {slow:.1} s, ratio {:.2}", fast / slow);
}

/// How long the page takes to be accepted with these `flags`.
fn seconds(flags: &[&str]) -> f64 {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/pages/index.html");
    let mut command = Command::new(env!("CARGO_BIN_EXE_ttt"));
    let started = Instant::now();
    let output = command.args(["check", page, "--jobs", "2"]).args(flags).output().unwrap();
    assert!(output.stdout.starts_with(b"Keeps the rules"), "{output:?}");
    started.elapsed().as_secs_f64()
}
