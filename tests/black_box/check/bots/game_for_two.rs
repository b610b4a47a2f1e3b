//! Games in the terminal, for two people.

use libtest_mimic::Trial;
use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::check::support::{Desk, assert_says, slow_trials, trials};

pub fn trials() -> Vec<Trial> {
    let mut all = trials![&["cc"]; a_mistyped_line_is_both_missed_and_made_up];
    all.extend(slow_trials![&["cc"];
        a_right_game_keeps_the_rules_however_it_is_drawn,
        a_fault_in_one_position_is_found,
        a_game_that_has_begun_is_not_judged,
        a_taken_square_or_one_off_the_board_must_change_nothing,
        the_words_must_fit_the_result,
        an_answer_that_was_turned_down_is_not_reported,
    ]);
    all.extend(slow_trials![&["cc", "python3"]; a_larger_board_is_not_read_as_3x3]);
    all
}

/// The report on the game, with these `quirks`.
fn check(quirks: &str, flags: &[&str]) -> Value {
    let desk = Desk::with("play.c", include_str!("game_for_two.c"));
    desk.report_of(desk.command(&[&["play.c"], flags].concat()).env("TTT_QUIRKS", quirks))
}

/// The `field` of each fault in `report`.
fn faults<'a>(report: &'a Value, field: &str) -> Vec<&'a str> {
    report["faults"].as_array().unwrap().iter().filter_map(|fault| fault[field].as_str()).collect()
}

fn a_right_game_keeps_the_rules_however_it_is_drawn() {
    for quirks in
        ["", "noughts zero", "uneven", "coy again", "numbers", "labels", "hashes", "waits"]
    {
        let report = check(quirks, &["--quick"]);
        assert_says(&report, "AC", &["crashes or hangs on a letter"]);
        let passed = json!({
            "moves": "pass", "refusals": "pass", "wins": "pass", "draws": "pass", "result": "pass",
            "runs": "pass",
        });
        assert_eq!(report["criteria"], passed, "{quirks}");
        assert_eq!((&report["players"], &report["faults"]), (&json!(2), &json!([])), "{quirks}");
    }
}

fn a_mistyped_line_is_both_missed_and_made_up() {
    let report = check("mistyped", &[]);
    assert_eq!(report["status"], "WA");
    let patterns = ["it takes squares 3, 5, 8 for a line", "it misses the anti-diagonal"];
    let found = faults(&report, "pattern");
    assert!(patterns.iter().all(|pattern| found.contains(pattern)), "{report}");
}

fn a_game_that_has_begun_is_not_judged() {
    let report = check("", &["--setup", "1", "--keys", "[1-9]"]);
    assert_eq!((&report["status"], &report["players"]), (&json!("skipped"), &Value::Null));
}

fn a_fault_in_one_position_is_found() {
    assert_eq!(faults(&check("rare", &[]), "message"), ["it refuses square 9, which is free"]);
}

fn a_taken_square_or_one_off_the_board_must_change_nothing() {
    for (quirk, status, message) in [
        ("overwrites", "WA", "given a taken square, it changes the board"),
        ("forfeits", "WA", "given a taken square, it passes the turn to the other side"),
        ("rounds", "WA", "given a taken square, it uses up a round"),
        ("drops", "WA", "given a taken square, it ignores square"),
        ("wraps", "WA", "given a square off the board, it changes the board"),
        ("crashes", "RE", "given a square off the board, it was killed by SIGABRT"),
    ] {
        let report = check(quirk, &["--quick"]);
        assert_eq!(
            [&report["status"], &report["criteria"]["refusals"]],
            [status, "fail"],
            "{report}"
        );
        assert!(faults(&report, "message")[0].starts_with(message), "{report}");
    }
}

fn the_words_must_fit_the_result() {
    let late = check("late", &["--quick"]);
    assert_eq!(faults(&late, "message"), [r#"it says "It is a draw.", though X has won"#]);
    assert_eq!(faults(&late, "pattern"), ["it calls a win on the last square a draw"]);
    let swapped = check("swaps", &["--quick"]);
    assert_eq!(faults(&swapped, "message"), [r#"it says "O wins.", though X has won"#]);
    let by_number = check("swaps numbers", &["--quick"]);
    assert_eq!(faults(&by_number, "message"), [r#"it says "2 wins.", though X has won"#]);
    let terse = check("terse", &["--quick"]);
    assert_says(&terse, "skipped", &[r#"it says "Game over.", as it does for another result"#]);
    assert_eq!(terse["criteria"]["result"], "unknown");
}

fn a_larger_board_is_not_read_as_3x3() {
    let code = r#"
board = [["-"] * 5 for _ in range(5)]
for mark in "XO" * 12:
    print("\n".join(" | ".join(row) for row in board))
    row, column = map(int, input("Your row and column, to win: ").split())
    if row in range(5) and column in range(5):
        board[row][column] = mark
"#;
    assert_says(&Desk::with("big.py", code).report(&["big.py"]), "skipped", &["Its board is 5x5"]);
}

fn an_answer_that_was_turned_down_is_not_reported() {
    assert_eq!(check("asks", &["--quick"])["setup"], json!(["X"]));
}
