//! For a problem whose solutions are hard to tell from other programs by their text.

use std::collections::HashSet;
use std::io;

use super::{BoardProblem, BoardTests};
use crate::app::check::findings::Findings;
use crate::app::check::problems::{Checker, Problem, Runnable, Settings};
use crate::app::check::runner::{Inputs, Runner};
use crate::game::{Board, Player};
use crate::grade::{Coverage, Status};
use crate::support::text::listed;

/// Blames a file only once its answers to the examples have shown that it is meant for the problem.
pub struct Unconfirmed {
    name: &'static str,
    tests: BoardTests,
    examples: BoardTests,
}

impl Unconfirmed {
    /// The checker of `problem`, in which `first` starts. `--problem` is confirmation enough.
    pub(in crate::app::check::problems) fn checker(
        problem: &Problem,
        boards: &'static BoardProblem,
        first: Player,
        settings: &Settings,
    ) -> Result<Box<dyn Checker>, String> {
        let tests = boards.tests(first, settings)?;
        if settings.is_chosen {
            return Ok(Box::new(tests));
        }
        let examples = Board::every().filter(|board| boards.is_example(board)).collect();
        let examples = BoardTests::new(boards, first, examples, Coverage::Chosen);
        Ok(Box::new(Self { name: problem.name(), tests, examples }))
    }

    /// Whether it tells the examples apart, rightly or not, and only in the problem's own words.
    fn is_meant(&self, runner: &Runner) -> bool {
        let Self { examples, .. } = self;
        let answered = (0..examples.boards.len()).filter_map(|index| runner.alone(examples, index));
        let answers: HashSet<_> = answered.map(|alone| alone.answer).collect();
        answers.len() > 1
            && answers.iter().all(|answer| examples.problem.labels.contains(&answer.as_str()))
    }
}

impl Checker for Unconfirmed {
    fn judge(&self, runnable: &Runnable) -> io::Result<Findings> {
        let findings = self.tests.judge(runnable)?;
        let is_blamed = !matches!(findings.report.status, Status::Accepted | Status::Skipped);
        if !is_blamed || self.is_meant(&runnable.runner) {
            return Ok(findings);
        }
        let (name, labels) = (self.name, listed(self.tests.problem.labels));
        let reason = format!(
            "it looks like an answer to problem {name}, but does not sort that problem's examples \
             into {labels}. If it is one, give --problem {name}"
        );
        Ok(Findings::not_run(Status::Skipped, reason))
    }

    fn inputs_to_time(&self) -> Option<&dyn Inputs> {
        Some(&self.tests)
    }
}
