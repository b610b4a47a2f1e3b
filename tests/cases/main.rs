//! Each solution on each case under `cases/`, on every 3x3 game and on other boards; then the table
//! that compares them.
//!
//! A trial's name starts with `SOLUTION::`, and a case's goes on with its file and its own name, so
//! `cargo test bitmask` and `cargo test diagonal` both filter. `TTT_CASES` names another folder.

mod boards;
#[path = "../common/mod.rs"]
mod common;
mod files;
mod itself;
mod scores;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Failed, Trial};
use optimised::{Rules, SOLUTIONS, Solution};

use scores::Scores;

fn main() -> ExitCode {
    let scores: &Scores = Box::leak(Box::default());
    let elsewhere = env::var_os("TTT_CASES");
    let mut trials =
        files::trials(Path::new(elsewhere.as_deref().unwrap_or("cases".as_ref())), scores);
    trials.extend(SOLUTIONS.iter().flat_map(|&solution| boards::trials(solution, scores)));
    if elsewhere.is_none() {
        trials.extend(itself::trials());
    }

    let args = common::trials::arguments();
    let conclusion = common::trials::run(&args, trials);
    if common::trials::is_for_a_person(&args)
        && let Some(table) = scores.table(SOLUTIONS)
    {
        println!("{table}\n");
    }
    conclusion.exit_code()
}

/// A trial of `solution`, which shows as ignored if that does not support `rules`.
fn on_board(
    solution: Solution,
    rules: Rules,
    name: String,
    test: impl FnOnce() -> Result<(), Failed> + Send + 'static,
) -> Trial {
    match solution.judge(rules) {
        Ok(_) => Trial::test(name, test),
        Err(_) => common::trials::unsupported(&name),
    }
}
