//! A program that reads one input is forked for each, and must fare just as in fresh processes.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use super::support::{Desk, assert_says, fixture, slow, slow_trials, trial};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    let mut trials = Vec::new();
    for (file, tool) in [("3c.py", "python3"), ("3c.rb", "ruby"), ("3c.cpp", "g++")] {
        for (name, test) in [
            ("each_fork_has_fresh_state_and_its_own_input", is_forked as fn(&str)),
            ("a_fault_after_the_right_answer_is_found", is_blamed_after_answering),
        ] {
            trials
                .push(slow(trial(&[tool], &format!("forks::{file}::{name}"), move || test(file))));
        }
    }
    trials.extend(slow_trials![&["python3"];
        python_may_answer_as_it_exits,
        fresh_processes_overrule_forks,
        per_case_starts_every_process_afresh,
    ]);
    trials
}

/// The report on the fixture `file`, which acts in that `way` on a drawn board. With it comes the
/// number of processes that were its parent: `ttt` itself, and each fork server.
fn check(file: &str, way: &str, flag: &str) -> (Value, usize) {
    let desk = Desk::with(file, fixture("forks", file));
    let mut command = desk.command(&[file, flag, "--no-sandbox"]);
    let report = desk.report_of(command.env("TTT_WAY", way).env("PARENTS", desk.path("parents")));
    (report, BTreeSet::from_iter(fs::read_to_string(desk.path("parents")).unwrap().lines()).len())
}

fn is_forked(file: &str) {
    let (report, parents) = check(file, "", "--quick");
    assert_says(&report, "AC", &[]);
    assert_eq!(parents as u64, 1 + report["games"].as_u64().unwrap().div_ceil(128));
}

fn is_blamed_after_answering(file: &str) {
    for (way, status, text) in
        [("exit", "RE", "code 3"), ("crash", "RE", file), ("extra line", "WA", "1 line too many")]
    {
        let (report, _) = check(file, way, "--quick");
        assert_says(&report, status, &[text]);
        assert_eq!(report["counterexample"]["expected"], "draw");
    }
}

fn python_may_answer_as_it_exits() {
    for way in ["at exit", "thread", "open file"] {
        assert_says(&check("3c.py", way, "--quick").0, "AC", &[]);
    }
}

fn fresh_processes_overrule_forks() {
    assert_says(&check("3c.py", "wrong in a fork", "--quick").0, "AC", &[]);
    let (report, _) = check("3c.py", "right only in a fork", "--quick");
    assert_says(&report, "WA", &[]);
    assert_eq!(report["failed"], report["games"]);
}

fn per_case_starts_every_process_afresh() {
    let (report, parents) = check("3c.py", "", "--per-case");
    assert_eq!((report["status"].as_str(), parents), (Some("AC"), 1));
}
