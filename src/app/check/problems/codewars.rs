//! Codewars' Tic-Tac-Toe Checker: how does this board, which a game can reach, stand?

use serde_json::json;

use super::boards::BoardProblem;
use super::{Candidate, Evidence, Function, Problem};
use crate::app::check::driver_protocol::{self, Gives, Takes};
use crate::app::check::languages::Signature;
use crate::game::{Board, Move, Player, Verdict};

pub static PROBLEM: Problem = Problem {
    names: &["codewars"],
    title: "Codewars, Tic-Tac-Toe Checker",
    function: Some(Function {
        name: "isSolved",
        signature: Signature::function(Takes::Grid, Gives::Integer),
        candidates: |listing| Candidate::named(listing, "isSolved", Evidence::CommonName),
    }),
    checker: |settings| BOARD_PROBLEM.checker(settings),
    ..Problem::USUAL
};

static BOARD_PROBLEM: BoardProblem = BoardProblem {
    write: |boards| driver_protocol::numbers(boards.iter().map(rows)),
    text: |board| format!("board = {}", json!(Vec::from_iter(rows(board)))),
    labels: &["1", "2", "0", "-1"],
    answers: |_, standing| match standing {
        Ok(Verdict::A) => vec!["1"],
        Ok(Verdict::B) => vec!["2"],
        Ok(Verdict::Draw) => vec!["0"],
        Ok(Verdict::Pending) => vec!["-1"],
        Err(_) => vec![],
    },
    examples: &["..X.XOOX.", "XXX.OO..."],
};

/// Each cell is 0 if it is empty, 1 for X and 2 for O.
fn rows(board: &Board) -> impl Iterator<Item = [u8; 3]> {
    (0..3)
        .map(|row| [0, 1, 2].map(|col| board.owner(Move::new(row, col)).map_or(0, Player::number)))
}
