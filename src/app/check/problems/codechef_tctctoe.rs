//! CodeChef's TCTCTOE: is the game on each of these boards over, going on, or impossible?

use super::boards::{self, BoardProblem, MOST_A_RUN, Unconfirmed};
use super::{Evidence, Problem, WholeProgram};
use crate::app::check::languages::Listing;
use crate::game::{Player, Verdict};

pub static PROBLEM: Problem = Problem {
    names: &["tctctoe"],
    title: "CodeChef TCTCTOE, Tic Tac Toe",
    program: Some(WholeProgram {
        protocol: "a count and that many boards in, 1, 2 or 3 a line out",
        per_run: MOST_A_RUN,
        evidence,
    }),
    checker: |settings| Unconfirmed::checker(&PROBLEM, &BOARD_PROBLEM, Player::A, settings),
    ..Problem::USUAL
};

static BOARD_PROBLEM: BoardProblem = BoardProblem {
    write: |boards| {
        let rows = boards.iter().flat_map(|board| board.rows(['X', 'O', '_']));
        format!("{}\n{}", boards.len(), String::from_iter(rows.map(|row| row + "\n"))).into_bytes()
    },
    text: boards::strings,
    labels: &["1", "2", "3"],
    answers: |_, standing| match standing {
        Ok(Verdict::Pending) => vec!["2"],
        Ok(_) => vec!["1"],
        Err(_) => vec!["3"],
    },
    examples: &["XOXXXOO.O", "XXXOOO...", "XOXOX.XO."],
};

/// Its answers are mere numbers, so the signs are its name, or else its marks. A game has those
/// too, but it talks to its player. Many solutions never name the empty square, and one that names
/// it `.` is for another problem.
fn evidence(listing: &Listing) -> Option<Evidence> {
    let has = |word| listing.strings().any(|string| string == word);
    let is_word = |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    let is_talk = |string: &str| string.contains(' ') && string.split([' ', ':', '?']).any(is_word);
    let has_marks = has("X") && has("O") && !has(".") && !listing.strings().any(is_talk);
    if listing.text().contains("TCTCTOE") || has_marks && has("_") {
        return Some(Evidence::OwnWords);
    }
    has_marks.then_some(Evidence::FewWords)
}
