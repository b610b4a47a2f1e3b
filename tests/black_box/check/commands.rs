//! `--cmd` and `--per-case`.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::check::support::{Desk, GAMES, assert_says, fixture, slow_trials, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    let mut trials = trials![&["sh"];
        a_program_that_reads_one_game_is_started_once_a_game,
        silence_surplus_and_floods_are_faults,
        a_command_that_cannot_run_is_an_error,
        braces_stand_for_each_file,
    ];
    trials.extend(trials![&["python3"];
        a_script_that_only_lies_in_the_folder_is_not_run,
    ]);
    trials.extend(slow_trials![&["sh"];
        our_own_verdicts_pass_on_every_game,
        a_constant_answer_fails_by_the_published_counts,
    ]);
    trials.extend(slow_trials![&["python3"];
        answers_may_come_only_at_the_end_of_input,
        per_case_gives_a_leaking_solution_a_process_a_game,
    ]);
    trials.extend(slow_trials![&["python3"]; a_crash_is_pinned_though_no_answer_came]);
    trials
}

const TTT: &str = concat!("'", env!("CARGO_BIN_EXE_ttt"), "'");

fn our_own_verdicts_pass_on_every_game() {
    let report = Desk::new().report(&["--cmd", TTT]);
    assert_says(&report, "AC", &[]);
    assert_eq!((&report["games"], &report["exhaustive"]), (&json!(549_945), &json!(true)));
    assert_eq!((&report["file"], &report["language"]), (&json!(TTT), &Value::Null));
}

fn a_constant_answer_fails_by_the_published_counts() {
    let report = Desk::new().report(&["--cmd", "sed s/.*/Pending/"]);
    assert_eq!((&report["status"], &report["failed"]), (&json!("WA"), &json!(255_168)));
    assert_eq!(report["counterexample"]["moves"].as_array().unwrap().len(), 5);
}

fn a_program_that_reads_one_game_is_started_once_a_game() {
    // The second takes all of its input for one game.
    for script in [
        format!("head -n 1 | {TTT}"),
        format!("[ $(tee in$$ | grep -c ']]') -le 1 ] && {TTT} in$$"),
    ] {
        let report = Desk::with("one.sh", script).report(&["--cmd", "sh one.sh", "--cases", GAMES]);
        assert_says(&report, "AC", &["started once a game"]);
        assert_eq!(report["games"], 8);
    }
    // This one reads every line, but breaks down on the second before it has printed.
    let frail = Desk::with("it.sh", format!("[ $(tee in$$ | wc -l) -le 1 ] && {TTT} in$$"));
    assert_says(&frail.report(&["--cmd", "sh it.sh", "--cases", GAMES]), "RE", &["code 1"]);
    // This one reads every line, and ends none of its own.
    let joined = Desk::with("it.sh", format!("{TTT} | tr -d '\\n'"));
    assert_says(&joined.report(&["--cmd", "sh it.sh", "--cases", GAMES]), "WA", &["on one line"]);
    let two = Desk::with("two.sh", format!("head -n 2 | {TTT}"));
    assert_says(
        &two.report(&["--cmd", "sh two.sh", "--cases", GAMES]),
        "RE",
        &["without answering"],
    );
}

fn silence_surplus_and_floods_are_faults() {
    for (command, status, text) in [
        ("true", "RE", "exited without answering"),
        ("sh -c 'echo Pending; echo oops >&2; exit 3'", "RE", "code 3.\noops"),
        ("sed 's/.*/&\\\nPending/'", "WA", "1 line too many"),
        ("yes Pending", "OLE", "flooded"),
        ("sleep 600", "TLE", "0.5 s"),
    ] {
        let seconds = if status == "TLE" { "0.5" } else { "600" };
        let report = Desk::new().report(&[
            "--cmd",
            command,
            "--cases",
            GAMES,
            "--per-case",
            "--time-limit",
            seconds,
        ]);
        assert_says(&report, status, &[text]);
        assert_eq!(report["counterexample"]["moves"], json!([[1, 1]]));
    }
}

fn a_command_that_cannot_run_is_an_error() {
    for (args, text) in [
        (&["--cmd", "./no-such-program", "--quick"][..], "cannot run ./no-such-program"),
        (&["--cmd", "'open"], "not closed"),
        (&["--cmd", " "], "empty"),
        (&["--cmd", "cat", "--problem", "348"], "give a source file"),
    ] {
        let ran = Desk::new().check(args);
        assert!(ran.code == 2 && ran.err.contains(text), "{ran:?}");
    }
}

fn braces_stand_for_each_file() {
    let desk = Desk::with("all/a right one.sh", TTT);
    desk.write("all/b.sh", "sed s/.*/A/");
    for command in ["sh {} unused", "sh"] {
        let reports = desk.check(&["all", "--cmd", command, "--cases", GAMES, "--json"]).json();
        assert_eq!(Vec::from_iter(reports.iter().map(|it| &it["failed"])), [0, 6]);
    }
}

fn a_script_that_only_lies_in_the_folder_is_not_run() {
    let desk = Desk::with("all/right.py", fixture("python", "1275"));
    desk.write("all/new_problem.py", "print(input())");
    let ran = desk.check(&["all", "--cases", GAMES, "--json"]);
    assert_eq!((ran.code, &ran.json()[0]["status"]), (0, &json!("skipped")));
}

/// The report on a program that reads all, runs `statement` on each game, and then prints.
fn at_the_end(statement: &str, args: &[&str]) -> Value {
    let body: String = fixture("python", "body").lines().map(|it| format!("    {it}\n")).collect();
    let code = format!(
        "import json, sys, time\nfrom collections import defaultdict\n\
         def verdict(moves):\n    {statement}\n{body}\
         print('\\r\\n'.join([verdict(json.loads(line)) for line in sys.stdin.readlines()]))"
    );
    Desk::with("it.py", code).report(&[&["--cmd", "python3 it.py"], args].concat())
}

fn answers_may_come_only_at_the_end_of_input() {
    assert_says(&at_the_end("print('looking', file=sys.stderr)", &["--quick"]), "AC", &[]);
}

fn a_crash_is_pinned_though_no_answer_came() {
    let report = at_the_end("assert len(moves) != 6", &["--cases", GAMES]);
    assert_says(&report, "RE", &["AssertionError"]);
    assert_eq!((&report["games"], &report["counterexample"]["expected"]), (&json!(6), &json!("B")));
}

fn per_case_gives_a_leaking_solution_a_process_a_game() {
    let desk = Desk::with("it.py", fixture("python", "state_in_the_class"));
    assert_says(&desk.report(&["it.py", "--cases", GAMES, "--per-case"]), "AC", &[]);
}
