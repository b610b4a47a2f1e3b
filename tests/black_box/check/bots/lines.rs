//! Bots that read a board a line.

use libtest_mimic::Trial;
use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::{greedy, verdict};
use crate::check::support::{Desk, assert_says, slow, trials};

const GREEDY: &str = include_str!("../../../../docs/examples/rules.py");

pub fn trials() -> Vec<Trial> {
    let all = trials![&["python3"];
        a_lost_game_is_counted_and_saved,
        a_side_may_be_unbeatable_alone,
        a_loss_is_no_fault_where_only_the_rules_are_judged,
        a_random_opening_is_only_sampled,
        a_bot_that_varies_by_process_or_by_second_is_never_unbeatable,
        chance_in_the_source_withholds_the_proof,
        a_move_that_is_none_is_a_foul,
        a_crash_names_its_board,
        a_bot_need_not_expect_the_end_of_its_input,
        the_adapter_in_the_manual_works,
    ];
    all.into_iter().map(slow).collect()
}

/// The report on the greedy bot, with `edits` made to it.
fn check(edits: &[(&str, &str)], flags: &[&str]) -> Value {
    let code = edits.iter().fold(GREEDY.to_owned(), |code, (old, new)| {
        assert!(code.contains(old), "{old}");
        code.replace(old, new)
    });
    Desk::with("bot.py", code).report(&[&["bot.py", "--problem", "bot"], flags].concat())
}

fn a_lost_game_is_counted_and_saved() {
    let desk = Desk::with("bot.py", GREEDY);
    let report = desk.report(&["--problem", "bot", "--cmd", "python3 bot.py", "--save", "."]);
    let [first, second] = greedy();
    assert_eq!(report["play"], json!({"first": first, "second": second}));
    assert_eq!(verdict(&report), json!(["WA", false, true]));
    assert_eq!([&report["games"], &report["failed"]], [583, 12]);
}

fn a_side_may_be_unbeatable_alone() {
    let report = check(&[], &["--side", "first"]);
    assert_eq!(report["play"], json!({"first": greedy()[0], "second": null}));
    assert_eq!(verdict(&report), json!(["AC", true, true]));
}

fn a_loss_is_no_fault_where_only_the_rules_are_judged() {
    let report = check(&[], &["--rules-only"]);
    assert_eq!(verdict(&report), json!(["AC", false, true]));
    assert_eq!(report["play"]["second"], greedy()[1]);
}

fn a_random_opening_is_only_sampled() {
    let opening = "    if len(free) == 9: return __import__('random').choice([0, 2, 4, 6, 8])\n    return free[0]";
    let report = check(&[("    return free[0]", opening)], &["--side", "first"]);
    assert_eq!(report["exhaustive"], false);
    assert_ne!(report["unbeatable"], true);
}

fn a_bot_that_varies_by_process_or_by_second_is_never_unbeatable() {
    // Neither has a word that gives it away.
    let by_hash = "int(next(iter({'0', '2', '6', '8'})))";
    let by_clock = "int(getattr(__import__('time'), 'time')()) % 9";
    for choice in [by_hash, by_clock] {
        let opening = format!("    if len(free) == 9: return {choice}\n    return free[0]");
        let report = check(&[("    return free[0]", &opening)], &["--side", "first"]);
        assert!(report["notes"].to_string().contains("It plays at random"), "{report}");
        assert_ne!(report["unbeatable"], true);
    }
}

fn chance_in_the_source_withholds_the_proof() {
    let rare = "    if random.random() < 1e-12: return free[-1]\n    return free[0]";
    let edits = [("    return free[0]", rare), ("import sys", "import sys, random")];
    let report = check(&edits, &["--side", "first"]);
    assert_eq!(verdict(&report), json!(["AC", null, false]));
    assert_says(&report, "AC", &["`random` in bot.py"]);
    assert_eq!(verdict(&check(&edits[1..], &["--side", "first"])), json!(["AC", true, true]));
}

fn a_move_that_is_none_is_a_foul() {
    for (answer, said) in [("5", "plays square 5, which is taken"), ("0", "answers `0`")] {
        let odd = format!("print({answer} if board == '....X....' else choose(");
        let report = check(&[("print(choose(", &odd)], &["--side", "second"]);
        assert_eq!((&report["status"], &report["foul"]["moves"]), (&json!("WA"), &json!([[1, 1]])));
        assert!(report["foul"]["message"].as_str().unwrap().contains(said), "{report}");
    }
}

fn a_crash_names_its_board() {
    let report = check(
        &[("    mine, theirs =", "    assert board != 'X...O...X'\n    mine, theirs =")],
        &[],
    );
    assert_says(&report, "RE", &["On the board X...O...X", "AssertionError"]);
    assert_eq!(report["unbeatable"], Value::Null);
}

fn a_bot_need_not_expect_the_end_of_its_input() {
    let report = check(&[("in sys.stdin", "in iter(lambda: input(), None)")], &["--side", "first"]);
    assert_eq!(report["play"]["first"], greedy()[0]);
}

fn the_adapter_in_the_manual_works() {
    let page = include_str!("../../../../docs/bots.md");
    let adapter = page.split_once("```python").unwrap().1.split_once("```").unwrap().0;
    let desk = Desk::with("adapter.py", adapter);
    let best_move = "def best_move(grid, mark):
    board = ''.join(sum(grid, [])).replace(' ', '.')
    return divmod(choose(board, mark, 'XO'.replace(mark, '')), 3)";
    desk.write("mybot.py", GREEDY.split_once("for text").unwrap().0.to_owned() + best_move);
    assert_eq!(desk.report(&["adapter.py", "--problem", "bot"])["play"]["second"], greedy()[1]);
}
