//! Codeforces 3C: whose turn is it on this board, or else how has the game ended?

use super::boards::{self, BoardProblem};
use super::{Evidence, Problem, WholeProgram};
use crate::game::{Player, Verdict};

pub static PROBLEM: Problem = Problem {
    names: &["3c"],
    title: "Codeforces 3C, Tic-tac-toe",
    program: Some(WholeProgram {
        protocol: "one board in, how it stands out",
        per_run: 1,
        evidence: |listing| {
            let has = |words| listing.strings().any(|string| string.contains(words));
            (has("illegal") && has("player won")).then_some(Evidence::OwnWords)
        },
    }),
    checker: |settings| BOARD_PROBLEM.checker(settings),
    ..Problem::USUAL
};

static BOARD_PROBLEM: BoardProblem = BoardProblem {
    // The second player's mark is a zero.
    write: |boards| {
        let rows = boards.iter().flat_map(|board| board.rows(['X', '0', '.']));
        String::from_iter(rows.map(|row| row + "\n")).into_bytes()
    },
    text: boards::strings,
    labels: &[
        "first",
        "second",
        "illegal",
        "the first player won",
        "the second player won",
        "draw",
    ],
    answers: |board, standing| {
        vec![match standing {
            Ok(Verdict::Pending) if board.count(Player::A) == board.count(Player::B) => "first",
            Ok(Verdict::Pending) => "second",
            Ok(Verdict::A) => "the first player won",
            Ok(Verdict::B) => "the second player won",
            Ok(Verdict::Draw) => "draw",
            Err(_) => "illegal",
        }]
    },
    examples: &["XOX.O..X."],
};
