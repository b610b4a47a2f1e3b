//! A program that fails after confinement has refused it something. That may be its only fault.

use crate::app::check::findings::Findings;
use crate::app::check::process::{Program, Refusal};
use crate::grade::Status;
use crate::support::text::listed;

/// What to report in place of `failure`, if `program` was refused something. `judge` judges it again.
pub(super) fn explain(
    failure: &Findings,
    program: &Program,
    judge: impl Fn(&Program) -> Findings,
) -> Option<Findings> {
    let status = failure.report.status;
    if status == Status::Accepted {
        return None;
    }
    // Most failures are confirmed by a traced process. One at the very start needs no confirming.
    if matches!(status, Status::RuntimeError | Status::Skipped) && program.is_yet_to_be_traced() {
        judge(&program.traced());
    }
    let trust = "If you trust it, run it with --no-sandbox";
    let reason = match program.refusal() {
        None if status == Status::RuntimeError => {
            let names = Some(program.withheld_variables()).filter(|names| !names.is_empty())?;
            let retried = judge(&program.with_placeholders(&names)).report;
            let is_alike = retried.status == status && retried.message == failure.report.message;
            let reason = format!("the sandbox hides your variable {}. {trust}", listed(names));
            (!is_alike).then_some(reason)?
        }
        None => return None,
        Some(Refusal::Network) => format!("the sandbox refused it the network. {trust}"),
        Some(Refusal::Outside(path)) => {
            format!("the sandbox refused it {}. {trust}", path.display())
        }
        Some(Refusal::NotCopied(path)) => format!(
            "it looked for {}, which its private copy lacks. Put it and its files in a small folder \
             of their own; for a file in your home folder, give --no-sandbox",
            path.display()
        ),
    };
    let seen = failure.report.details() + &failure.body;
    let message = format!("{reason}.\nAs it ran, it got {status}:\n{seen}");
    Some(Findings::not_run(Status::Skipped, message.trim_end().to_owned()))
}
