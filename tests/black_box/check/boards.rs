//! The problems on boards that other judges set.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::support::{Desk, assert_says, fixture, slow_trials, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    let mut trials = trials![&["python3"];
        a_file_for_no_known_problem_is_told_the_next_step,
        moves_for_160585_start_with_o_and_a_board_is_taken_as_it_is,
    ];
    trials.extend(trials![&["gcc"];
        toe2_is_wrong_on_exactly_the_unfinished_boards,
    ]);
    trials.extend(slow_trials![&["python3"];
        exercism_wants_an_error_where_play_went_on,
        a_contest_program_is_judged_by_its_own_words,
        o_starts_in_160585,
        three_marks_are_tried_in_1846b,
        an_answer_to_another_problem_of_programmers_is_not_blamed,
    ]);
    trials.extend(slow_trials![&["gcc"];
        toe1_gets_its_format_and_a_hundred_boards_at_most,
        a_contest_program_that_keeps_state_is_given_an_input_that_shows_it,
        a_sample_for_3c_has_every_kind_of_board,
        every_board_of_3c_is_tried,
        tctctoe_gets_its_format,
    ]);
    trials.extend(slow_trials![&["node"];
        javascript_throws_exercisms_errors,
    ]);
    trials.extend(slow_trials![&["ruby"];
        ruby_raises_exercisms_errors,
    ]);
    trials
        .extend(slow_trials![&["python3"]; codewars_is_asked_only_the_boards_that_can_be_reached]);
    trials
}

/// The report on the fixture `name`, with the bug called `bug` switched on.
fn report(name: &str, bug: &str, args: &[&str]) -> Value {
    let desk = Desk::with(name, fixture("boards", name));
    desk.report_of(desk.command(args).args([name, "--no-sanitize"]).env("TTT_BUG", bug))
}

fn counts(report: &Value) -> Value {
    json!([report["problem"], report["status"], report["games"], report["failed"]])
}

fn exercism_wants_an_error_where_play_went_on() {
    assert_eq!(counts(&report("exercism.py", "", &[])), json!(["exercism", "AC", 19_683, 0]));
    let lax = report("exercism.py", "lax", &[]);
    assert_eq!(counts(&lax), json!(["exercism", "WA", 19_683, 316 + 96]));
    assert_says(&lax, "WA", &["after X had won (all 316) and", "after O had won (all 96)"]);
    assert_says(&report("exercism.py", "KeyError", &[]), "RE", &["KeyError"]);
}

fn javascript_throws_exercisms_errors() {
    assert_eq!(
        counts(&report("exercism.js", "", &[])),
        json!(["exercism", "WA", 19_683, 5_478 + 568])
    );
}

fn ruby_raises_exercisms_errors() {
    assert_eq!(
        counts(&report("exercism.rb", "", &[])),
        json!(["exercism", "WA", 19_683, 5_478 + 568])
    );
}

fn codewars_is_asked_only_the_boards_that_can_be_reached() {
    assert_eq!(counts(&report("codewars.py", "", &[])), json!(["codewars", "AC", 5_478, 0]));
    let wrong = report("codewars.py", "no draws", &[]);
    assert_eq!(counts(&wrong), json!(["codewars", "WA", 5_478, 16]));
    assert_eq!([&wrong["counterexample"]["expected"], &wrong["counterexample"]["got"]], [0, -1]);
    let drawn =
        report("codewars.py", "no draws", &["--moves", "board = [[1,1,2],[2,2,1],[1,1,2]]"]);
    assert_eq!(counts(&drawn), json!(["codewars", "WA", 1, 1]));
}

fn toe1_gets_its_format_and_a_hundred_boards_at_most() {
    assert_eq!(counts(&report("toe1.c", "", &[])), json!(["toe1", "AC", 19_683, 0]));
    let crash = report("toe1.c", "crash", &["--problem", "10363"]);
    assert_says(&crash, "RE", &["code 7"]);
    assert_eq!(crash["counterexample"]["board"], json!(["XXX", "...", "..."]));
}

fn a_contest_program_that_keeps_state_is_given_an_input_that_shows_it() {
    let desk = Desk::with("it.c", fixture("boards", "toe1.c"));
    let ran = desk.run(desk.command(&["it.c", "--no-sanitize"]).env("TTT_BUG", "stale"));
    assert!(ran.code == 1 && ran.out.contains("state leaks between boards"), "{ran:?}");
    assert!(ran.out.contains("To see it again, give it this input:\n2\n"), "{ran:?}");
}

fn toe2_is_wrong_on_exactly_the_unfinished_boards() {
    assert_eq!(counts(&report("toe2.c", "", &[])), json!(["toe2", "AC", 19_683, 0]));
    let wrong = report("toe2.c", "unfinished", &[]);
    assert_says(&wrong, "WA", &["it accepts boards where the game is not over (all 4,520)."]);
    assert_eq!(wrong["counterexample"]["board"], json!(["...", "...", "..."]));
}

