//! Taking one target through its stages, as the flags call for, under a progress bar.

use std::cell::Cell;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;

use super::report::Row;
use super::targets::Target;
use super::{Args, again, inputs, save};
use crate::app::check::build::BuildError;
use crate::app::check::findings::Findings;
use crate::app::check::games::browser::Page;
use crate::app::check::problems::{Checker, Problem, Selection, Settings};
use crate::app::check::process::{Protocol, Workspace};
use crate::app::check::runner::Progress;
use crate::app::check::submission::{Candidates, NotRecognised, Outcome, Submission, judge_page};
use crate::app::cli::output;
use crate::grade::Status;
use crate::support::text::printable;

/// A check that takes this long shows its first failure before its report.
const LONG_CHECK: Duration = Duration::from_secs(1);

pub struct Pipeline<'a> {
    args: &'a Args,
    inputs: Selection,
    seed: u64,
    /// The problems whose inputs were drawn with the seed.
    seeded: Vec<&'static Problem>,
    is_seed_reported: bool,
    /// Only the last checker is kept, since its inputs are most of our memory.
    last: Option<(&'static Problem, Box<dyn Checker>)>,
}

impl<'a> Pipeline<'a> {
    pub fn new(args: &'a Args) -> Result<Self> {
        let (inputs, seed) = (inputs::read(args)?, args.seed.choose());
        Ok(Self { args, inputs, seed, seeded: Vec::new(), is_seed_reported: false, last: None })
    }

    pub fn check(&mut self, target: &Target) -> Row {
        self.judge(target, self.read(target)).0
    }

    pub fn read(&self, target: &Target) -> Candidates {
        let (args, path) = (self.args, target.path.as_deref());
        match (args.command(path), path) {
            (_, Some(path)) if path.is_dir() => {
                Err(NotRecognised::empty(None, "no source file was found in the folder".into()))
                    .into()
            }
            (None, Some(path)) => match args.problem.filter(|_| args.call.is_some()) {
                Some(problem) => Submission::called(path, args.lang, problem).into(),
                None => Candidates::of(path, target.is_named, args.hints()),
            },
            (words, _) => Ok(Submission::command(words.unwrap_or_default(), args.hints())).into(),
        }
    }

    /// The row of `target`, and the one of its `candidates` that the row is about.
    pub fn judge(&mut self, target: &Target, candidates: Candidates) -> (Row, Option<Submission>) {
        let (args, path, started) = (self.args, target.path.as_deref(), Instant::now());
        let name =
            path.map_or(args.cmd.clone().unwrap_or_default(), |path| path.display().to_string());
        let was_in_doubt = candidates.is_in_doubt();
        let mut outcome = candidates.choose(|one| {
            let bar = output::progress(0).with_message(printable(&name));
            self.examine(one, &bar).unwrap_or_else(|why| Findings::not_run(Status::Skipped, why))
        });
        if let Some(search) = path.and_then(|path| args.search(path)) {
            outcome.suggest_calls(&search);
            // To fail a few chosen inputs is no sign of a misfit.
            if args.moves.is_none() && args.cases.is_none() {
                outcome.doubt_function(&search);
            }
        }
        let Outcome { language, submission, findings, is_empty } = outcome;
        let problem = submission.as_ref().map(|it| it.problem).or(args.problem);
        let (student, again, time) = (None, None, started.elapsed());
        let mut row = Row { name, student, language, problem, findings, is_empty, again, time };
        let named = problem.filter(|_| was_in_doubt);
        let seed = self.report_seed(&row);
        row.again = row.has_failed().then(|| again::repeat(args, path, named, &row.findings, seed));
        (row, submission)
    }

    /// The seed, if it played a part in `row`. The user is told it the first time.
    fn report_seed(&mut self, row: &Row) -> Option<u64> {
        row.problem.filter(|it| self.seeded.contains(it) && row.findings.report.games > 0)?;
        if !std::mem::replace(&mut self.is_seed_reported, true) {
            self.args.seed.report(self.seed);
        }
        Some(self.seed)
    }

    /// The findings on `submission`, or else the reason why it was not run.
    fn examine(&mut self, submission: &Submission, bar: &ProgressBar) -> Result<Findings, String> {
        let args = self.args;
        bar.tick();
        let workspace =
            Workspace::new(args.sandbox.confinement()).map_err(|error| error.to_string())?;
        let (problem, protocol) = (submission.problem, submission.protocol());
        if let Some(path) = submission.page() {
            let page = Page::new(path, args.limits(problem), args.save.is_some(), &workspace)?;
            let findings = judge_page(&page, self.checker(problem, protocol)?, &progress_on(bar));
            let shown = args.save.as_ref().zip(page.screenshot_of(&findings));
            return Ok(findings.noting(shown.map(|(folder, png)| save::screenshot(&png, folder))));
        }
        let built = thread::scope(|scope| {
            // A full set of inputs takes a while to make, and a build keeps just one core busy.
            if matches!(self.inputs, Selection::All) {
                scope.spawn(|| self.checker(problem, protocol).is_ok());
            }
            submission.build(args.style(), &workspace)
        });
        let built = match built {
            Ok(built) => built,
            Err(BuildError { status, message, files_read }) => {
                return Ok(Findings { files_read, ..Findings::not_run(status, message) });
            }
        };
        let (checker, limits) = (self.checker(problem, protocol)?, args.limits(problem));
        let mut findings = submission.judge(&built, checker, limits, &progress_on(bar));
        if let Some(request) = findings.request.as_ref().filter(|_| args.debug) {
            let kept = again::for_debugger(&built, submission, request);
            findings.notes.push(kept.map_err(|error| format!("cannot keep the build: {error}"))?);
        }
        Ok(findings)
    }

    /// The checker of `problem`, for a solution that is spoken to by `protocol`.
    pub fn checker(
        &mut self,
        problem: &'static Problem,
        protocol: Protocol,
    ) -> Result<&dyn Checker, String> {
        let (args, is_seeded) = (self.args, Cell::new(false));
        self.last.take_if(|(last, _)| *last != problem);
        let checker = match self.last.take() {
            Some((_, checker)) => checker,
            None => (problem.checker)(&Settings {
                inputs: inputs::narrow(&self.inputs, problem)?,
                is_chosen: args.problem.is_some(),
                starts_anew: args.per_case || protocol == Protocol::Program { per_run: 1 },
                seed: &|| {
                    is_seeded.set(true);
                    self.seed
                },
                call: args.call(),
                side: args.side,
                rules_only: args.rules_only,
                setup: &args.setup,
                keys: args.keys.as_deref(),
            })?,
        };
        if is_seeded.get() && !self.seeded.contains(&problem) {
            self.seeded.push(problem);
        }
        Ok(&*self.last.insert((problem, checker)).1)
    }
}

/// Shows progress on `bar`, which is hidden unless there is a terminal.
pub fn progress_on(bar: &ProgressBar) -> impl Fn(Progress) + Sync {
    let (started, failure) = (Instant::now(), Mutex::new(None));
    move |progress| {
        let mut failure = failure.lock().expect("showing progress does not panic");
        match progress {
            Progress::Planned(inputs) => bar.inc_length(inputs as u64),
            Progress::Answered(inputs) => bar.inc(inputs as u64),
            Progress::Failed(found) => *failure = Some(format!("First failure: {found}")),
            Progress::Found(words) => *failure = Some(words.to_owned()),
        }
        if let Some(text) = failure.take_if(|_| started.elapsed() >= LONG_CHECK) {
            bar.println(printable(&text) + "\n ");
        }
    }
}
