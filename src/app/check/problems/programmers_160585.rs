//! Programmers 160585: can a game that O starts reach this board?

use serde_json::json;

use super::boards::{BoardProblem, Unconfirmed};
use super::{Candidate, Evidence, Function, Problem};
use crate::app::check::driver_protocol::{self, Gives, Takes};
use crate::app::check::languages::{Listing, Signature};
use crate::game::Player;

pub static PROBLEM: Problem = Problem {
    names: &["160585"],
    title: "Programmers, Tic-Tac-Toe Alone",
    function: Some(Function {
        name: "solution",
        signature: Signature::function(Takes::Texts, Gives::Integer),
        candidates: |listing| Candidate::named(listing, "solution", Evidence::CommonName),
    }),
    may_be_meant,
    checker: |settings| Unconfirmed::checker(&PROBLEM, &BOARD_PROBLEM, Player::B, settings),
    ..Problem::USUAL
};

static BOARD_PROBLEM: BoardProblem = BoardProblem {
    write: |boards| driver_protocol::texts(boards.iter().map(|board| board.rows(['X', 'O', '.']))),
    text: |board| json!(board.rows(['X', 'O', '.'])).to_string(),
    labels: &["1", "0"],
    answers: |_, standing| vec![if standing.is_ok() { "1" } else { "0" }],
    examples: &["O.X.O...X", "OOO...XXX", "....X....", "........."],
};

/// Every answer on the site is called `solution`. Other problems there have a `board`, and others
/// have the marks O and X, so it takes both.
fn may_be_meant(listing: &Listing) -> bool {
    let has = |words: [&str; 2]| listing.strings().any(|string| words.contains(&string));
    let solutions = listing.definitions(|name| name == "solution");
    let takes_board = solutions.iter().any(|solution| solution.has_parameter_with("board"));
    takes_board && has(["O", "OOO"]) && has(["X", "XXX"]) && !listing.reads_input()
}