fn a_sample_for_3c_has_every_kind_of_board() {
    let wrong = report("3c.c", "no draws", &["--quick"]);
    assert_says(&wrong, "WA", &["it fails boards where the game is drawn (all 16)."]);
    assert!(wrong["exhaustive"] == false && wrong["games"].as_u64() < Some(500), "{wrong}");
}

fn three_marks_are_tried_in_1846b() {
    let right = "
for _ in range(int(input())):
    b = input() + input() + input()
    lines = [b[:3], b[3:6], b[6:], b[::3], b[1::3], b[2::3], b[::4], b[2:7:2]]
    print(next((mark for mark in ['X', 'O', '+'] if mark * 3 in lines), 'DRAW'))
";
    let desk = Desk::with("a.py", right);
    assert_eq!(counts(&desk.report(&["a.py"])), json!(["1846b", "AC", 259_900, 0]));
    // 180,400 boards have no winner, and each mark wins a third of the rest.
    desk.write("b.py", right.replace(", '+'", ""));
    let wrong = desk.report(&["b.py", "--problem", "1846b"]);
    assert_eq!(counts(&wrong), json!(["1846b", "WA", 259_900, (259_900 - 180_400) / 3]));
    assert_says(&wrong, "WA", &["every board that has a line of `+`, and no other"]);
}

fn every_board_of_3c_is_tried() {
    assert_eq!(counts(&report("3c.c", "", &[])), json!(["3c", "AC", 19_683, 0]));
}

fn a_contest_program_is_judged_by_its_own_words() {
    let start = "def tictactoe(cells):\n    '''Judges one board.'''\n    return 'YES' if 'X' in cells else 'NO'\n";
    let desk = Desk::with(
        "it.py",
        format!("{start}for _ in range(int(input())): print(tictactoe(''), end='')"),
    );
    let joined = desk.report(&["it.py"]);
    assert_says(&joined, "WA", &["answers together on one line", "the last was: NONO"]);
    assert_eq!((&joined["problem"], &joined["diagnosis"]), (&json!("toe1"), &Value::Null));
    // This exit code means something only from a driver.
    desk.write("it.py", format!("{start}input(), exit(252)"));
    assert_says(&desk.report(&["it.py"]), "RE", &["code 252"]);
}

fn a_file_for_no_known_problem_is_told_the_next_step() {
    for code in ["def tic_tac_toe_checker(board): pass", "print(sum(map(int, input().split())))"] {
        let report = Desk::with("it.py", code).report(&["it.py"]);
        assert_says(&report, "skipped", &["--function", "--problem", "--call"]);
    }
}

fn o_starts_in_160585() {
    assert_eq!(counts(&report("programmers.py", "", &[])), json!([160_585, "AC", 19_683, 0]));
    let lax = report("programmers.py", "lax", &[]);
    assert_says(&lax, "WA", &["where play went on after O had won (all 316)"]);
    let board = lax["counterexample"]["board"].to_string();
    assert_eq!([board.matches('O').count(), board.matches('X').count()], [3, 3]);
}

fn moves_for_160585_start_with_o_and_a_board_is_taken_as_it_is() {
    let desk = Desk::with("a.py", "def solution(rows): return 7");
    for (moves, board, expected) in [
        ("[[0,0],[1,1],[0,1]]", ["OO.", ".X.", "..."], 1),
        (r#"["OO.",".X.","..."]"#, ["OO.", ".X.", "..."], 1),
        (r#"["XX.",".O.","..."]"#, ["XX.", ".O.", "..."], 0),
    ] {
        let report = desk.report(&["a.py", "--problem", "160585", "--moves", moves]);
        assert_eq!(
            report["counterexample"],
            json!({"board": board, "expected": expected, "got": 7})
        );
    }
}

fn an_answer_to_another_problem_of_programmers_is_not_blamed() {
    for (code, reason) in [
        ("def solution(board): return len(board)", "no solution in the file"),
        ("def solution(quiz): return ['O', 'X']", "no solution in the file"),
        ("def solution(numbers) return 1", "no solution in the file"),
        ("def solution(board): return ['O', 'X'].index(board[0][0])", "give --problem 160585"),
    ] {
        let desk = Desk::with("a.py", code);
        assert_says(&desk.report(&["a.py"]), "skipped", &[reason]);
        let chosen = desk.report(&["a.py", "--problem", "160585", "--moves", "[[0,0]]"]);
        assert!(chosen["status"] != "skipped" && chosen["problem"] == 160_585, "{chosen}");
    }
}

fn tctctoe_gets_its_format() {
    assert_eq!(counts(&report("tctctoe.c", "", &[])), json!(["tctctoe", "AC", 19_683, 0]));
    let wrong = report("tctctoe.c", "drawless", &[]);
    assert_says(&wrong, "WA", &["where the game is drawn (all 16). It answers 2 in place of 1."]);
}
