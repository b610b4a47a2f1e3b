//! Grading a solution's answers, whatever the problem.
//!
//! A [`TestSet`] holds inputs and knows their right answers. A [`Tally`] takes a solution's answers,
//! and makes the [`Report`]: it finds a smallest failure, and says what the failures share.

pub(crate) mod comparison;
mod diagnosis;
mod games;
mod leetcode_1275;
mod leetcode_348;
mod mistakes;
mod pattern;
mod report;
mod shrink;
mod tally;
mod test_set;
#[cfg(all(test, feature = "cli", unix))]
mod tests;
pub(crate) mod timing;

use std::panic::{self, AssertUnwindSafe};

pub(crate) use games::{GameBuilder, GameSet, Positions, Sample};
#[cfg(all(feature = "cli", unix))]
pub(crate) use leetcode_348::EXAMPLE;
pub(crate) use leetcode_348::MoveTests;
pub use leetcode_348::{MoveJudge, grade_moves};
pub(crate) use mistakes::Mistakes;
pub(crate) use pattern::{Fact, Pattern};
pub use report::{Counterexample, Report, Status};
pub(crate) use tally::Tally;
pub(crate) use test_set::{Coverage, TestSet, Wrong};

use crate::game::Rules;
use crate::judge::{Judge, Solution, Unsupported};

/// Grades the solution `J` on every game under `rules`, or on a fixed sample if they are too many.
///
/// A panic is caught, and ends the run as [`Status::RuntimeError`].
///
/// ```
/// use tictactoe_judge::{Game, Judge, Move, Rules, Status, Verdict, grade};
///
/// /// Calls a full board a draw before it looks for a win.
/// struct Hasty(Rules);
///
/// impl Judge for Hasty {
///     fn new(rules: Rules) -> Option<Self> {
///         Some(Self(rules))
///     }
///
///     fn verdict(&self, moves: &[Move]) -> Verdict {
///         if moves.len() == self.0.area() {
///             return Verdict::Draw;
///         }
///         Game::from_moves(self.0, moves).unwrap().verdict()
///     }
/// }
///
/// // On one row of three cells, two in a row win. A wins on move 3 whenever B takes an end.
/// let report = grade::<Hasty>(Rules::new(1, 3, 2)?)?;
/// assert_eq!(report.status, Status::WrongAnswer);
/// assert_eq!((report.failed, report.games), (4, 3 + 6 + 6));
/// assert!(report.to_string().contains("it fails every game that is won, and no other"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn grade<J: Judge + 'static>(rules: Rules) -> Result<Report, Unsupported> {
    Solution::new::<J>(std::any::type_name::<J>()).grade(rules)
}

impl Solution {
    /// Grades this solution as [`grade`] does.
    pub fn grade(&self, rules: Rules) -> Result<Report, Unsupported> {
        let report = grade_on(self, &GameSet::for_board(rules, 0));
        if report.status == Status::Skipped {
            self.judge(rules)?;
        }
        Ok(report)
    }
}

/// Grades `solution` on the games whose boards it supports. If there are none, it is skipped.
pub(crate) fn grade_on(solution: &Solution, games: &GameSet) -> Report {
    let mut tally = Tally::new(games);
    for (rules, indices) in games.boards() {
        let mut current = indices.start;
        let run = caught(|| {
            let Ok(judge) = solution.judge(rules) else { return };
            for index in indices {
                current = index;
                tally.record(index, judge.verdict(games.get(index).moves).as_str());
            }
        });
        if let Err(panic) = run {
            return tally.abort(Status::RuntimeError, (current, 0), panic, None);
        }
    }
    tally.finish(|games, index| {
        let game = games.get(index);
        caught(|| Some(solution.judge(game.rules).ok()?.verdict(game.moves).to_string())).ok()?
    })
}

/// The result of `work`, or the message of its panic.
fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic
            .downcast_ref::<&str>()
            .copied()
            .or(panic.downcast_ref::<String>().map(String::as_str));
        format!("It panicked: {}", text.unwrap_or("no message"))
    })
}
