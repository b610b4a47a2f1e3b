//! Modules from CS50's AI course.

use libtest_mimic::Trial;
use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::verdict;
use crate::check::support::{Desk, assert_says, slow, trials};

/// A right module, made quick by remembering the value of each board.
const MODULE: &str = concat!(
    include_str!("../../../../benches/cs50/tictactoe.py"),
    "
known, search = {}, value
def value(board):
    key = str(board)
    if key not in known: known[key] = search(board)
    return known[key]
"
);

pub fn trials() -> Vec<Trial> {
    let all = trials![&["python3"];
        a_right_module_is_unbeatable,
        each_function_is_told_its_own_fault,
        a_loss_is_shown_beside_a_lesser_fault,
        shared_rows_and_a_move_left_on_the_board_are_faults,
        chance_among_best_moves_is_right_but_no_proof,
        an_order_that_varies_with_the_hash_seed_is_no_proof,
        an_exit_is_not_an_exception,
        an_endless_call_is_named,
    ];
    all.into_iter().map(slow).collect()
}

/// The report on the module, with `more` code after it.
fn check(more: &str, flags: &[&str]) -> Value {
    let desk = Desk::with("tictactoe.py", format!("{MODULE}{more}"));
    desk.report(&[&["tictactoe.py"], flags].concat())
}

fn each(report: &Value, field: &str) -> Value {
    report["functions"].as_object().unwrap().values().map(|it| it[field].clone()).collect()
}

fn a_right_module_is_unbeatable() {
    let report = check("X, O, EMPTY = 1, -1, 0", &[]);
    assert_eq!((&report["problem"], &report["games"]), (&json!("cs50"), &json!(5478)));
    assert_eq!(verdict(&report), json!(["AC", true, true]));
    assert_eq!(each(&report, "boards"), json!([4520, 4520, 4520, 5478, 5478, 958, 5478]));
}

fn each_function_is_told_its_own_fault() {
    // Each goes wrong only when `ttt` calls it, so that the others stay right.
    let faults = "
import sys
def spoil(right, wrong):
    return lambda *given: (right if sys._getframe(1).f_globals is globals() else wrong)(*given)
def careless(board, action):
    after = copy.deepcopy(board)
    if after[action[0]][action[1]]: raise ValueError
    after[action[0]][action[1]] = player(board)
    return after
player = spoil(player, lambda board: X)
actions = spoil(actions, lambda board: list(actions(board)))
result = spoil(result, careless)
terminal = spoil(terminal, lambda board: winner(board) is not None)
utility = spoil(utility, lambda board: 1 // len(actions(board)) * 0 + utility(board))
minimax = spoil(minimax, lambda board: minimax(board) or (0, 0))
";
    let report = check(faults, &[]);
    assert_eq!(verdict(&report), json!(["WA", true, true]));
    // O is to move on 2,097 boards. 16 are drawn, and 62 more are full.
    let failed = each(&report, "failed");
    assert_eq!([0, 1, 3, 4, 5, 6].map(|at| &failed[at]), [2097, 4520, 0, 16, 78, 958]);
    let negative = json!({
        "function": "result", "board": ["...", "...", "..."], "action": [-1, 0],
        "expected": "an exception", "got": ".../.../X..",
    });
    assert_eq!(report["functions"]["result"]["counterexample"], negative);
}

fn a_loss_is_shown_beside_a_lesser_fault() {
    let faults = "
def minimax(board): return min(actions(board), default=None)
def result(board, action):
    board[action[0]][action[1]] = player(board)
    return board
";
    let report = check(faults, &[]);
    assert_eq!(verdict(&report), json!(["WA", false, true]));
    assert_eq!(report["functions"]["result"]["failed"], 4520);
    // A bot that takes the first free square loses the first column, from its first reply.
    let moves = json!([[0, 0], [0, 1], [1, 0], [0, 2], [2, 0]]);
    assert_eq!(report["loss"], json!({"moves": moves, "blunder": 2}));
}

fn shared_rows_and_a_move_left_on_the_board_are_faults() {
    let shared = "
def initial_state(): return [[EMPTY] * 3] * 3
def result(board, action, careful=result):
    if any(board[0] is row for row in board[1:]):
        after = copy.deepcopy(board)
        after[action[0]][action[1]] = X
        return after
    return careful(board, action)
";
    let report = check(shared, &["--quick"]);
    assert_eq!(report["functions"]["result"]["counterexample"]["got"], "X../X../X..");
    let untidy = "
def minimax(board, tidy=minimax):
    move = tidy(board)
    if move: board[move[0]][move[1]] = player(board)
    return move
";
    let found = &check(untidy, &["--quick"])["functions"]["minimax"]["counterexample"];
    assert_eq!(found["got"], "a change to the board that it was given");
}

fn chance_among_best_moves_is_right_but_no_proof() {
    let chance = "
import random
plain = minimax
def minimax(board):
    return random.choice(CELLS) if len(actions(board)) == 9 else plain(board)
";
    assert_eq!(verdict(&check(chance, &[])), json!(["AC", null, false]));
}

fn an_order_that_varies_with_the_hash_seed_is_no_proof() {
    let by_hash = "
plain = minimax
def minimax(board):
    return CELLS[int(next(iter(set('012345678'))))] if len(actions(board)) == 9 else plain(board)
";
    assert_eq!(verdict(&check(by_hash, &[])), json!(["AC", null, false]));
}

fn an_exit_is_not_an_exception() {
    let exits = "
def result(board, action, careful=result):
    if action not in actions(board): __import__('sys').exit('no')
    return careful(board, action)
";
    let found = &check(exits, &["--quick"])["functions"]["result"]["counterexample"];
    assert_eq!([&found["expected"], &found["got"]], ["an exception", "an exit from the program"]);
}

fn an_endless_call_is_named() {
    let report = check("def player(board):\n    while True: pass", &["--time-limit", "0.2"]);
    assert_says(&report, "TLE", &["In player(.../.../...)"]);
}
