//! Exercism's State of Tic-Tac-Toe: how does this board stand, or else what is wrong with it?

use super::boards::{self, BoardProblem, Standing, Tracks};
use super::{Candidate, Evidence, Function, Problem};
use crate::app::check::driver_protocol::{self, Gives, Takes};
use crate::app::check::languages::{Listing, Signature, SiteEnum};
use crate::game::{Board, Player, Unreachable, Verdict};

pub static PROBLEM: Problem = Problem {
    names: &["exercism"],
    title: "Exercism, State of Tic-Tac-Toe",
    function: Some(Function {
        name: "gamestate",
        signature: Signature {
            site_enum: Some(SiteEnum { name: "GameState", members: &["WIN", "DRAW", "ONGOING"] }),
            ..Signature::function(Takes::Texts, Gives::TextOrError)
        },
        candidates,
    }),
    checker: |settings| Tracks::checker(&USUAL, &TRACKS, settings),
    ..Problem::USUAL
};

fn candidates(listing: &Listing) -> Vec<Candidate> {
    let has_errors = listing.strings().any(|string| string.contains("Wrong turn order"));
    let evidence = if has_errors { Evidence::OwnName } else { Evidence::CommonName };
    // C#'s is a property, whose name means nothing outside its class.
    let mut found = Candidate::named(listing, "State", evidence);
    found.retain(|Candidate { definition, .. }| {
        definition.path().ends_with("TicTacToe.State") && definition.result.is_some()
    });
    // The later names are Java's and Go's.
    for name in ["gamestate", "determineState", "StateOfTicTacToe"] {
        found.extend(Candidate::named(listing, name, evidence));
    }
    found
}

const X_TWICE: &str = "error: Wrong turn order: X went twice";
const O_STARTED: &str = "error: Wrong turn order: O started";
const PLAYED_ON: &str = "error: Impossible board: game should have ended after the game was won";

/// A track's words for a win, a draw and a game that goes on; and then for its errors, which are
/// either the three above or one for them all.
type Words = &'static [&'static str];

const WORDS: Words = &["win", "draw", "ongoing", X_TWICE, O_STARTED, PLAYED_ON];
const JAVA: Words = &["WIN", "DRAW", "ONGOING", X_TWICE, O_STARTED, PLAYED_ON];
const GO: Words = &["win", "draw", "ongoing", "error"];
const CSHARP: Words = &["Win", "Draw", "Ongoing", "Invalid"];

const USUAL: BoardProblem = BoardProblem {
    write: |boards| driver_protocol::texts(boards.iter().map(|board| board.rows(['X', 'O', ' ']))),
    text: boards::strings,
    labels: WORDS,
    answers: |board, standing| answers(WORDS, board, standing),
    examples: &["XOOX..X..", "XOXXXOOXO", "...X.....", "XX.......", "OOX......", "XXXOOO..."],
};

static TRACKS: [(&str, BoardProblem); 3] = [
    (
        "java",
        BoardProblem {
            labels: JAVA,
            answers: |board, standing| answers(JAVA, board, standing),
            ..USUAL
        },
    ),
    (
        "go",
        BoardProblem {
            labels: GO,
            answers: |board, standing| answers(GO, board, standing),
            ..USUAL
        },
    ),
    (
        "csharp",
        BoardProblem {
            labels: CSHARP,
            answers: |board, standing| answers(CSHARP, board, standing),
            ..USUAL
        },
    ),
];

fn answers(words: Words, board: &Board, standing: Standing) -> Vec<&'static str> {
    // Where the counts are off and somebody has a line, two errors apply, and either is right.
    let has_line = board.lines(Player::A).chain(board.lines(Player::B)).next().is_some();
    let or_played_on = |error| [error].into_iter().chain(has_line.then_some(PLAYED_ON)).collect();
    match (standing, words) {
        (Ok(Verdict::A | Verdict::B), _) => vec![words[0]],
        (Ok(Verdict::Draw), _) => vec![words[1]],
        (Ok(Verdict::Pending), _) => vec![words[2]],
        (Err(_), &[_, _, _, only_error]) => vec![only_error],
        (Err(Unreachable::TooManyX), _) => or_played_on(X_TWICE),
        (Err(Unreachable::TooManyO), _) => or_played_on(O_STARTED),
        (Err(_), _) => vec![PLAYED_ON],
    }
}
