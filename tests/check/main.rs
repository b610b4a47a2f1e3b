//! `ttt check`, with the real toolchains.

#[cfg(unix)]
mod commands;
#[path = "../common/mod.rs"]
mod common;
#[cfg(unix)]
mod faults;
#[cfg(unix)]
mod languages;
#[cfg(unix)]
mod support;
#[cfg(unix)]
mod usage;

use std::process::ExitCode;

#[cfg(unix)]
fn main() -> ExitCode {
    let trials = [languages::trials(), faults::trials(), commands::trials(), usage::trials()];
    let trials = trials.into_iter().flatten().collect();
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit_code()
}

#[cfg(not(unix))]
fn main() -> ExitCode {
    let ran = common::run(&["check", "solution.py"], "");
    assert!(ran.code == 2 && ran.err.contains("needs Unix"), "{ran:?}");
    ExitCode::SUCCESS
}
