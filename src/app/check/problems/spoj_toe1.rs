//! SPOJ's TOE1, which UVa and Kattis set too: can a game reach each of these boards?

use super::boards::{self, BoardProblem, MOST_A_RUN};
use super::{Evidence, Problem, WholeProgram};
use crate::app::check::languages::Listing;

pub static PROBLEM: Problem = Problem {
    names: &["toe1", "10363", "tictactoe2"],
    title: "SPOJ TOE1, UVa 10363, Kattis tictactoe2",
    program: Some(WholeProgram {
        protocol: "a count and that many boards in, yes or no a line out",
        per_run: MOST_A_RUN,
        evidence,
    }),
    checker: |settings| BOARD_PROBLEM.checker(settings),
    ..Problem::USUAL
};

static BOARD_PROBLEM: BoardProblem = BoardProblem {
    write: |boards| {
        let each = boards.iter().map(|board| board.rows(['X', 'O', '.']).join("\n") + "\n");
        format!("{}\n{}", boards.len(), Vec::from_iter(each).join("\n")).into_bytes()
    },
    text: boards::strings,
    labels: &["yes", "no"],
    answers: |_, standing| vec![if standing.is_ok() { "yes" } else { "no" }],
    examples: &["X.OOO.XXX", "O.XXX.OOO"],
};

/// A game that asks "Play again?" has a yes and a no too, so there must be no such question.
fn evidence(listing: &Listing) -> Option<Evidence> {
    let has = |word| listing.strings().any(|string| string.eq_ignore_ascii_case(word));
    let is_prompt = |string: &str| {
        let asks = string.contains('?') || string.trim_end().ends_with(':');
        asks && string.contains(char::is_alphabetic) || string.contains("again")
    };
    let has_words = has("yes") && has("no") && (has("x") || has("xxx"));
    (has_words && !listing.strings().any(is_prompt)).then_some(Evidence::OwnWords)
}
