//! Taking one target through its stages, as the flags call for, under a progress bar.

use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;

use super::report::Row;
use super::targets::Target;
use super::{Args, again, inputs, own_code};
use crate::app::check::build::BuildError;
use crate::app::check::findings::Findings;
use crate::app::check::problems::{Checker, Problem, Selection, Settings};
use crate::app::check::process::{Protocol, Workspace};
use crate::app::check::runner::Progress;
use crate::app::check::submission::{NotRecognised, PossibleGame, Submission, is_syntax_error};
use crate::app::cli::output;
use crate::grade::Status;
use crate::support::text::printable;

/// A check that takes this long shows its first failure before its report.
const LONG_CHECK: Duration = Duration::from_secs(1);

pub struct Pipeline<'a> {
    args: &'a Args,
    inputs: Selection,
    /// It is chosen when a checker first asks for it.
    seed: OnceLock<u64>,
    /// The same, once a solution has met it and the user has been told.
    reported_seed: Option<u64>,
    /// Only the last checker is kept, since its inputs are most of our memory.
    last: Option<(&'static Problem, Box<dyn Checker>)>,
}

impl<'a> Pipeline<'a> {
    pub fn new(args: &'a Args) -> Result<Self> {
        let inputs = inputs::read(args)?;
        Ok(Self { args, inputs, seed: OnceLock::new(), reported_seed: None, last: None })
    }

    pub fn check(&mut self, target: &Target) -> Row {
        self.judge(target, &mut self.read(target))
    }

    pub fn read(&self, target: &Target) -> Result<Submission, NotRecognised> {
        let (args, path) = (self.args, target.path.as_deref());
        match (args.command(path), path) {
            (_, Some(path)) if path.is_dir() => {
                Err(NotRecognised::empty(None, "no source file was found in the folder".into()))
            }
            (None, Some(path)) => match args.problem.filter(|_| args.call.is_some()) {
                Some(problem) => Submission::called(path, args.lang, problem),
                None => Submission::read(path, target.is_named, args.hints()),
            },
            (words, _) => Ok(Submission::command(words.unwrap_or_default(), args.hints())),
        }
    }

    /// Judges what was `read` of `target`. If that was in doubt, it becomes what the trial shows.
    pub fn judge(&mut self, target: &Target, read: &mut Result<Submission, NotRecognised>) -> Row {
        let (args, path, started) = (self.args, target.path.as_deref(), Instant::now());
        let name =
            path.map_or(args.cmd.clone().unwrap_or_default(), |path| path.display().to_string());
        let was_in_doubt = read.as_ref().is_ok_and(Submission::is_in_doubt);
        let game = self.try_as_game(target, &name, read);
        let (language, problem, mut findings, is_empty) = match (game, read) {
            (Some((game, findings)), _) => (game.language(), Some(game.problem), findings, false),
            (None, Ok(submission)) => {
                let bar = output::progress(0).with_message(printable(&name));
                let findings = submission.settle(|reading| {
                    let findings = self.examine(reading, &bar);
                    findings.unwrap_or_else(|(status, why)| Findings::not_run(status, why))
                });
                (submission.language(), Some(submission.problem), findings, false)
            }
            (None, Err(unread)) => match self.syntax_error(unread) {
                Some((problem, said)) => {
                    let findings = Findings::not_run(Status::CompileError, said);
                    (unread.language, Some(problem), findings, false)
                }
                None => {
                    let findings = Findings::not_run(Status::Skipped, unread.reason.clone());
                    (unread.language, args.problem, findings, unread.is_empty)
                }
            },
        };
        if let Some(path) = path.filter(|_| target.is_named) {
            own_code::suggest(args, path, problem, is_empty, &mut findings);
        }
        let has_failed = !matches!(findings.report.status, Status::Accepted | Status::Skipped);
        let again = has_failed.then(|| {
            again::repeat(
                args,
                path,
                problem.filter(|_| was_in_doubt),
                &findings,
                self.reported_seed,
            )
        });
        Row { name, language, problem, findings, is_empty, again, time: started.elapsed() }
    }

