//! Pointing the way for a file whose functions answer no site's problem.

use std::path::Path;

use super::Args;
use crate::app::check::findings::Findings;
use crate::app::check::problems::{PROBLEMS, Problem};
use crate::app::check::submission::Search;
use crate::grade::Status;

/// Adds commands to try to the `findings` on the file at `path`, if it held nothing to judge, or if
/// the function of `--function` was judged for a `problem` that it does not answer.
pub fn suggest(
    args: &Args,
    path: &Path,
    problem: Option<&Problem>,
    is_empty: bool,
    findings: &mut Findings,
) {
    let search = Search {
        path,
        language: args.lang,
        function: args.function.as_deref(),
        style: args.style(),
        limits: args.limits(PROBLEMS[0]),
        confinement: args.sandbox.confinement(),
    };
    let report = &mut findings.report;
    if is_empty && args.call.is_none() {
        if let Some((reason, text)) = report.message.as_mut().zip(search.suggestions()) {
            *reason += &format!("\n{text}");
        }
        return;
    }

    let fails_every_input = report.failed > 0 && report.failed == report.games;
    let has_few_inputs = args.moves.is_some() || args.cases.is_some();
    let Some((function, problem)) = search.function.zip(problem) else { return };
    if !fails_every_input || has_few_inputs {
        return;
    }
    let wanted = problem.function.as_ref().map(|wanted| wanted.signature.shape);
    let Some(wanted) = wanted else { return };
    let asked = format!("problem {} calls {wanted}", problem.name());
    match search.suggestions() {
        Some(text) => {
            let reason = format!("`{function}` takes a board of its own, and {asked}.\n{text}");
            *findings = Findings::not_run(Status::Skipped, reason);
        }
        None => findings.notes.push(format!(
            "It fails from the first input on, and {asked}. If `{function}` takes something else, \
             check it with --call, and --problem winner or --problem bot."
        )),
    }
}
