//! What a move costs in a solution to LeetCode 348.

use std::fmt;

use serde::Serialize;

use crate::support::text::time;

#[derive(Serialize)]
pub(crate) struct Cost {
    /// `None` if the timings do not settle it.
    #[serde(rename = "cost")]
    pub growth: Option<Growth>,
    /// On the last two boards that were timed.
    pub move_times: Option<[MoveTime; 2]>,
    /// The side of a board on which it could not be timed.
    #[serde(skip)]
    pub failed_on: Option<usize>,
}

/// How the time of a move grows with the board's side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(into = "&str")]
pub(crate) enum Growth {
    Constant,
    Linear,
    Quadratic,
}

impl From<Growth> for &str {
    fn from(growth: Growth) -> Self {
        ["O(1)", "O(n)", "O(n^2)"][growth as usize]
    }
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct MoveTime {
    pub n: usize,
    /// Whole nanoseconds.
    pub ns: f64,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let at = |MoveTime { n, ns }| match ns {
            ..1.0 => format!("too little to measure at n = {n}"),
            _ => format!("{} at n = {n}", time(ns)),
        };
        let times = self.move_times.map(|pair| format!(": {}", pair.map(at).join(", ")));
        let times = times.unwrap_or_default();
        if let Some(growth) = self.growth {
            return writeln!(f, "A move costs {}{times}.", <&str>::from(growth));
        }
        write!(f, "The timings do not settle what a move costs{times}.")?;
        if let Some(n) = self.failed_on {
            write!(
                f,
                " It could not be timed at n = {n}: it fails a game in which only player 1 moves, \
                 which the problem does not ask of it."
            )?;
        }
        writeln!(f)
    }
}
