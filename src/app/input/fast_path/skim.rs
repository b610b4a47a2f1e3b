//! What the fast ways of reading have in common.

use crate::game::Verdict;

/// A way to read lines on some boards.
pub(super) trait Skim {
    /// Adds the verdicts of the lines that start `text`, and returns the text after them.
    fn skim<'a>(&mut self, text: &'a [u8], verdicts: &mut Vec<Verdict>) -> &'a [u8];
}
