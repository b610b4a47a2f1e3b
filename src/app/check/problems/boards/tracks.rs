//! For a problem whose site has other words for the answers in some languages.

use std::io;

use super::{BoardProblem, BoardTests};
use crate::app::check::findings::Findings;
use crate::app::check::problems::{Checker, Runnable, Settings};
use crate::app::check::runner::Inputs;
use crate::game::Player;

/// The id of a language, and the problem as it is set in that language.
type Track = (&'static str, BoardProblem);

/// Judges each solution in the words of its own language.
pub struct Tracks {
    usual: BoardTests,
    others: &'static [Track],
}

impl Tracks {
    /// The checker, where X starts.
    pub(in crate::app::check::problems) fn checker(
        usual: &'static BoardProblem,
        others: &'static [Track],
        settings: &Settings,
    ) -> Result<Box<dyn Checker>, String> {
        Ok(Box::new(Self { usual: usual.tests(Player::A, settings)?, others }))
    }
}

impl Checker for Tracks {
    fn judge(&self, runnable: &Runnable) -> io::Result<Findings> {
        let language = runnable.language.map(|language| language.id);
        let Some((_, problem)) = self.others.iter().find(|(id, _)| Some(*id) == language) else {
            return self.usual.judge(runnable);
        };
        let BoardTests { first, boards, coverage, .. } = &self.usual;
        BoardTests::new(problem, *first, boards.clone(), *coverage).judge(runnable)
    }

    fn inputs_to_time(&self) -> Option<&dyn Inputs> {
        Some(&self.usual)
    }
}
