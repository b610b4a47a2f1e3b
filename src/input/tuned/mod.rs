//! The tuned path, for logs of millions of games: verdicts straight from compact JSON lines.
//!
//! It takes only legal games, one a line, written as `[[0,0],[1,1]]` or `[[0, 0], [1, 1]]`. At any
//! other line it stops and leaves the general reader to go on, so it has no messages of its own.
//!
//! A line is never undone by later moves. So a game is legal if its cells are distinct and nobody
//! had won before the last move, and no earlier position needs a look.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod large;
mod small;

use large::Large;
use small::Small;

use crate::game::{Rules, Verdict};

/// The tuned readers that suit a board.
pub(super) struct Tuned {
    small: Option<Small>,
    large: Option<Large>,
}

impl Tuned {
    pub fn new(rules: Rules) -> Self {
        Self { small: Small::new(rules), large: Large::new(rules) }
    }

    /// Adds the verdicts of the lines that start `text`, and returns the length of those lines.
    pub fn skim(&mut self, text: &[u8], verdicts: &mut Vec<Verdict>) -> usize {
        let mut rest = text;
        loop {
            if let Some(small) = &self.small {
                rest = small.skim(rest, verdicts);
            }
            let Some((verdict, after)) = self.large.as_mut().and_then(|large| large.line(rest))
            else {
                return text.len() - rest.len();
            };
            verdicts.push(verdict);
            rest = after;
        }
    }
}
