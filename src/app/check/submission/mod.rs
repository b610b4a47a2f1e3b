//! One submission, from its file or its command to its findings: read, build, judge.

mod judging;
mod recognise;
mod sanitized;
mod saved;

use std::path::{Path, PathBuf};

pub(crate) use self::saved::{Unreadable, could_be_submission};
use crate::app::check::languages::{EntryPoint, Language, Listing};
use crate::app::check::problems::{PROBLEMS, Problem};
use crate::app::check::process::Protocol;
use crate::support::text::listed;

/// What the user has said of the files. What is `None` is detected.
#[derive(Clone, Copy)]
pub(crate) struct Hints<'a> {
    pub language: Option<&'static Language>,
    pub problem: Option<&'static Problem>,
    pub function: Option<&'a str>,
}

/// Something to judge, and the problem that it answers.
pub(crate) struct Submission {
    pub problem: &'static Problem,
    code: Code,
    /// Which of several candidates is judged, and the like.
    notes: Vec<String>,
}

enum Code {
    /// With no `entry`, it is a whole program.
    File {
        path: PathBuf,
        listing: Listing,
        entry: Option<Box<EntryPoint>>,
    },
    Command(Vec<String>),
}

/// Why a file makes no submission.
pub(crate) struct NotRecognised {
    pub language: Option<&'static Language>,
    pub reason: String,
    /// Whether it is sound as a file, and just holds nothing to judge.
    pub is_empty: bool,
    /// The file as a whole program, if it names a problem's function. A syntax error may be all
    /// that hides that function, and a build would show it.
    pub suspect: Option<Box<Submission>>,
}

impl NotRecognised {
    /// For something that is sound, and just holds nothing to judge.
    pub fn empty(language: Option<&'static Language>, reason: String) -> Self {
        Self { language, reason, is_empty: true, suspect: None }
    }
}

/// Whether the first error in what a compiler `said` is one of syntax.
pub(crate) fn is_syntax_error(said: &str) -> bool {
    let signs =
        ["syntax", "indentation", "expected", "illegal", "unclosed", "unterminated", "end of file"];
    let first = said.lines().map(str::to_lowercase).find(|line| line.contains("error"));
    first.is_some_and(|line| signs.iter().any(|sign| line.contains(sign)))
}

impl Submission {
    /// What the file at `path` offers. `is_named` says that the user gave it, and not just its folder.
    pub fn read(path: &Path, is_named: bool, hints: Hints) -> Result<Self, NotRecognised> {
        let listings = saved::listings(path, hints.language).map_err(|error| match error {
            Unreadable::Unsupported(reason) => NotRecognised::empty(hints.language, reason),
            Unreadable::Faulty(reason) => {
                NotRecognised { is_empty: false, ..NotRecognised::empty(hints.language, reason) }
            }
        })?;
        // A write-up may have the solution in several languages.
        let read = listings
            .into_iter()
            .map(|listing| recognise::recognise(path, listing, is_named, hints));
        let mut read = Vec::from_iter(read);
        let mut best = read.remove(read.iter().position(Result::is_ok).unwrap_or(0))?;
        let others =
            read.iter().flatten().filter_map(Self::language).map(|language| language.title);
        let mut others =
            Vec::from_iter(others.filter(|&it| best.language().is_some_and(|own| own.title != it)));
        others.dedup();
        if !others.is_empty() {
            best.notes
                .push(format!("It has a solution in {} too; --lang chooses.", listed(others)));
        }
        Ok(best)
    }

    /// The program that `words` run, in the current folder.
    pub fn command(words: Vec<String>, hints: Hints) -> Self {
        let problem = hints.problem.unwrap_or(PROBLEMS[0]);
        Self { problem, code: Code::Command(words), notes: Vec::new() }
    }

    pub fn language(&self) -> Option<&'static Language> {
        match &self.code {
            Code::File { listing, .. } => Some(listing.language),
            Code::Command(_) => None,
        }
    }

    pub fn protocol(&self) -> Protocol {
        match (&self.code, &self.problem.program) {
            (Code::File { entry: Some(_), .. }, _) | (_, None) => Protocol::Driver,
            (_, Some(program)) => Protocol::Program { per_run: program.per_run },
        }
    }
}
