//! A class that keeps a game on any board, behind a program that reads a command a line.

mod facts;
mod plan;
mod script;
mod set;
#[cfg(test)]
mod tests;

use std::io;

use self::script::Command;
pub(crate) use self::script::Script;
use self::set::ScriptSet;
use super::bot::Endless;
use super::{Checker, Evidence, Given, Problem, Runnable, Selection, Settings, WholeProgram};
use crate::app::check::findings::Findings;
use crate::app::check::languages::Listing;
use crate::app::check::runner::{BETWEEN_STEPS, Inputs, Runner};
use crate::game::{Move, Rules};
use crate::grade::{Coverage, Status};

pub static PROBLEM: Problem = Problem {
    names: &["mnk"],
    title: "A game on any board, with illegal moves refused and undo",
    program: Some(WholeProgram {
        protocol: "new, move or undo a line in, an answer a line out",
        per_run: usize::MAX,
        evidence,
    }),
    has_board: |_| true,
    checker,
    ..Problem::USUAL
};

/// The answer to `undo` of a class that has none.
const UNSUPPORTED: &str = "unsupported";

/// It has the verdicts of problem 1275 too, so its own words must count for more than those.
fn evidence(listing: &Listing) -> Option<Evidence> {
    let has = |word| listing.strings().any(|string| string.trim() == word);
    (has(script::OK) && has(script::REFUSED) && (has("new") || has("move")))
        .then_some(Evidence::OwnName)
}

fn checker(settings: &Settings) -> Result<Box<dyn Checker>, String> {
    let planned = |is_full| plan::scripts(is_full, (settings.seed)());
    Ok(Box::new(match &settings.inputs {
        Selection::All => ScriptSet::new(planned(true), Coverage::Sampled),
        Selection::Quick => ScriptSet::new(planned(false), Coverage::Sampled),
        Selection::Cases(cases) => {
            let scripts = cases.iter().map(|case| Script::playing(case.rules, &case.moves));
            ScriptSet::new(scripts.collect(), Coverage::Chosen)
        }
        Selection::One(Given { script: Some(script), .. }) => {
            ScriptSet::new(vec![script.clone()], Coverage::Single)
        }
        Selection::One(Given { game, .. }) => {
            let game = game.as_ref()?;
            ScriptSet::new(vec![Script::playing(game.rules(), game.moves())], Coverage::Single)
        }
    }))
}

impl Checker for ScriptSet {
    fn judge(&self, Runnable { runner, .. }: &Runnable) -> io::Result<Findings> {
        judge(&Runner { executor: &Endless(runner.executor), ..*runner }, self)
    }

    fn inputs_to_time(&self) -> Option<&dyn Inputs> {
        Some(self)
    }
}

/// Judges a class on `set`, or on as much of it as needs no undo if the class has none.
fn judge(runner: &Runner, set: &ScriptSet) -> io::Result<Findings> {
    if !lacks_undo(runner) {
        return judge_on_all(runner, set);
    }
    let set = set.without_undo();
    if set.scripts.is_empty() {
        let reason = format!("it answers `undo` with `{UNSUPPORTED}`, and --moves has an undo");
        return Ok(Findings::not_run(Status::Skipped, reason));
    }
    let mut findings = judge_on_all(runner, &set)?;
    findings.notes.push(format!("It answers `undo` with `{UNSUPPORTED}`, so undo was left out."));
    Ok(findings)
}

fn lacks_undo(runner: &Runner) -> bool {
    let script = Script::playing(Rules::CLASSIC, &[Move::new(0, 0)]).and([Command::Undo]);
    let alone = runner.alone(&ScriptSet::new(vec![script], Coverage::Chosen), 0);
    alone.is_some_and(|alone| alone.answer.rsplit(BETWEEN_STEPS).next() == Some(UNSUPPORTED))
}

fn judge_on_all(runner: &Runner, set: &ScriptSet) -> io::Result<Findings> {
    let mut findings = runner.judge(set, [])?;
    if let Some(index) = findings.failed_input.filter(|_| !findings.fails_alone)
        && let Some(again) = after_earlier_games(runner, &set.scripts[..=index])
        && again.report.status == findings.report.status
    {
        let diagnosis = "the last game passes when it is run alone, so state leaks between games: \
                         look for something that `new` does not reset.";
        if findings.report.status != Status::TimeLimit {
            findings.report.diagnosis = Some(diagnosis.to_owned());
        }
        findings.report.counterexample = again.report.counterexample;
        findings.report.message = again.report.message;
        findings.fails_alone = true;
    }
    // A case file holds legal moves, and no other command.
    let failed = failed_script(&findings);
    findings.game.take_if(|game| failed != Some(Script::playing(game.rules(), game.moves())));
    Ok(findings)
}

/// The last of `scripts` fails only after others. This joins it to some of those before it, so that
/// the report has commands that show the failure in a fresh process.
fn after_earlier_games(runner: &Runner, scripts: &[Script]) -> Option<Findings> {
    let runner = Runner { progress: &|_| {}, ..*runner };
    [2, 8, 64].into_iter().find_map(|count| {
        let last = &scripts[scripts.len().saturating_sub(count)..];
        let joined = Script::new(last.iter().flat_map(Script::commands).copied().collect())?;
        let again = runner.judge(&ScriptSet::new(vec![joined], Coverage::Sampled), []).ok()?;
        let is_new = |command: &Command| matches!(command, Command::New(_));
        let has_second_game = failed_script(&again)?.commands()[1..].iter().any(is_new);
        (again.fails_alone && has_second_game).then_some(again)
    })
}

/// The commands that the report shows.
fn failed_script(findings: &Findings) -> Option<Script> {
    findings.report.counterexample.as_ref()?.text.parse().ok()
}
