//! LeetCode 794: can a game reach this board?

use super::boards::{self, BoardProblem};
use super::{Candidate, Evidence, Function, Problem};
use crate::app::check::driver_protocol::{self, Gives, Takes};
use crate::app::check::languages::Signature;

pub static PROBLEM: Problem = Problem {
    names: &["794"],
    title: "LeetCode, Valid Tic-Tac-Toe State",
    function: Some(Function {
        name: "validTicTacToe",
        signature: Signature::function(Takes::Texts, Gives::Boolean),
        candidates: |listing| Candidate::named(listing, "validTicTacToe", Evidence::OwnName),
    }),
    checker: |settings| BOARD_PROBLEM.checker(settings),
    ..Problem::USUAL
};

static BOARD_PROBLEM: BoardProblem = BoardProblem {
    write: |boards| driver_protocol::texts(boards.iter().map(|board| board.rows(['X', 'O', ' ']))),
    text: boards::strings,
    labels: &["true", "false"],
    answers: |_, standing| vec![if standing.is_ok() { "true" } else { "false" }],
    examples: &["O........", "XOX.X....", "XOXO.OXOX"],
};
