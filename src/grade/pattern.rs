//! Finding what sets the failing inputs apart. Every claim is a count over the inputs that were run.

use std::collections::BTreeMap;
use std::iter::successors;

use super::test_set::{Coverage, TestSet};
use crate::support::text::{grouped, listed};

/// More facts than this no longer explain anything.
const MOST_FACTS: usize = 3;

/// Something that may be true of a `T`.
pub(crate) struct Fact<T> {
    /// The end of "a game that…" or "a board that…".
    pub words: String,
    pub holds: Box<dyn Fn(&T) -> bool>,
}

impl<T> Fact<T> {
    pub fn new(words: impl ToString, holds: impl Fn(&T) -> bool + 'static) -> Self {
        Self { words: words.to_string(), holds: Box::new(holds) }
    }
}

/// The few facts that best single out the failing inputs.
pub(crate) struct Pattern {
    facts: Vec<String>,
    failed: usize,
    /// How many inputs all of the facts are true of.
    matching: usize,
}

impl Pattern {
    /// Chooses among up to 64 `shared` facts, plainest first, which are true of all that `failed`.
    /// `survey` shows every input to the function that it is given.
    pub fn find<T>(
        shared: &[Fact<T>],
        failed: usize,
        survey: impl FnOnce(&mut dyn FnMut(&T)),
    ) -> Self {
        // A set of facts is a word with a bit for each. This counts the inputs that have each set.
        let bits = || shared.iter().enumerate().map(|(place, fact)| (1_u64 << place, fact));
        let mut counts = BTreeMap::<u64, usize>::new();
        survey(&mut |input| {
            let held = bits().filter(|(_, fact)| (fact.holds)(input));
            *counts.entry(held.map(|(bit, _)| bit).sum()).or_default() += 1;
        });
        let fit = |set: u64| -> usize {
            counts.iter().filter(|(held, _)| *held & set == set).map(|(_, inputs)| inputs).sum()
        };

        // Add the fact that rules out most inputs, a few times over. Where that ends short of an
        // exact fit, a fact that rules out under a quarter of them is taken for chance.
        let narrower = |&set: &u64| bits().map(|(bit, _)| set | bit).min_by_key(|&more| fit(more));
        let steps = Vec::from_iter(successors(Some(0), narrower).take(1 + MOST_FACTS));
        let chosen = steps.iter().copied().find(|&set| fit(set) == failed).unwrap_or_else(|| {
            let telling = steps.windows(2).take_while(|step| 4 * fit(step[1]) <= 3 * fit(step[0]));
            telling.last().map_or(0, |step| step[1])
        });
        let facts = bits().filter(|(bit, _)| chosen & bit != 0).map(|(_, fact)| fact.words.clone());
        Self { facts: facts.collect(), failed, matching: fit(chosen) }
    }

    /// The pattern in a sentence with no capital, unless none was found.
    pub fn sentence<E: TestSet>(&self, tests: &E) -> Option<String> {
        self.sentence_about(E::NOUN, tests.coverage())
    }

    /// The same, where what was surveyed is called a `noun`.
    pub fn sentence_about(&self, noun: &str, coverage: Coverage) -> Option<String> {
        let that = listed(&self.facts);
        let tried = if coverage == Coverage::Exhaustive { "" } else { " tried" };
        let (failed, matching) = (grouped(self.failed), grouped(self.matching));
        // A fact with a subject of its own cannot follow the noun directly.
        let one = if that.contains("does not") { "is one that " } else { "" };
        Some(match (self.facts.is_empty(), self.matching == self.failed) {
            (true, true) => format!("it fails every {noun}{tried}."),
            (true, false) => return None,
            (false, true) => format!("it fails every {noun}{tried} that {that}, and no other."),
            (false, false) => format!(
                "every failing {noun} {one}{that}; it fails {failed} of the {matching} such {noun}s{tried}."
            ),
        })
    }
}