    /// Runs as a terminal game a file that was `read` as nothing else, or only by a guess. If it is
    /// none, the reason why it cannot be judged says what was seen.
    fn try_as_game(
        &mut self,
        target: &Target,
        name: &str,
        read: &mut Result<Submission, NotRecognised>,
    ) -> Option<(Submission, Findings)> {
        let is_open = read.as_ref().map_or_else(|unread| unread.is_empty, |read| read.is_a_guess);
        let path = target.path.as_deref().filter(|_| is_open)?;
        let game = PossibleGame::at(path, target.is_named, self.args.hints())?;
        let bar = output::progress(0).with_message(printable(name));
        let findings = self.examine(&game.submission, &bar);
        let findings = findings.unwrap_or_else(|(status, why)| Findings::not_run(status, why));
        if game.is_shown_by(&findings) {
            return Some((game.submission, findings));
        }
        if let (Err(unread), Some(seen)) = (read, findings.report.message) {
            unread.reason += &format!("\nIt was also tried as a terminal game. {seen}");
        }
        None
    }

    /// The findings on `submission`, or else the status and the reason why it was not run.
    fn examine(
        &mut self,
        submission: &Submission,
        bar: &ProgressBar,
    ) -> Result<Findings, (Status, String)> {
        let (args, skipped) = (self.args, |reason| (Status::Skipped, reason));
        bar.tick();
        let workspace = Workspace::new(args.sandbox.confinement())
            .map_err(|error| skipped(error.to_string()))?;
        let (problem, protocol) = (submission.problem, submission.protocol());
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
        bar.suspend(|| self.prepare(problem, protocol)).map_err(skipped)?;
        let (checker, limits) =
            (self.checker(problem, protocol).map_err(skipped)?, args.limits(problem));
        let mut findings = submission.judge(&built, checker, limits, &progress_on(bar));
        if let Some(request) = findings.request.as_ref().filter(|_| args.debug) {
            let kept = again::for_debugger(&built, submission, request);
            findings
                .notes
                .push(kept.map_err(|error| skipped(format!("cannot keep the build: {error}")))?);
        }
        Ok(findings)
    }

    /// The problem that an `unread` file mentions, and the syntax error that hides its function.
    fn syntax_error(&self, unread: &NotRecognised) -> Option<(&'static Problem, String)> {
        let file = unread.syntax_check.as_ref()?;
        let workspace = Workspace::new(self.args.sandbox.confinement()).ok()?;
        let BuildError { status, message, .. } = file.build(self.args.style(), &workspace).err()?;
        (status == Status::CompileError && is_syntax_error(&message))
            .then_some((file.problem, message))
    }

    /// Makes the checker, and tells the user its seed if that is news.
    fn prepare(&mut self, problem: &'static Problem, protocol: Protocol) -> Result<(), String> {
        self.checker(problem, protocol)?;
        if let (Some(&seed), None) = (self.seed.get(), self.reported_seed) {
            self.args.seed.report(seed);
            self.reported_seed = Some(seed);
        }
        Ok(())
    }

    /// The checker of `problem`, for a solution that is spoken to by `protocol`.
    pub fn checker(
        &mut self,
        problem: &'static Problem,
        protocol: Protocol,
    ) -> Result<&dyn Checker, String> {
        let args = self.args;
        self.last.take_if(|(last, _)| *last != problem);
        let checker = match self.last.take() {
            Some((_, checker)) => checker,
            None => (problem.checker)(&Settings {
                inputs: inputs::narrow(&self.inputs, problem)?,
                is_chosen: args.problem.is_some(),
                starts_anew: args.per_case || protocol == Protocol::Program { per_run: 1 },
                seed: &|| *self.seed.get_or_init(|| args.seed.choose()),
                call: args.call(),
                side: args.side,
                setup: &args.setup,
                keys: args.keys.as_deref(),
            })?,
        };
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
