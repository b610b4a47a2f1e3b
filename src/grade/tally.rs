//! From a solution's answers to its report. Built-in and external solutions both come this way.

use super::diagnosis::{diagnose, leak};
use super::mistakes::Mistakes;
use super::report::{Counterexample, Report, Status};
use super::shrink::shrink;
use super::test_set::{Coverage, TestSet, Wrong};

/// The running score of one solution on one test set. Answers may come in any order.
pub(crate) struct Tally<'a, E> {
    tests: &'a E,
    judged: usize,
    mistakes: Mistakes,
    smallest: Option<(usize, Wrong<String>)>,
}

impl<'a, E: TestSet> Tally<'a, E> {
    pub fn new(tests: &'a E) -> Self {
        Self { tests, judged: 0, mistakes: Mistakes::default(), smallest: None }
    }

    /// Scores the answer to the input at `index`.
    pub fn record(&mut self, index: usize, answer: &str) {
        self.judged += 1;
        let Some(wrong) = self.tests.mark(index, answer) else { return };
        self.mistakes.push(index, wrong.steps, wrong.got);
        let size = |index, steps| self.tests.size(index, steps);
        let smallest = self.smallest.as_ref();
        if smallest.is_none_or(|(at, old)| size(index, wrong.steps) < size(*at, old.steps)) {
            self.smallest = Some((index, wrong.owned()));
        }
    }

    /// The smallest failure so far, and its index.
    #[cfg(all(feature = "cli", unix))]
    pub fn smallest(&self) -> Option<(usize, Counterexample)> {
        self.smallest.as_ref().map(|(index, wrong)| (*index, failure(self.tests, *index, wrong)))
    }

    /// The report, once every input has its answer. `alone` puts one input of a test set to a fresh
    /// instance of the solution, and gives `None` if it does not answer.
    pub fn finish(self, mut alone: impl FnMut(&E, usize) -> Option<String>) -> Report {
        let Some((index, wrong)) = &self.smallest else {
            return self.report(if self.judged == 0 { Status::Skipped } else { Status::Accepted });
        };
        let leaks = alone(self.tests, *index)
            .is_some_and(|answer| self.tests.mark(*index, &answer).is_none());
        let diagnosis =
            if leaks { leak(E::NOUN, None) } else { diagnose(self.tests, &self.mistakes) };
        let found = if !leaks && self.tests.coverage() == Coverage::Sampled {
            shrunk(self.tests, *index, wrong, alone)
        } else {
            failure(self.tests, *index, wrong)
        };
        let (counterexample, diagnosis) = (Some(found), Some(diagnosis));
        Report { counterexample, diagnosis, ..self.report(Status::WrongAnswer) }
    }

    /// The report of a run that ended on the input at `index`, in the last of `steps`. If that
    /// input causes no fault when it is alone, `leak_hint` says where to look.
    pub fn abort(
        self,
        status: Status,
        (index, steps): (usize, usize),
        message: String,
        leak_hint: Option<&str>,
    ) -> Report {
        let report = self.report(status);
        Report {
            games: report.games + 1,
            failed: report.failed + 1,
            exhaustive: false,
            counterexample: Some(self.tests.show(index, steps)),
            diagnosis: leak_hint.map(|hint| leak(E::NOUN, Some(hint))),
            message: Some(message),
            ..report
        }
    }

    fn report(&self, status: Status) -> Report {
        let is_whole = self.judged == self.tests.len();
        Report {
            games: self.judged,
            failed: self.mistakes.len(),
            exhaustive: is_whole && self.tests.coverage() == Coverage::Exhaustive,
            noun: E::NOUN,
            ..Report::new(status)
        }
    }
}

fn failure(tests: &impl TestSet, index: usize, wrong: &Wrong<String>) -> Counterexample {
    Counterexample { got: Some(wrong.got.clone()), ..tests.show(index, wrong.steps) }
}

/// The failure of the input at `index`, without the steps that it fails just as well without.
fn shrunk<E: TestSet>(
    tests: &E,
    index: usize,
    wrong: &Wrong<String>,
    mut alone: impl FnMut(&E, usize) -> Option<String>,
) -> Counterexample {
    let (mut found, mut length) = (failure(tests, index, wrong), tests.length(index, wrong.steps));
    let mut shortest = None;
    for &least in E::LEAST_CUTS {
        shrink(length, least, |cut| {
            let (longer, at) = shortest.as_ref().map_or((tests, index), |tests| (tests, 0));
            let shorter = longer.shortened(at, length, cut)?;
            let wrong = shorter.mark(0, &alone(&shorter, 0)?)?.owned();
            (found, length) = (failure(&shorter, 0, &wrong), shorter.length(0, wrong.steps));
            shortest = Some(shorter);
            Some(length)
        });
    }
    found
}
