//! SPOJ's TOE1, which UVa and Kattis set too: can a game reach each of these boards?

use super::boards::{self, BoardProblem, MOST_A_RUN};
use super::{Problem, Strength, WholeProgram};
use crate::app::check::languages::Listing;

pub static PROBLEM: Problem = Problem {
    names: &["toe1", "10363", "tictactoe2"],
    title: "SPOJ TOE1, UVa 10363, Kattis tictactoe2",
    program: Some(WholeProgram {
        protocol: "a count and that many boards in, yes or no a line out",
        per_run: MOST_A_RUN,
        claim,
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
fn claim(listing: &Listing) -> Option<Strength> {
    let has = |words: &[&str]| listing.strings().any(|it| words.contains(&&*it.to_lowercase()));
    let asks = listing
        .strings()
        .any(|it| it.contains('?') || it.trim_end().ends_with(':') || it.contains("again"));
    (has(&["yes"]) && has(&["no"]) && has(&["x", "xxx"]) && !asks).then_some(Strength::Recognised)
}
