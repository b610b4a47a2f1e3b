//! What grading found.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::game::{Move, Rules};
use crate::support::text::{counted, grouped, printable};

/// How a solution did. It shows as the usual code of online judges: `AC`, `WA` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// `AC`: right on every game.
    Accepted,
    /// `WA`: wrong on some.
    WrongAnswer,
    /// `CE`: it does not build.
    CompileError,
    /// `RE`: it crashed, panicked or quit.
    RuntimeError,
    /// `TLE`: it took too long over a game.
    TimeLimit,
    /// `MLE`: it used too much memory.
    MemoryLimit,
    /// `OLE`: it printed too much.
    OutputLimit,
    /// `skipped`: it was not run.
    Skipped,
}

impl Status {
    /// The status in code and in words.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "Accepted"),
            Self::WrongAnswer => ("WA", "Wrong answer"),
            Self::CompileError => ("CE", "Compile error"),
            Self::RuntimeError => ("RE", "Runtime error"),
            Self::TimeLimit => ("TLE", "Time limit exceeded"),
            Self::MemoryLimit => ("MLE", "Memory limit exceeded"),
            Self::OutputLimit => ("OLE", "Output limit exceeded"),
            Self::Skipped => ("skipped", "Skipped"),
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.names().0)
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What grading found. It shows as a headline, then the failing game and the diagnosis.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// How the solution did.
    pub status: Status,
    /// The number of distinct games judged. A crash or a limit ends the run early.
    pub games: usize,
    /// How many of them it failed.
    pub failed: usize,
    /// Whether those were all the games there are.
    pub exhaustive: bool,
    /// The game that ended the run, or else a shortest failing game.
    pub counterexample: Option<Counterexample>,
    /// What the failures have in common.
    pub diagnosis: Option<String>,
    /// What the solution or its compiler said: a panic, a traceback, or the like.
    pub message: Option<String>,
    /// What its inputs are called.
    pub(crate) noun: &'static str,
}

/// A game that a solution fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The board.
    pub rules: Rules,
    /// The game.
    pub moves: Vec<Move>,
    /// The right answer.
    pub expected: &'static str,
    /// The solution's answer, if it gave one.
    pub got: Option<String>,
    /// The input on one line, ready to paste.
    pub(crate) text: String,
    pub(crate) drawing: String,
    /// The input as the fields of a JSON object.
    pub(crate) json: Value,
}

impl Report {
    /// A report that has nothing but its status.
    pub(crate) fn new(status: Status) -> Self {
        Self {
            status,
            games: 0,
            failed: 0,
            exhaustive: false,
            counterexample: None,
            diagnosis: None,
            message: None,
            noun: "game",
        }
    }

    /// The result in one line.
    pub(crate) fn headline(&self) -> String {
        let (words, games) = (self.status.names().1, counted(self.games, self.noun));
        match self.status {
            Status::Accepted if self.exhaustive => format!("{words}: all {games}"),
            Status::Accepted => format!("{words}: {games}, not exhaustive"),
            Status::WrongAnswer if self.exhaustive => {
                format!("{words}: {} of {games}", grouped(self.failed))
            }
            Status::WrongAnswer => {
                format!("{words}: {} of {games}, not exhaustive", grouped(self.failed))
            }
            _ => words.to_owned(),
        }
    }

    /// All that follows the headline, each line ended; empty if there is nothing to add.
    pub(crate) fn details(&self) -> String {
        let label = match (self.status, self.noun) {
            (Status::WrongAnswer, "game") => "Shortest",
            (Status::WrongAnswer, _) => "Fewest marks",
            (_, "game") => "Game",
            _ => "Board",
        };
        let parts = [
            self.counterexample.as_ref().map(|game| format!("{label}: {game}")),
            self.diagnosis.as_ref().map(|diagnosis| format!("Pattern: {diagnosis}")),
            self.message.clone(),
        ];
        parts
            .into_iter()
            .flatten()
            .map(|part| printable(&part).trim_end().to_owned() + "\n")
            .collect()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n{}", self.headline(), self.details())
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.text)?;
        self.drawing.lines().try_for_each(|line| writeln!(f, "  {line}"))?;
        write!(f, "  expected {}", self.expected)?;
        match self.got.as_deref() {
            Some("") => write!(f, ", got an empty answer"),
            Some(got) => write!(f, ", got {got}"),
            None => Ok(()),
        }
    }
}
