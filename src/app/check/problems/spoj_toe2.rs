//! SPOJ's TOE2, which Baekjoon sets too: can a game end on each of these boards?

use super::boards::{self, BoardProblem, MOST_A_RUN};
use super::{Evidence, Problem, WholeProgram};
use crate::game::Verdict;

pub static PROBLEM: Problem = Problem {
    names: &["toe2", "7682"],
    title: "SPOJ TOE2, Baekjoon 7682",
    program: Some(WholeProgram {
        protocol: "a board a line and then `end` in, valid or invalid a line out",
        per_run: MOST_A_RUN,
        evidence: |listing| {
            let has = |word| listing.strings().any(|string| string == word);
            (has("valid") && has("invalid") && (has("X") || has("O"))).then_some(Evidence::OwnWords)
        },
    }),
    checker: |settings| BOARD_PROBLEM.checker(settings),
    ..Problem::USUAL
};

static BOARD_PROBLEM: BoardProblem = BoardProblem {
    write: |boards| {
        let lines = boards.iter().map(|board| board.rows(['X', 'O', '.']).concat() + "\n");
        (String::from_iter(lines) + "end\n").into_bytes()
    },
    text: boards::strings,
    labels: &["valid", "invalid"],
    answers: |_, standing| match standing {
        Ok(Verdict::Pending) | Err(_) => vec!["invalid"],
        Ok(_) => vec!["valid"],
    },
    examples: &["XXXOO.XXX", "XOXOXOXOX", "XXOOOXXOX", "XO.OX...X", ".XXX.XOOO"],
};
