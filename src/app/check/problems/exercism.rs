//! Exercism's State of Tic-Tac-Toe: how does this board stand, or else what is wrong with it?

use super::boards::{self, BoardProblem, Standing};
use super::{Candidate, Evidence, Function, Problem};
use crate::app::check::driver_protocol::{self, Gives, Takes};
use crate::app::check::languages::Signature;
use crate::game::{Board, Player, Unreachable, Verdict};

pub static PROBLEM: Problem = Problem {
    names: &["exercism"],
    title: "Exercism, State of Tic-Tac-Toe",
    function: Some(Function {
        name: "gamestate",
        signature: Signature::function(Takes::Texts, Gives::TextOrError),
        // The other names are Java's and Go's.
        candidates: |listing| {
            let has_errors = listing.strings().any(|string| string.contains("Wrong turn order"));
            let evidence = if has_errors { Evidence::OwnName } else { Evidence::CommonName };
            let names = ["gamestate", "determineState", "StateOfTicTacToe"].into_iter();
            names.flat_map(|name| Candidate::named(listing, name, evidence)).collect()
        },
    }),
    checker: |settings| BOARD_PROBLEM.checker(settings),
    ..Problem::USUAL
};

const X_TWICE: &str = "error: Wrong turn order: X went twice";
const O_STARTED: &str = "error: Wrong turn order: O started";
const PLAYED_ON: &str = "error: Impossible board: game should have ended after the game was won";

static BOARD_PROBLEM: BoardProblem = BoardProblem {
    write: |boards| driver_protocol::texts(boards.iter().map(|board| board.rows(['X', 'O', ' ']))),
    text: boards::strings,
    labels: &["win", "draw", "ongoing", X_TWICE, O_STARTED, PLAYED_ON],
    answers,
    examples: &["XOOX..X..", "XOXXXOOXO", "...X.....", "XX.......", "OOX......", "XXXOOO..."],
};

fn answers(board: &Board, standing: Standing) -> Vec<&'static str> {
    // Where the counts are off and somebody has a line, two errors apply, and either is right.
    let has_line = board.lines(Player::A).chain(board.lines(Player::B)).next().is_some();
    let or_played_on = |error| [error].into_iter().chain(has_line.then_some(PLAYED_ON)).collect();
    match standing {
        Ok(Verdict::A | Verdict::B) => vec!["win"],
        Ok(Verdict::Draw) => vec!["draw"],
        Ok(Verdict::Pending) => vec!["ongoing"],
        Err(Unreachable::TooManyX) => or_played_on(X_TWICE),
        Err(Unreachable::TooManyO) => or_played_on(O_STARTED),
        Err(_) => vec![PLAYED_ON],
    }
}
