//! The flags of `ttt check`.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::app::check::build::BuildOptions;
use crate::app::check::languages::{LANGUAGES, Language};
use crate::app::check::problems::{Call, Marks, PROBLEMS, Problem};
use crate::app::check::process::{Confinement, Limits, Workspace};
use crate::app::check::submission::{Hints, Search};
use crate::app::cli::{flags, output};
use crate::game::Player;
use crate::support::text::listed;

/// Judge your own solution files, on every input
#[derive(clap::Args, Default)]
#[command(after_help = help())]
pub struct Args {
    /// Source files, web pages or folders, or an http:// address on loopback
    #[arg(value_name = "PATH", required_unless_present = "cmd")]
    pub paths: Vec<PathBuf>,

    /// One of the problems below [default: detected]
    #[arg(long, value_name = "NAME", value_parser = problem)]
    pub problem: Option<&'static Problem>,

    /// Judge the function of this name, for the problem chosen [default problem: 1275]
    #[arg(long, value_name = "NAME", conflicts_with = "cmd")]
    pub function: Option<String>,

    /// For winner and bot: code that calls your function, with cells or grid, and mark and other
    #[arg(long, value_name = "CODE", conflicts_with_all = ["cmd", "function", "debug"], allow_hyphen_values = true)]
    pub call: Option<String>,

    /// For --call: the values for X, O and an empty square [default: ["X","O"," "]]
    #[arg(long, value_name = "JSON", requires = "call")]
    marks: Option<Marks>,

    #[arg(long, value_name = "LANGUAGE", conflicts_with = "cmd", value_parser = language, help = language_help())]
    pub lang: Option<&'static Language>,

    /// Judge a command that answers on standard input and output; {} in it is PATH
    #[arg(long, value_name = "COMMAND")]
    pub cmd: Option<String>,

    /// Start the program anew for each game, on the quick set
    #[arg(long)]
    pub per_case: bool,

    /// Try a sample, where all the inputs would take long
    #[arg(long)]
    pub quick: bool,

    /// Only the games in this case file or folder
    #[arg(long, value_name = "PATH", conflicts_with = "quick")]
    pub cases: Option<PathBuf>,

    /// Only this game or board, and show what the solution prints
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["quick", "cases"], allow_hyphen_values = true)]
    pub moves: Option<String>,

    /// Build C and C++ without AddressSanitizer and UndefinedBehaviorSanitizer
    #[arg(long)]
    no_sanitize: bool,

    /// With --moves: keep an unoptimised build, and print the command that runs it
    #[arg(long, conflicts_with = "cmd", requires = "moves")]
    pub debug: bool,

    /// For a bot that plays one side: first or second
    #[arg(long, value_name = "SIDE", value_parser = side)]
    pub side: Option<Player>,

    /// Count a bot's losses, but take them for no fault
    #[arg(long)]
    pub rules_only: bool,

    /// For a game: a line to type or a control to press before play; may be repeated
    #[arg(long, value_name = "LINE", allow_hyphen_values = true)]
    pub setup: Vec<String>,

    /// For a terminal game: how a move is typed, where that cannot be found by trying
    #[arg(long, value_name = "FORMAT")]
    pub keys: Option<String>,

    /// The time allowed for an input [default: 2, or more for a bot]
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds)]
    pub time_limit: Option<Duration>,

    /// The memory allowed to a process [default: 512]
    #[arg(long, value_name = "MIB")]
    memory_limit: Option<NonZero<u32>>,

    /// Processes at once [default: one a core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<u8>>,

    /// Write each failed game into this folder, as a case file
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,

    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,

    /// Write a row a file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,

    /// Give one row to each file, folder or zip in PATH: it is one student's work
    #[arg(long, requires = "paths", conflicts_with_all = ["cmd", "debug"])]
    pub students: bool,

    /// Write each row's report into this folder, as a text file to hand back
    #[arg(long, value_name = "DIR")]
    pub feedback: Option<PathBuf>,

    /// Exit with 2 if any file is skipped, unless a failure makes it 1
    #[arg(long)]
    pub strict: bool,

    #[command(flatten)]
    pub sandbox: Sandbox,

    /// Check again whenever a file changes
    #[arg(long, requires = "paths")]
    pub watch: bool,

    #[command(flatten)]
    pub seed: flags::Seed,

    /// Print one JSON object a file
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args, Default)]
pub struct Sandbox {
    /// Run it with your own rights, network and variables; it still runs in a copy of its folder
    #[arg(long)]
    no_sandbox: bool,

    /// Confine a --cmd too, and refuse to run where the system cannot confine
    #[arg(long, conflicts_with = "no_sandbox")]
    sandbox: bool,
}

impl Sandbox {
    pub fn confinement(&self) -> Confinement {
        match (self.no_sandbox, self.sandbox) {
            (true, _) => Confinement::Off,
            (_, true) => Confinement::Required,
            _ => Confinement::BestEffort,
        }
    }
}

impl Args {
    /// Refuses what the parser cannot see to be wrong.
    pub fn validate(&self) -> Result<()> {
        let takes_call = self.problem.is_some_and(|problem| problem.takes_call);
        ensure!(
            self.call.is_none() || takes_call,
            "--call needs --problem winner or --problem bot"
        );
        ensure!(self.call.as_ref().is_none_or(|code| !code.trim().is_empty()), "--call is empty");
        ensure!(
            self.function.is_none() || !takes_call,
            "--function does not apply: for this problem, say how your function is called with --call"
        );
        ensure!(
            self.function.is_none()
                || self.problem.is_none_or(|problem| problem.function.is_some()),
            "--function does not apply: this problem is answered by a whole program"
        );
        if self.sandbox.sandbox {
            Workspace::new(Confinement::Required)?;
        }
        let Some(command) = &self.cmd else { return Ok(()) };
        let words =
            shlex::split(command).context("--cmd has a quotation mark that is not closed")?;
        ensure!(!words.is_empty(), "--cmd is empty");
        let programs = PROBLEMS
            .iter()
            .filter(|problem| problem.program.is_some())
            .map(|problem| problem.name());
        ensure!(
            self.problem.is_none_or(|problem| problem.program.is_some()),
            "--cmd speaks {} only: give a source file for this problem",
            listed(programs)
        );
        Ok(())
    }

