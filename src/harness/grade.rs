//! Grading a [`Judge`] in this process.

use std::panic::{self, AssertUnwindSafe};

use super::report::{Report, Status};
use super::set::GameSet;
use super::tally::{Answer, Tally};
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
/// let report = grade::<Hasty>(Rules::CLASSIC)?;
/// assert_eq!(report.status, Status::WrongAnswer);
/// assert_eq!((report.failed, report.games), (81_792, 549_945));
/// assert!(report.to_string().contains("it fails every game that is won on move 9, and no other"));
/// # Ok::<(), tictactoe_judge::Unsupported>(())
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
                let moves = games.get(index).moves;
                let text = judge.verdict(moves).as_str();
                tally.record(index, Answer { played: moves.len(), text });
            }
        });
        if let Err(panic) = run {
            let played = games.get(current).moves.len();
            return tally.abort(Status::RuntimeError, current, played, panic);
        }
    }
    tally.finish(|game| {
        let verdict =
            caught(|| Some(solution.judge(game.rules).ok()?.verdict(game.moves))).ok()??;
        Some(Answer { played: game.moves.len(), text: verdict.to_string() })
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
