//! `ttt compare FILE...`: judge each solution as `check` does, and then time them side by side.

mod report;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Error, Result, bail, ensure};

use super::pipeline::{Pipeline, progress_on};
use super::report::{Row, exit_of};
use super::targets::{Target, targets};
use super::{Args, args};
use crate::app::check::build::BuildOptions;
use crate::app::check::languages::Language;
use crate::app::check::problems::Problem;
use crate::app::check::process::{Program, Protocol, Workspace};
use crate::app::check::runner::Runner;
use crate::app::check::submission::{Candidates, Submission};
use crate::app::check::timing::{Estimate, time_side_by_side};
use crate::app::cli::{Exit, flags, output};
use crate::grade::Status;

#[derive(clap::Args)]
pub struct Files {
    /// Your own solutions to one problem; each attempt in a file gets a row
    #[arg(value_name = "FILE", conflicts_with_all = ["board", "k", "scaling"])]
    pub paths: Vec<PathBuf>,

    /// The problem that the files answer, as in `ttt check` [default: detected]
    #[arg(long, value_name = "NAME", value_parser = args::problem, requires = "paths")]
    problem: Option<&'static Problem>,

    /// Judge the functions of this name
    #[arg(long, value_name = "NAME", requires = "paths")]
    function: Option<String>,

    /// The language of the files [default: detected]
    #[arg(long, value_name = "LANGUAGE", value_parser = args::language, requires = "paths")]
    lang: Option<&'static Language>,

    /// Judge the files on a sample, where all the inputs would take long
    #[arg(long, requires = "paths", conflicts_with = "cases")]
    quick: bool,

    /// The time that a file is allowed for an input [default: 2, or more for a bot]
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds, requires = "paths")]
    time_limit: Option<Duration>,

    #[command(flatten)]
    sandbox: args::Sandbox,
}

/// A file, or one of several attempts in it, that is yet to be judged.
struct Entry<'a> {
    target: &'a Target,
    attempt: Option<String>,
    candidates: Candidates,
}

/// How an entry did.
struct Judged {
    row: Row,
    attempt: Option<String>,
    /// Only for one that answered every input, since no other can be timed.
    submission: Option<Submission>,
    time: Option<Estimate>,
    /// Whether that time includes its start, since it reads just one input.
    is_started_anew: bool,
}

pub fn compare(
    files: Files,
    cases: Option<PathBuf>,
    seed: flags::Seed,
    json: bool,
) -> Result<Exit> {
    let Files { paths, problem, function, lang, quick, time_limit, sandbox } = files;
    let mut args = Args::default();
    (args.paths, args.problem, args.function, args.lang) = (paths, problem, function, lang);
    (args.quick, args.cases, args.seed) = (quick, cases, seed);
    (args.time_limit, args.sandbox) = (time_limit, sandbox);
    args.validate()?;

    let (targets, mut pipeline) = (targets(&args)?, Pipeline::new(&args)?);
    let entries =
        Vec::from_iter(targets.iter().flat_map(|target| entries(target, &pipeline, &args)));
    ensure_one_problem(entries.iter().filter_map(Entry::sure_problem))?;
    let mut all =
        Vec::from_iter(entries.into_iter().filter_map(|entry| entry.judge(&mut pipeline)));
    ensure!(!all.is_empty(), "no file holds a solution");
    ensure_one_problem(
        all.iter().filter_map(|Judged { row, .. }| Some((row.name.clone(), row.problem?))),
    )?;

    let sample = time(&mut all, &mut pipeline, &args)?;
    output::unless_closed(report::print(&all, sample, json))?;
    Ok(exit_of(all.iter().map(|judged| judged.row.status())))
}

fn entries<'a>(target: &'a Target, pipeline: &Pipeline, args: &Args) -> Vec<Entry<'a>> {
    let attempts = target.path.iter().flat_map(|path| Submission::attempts(path, args.hints()));
    let attempts = attempts.map(|(name, one)| Entry {
        target,
        attempt: Some(name),
        candidates: Ok(one).into(),
    });
    let mut entries = Vec::from_iter(attempts);
    if entries.is_empty() {
        entries.push(Entry { target, attempt: None, candidates: pipeline.read(target) });
    }
    entries
}

impl Entry<'_> {
    /// Its file and its problem, unless only a trial can tell that.
    fn sure_problem(&self) -> Option<(String, &'static Problem)> {
        Some((self.target.path.as_ref()?.display().to_string(), self.candidates.certain_problem()?))
    }

    /// It gives `None` for other code that lies in a folder.
    fn judge(self, pipeline: &mut Pipeline) -> Option<Judged> {
        let (mut row, submission) = pipeline.judge(self.target, self.candidates);
        // `ttt check` might take another attempt.
        row.again.take_if(|_| self.attempt.is_some());
        let has_answered_all = row.findings.ns_per_game.is_some();
        let submission = submission.filter(|_| has_answered_all);
        let counts = self.target.is_named || !row.is_empty;
        counts.then_some(Judged {
            row,
            attempt: self.attempt,
            submission,
            time: None,
            is_started_anew: false,
        })
    }
}

fn ensure_one_problem(mut files: impl Iterator<Item = (String, &'static Problem)>) -> Result<()> {
    let Some((first, problem)) = files.next() else { return Ok(()) };
    let Some((second, other)) = files.find(|(_, other)| *other != problem) else { return Ok(()) };
    bail!(
        "the files answer different problems: {first} answers {}, and {second} answers {}. Give \
         files for one problem, or choose it with --problem",
        problem.name(),
        other.name()
    )
}

/// Times all that can be timed, in builds with no sanitizers. Gives the size of the sample.
fn time(all: &mut [Judged], pipeline: &mut Pipeline, args: &Args) -> Result<Option<usize>> {
    let Some(first) = all.iter().find_map(|judged| judged.submission.as_ref()) else {
        return Ok(None);
    };
    let limits = args.limits(first.problem);
    let checker = pipeline.checker(first.problem, first.protocol()).map_err(Error::msg)?;
    let Some(inputs) = checker.inputs_to_time() else { return Ok(None) };

    let bar = output::progress(0).with_message("Timing");
    bar.tick();
    let workspace = Workspace::new(args.sandbox.confinement())?;
    let built = all.iter_mut().filter_map(|judged| Some((judged.build(&workspace)?, judged)));
    let (programs, mut timed): (Vec<_>, Vec<_>) = built.unzip();
    let progress = &progress_on(&bar);
    let runners =
        Vec::from_iter(programs.iter().map(|executor| Runner { executor, limits, progress }));

    let times = time_side_by_side(&runners, inputs);
    for ((judged, runner), time) in timed.iter_mut().zip(&runners).zip(times.estimates) {
        judged.time = time;
        judged.is_started_anew = runner.executor.protocol() == Protocol::Program { per_run: 1 };
        if judged.row.status() == Status::Accepted {
            checker.measure_cost(runner, &mut judged.row.findings)?;
        }
    }
    Ok(Some(times.sample))
}

impl Judged {
    /// The file's name, and the attempt's if it has several.
    fn label(&self) -> String {
        let file = &self.row.name;
        self.attempt.as_ref().map_or(file.clone(), |attempt| format!("{file}: {attempt}"))
    }

    fn build<'a>(&self, workspace: &'a Workspace) -> Option<Program<'a>> {
        let plain = BuildOptions { sanitize: false, debug: false, zeroed: false };
        let program = self.submission.as_ref()?.build(plain, workspace).ok()?.program;
        Some(if self.row.findings.reads_one_input { program.reading_one_input() } else { program })
    }
}