    pub fn hints(&self) -> Hints<'_> {
        Hints { language: self.lang, problem: self.problem, function: self.function.as_deref() }
    }

    pub fn call(&self) -> Option<Call> {
        Some(Call { code: self.call.clone()?, marks: self.marks.clone() })
    }

    /// How to look for a `--call` in the file at `path`, unless the user has given one.
    pub fn search<'a>(&'a self, path: &'a Path) -> Option<Search<'a>> {
        self.call.is_none().then(|| Search {
            path,
            language: self.lang,
            function: self.function.as_deref(),
            style: self.style(),
            limits: self.limits(PROBLEMS[0]),
            confinement: self.sandbox.confinement(),
        })
    }

    pub fn style(&self) -> BuildOptions {
        BuildOptions { sanitize: !self.no_sanitize, debug: self.debug, zeroed: false }
    }

    pub fn limits(&self, problem: &Problem) -> Limits {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        Limits {
            time: self.time_limit.unwrap_or(problem.time_limit),
            memory: u64::from(self.memory_limit.map_or(512, NonZero::get)) << 20,
            jobs: self.jobs.map_or_else(cores, |jobs| jobs.get().into()),
            per_case: self.per_case,
        }
    }

    /// The flags given that say what is judged, and how.
    pub fn how_flags(&self) -> Vec<String> {
        let setup = self.setup.iter().map(|line| valued("--setup", Some(line)));
        let flags = [
            valued("--problem", self.problem.map(Problem::name)),
            valued("--function", self.function.as_ref()),
            self.call().map_or(Vec::new(), |call| call.flags()),
            valued("--lang", self.lang.map(|language| language.id)),
            valued("--cmd", self.cmd.as_ref()),
            valued("--side", self.side.map(|side| ["first", "second"][side as usize])),
            valued("--keys", self.keys.as_ref()),
            valued("--time-limit", self.time_limit.map(|limit| limit.as_secs_f64())),
            valued("--memory-limit", self.memory_limit),
            switch("--rules-only", self.rules_only),
            switch("--no-sanitize", self.no_sanitize),
            Vec::from_iter(self.sandbox.confinement().flag().map(String::from)),
        ];
        flags.into_iter().chain(setup).flatten().collect()
    }

    /// The flags that choose the same inputs again, and deal them to the same processes.
    pub fn input_flags(&self, seed: Option<u64>) -> Vec<String> {
        let flags = [
            valued("--moves", self.moves.as_ref()),
            valued("--cases", self.cases.as_ref().map(|path| path.display())),
            switch("--quick", self.quick),
            switch("--per-case", self.per_case),
            valued("--jobs", self.jobs),
            valued("--seed", seed),
        ];
        flags.concat()
    }

    /// The words of `--cmd`, with `path` in place of `{}`, or else last.
    pub fn command(&self, path: Option<&Path>) -> Option<Vec<String>> {
        let mut words = shlex::split(self.cmd.as_ref()?)?;
        if let Some(path) = path.map(Path::to_string_lossy) {
            if !words.iter().any(|word| word.contains("{}")) {
                words.push("{}".to_owned());
            }
            words.iter_mut().for_each(|word| *word = word.replace("{}", &path));
        }
        Some(words)
    }
}

fn valued(flag: &str, value: Option<impl ToString>) -> Vec<String> {
    value.map_or(Vec::new(), |value| vec![flag.to_owned(), value.to_string()])
}

fn switch(flag: &str, is_set: bool) -> Vec<String> {
    Vec::from_iter(is_set.then(|| flag.to_owned()))
}

fn help() -> String {
    let rows = PROBLEMS
        .iter()
        .map(|problem| vec![format!("  {}", problem.names.join(", ")), problem.title.into()]);
    format!(
        "Problems:
{}

Examples:
  ttt check \"1275. Find Winner.py\"
  ttt check solutions/ --quick --junit report.xml
  ttt check class/ --students --csv marks.csv --feedback feedback/
  ttt check game.py --problem winner --call 'check_winner(grid)'
  ttt check --cmd \"perl judge.pl\"

A solution runs in a private copy of its folder. On Linux it is confined to that, with no network.",
        output::table(&Vec::from_iter(rows), 2)
    )
}

fn language_help() -> String {
    let ids = listed(LANGUAGES.iter().map(|language| language.id));
    format!("One of {ids} [default: detected]")
}

pub fn problem(name: &str) -> Result<&'static Problem, String> {
    let known = || listed(PROBLEMS.iter().map(|problem| problem.name()));
    Problem::named(name).ok_or_else(|| format!("it is none of {}", known()))
}

fn side(name: &str) -> Result<Player, &'static str> {
    match name {
        "first" => Ok(Player::A),
        "second" => Ok(Player::B),
        _ => Err("it is first or second"),
    }
}

pub fn language(name: &str) -> Result<&'static Language, String> {
    let known = || listed(LANGUAGES.iter().map(|language| language.id));
    Language::named(name).ok_or_else(|| format!("it is none of {}", known()))
}
