//! Grading an object of the kind that LeetCode 348 asks for.

use crate::grade::{MoveTests, Report, Status, Tally, caught};
use crate::solutions::TicTacToe;

/// An object that is told each move on n x n, where n in a row wins, as in LeetCode 348.
///
/// [`grade_moves`] shows one being written and tested.
pub trait MoveJudge {
    /// An empty board of `n` by `n`, where `n` is 2 to 100.
    fn new(n: usize) -> Self;

    /// Marks a free cell for `player`, 1 or 2. Returns `player` if that wins, and else 0.
    fn make_move(&mut self, row: usize, col: usize, player: u8) -> u8;
}

impl MoveJudge for TicTacToe {
    fn new(n: usize) -> Self {
        Self::new(n)
    }

    fn make_move(&mut self, row: usize, col: usize, player: u8) -> u8 {
        self.make_move(row, col, player)
    }
}

/// Grades the object `J` on the games that `ttt check` plays for LeetCode 348, with a fixed seed.
///
/// A panic is caught, and ends the run as [`Status::RuntimeError`].
///
/// ```
/// use tictactoe_judge::{MoveJudge, Status, TicTacToe, grade_moves};
///
/// /// Takes every board to be 3x3 or larger.
/// struct Roomy(TicTacToe);
///
/// impl MoveJudge for Roomy {
///     fn new(n: usize) -> Self {
///         Self(TicTacToe::new(n.max(3)))
///     }
///
///     fn make_move(&mut self, row: usize, col: usize, player: u8) -> u8 {
///         self.0.make_move(row, col, player)
///     }
/// }
///
/// let report = grade_moves::<Roomy>();
/// assert_eq!(report.status, Status::WrongAnswer);
/// assert_eq!(report.counterexample.unwrap().rules.k(), 2);
/// ```
pub fn grade_moves<J: MoveJudge>() -> Report {
    let tests = MoveTests::full(0);
    let mut tally = Tally::new(&tests);
    for index in 0..tests.0.len() {
        match answer::<J>(&tests, index) {
            Ok(answer) => tally.record(index, &answer),
            Err((steps, panic)) => {
                return tally.abort(Status::RuntimeError, (index, steps), panic, None);
            }
        }
    }
    tally.finish(|tests, index| answer::<J>(tests, index).ok())
}

/// A fresh object's answer to the game at `index`, or the number of the call that panicked, and why.
fn answer<J: MoveJudge>(tests: &MoveTests, index: usize) -> Result<String, (usize, String)> {
    let mut answer = String::new();
    let played = caught(|| {
        let mut object = J::new(tests.0.get(index).rules.k());
        for (cell, player) in tests.turns(index) {
            match object.make_move(cell.row as usize, cell.col as usize, player.number()) {
                0 => answer.push('.'),
                result => return answer += &result.to_string(),
            }
        }
    });
    played.map_err(|panic| (answer.len() + 1, panic)).map(|()| answer)
}
