//! What a solution is.

use crate::game::{Move, Rules, Verdict};

/// A solution: it is given a legal game, and says how the game stands.
///
/// [`grade`](crate::grade) shows one being written and tested.
pub trait Judge {
    /// Gets ready for games under `rules`, or returns `None` if it does not support them.
    fn new(rules: Rules) -> Option<Self>
    where
        Self: Sized;

    /// The verdict after `moves`, which are legal: A starts, turns alternate, and a win ends play.
    fn verdict(&self, moves: &[Move]) -> Verdict;
}

/// A [`Judge`] with a name, so that solutions of different types can share a list.
#[derive(Clone, Copy, Debug)]
pub struct Solution {
    name: &'static str,
    build: fn(Rules) -> Option<Box<dyn Judge>>,
}

/// A solution was asked about a board that it does not support.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the solution `{name}` does not support {rules}")]
pub struct Unsupported {
    name: &'static str,
    rules: Rules,
}

impl Solution {
    /// The solution `J`, known as `name`.
    pub const fn new<J: Judge + 'static>(name: &'static str) -> Self {
        Self { name, build: |rules| Some(Box::new(J::new(rules)?)) }
    }

    /// What tests, benchmarks and `--solution` call it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The judge for games under `rules`.
    pub fn judge(&self, rules: Rules) -> Result<Box<dyn Judge>, Unsupported> {
        (self.build)(rules).ok_or(Unsupported { name: self.name, rules })
    }
}
