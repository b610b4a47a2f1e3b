//! Faults that depend on what came before, and what is no fault.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::check::support::{Desk, GAMES, assert_says, fixture, slow_trials, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    let mut trials = trials![&["python3"];
        a_bug_in_only_the_first_call_is_found,
        a_fault_in_348_is_pinned_to_its_move,
    ];
    trials.extend(slow_trials![&["python3"];
        the_first_fault_in_the_set_is_reported_with_any_number_of_jobs,
        a_crash_that_needs_earlier_games_is_pinned_and_called_a_leak,
        a_crash_that_does_not_recur_blames_no_game,
        a_chatty_solution_is_accepted,
        prints_that_look_like_answers_are_not_answers,
        a_small_leak_in_every_game_is_no_memory_fault,
        a_childs_memory_counts,
        a_hang_while_loading_is_tle,
        a_leak_that_slows_every_game_is_reported_before_the_end,
    ]);
    trials
}

/// A right solution that first runs `statements`. `calls` counts its calls.
pub fn solution(statements: &str) -> Desk {
    let start = "import os, subprocess, time\ncalls, kept = 0, []\ndef tictactoe(moves):\n";
    let body = format!("global calls\ncalls += 1\n{statements}\n{}", fixture("python", "body"));
    let body: String = body.lines().map(|line| format!("    {line}\n")).collect();
    Desk::with("it.py", format!("{start}{body}"))
}

fn quick(statements: &str, args: &[&str]) -> Value {
    solution(statements).report(&[&["it.py", "--quick"], args].concat())
}

fn length(report: &Value) -> usize {
    report["counterexample"]["moves"].as_array().unwrap().len()
}

fn the_first_fault_in_the_set_is_reported_with_any_number_of_jobs() {
    let [one, four] = ["1", "4"].map(|jobs| quick("assert len(moves) < 7", &["--jobs", jobs]));
    assert_says(&one, "RE", &["AssertionError", "it.py\", line 6"]);
    assert_eq!((length(&one), &one["diagnosis"]), (7, &Value::Null));
    assert_eq!(one, four);
}

fn a_crash_that_needs_earlier_games_is_pinned_and_called_a_leak() {
    let report = quick("assert calls < 1000", &["--jobs", "1"]);
    assert_says(&report, "RE", &["state leaks between games"]);
    assert_eq!(report["games"], 1000);
}

fn a_crash_that_does_not_recur_blames_no_game() {
    // Only a file outside its private copy outlasts a process.
    let outside = Desk::new();
    let done = outside.path("done");
    let statements =
        format!("if calls == 5000 and not os.path.exists({done:?}): open({done:?}, 'w'), 1 / 0");
    let report = quick(&statements, &["--jobs", "1", "--no-sandbox"]);
    assert_says(&report, "RE", &["ZeroDivisionError", "no game is named"]);
    assert_eq!(report["counterexample"], Value::Null);
}

fn a_bug_in_only_the_first_call_is_found() {
    let check = |statement| solution(statement).report(&["it.py", "--cases", GAMES]);
    let report = check("if calls == 1: return 'Pending'");
    assert_says(&report, "WA", &["as the first call of a process"]);
    let moves = [[0, 0], [2, 0], [1, 1], [2, 1], [2, 2]];
    assert_eq!(
        report["counterexample"],
        json!({"moves": moves, "expected": "A", "got": "Pending"})
    );
    assert_says(&check("assert calls > 1 or len(moves) == 1"), "RE", &["first call"]);
}

fn a_fault_in_348_is_pinned_to_its_move() {
    let code = fixture("python", "348").replace("size = self.n", "size = self.n + 0 // (col - 2)");
    let report = Desk::with("it.py", code).report(&["it.py", "--cases", GAMES]);
    assert_says(&report, "RE", &["ZeroDivisionError"]);
    let moves = [[0, 0, 1], [1, 1, 2], [0, 1, 1], [0, 2, 2]];
    assert_eq!(
        report["counterexample"],
        json!({"n": 3, "moves": moves, "expected": 0, "got": null})
    );
}

fn a_chatty_solution_is_accepted() {
    let report = quick("print('x' * 6000, file=[sys.stdout, sys.stderr][calls % 2])", &[]);
    assert_says(&report, "AC", &[]);
    assert_eq!(report["message"], Value::Null);
}

fn prints_that_look_like_answers_are_not_answers() {
    assert_says(&quick("os.write(1, b'A\\n\\n'); sys.stdin.read()", &[]), "AC", &[]);
}

/// In all it keeps over 160 MiB.
fn a_small_leak_in_every_game_is_no_memory_fault() {
    let args = ["--memory-limit", "100", "--jobs", "1"];
    assert_says(&quick("kept.append(b'x' * (32_000 + calls % 2))", &args), "AC", &[]);
}

fn a_childs_memory_counts() {
    let child = "subprocess.run([sys.executable, '-c', 'import time; x = b\"x\" * (200 << 20); time.sleep(600)'])";
    let report = quick(child, &["--memory-limit", "100", "--jobs", "1"]);
    assert_says(&report, "MLE", &["100 MiB"]);
}

fn a_hang_while_loading_is_tle() {
    let desk =
        Desk::with("it.py", format!("import time\ntime.sleep(60)\n{}", fixture("python", "1275")));
    let report = desk.report(&["it.py", "--cases", GAMES, "--time-limit", "0.1"]);
    assert_says(&report, "TLE", &["to start"]);
}

fn a_leak_that_slows_every_game_is_reported_before_the_end() {
    let report = solution("kept.extend(moves); moves = kept").report(&["it.py"]);
    assert_says(&report, "WA", &["state leaks between games"]);
    assert!(report["games"].as_u64() < Some(549_945) && report["exhaustive"] == false, "{report}");
}
