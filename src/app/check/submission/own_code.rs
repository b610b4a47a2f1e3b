//! The outcome for a file whose functions answer no site's problem: it points the way to `--call`.

use super::{Outcome, Search};
use crate::app::check::findings::Findings;
use crate::grade::Status;

impl Outcome {
    /// Adds the commands that `search` finds, if the file held nothing to judge.
    pub fn suggest_calls(&mut self, search: &Search) {
        if self.is_empty
            && let Some(reason) = &mut self.findings.report.message
            && let Some(text) = search.suggestions()
        {
            *reason += &format!("\n{text}");
        }
    }

    /// Withdraws the verdict on a function that the user named, if that fails every one of the
    /// problem's inputs and `search` finds a call that works.
    pub fn doubt_function(&mut self, search: &Search) {
        let fails_every_input = self.findings.fails_every_input();
        let problem = self.submission.as_ref().map(|it| it.problem).filter(|_| fails_every_input);
        let (Some(function), Some(problem)) = (search.function, problem) else { return };
        let Some(wanted) = &problem.function else { return };
        let asked = format!("problem {} calls {}", problem.name(), wanted.signature.shape);
        match search.suggestions() {
            Some(text) => {
                let reason = format!("`{function}` takes a board of its own, and {asked}.\n{text}");
                self.findings = Findings::not_run(Status::Skipped, reason);
            }
            None => self.findings.notes.push(format!(
                "It fails from the first input on, and {asked}. If `{function}` takes something \
                 else, check it with --call, and --problem winner or --problem bot."
            )),
        }
    }
}
