//! Case files: a game, and the answer that it should get.

mod format;
pub(crate) mod load;
#[cfg(feature = "cli")]
mod write;
pub(crate) mod written;

use std::fmt;
use std::path::{Path, PathBuf};

use crate::game::{Cause, Game, IllegalMove, Move, Rules, Verdict};
use crate::support::text::printable;

/// A game, and the answer that it should get.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// What the case is called, if its file's path does not say enough.
    pub name: Option<String>,
    /// Why the case exists.
    pub note: Option<String>,
    /// The board.
    pub rules: Rules,
    /// The moves, which may be illegal.
    pub moves: Vec<Move>,
    /// The right answer.
    pub expected: Expected,
}

/// The answer that a case calls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    /// The game is legal, and stands so.
    Legal(Verdict),
    /// The game is illegal. A case may add why, and the number of the move.
    Invalid(Option<(Cause, usize)>),
}

/// A file of cases that cannot be used. It shows as the path, then the place and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}", printable(&format!("{}: {problem}", file.display())))]
pub struct CaseError {
    file: PathBuf,
    problem: String,
}

impl CaseError {
    pub(crate) fn new(file: &Path, problem: impl ToString) -> Self {
        Self { file: file.to_owned(), problem: problem.to_string() }
    }
}

impl Case {
    /// A case that expects what the referee says of `moves`.
    pub(crate) fn refereed(rules: Rules, moves: &[Move]) -> Self {
        let expected = match Game::from_moves(rules, moves) {
            Ok(game) => Expected::Legal(game.verdict()),
            Err(IllegalMove { cause, number, .. }) => Expected::Invalid(Some((cause, number))),
        };
        Self { name: None, note: None, rules, moves: moves.to_vec(), expected }
    }

    /// What the referee says, if that is not what the case expects.
    pub fn dispute(&self) -> Option<Expected> {
        match (Self::refereed(self.rules, &self.moves).expected, self.expected) {
            (Expected::Invalid(_), Expected::Invalid(None)) => None,
            (ruling, expected) => (ruling != expected).then_some(ruling),
        }
    }
}

impl Expected {
    /// The word that stands for it in a case file.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Legal(verdict) => verdict.as_str(),
            Self::Invalid(_) => "Invalid",
        }
    }

    /// Reads such a word, in any letter case.
    pub(crate) fn parse(word: &str) -> Result<Self, String> {
        (Verdict::ALL.map(Self::Legal).into_iter().chain([Self::Invalid(None)]))
            .find(|expected| expected.word().eq_ignore_ascii_case(word))
            .ok_or_else(|| format!("{word:?} is none of A, B, Draw, Pending and Invalid"))
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Invalid(Some((cause, number))) => write!(f, "Invalid at move {number}: {cause}"),
            _ => f.write_str(self.word()),
        }
    }
}
