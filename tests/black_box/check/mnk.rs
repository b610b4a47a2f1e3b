//! A class for any board, behind the manual's own adapter.

use std::fs;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::support::{Desk, assert_says, fixture, slow_trials, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    let mut trials = trials![&["python3"];
        commands_can_be_given_with_moves,
        a_program_may_fail_at_the_end_of_its_input_but_not_join_its_answers,
    ];
    trials.extend(slow_trials![&["python3"];
        a_right_class_passes_a_full_run,
        each_of_four_bugs_is_found_alone,
        a_crash_is_pinned_to_its_command,
    ]);
    trials.extend(slow_trials![&["gcc"]; a_program_with_no_undo_is_judged_on_the_rest]);
    trials
}

/// The adapter that the manual shows, as `adapter.py`, beside a class with bugs to switch on.
fn desk() -> Desk {
    let adapter = fs::read_to_string("docs/examples/mnk_adapter.py").unwrap();
    let desk = Desk::with("adapter.py", adapter);
    desk.write("mnk_game.py", fixture("mnk", "mnk_game.py"));
    desk
}

fn report(desk: &Desk, bug: &str, args: &[&str]) -> Value {
    desk.report_of(desk.command(args).env("TTT_BUG", bug))
}

fn a_right_class_passes_a_full_run() {
    let report = report(&desk(), "", &["adapter.py"]);
    assert_says(&report, "AC", &[]);
    assert_eq!((&report["problem"], &report["exhaustive"]), (&json!("mnk"), &json!(false)));
}

fn each_of_four_bugs_is_found_alone() {
    for (bug, commands, expected, pattern) in [
        ("negative", 2, "refused", "is a move to a negative row or column"),
        ("exact", 6, "A", "wins by a run longer than k, and no other"),
        ("square", 2, "Pending", "is on a board that is not square"),
        ("undo", 3, "Pending", "takes back the last move of a finished game"),
    ] {
        let report = report(&desk(), bug, &["adapter.py", "--quick"]);
        assert_says(&report, "WA", &[pattern]);
        let found = &report["counterexample"];
        assert_eq!(found["commands"].as_array().unwrap().len(), commands, "{report}");
        assert_eq!(found["expected"], expected, "{report}");
    }
}

fn a_crash_is_pinned_to_its_command() {
    let args = ["--cmd", "python3 -B adapter.py", "--problem", "mnk", "--quick"];
    let report = report(&desk(), "unchecked", &args);
    assert_says(&report, "RE", &["IndexError"]);
    assert_eq!(report["counterexample"]["commands"], json!(["new 3 3 3", "move 3 0"]));
}

fn commands_can_be_given_with_moves() {
    let (desk, commands) = (desk(), "new 2 2 1; move 0 0; undo; move 1 1");
    let args = ["adapter.py", "--moves", commands];
    assert_says(&report(&desk, "", &args), "AC", &[]);
    let ran = desk.run(desk.command(&args).env("TTT_BUG", "undo"));
    assert!(ran.code == 1 && ran.out.contains("expected Pending, got A"), "{ran:?}");
    assert!(ran.out.contains("--moves 'new 2 2 1; move 0 0; undo'"), "{ran:?}");
    let ran = desk.check(&["adapter.py", "--moves", "new 3 3 3; move 1"]);
    assert!(ran.code == 2 && ran.err.contains("--moves: command 2, `move 1`"), "{ran:?}");
}

fn a_program_may_fail_at_the_end_of_its_input_but_not_join_its_answers() {
    let args = ["a.py", "--problem", "mnk", "--moves", "new 3 3 3; move 0 0; move 1 1"];
    let answer = "'ok' if 'new' in input() else 'Pending'";
    let endless = Desk::with("a.py", format!("while True: print({answer})"));
    assert_says(&endless.report(&args), "AC", &[]);
    let joined = format!("try:\n  while True: print({answer}, end='')\nexcept EOFError: pass");
    assert_says(&Desk::with("a.py", joined).report(&args), "WA", &["answers together on one line"]);
}

fn a_program_with_no_undo_is_judged_on_the_rest() {
    let desk = Desk::with("a.c", fixture("mnk", "no_undo.c"));
    assert_says(&desk.report(&["a.c", "--quick"]), "AC", &["so undo was left out"]);
    let undo = desk.report(&["a.c", "--moves", "new 3 3 3; undo"]);
    assert_says(&undo, "skipped", &["--moves has an undo"]);
}
