//! What grading needs to know of a problem.

use std::ops::Range;

use super::mistakes::Mistakes;
use super::report::Counterexample;

/// Distinct inputs, smallest first, and their right answers. Each is known by its index.
///
/// An input may have steps, such as the moves of a game. Where each step gets an answer, a solution
/// can go wrong before the last.
pub(crate) trait TestSet: Sized {
    /// What a report calls an input.
    const NOUN: &str;

    /// For each pass of shrinking, the fewest steps that it cuts at once. To cut an even number of
    /// moves leaves each of the later ones with its player.
    const LEAST_CUTS: &[usize] = &[2];

    fn len(&self) -> usize;

    fn coverage(&self) -> Coverage;

    /// Every answer that can be right.
    fn labels(&self) -> &[&'static str];

    /// What is wrong with `answer`, if anything.
    fn mark<'a>(&self, index: usize, answer: &'a str) -> Option<Wrong<&'a str>>;

    /// The right answer after so many steps.
    fn expected(&self, index: usize, steps: usize) -> &'static str;

    /// The input as a report shows it, up to the answer after so many steps.
    fn show(&self, index: usize, steps: usize) -> Counterexample;

    /// Which inputs fail, in sentences. The first follows a colon, so it has no capital.
    fn explain(&self, mistakes: &Mistakes) -> String;

    /// Of all failures, the report shows the one for which this is least.
    fn size(&self, index: usize, _steps: usize) -> impl Ord {
        index
    }

    /// How many steps a report shows of an input that went wrong after `steps`.
    fn length(&self, index: usize, steps: usize) -> usize {
        self.show(index, steps).moves.len()
    }

    /// A test set of one input: the first `steps` of this one, without those at `cut`, if that is legal.
    fn shortened(&self, _index: usize, _steps: usize, _cut: Range<usize>) -> Option<Self> {
        None
    }
}

/// How a test set's inputs were picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coverage {
    /// They are all the inputs there are.
    Exhaustive,
    /// They stand for inputs that are too many to try, so a failing one is worth shrinking.
    Sampled,
    /// They are the inputs that were asked for.
    Chosen,
    /// It is one input that was asked for, to see what the solution does with it.
    #[cfg(all(feature = "cli", unix))]
    Single,
}

/// A wrong answer.
pub(crate) struct Wrong<Text> {
    /// The steps of the input that the solution had seen.
    pub steps: usize,
    pub got: Text,
}

impl Wrong<&str> {
    pub fn owned(&self) -> Wrong<String> {
        Wrong { steps: self.steps, got: self.got.to_owned() }
    }
}
