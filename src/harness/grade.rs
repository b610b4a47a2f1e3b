//! Grading a [`Judge`] in this process.

use std::hint::black_box;
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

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
        grade_on(self, &GameSet::for_board(rules, 0))
    }
}

/// Grades `solution` on `games`, whose boards it must all support.
pub(crate) fn grade_on(solution: &Solution, games: &GameSet) -> Result<Report, Unsupported> {
    let mut tally = Tally::new(games);
    for (rules, indices) in games.boards() {
        let mut current = indices.start;
        let run = caught(|| {
            let judge = solution.judge(rules)?;
            for index in indices {
                current = index;
                let moves = games.get(index).moves;
                tally.record(
                    index,
                    Answer { played: moves.len(), text: judge.verdict(moves).as_str() },
                );
            }
            Ok(())
        });
        match run {
            Ok(supported) => supported?,
            Err(panic) => {
                return Ok(tally.abort(
                    Status::RuntimeError,
                    current,
                    games.get(current).moves.len(),
                    panic,
                ));
            }
        }
    }
    Ok(tally.finish(|game| {
        let verdict =
            caught(|| Some(solution.judge(game.rules).ok()?.verdict(game.moves))).ok()??;
        Some(Answer { played: game.moves.len(), text: verdict.to_string() })
    }))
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

/// The mean nanoseconds that `solution` takes over one of `games`, in the fastest of a few passes.
pub(crate) fn time_per_game(solution: &Solution, games: &GameSet) -> Result<f64, Unsupported> {
    let mut total = Duration::ZERO;
    for (rules, indices) in games.boards() {
        let judge = solution.judge(rules)?;
        let (started, mut fastest) = (Instant::now(), Duration::MAX);
        while fastest == Duration::MAX || started.elapsed() < Duration::from_millis(50) {
            let pass = Instant::now();
            for index in indices.clone() {
                black_box(judge.verdict(black_box(games.get(index).moves)));
            }
            fastest = fastest.min(pass.elapsed());
        }
        total += fastest;
    }
    Ok(total.as_secs_f64() * 1e9 / games.len() as f64)
}
