//! The tuned path, for logs of millions of games: verdicts straight from compact JSON lines.
//!
//! It takes only legal games, one a line, written as `[[0,0],[1,1]]` or `[[0, 0], [1, 1]]`. At any
//! other line it stops and leaves the general reader to go on, so it has no messages of its own.
//!
//! Later moves never undo a line. So a game is legal if its cells are distinct and nobody had won
//! before the last move, and no earlier position needs a look.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod large;
mod small;

use large::Large;
use small::Small;

use crate::game::{Rules, Verdict};

/// A way to read lines on some boards.
trait Skim {
    /// Adds the verdicts of the lines that start `text`, and returns the text after them.
    fn skim<'a>(&mut self, text: &'a [u8], verdicts: &mut Vec<Verdict>) -> &'a [u8];
}

/// The ways that suit a board and this processor, fastest first.
pub(super) struct Tuned(Vec<Box<dyn Skim>>);

impl Tuned {
    pub fn new(rules: Rules) -> Self {
        let mut ways: Vec<Box<dyn Skim>> = Vec::new();
        if let Some(small) = Small::new(rules) {
            #[cfg(target_arch = "x86_64")]
            ways.extend(avx512::Vector::new(&small).map(|way| Box::new(way) as _));
            ways.push(Box::new(small));
        } else if let Some(large) = Large::new(rules) {
            ways.push(Box::new(large));
        }
        Self(ways)
    }

    /// Adds the verdicts of the lines that start `text`, and returns the length of those lines.
    pub fn skim(&mut self, text: &[u8], verdicts: &mut Vec<Verdict>) -> usize {
        text.len() - self.0.iter_mut().fold(text, |rest, way| way.skim(rest, verdicts)).len()
    }
}
