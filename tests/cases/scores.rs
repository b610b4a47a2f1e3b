//! What the trials found, kept for the table.

use std::collections::HashMap;
use std::sync::Mutex;

use optimised::{Report, Solution, table_of_solutions};

/// Each solution's score, by its name.
#[derive(Default)]
pub struct Scores(Mutex<HashMap<&'static str, Score>>);

#[derive(Default)]
struct Score {
    tried: usize,
    passed: usize,
    /// On every game of 3x3.
    report: Option<Report>,
}

impl Scores {
    fn change(&self, solution: Solution, change: impl FnOnce(&mut Score)) {
        change(self.0.lock().unwrap().entry(solution.name()).or_default());
    }

    /// Counts a case as tried, and as passed unless `attempt` fails or panics.
    pub fn count<E>(
        &self,
        solution: Solution,
        attempt: impl FnOnce() -> Result<(), E>,
    ) -> Result<(), E> {
        self.change(solution, |score| score.tried += 1);
        attempt().inspect(|()| self.change(solution, |score| score.passed += 1))
    }

    pub fn grade(&self, solution: Solution, report: Report) {
        self.change(solution, |score| score.report = Some(report));
    }

    /// Times those of `solutions` that were graded, if any were, and sets them side by side.
    pub fn table(&self, solutions: &[Solution]) -> Option<String> {
        let scores = self.0.lock().unwrap();
        let graded = Vec::from_iter(solutions.iter().filter_map(|&solution| {
            let Score { tried, passed, report } = scores.get(solution.name())?;
            Some((solution, report.clone()?, (*passed, *tried)))
        }));
        (!graded.is_empty()).then(|| table_of_solutions(graded))
    }
}
