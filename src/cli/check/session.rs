//! Going through the files, once or whenever they change.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};

use super::Args;
use super::games::Games;
use super::report::{self, Row};
use crate::cli::{Exit, output};
use crate::external::{self, LANGUAGES, Language, Limits, Options};
use crate::files;
use crate::harness::{Problem, Status};
use crate::text::{listed, printable};

/// Folders that hold what tools made or fetched. Hidden ones are passed over too.
const NOT_SOURCE: [&str; 5] = ["node_modules", "target", "__pycache__", "venv", "obj"];
/// How often `--watch` looks. Editors save in too many ways for a watch on the file itself.
const WATCH_INTERVAL: Duration = Duration::from_millis(200);

/// One thing to judge.
struct Target {
    /// `None` for a `--cmd` that stands alone.
    path: Option<PathBuf>,
    /// Whether the user named it, and not just its folder.
    is_named: bool,
}

struct Session<'a> {
    args: &'a Args,
    options: Options,
    /// The words of `--cmd`.
    command: Option<Vec<String>>,
}

pub fn run(args: Args) -> Result<Exit> {
    let session = Session::new(&args)?;
    if args.watch { session.watch() } else { session.round(&session.targets()?) }
}

impl<'a> Session<'a> {
    fn new(args: &'a Args) -> Result<Self> {
        let language = args.lang.as_deref().map(|name| {
            let known = listed(LANGUAGES.map(|language| language.id));
            Language::named(name).with_context(|| format!("--lang {name} is none of {known}"))
        });
        let command = args.cmd.as_deref().map(|command| {
            let words =
                shlex::split(command).context("--cmd has a quotation mark that is not closed")?;
            ensure!(!words.is_empty(), "--cmd is empty");
            ensure!(
                args.problem != Some(Problem::Design),
                "--cmd speaks problem 1275 only: give a source file for 348"
            );
            Ok(words)
        });
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let limits = Limits {
            time: args.time_limit,
            memory: u64::from(args.memory_limit.get()) << 20,
            jobs: args.jobs.map_or_else(cores, |jobs| jobs.get().into()),
            per_case: args.per_case,
        };
        let options = Options { language: language.transpose()?, problem: args.problem, limits };
        Ok(Self { args, options, command: command.transpose()? })
    }

    /// The files named, and the source files in the folders named.
    fn targets(&self) -> Result<Vec<Target>> {
        if self.args.paths.is_empty() {
            return Ok(vec![Target { path: None, is_named: true }]);
        }
        let enter = |folder: &Path| {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            !name.starts_with('.') && !NOT_SOURCE.contains(&&*name)
        };
        let is_source = |file: &PathBuf| match (Language::of(file), self.options.language) {
            (Some(found), Some(wanted)) => found.id == wanted.id,
            (found, _) => found.is_some() || self.command.is_some(),
        };
        let mut targets = Vec::new();
        for path in &self.args.paths {
            if !path.is_dir() {
                targets.push(Target { path: Some(path.clone()), is_named: true });
                continue;
            }
            let found = files::under(path, enter)
                .with_context(|| format!("cannot read {}", path.display()))?;
            let found = found.into_iter().filter(|file| file.is_file() && is_source(file));
            targets.extend(found.map(|file| Target { path: Some(file), is_named: false }));
        }
        ensure!(
            self.args.watch || !targets.is_empty(),
            "no source file was found in {}",
            listed(self.args.paths.iter().map(|path| path.display()))
        );
        Ok(targets)
    }

    /// Judges `targets`, and reports on them.
    fn round(&self, targets: &[Target]) -> Result<Exit> {
        let games = Games::new(self.args)?;
        let is_table = !matches!(targets, [Target { is_named: true, .. }]);
        let (mut rows, mut exit) = (Vec::new(), Exit::Yes);
        for target in targets {
            let row = self.judge(target, &games);
            if self.args.json {
                output::json(&row.json())?;
            }
            // A folder may well hold other code.
            if target.is_named || !row.checked.is_empty {
                exit = exit.max(self.tell(&row, is_table)?).max(self.save(&row));
            }
            rows.push(row);
        }
        if is_table && !self.args.json {
            output::say(report::table(&rows))?;
        }
        if let Some(path) = &self.args.junit {
            report::write_junit(&rows, path)?;
        }
        let has_solution = rows.iter().any(|row| !row.checked.is_empty);
        ensure!(has_solution || exit == Exit::Unable, "no file holds a solution");
        Ok(exit)
    }

    /// Prints what a table's line, or a line of JSON, does not say of `row`.
    fn tell(&self, row: &Row, is_table: bool) -> Result<Exit> {
        let is_accepted = row.status() == Status::Accepted;
        if row.status() == Status::Skipped {
            let reason = row.checked.report.message.as_deref().unwrap_or_default();
            output::error(format_args!("{}: {reason}", row.name));
            return Ok(Exit::Unable);
        } else if !self.args.json && !is_table {
            output::say(row.text())?;
        } else if !(self.args.json || is_accepted && row.checked.notes.is_empty()) {
            output::say(format_args!("{}\n{}\n", printable(&row.name), row.text()))?;
        }
        Ok(if is_accepted { Exit::Yes } else { Exit::No })
    }

    fn save(&self, row: &Row) -> Exit {
        match self.args.save.as_deref().and_then(|folder| row.save(folder).transpose()) {
            Some(Ok(path)) => output::note(format_args!("Saved {}", path.display())),
            Some(Err(error)) => {
                output::error(format_args!("{error:#}"));
                return Exit::Unable;
            }
            None => {}
        }
        Exit::Yes
    }

    fn judge(&self, target: &Target, games: &Games) -> Row {
        let path = target.path.as_deref();
        let name =
            path.map_or(self.args.cmd.clone().unwrap_or_default(), |it| it.display().to_string());
        let (host, started) = (games.host(&name), Instant::now());
        let checked = match &self.command {
            Some(words) => {
                let word = |word: &String| path.map_or(word.clone(), |_| word.replace("{}", &name));
                let has_place = words.iter().any(|word| word.contains("{}"));
                let last = path.filter(|_| !has_place).map(|_| name.clone());
                let words = Vec::from_iter(words.iter().map(word).chain(last));
                external::check_command(&words, self.options, &host)
            }
            None => external::check_file(
                path.unwrap_or(Path::new("")),
                target.is_named,
                self.options,
                &host,
            ),
        };
        drop(host);
        Row { name, checked, time: started.elapsed() }
    }

    /// Runs a round at each change, until a signal ends the program.
    fn watch(&self) -> Result<Exit> {
        let mut judged = None;
        loop {
            let state = self.state();
            thread::sleep(WATCH_INTERVAL);
            // A file that is still being written is left to settle.
            if judged.as_ref() == Some(&state) || state != self.state() {
                continue;
            }
            match self.targets().and_then(|targets| self.round(&targets)) {
                Err(error) if error.to_string() == output::WRITE_FAILED => return Err(error),
                Err(error) => output::error(format_args!("{error:#}")),
                Ok(_) => {}
            }
            output::note("Watching for changes; Ctrl-C stops.");
            judged = Some(state);
        }
    }

    /// Each file that a round reads, with its time and size.
    fn state(&self) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
        let sources = self.targets().into_iter().flatten().filter_map(|target| target.path);
        let cases = self.args.cases.iter().flat_map(|path| files::under(path, |_| true)).flatten();
        let stamp =
            |path: &Path| fs::metadata(path).and_then(|it| Ok((it.modified()?, it.len()))).ok();
        sources.chain(cases).map(|path| (path.clone(), stamp(&path))).collect()
    }
}
