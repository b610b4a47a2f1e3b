//! `ttt compare FILE...`. No trial here depends on a time: `timing` has unit tests for that.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::support::{Desk, GAMES, fixture, slow_trials, trials};
use crate::common::Ran;

pub fn trials() -> Vec<libtest_mimic::Trial> {
    let mut trials = trials![&[]; files_for_different_problems_and_stray_flags_are_refused];
    trials.extend(slow_trials![&["python3"];
        each_attempt_gets_a_row_and_a_wrong_one_its_counterexample,
        attempts_may_share_a_name_or_have_similar_ones,
        what_cannot_be_timed_keeps_its_row_and_sets_the_exit_code,
        a_move_in_348_is_given_its_cost,
        whole_programs_are_timed_too,
    ]);
    trials.extend(slow_trials![&["gcc"];
        a_file_is_judged_with_the_sanitizers,
        a_small_leak_is_timed_all_the_same,
        a_contest_program_may_hold_to_its_limit,
    ]);
    trials
}

impl Desk {
    fn compare(&self, args: &[&str]) -> Ran {
        self.run(&mut self.subcommand("compare", args))
    }
}

/// Each row's name and status, and whether it has a time.
fn rows(ran: &Ran) -> Value {
    let [table] = &ran.json()[..] else { panic!("{ran:?}") };
    let row = |row: &Value| json!([row["name"], row["status"], row["ns_per_game"].is_f64()]);
    table["solutions"].as_array().unwrap().iter().map(row).collect()
}

fn right() -> String {
    fixture("python", "1275")
}

/// It takes the anti-diagonal for no line.
fn wrong() -> String {
    right().replace(", 84)", ")")
}

fn files_for_different_problems_and_stray_flags_are_refused() {
    let desk = Desk::with("a.py", right());
    desk.write("b.py", fixture("python", "348"));
    for (args, error) in [
        (&["a.py", "b.py"][..], "different problems: a.py answers 1275, and b.py answers 348"),
        (&["a.py", "--board", "4"], "cannot be used with"),
        (&["--quick"], "<FILE>"),
        (&["missing.py"], "missing.py"),
    ] {
        let ran = desk.compare(args);
        assert!(ran.code == 2 && ran.err.contains(error), "{ran:?}");
    }
}

fn each_attempt_gets_a_row_and_a_wrong_one_its_counterexample() {
    let desk = Desk::with("two.py", wrong().replace("Solution", "Masks") + &right());
    let ran = desk.compare(&["two.py", "--quick"]);
    assert_eq!(ran.code, 1, "{ran:?}");
    let starts = Vec::from_iter(
        ran.out.lines().map(|line| Vec::from_iter(line.split_whitespace().take(5)).join(" ")),
    );
    assert_eq!(
        starts[2..5],
        [
            "solution result games failed time",
            "two.py: Masks.tictactoe (line 2) WA",
            "two.py: Solution.tictactoe (line 11) AC"
        ]
    );
    let (_, under) =
        ran.out.split_once("\ntwo.py: Masks.tictactoe (line 2)\nWrong answer").unwrap();
    assert!(
        under.contains("expected A, got Pending") && under.contains("anti-diagonal"),
        "{under}"
    );
}

fn attempts_may_share_a_name_or_have_similar_ones() {
    let desk = Desk::with("same.py", wrong() + &right());
    let function = |code: String, name: &str| {
        code.replace("class Solution:\n    def tictactoe(self, ", &format!("def {name}("))
    };
    desk.write("like.py", function(right(), "tictactoe1") + &function(wrong(), "tictactoe2"));
    assert_eq!(
        rows(&desk.compare(&["same.py", "like.py", "--quick", "--json"])),
        json!([
            ["same.py: Solution.tictactoe (line 2)", "WA", true],
            ["same.py: Solution.tictactoe (line 11)", "AC", true],
            ["like.py: tictactoe1 (line 1)", "AC", true],
            ["like.py: tictactoe2 (line 9)", "WA", true],
        ])
    );
}

fn what_cannot_be_timed_keeps_its_row_and_sets_the_exit_code() {
    let desk = Desk::with("mine/right.py", right());
    desk.write("mine/other.py", "def helper(): pass");
    desk.write("crash.py", "def tictactoe(moves): return moves[99]");
    let compare = |files: &[&str]| desk.compare(&[files, &["--cases", GAMES, "--json"]].concat());
    let in_folder = compare(&["mine"]);
    assert_eq!((in_folder.code, rows(&in_folder)), (0, json!([["mine/right.py", "AC", true]])));
    let crash = compare(&["crash.py", "mine"]);
    assert_eq!((crash.code, &rows(&crash)[0]), (1, &json!(["crash.py", "RE", false])));
    let named = compare(&["mine/other.py", "crash.py"]);
    assert_eq!((named.code, &rows(&named)[0]), (1, &json!(["mine/other.py", "skipped", false])));
    assert!(named.err.contains("mine/other.py: no solution in the file"), "{named:?}");
}

fn a_move_in_348_is_given_its_cost() {
    let desk = Desk::with("a.py", fixture("python", "348"));
    let ran = desk.compare(&["a.py", "--quick", "--json"]);
    assert_eq!(rows(&ran), json!([["a.py", "AC", true]]));
    assert!(ran.json()[0]["solutions"][0]["move_times"][1]["n"].as_u64() >= Some(24), "{ran:?}");
    assert!(desk.compare(&["a.py", "--quick"]).out.contains("ratio  a move\n"));
}

fn whole_programs_are_timed_too() {
    let imports = "import json, sys\nfrom collections import *\nfrom typing import *\n";
    let start = imports.to_owned() + &right().replace("tictactoe", "judge");
    let desk = Desk::with(
        "many.py",
        format!("{start}for line in sys.stdin: print(Solution().judge(json.loads(line)))"),
    );
    desk.write("one.py", format!("{start}print(Solution().judge(json.loads(input())))"));
    let ran = desk.compare(&["many.py", "one.py", "--cases", GAMES]);
    assert!(ran.code == 0 && !ran.out.contains("Not timed"), "{ran:?}");
    assert!(ran.out.contains("for each input, which is part of the time: one.py."), "{ran:?}");
}

fn a_file_is_judged_with_the_sanitizers() {
    let right = fixture("c", "1275");
    let desk = Desk::with(
        "past.c",
        right.replace("bool full", "volatile int past = moves[0][2]; bool full"),
    );
    desk.write("right.c", right);
    let ran = desk.compare(&["past.c", "right.c", "--quick", "--json"]);
    assert_eq!(rows(&ran), json!([["past.c", "RE", false], ["right.c", "AC", true]]));
}

fn a_small_leak_is_timed_all_the_same() {
    let leak = "static char *volatile kept; *(kept = malloc(2000)) = 1; bool full";
    let desk = Desk::with("a.c", fixture("c", "1275").replace("bool full", leak));
    assert_eq!(rows(&desk.compare(&["a.c", "--quick", "--json"])), json!([["a.c", "AC", true]]));
}

fn a_contest_program_may_hold_to_its_limit() {
    let desk = Desk::with("a.c", fixture("boards", "toe1.c"));
    let ran = desk.run(desk.subcommand("compare", &["a.c", "--json"]).env("TTT_BUG", ""));
    assert_eq!(rows(&ran), json!([["a.c", "AC", true]]));
}
