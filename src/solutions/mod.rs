//! The built-in solutions. They share no win-finding code with each other or with the referee,
//! so that their agreement means something.

mod bitmask;
mod counter;
mod naive;
mod sweep;

pub use counter::TicTacToe;

use crate::judge::Solution;

/// Every built-in solution: the one list that the tests, the benchmarks and `ttt` use.
pub const SOLUTIONS: &[Solution] = &[
    Solution::new::<naive::Naive>("naive"),
    Solution::new::<counter::Counter>("counter"),
    Solution::new::<bitmask::Bitmask>("bitmask"),
    Solution::new::<sweep::Sweep>("sweep"),
];
