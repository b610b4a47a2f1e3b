//! The criteria by which a whole game is judged.

use std::fmt;

use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Criterion {
    /// It takes and draws each legal move, and passes the turn.
    Moves,
    /// It refuses a taken square or one off the board, and goes on as if that had not been tried.
    Refusals,
    /// It ends at each win, and at nothing less.
    Wins,
    /// It ends on a full board.
    Draws,
    /// It says rightly who won, or that it is a draw.
    Result,
    /// It never crashes or hangs.
    Runs,
    /// Its bot lost no game.
    Unbeaten,
}

impl Criterion {
    pub const ALL: [Self; 7] = [
        Self::Moves,
        Self::Refusals,
        Self::Wins,
        Self::Draws,
        Self::Result,
        Self::Runs,
        Self::Unbeaten,
    ];

    pub fn name(self) -> &'static str {
        ["moves", "refusals", "wins", "draws", "result", "runs", "unbeaten"][self as usize]
    }
}

/// How a game meets a criterion, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    Pass,
    /// There is no evidence either way.
    Unknown,
    /// There is a sign of a fault, which could not be confirmed. Users see it as unknown.
    Suspect,
    Fail,
}

impl Grade {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Unknown | Self::Suspect => "unknown",
            Self::Fail => "fail",
        }
    }
}

/// The criteria that apply to a game, each with its grade and a few words on why.
#[derive(Debug, Default)]
pub(crate) struct Criteria(pub Vec<(Criterion, Grade, String)>);

impl Criteria {
    /// `None` if the criterion does not apply.
    pub fn grade(&self, criterion: Criterion) -> Option<Grade> {
        self.0.iter().find(|(own, ..)| *own == criterion).map(|&(_, grade, _)| grade)
    }

    pub fn worst(&self) -> Grade {
        self.0.iter().map(|&(_, grade, _)| grade).max().unwrap_or(Grade::Unknown)
    }

    /// The names of those that have `grade`.
    pub fn with(&self, grade: Grade) -> Vec<&'static str> {
        self.0.iter().filter(|(_, own, _)| *own == grade).map(|(it, ..)| it.name()).collect()
    }
}

impl fmt::Display for Criteria {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(criterion, grade, remark)| {
            let line = format!("  {:10}{:9}{remark}", criterion.name(), grade.name());
            writeln!(f, "{}", line.trim_end())
        })
    }
}

impl Serialize for Criteria {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(it, grade, _)| (it.name(), grade.name())))
    }
}
