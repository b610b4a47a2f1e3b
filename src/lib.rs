//! A referee for tic-tac-toe and other m,n,k games, and a harness that grades solutions on every
//! legal game.
//!
//! ```
//! use tictactoe_judge::{Game, Move, Rules, SOLUTIONS, Verdict};
//!
//! let moves = [[0, 0], [2, 0], [1, 1], [2, 1], [2, 2]].map(Move::from);
//! assert_eq!(Game::from_moves(Rules::CLASSIC, &moves)?.verdict(), Verdict::A);
//!
//! for solution in SOLUTIONS {
//!     assert_eq!(solution.judge(Rules::CLASSIC)?.verdict(&moves), Verdict::A);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Game`] is the referee. A solution implements [`Judge`], and [`grade`] tests it; an object
//! for LeetCode 348 implements [`MoveJudge`], and [`grade_moves`] tests that.
//!
//! The default features, `cli` and `server`, build the `ttt` program. A library user can turn
//! them off.

// The library.
mod cases;
mod game;
mod grade;
mod judge;
mod solutions;
mod solver;
mod support;

// The `ttt` program, which is built on it.
#[cfg(feature = "cli")]
mod app;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use app::main as ttt_main;
pub use cases::{Case, CaseError, Expected};
pub use game::{
    Cause, Direction, Game, IllegalMove, Line, Move, Outcome, Player, Rules, RulesError, Verdict,
};
#[doc(hidden)]
pub use grade::comparison::table_of_solutions;
pub use grade::{Counterexample, MoveJudge, Report, Status, grade, grade_moves};
pub use judge::{Judge, Solution, Unsupported};
pub use solutions::{SOLUTIONS, TicTacToe};
pub use solver::Solver;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
