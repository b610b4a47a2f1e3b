//! Users' own programs: finding the solution in a file, building it, and playing it.
//!
//! A file is read as a [`source`], in one of the [`languages`]. Its [`entry`] point is joined to
//! that language's driver, [`build`] makes a program of them, and [`play`] puts the games to it.

mod build;
mod cleanup;
mod entry;
mod languages;
mod play;
mod printed;
mod process;
mod source;
mod submission;
mod system;

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use languages::{LANGUAGES, Language};

use crate::harness::{GameSet, Problem, Report, Status};
use build::Cache;
use cleanup::Workspace;
use play::{Match, Protocol};

/// What a solution may use.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// For one game.
    pub time: Duration,
    /// In bytes, for one process and its children.
    pub memory: u64,
    /// The number of processes at once.
    pub jobs: usize,
    /// Whether each game gets a process of its own.
    pub per_case: bool,
}

/// How to check. What is `None` is detected.
#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub language: Option<&'static Language>,
    pub problem: Option<Problem>,

    pub limits: Limits,
}

/// What a check needs of its caller.
pub(crate) trait Host: Sync {
    /// The games to put to a solution of `problem`.
    fn games(&self, problem: Problem) -> Result<Arc<GameSet>, String>;

    /// Is told that `games` more have been answered.
    fn advance(&self, games: usize);
}

/// What came of a check.
pub(crate) struct Checked {
    pub language: Option<&'static Language>,
    pub problem: Option<Problem>,
    pub report: Report,
    /// Which of several candidates was judged, and the like.
    pub notes: Vec<String>,
    /// The mean time of a game in one process, if all were played.
    pub ns_per_game: Option<f64>,
    /// Whether it was skipped only for holding no solution.
    pub is_empty: bool,
}

/// Judges the source file at `path`. If that cannot be done, the report says `skipped`, and why.
pub(crate) fn check_file(
    path: &Path,
    is_named: bool,
    options: Options,
    host: &dyn Host,
) -> Checked {
    Checked::by(options, |checked, workspace| {
        let text = submission::read(path)?;
        let language = (options.language.or(Language::of(path)).or_else(|| Language::guess(&text)))
            .ok_or("its language is unknown: name it with --lang, or use --cmd")?;
        checked.language = Some(language);

        let readings = submission::readings(&text, path, is_named, language, options.problem);
        checked.is_empty = readings.is_empty();
        let best = readings.first().ok_or_else(|| submission::nothing_found(options.problem))?;
        checked.problem = Some(best.problem());

        let (toolchain, version) = language.toolchain(workspace)?;
        let (mut owners, mut recipes) = (Vec::new(), Vec::new());
        for reading in &readings {
            recipes.extend(reading.recipes(language, toolchain, path));
            owners.resize(recipes.len(), reading);
        }
        let cache = Cache::open(workspace, &version);
        let built = cache.first(&recipes);
        let (place, folder) = match built.map_err(|error| format!("cannot build it: {error}"))? {
            Ok(built) => built,
            Err(said) => {
                let said = cache.with_users_name(&said, path);
                checked.report = Report::not_run(Status::CompileError, said);
                return Ok(());
            }
        };

        let (reading, recipe) = (owners[place], &recipes[place]);
        checked.notes.clone_from(&reading.notes);
        if recipe.excuse.is_some() {
            let note = "Left out its own main and tests, or imports, which do not build here.";
            checked.notes.push(note.to_owned());
        }
        let protocol = if reading.entry.is_some() { Protocol::Driver } else { Protocol::Lines };
        checked.play(&|| recipe.command(&folder, workspace), protocol, options.limits, host)?;
        for text in checked.report.message.iter_mut().chain(&mut checked.notes) {
            *text = cache.with_users_name(text, path);
        }
        Ok(())
    })
}

/// Judges the program that `words` run, in the current folder.
pub(crate) fn check_command(words: &[String], options: Options, host: &dyn Host) -> Checked {
    Checked::by(options, |checked, workspace| {
        checked.problem = Some(Problem::FindWinner);
        let command = || {
            let mut command = workspace.command(words);
            command.current_dir(".");
            command
        };
        checked.play(&command, Protocol::Lines, options.limits, host)
    })
}

impl Checked {
    /// What `check` finds in a workspace of its own. Its error is the reason for a skip.
    fn by(
        options: Options,
        check: impl FnOnce(&mut Self, &Workspace) -> Result<(), String>,
    ) -> Self {
        let mut checked = Self {
            language: options.language,
            problem: options.problem,
            report: Report::not_run(Status::Skipped, String::new()),
            notes: Vec::new(),
            ns_per_game: None,
            is_empty: false,
        };
        let workspace =
            Workspace::new().map_err(|error| format!("cannot make a temporary folder: {error}"));
        if let Err(reason) = workspace.and_then(|workspace| check(&mut checked, &workspace)) {
            checked.report = Report::not_run(Status::Skipped, reason);
        }
        checked
    }

    fn play(
        &mut self,
        command: &(dyn Fn() -> Command + Sync),
        protocol: Protocol,
        limits: Limits,
        host: &dyn Host,
    ) -> Result<(), String> {
        let games = &*host.games(self.problem.unwrap_or(Problem::FindWinner))?;
        let progress = &|games| host.advance(games);
        let played =
            Match { command, protocol, games, limits, progress }.play().map_err(|error| {
                format!("cannot run {}: {error}", command().get_program().display())
            })?;
        let whole = matches!(played.report.status, Status::Accepted | Status::WrongAnswer)
            && played.report.games == games.len();
        self.ns_per_game = whole.then(|| played.busy.as_secs_f64() * 1e9 / games.len() as f64);
        self.notes.extend(played.remark);
        self.report = played.report;
        Ok(())
    }
}
