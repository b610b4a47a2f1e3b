//! Grading: sets of games, the tally of a solution's answers, and the report on them.

mod builder;
mod diagnosis;
mod facts;
mod generate;
mod grade;
mod positions;
mod report;
mod set;
mod shrink;
mod tally;
#[cfg(test)]
mod tests;
mod timing;

pub use grade::grade;
pub(crate) use grade::grade_on;
pub use report::{Counterexample, Report, Status};
pub(crate) use set::{GameSet, Problem, Sample};
pub(crate) use tally::{Answer, Tally};
pub(crate) use timing::total_time;
