//! One submission, from its file or its command to its findings: read, outline, candidates,
//! build, judge, outcome.

mod called;
mod choice;
mod hand_in;
mod input_file;
mod judging;
mod matches;
mod not_recognised;
mod other_solutions;
mod own_code;
mod possible_game;
mod recognise;
mod refused;
mod sanitized;
mod sanitizer_report;
mod saved;
mod suggestions;
#[cfg(test)]
mod tests;
mod web_page;

use std::path::{Path, PathBuf};

use self::choice::Condition;
pub(crate) use self::choice::{Candidates, LanguageName, Outcome};
pub(crate) use self::hand_in::{HandIn, may_hold_source};
pub(crate) use self::not_recognised::NotRecognised;
pub(crate) use self::possible_game::without_parts_of_games;
use self::recognise::File;
pub(crate) use self::saved::{Unreadable, could_be_submission, is_write_up};
pub(crate) use self::suggestions::Search;
pub(crate) use self::web_page::{judge_page, without_parts_of_pages};
use crate::app::check::languages::{EntryPoint, Language, Listing};
use crate::app::check::problems::{PROBLEMS, Problem};
use crate::app::check::process::Protocol;
use crate::app::check::source::Definition;
use crate::support::text::listed;

/// What the user has said of the files. What is `None` is detected.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints<'a> {
    pub language: Option<&'static Language>,
    pub problem: Option<&'static Problem>,
    pub function: Option<&'a str>,
}

impl Hints<'_> {
    /// Whether `problem` is the one that the user chose, or they chose none.
    fn allow(&self, problem: &Problem) -> bool {
        self.problem.is_none_or(|chosen| chosen == problem)
    }

    /// Whether the name of `problem`'s function means that problem in `listing`.
    fn trust_name(&self, problem: &Problem, listing: &Listing) -> bool {
        self.problem == Some(problem) || (problem.may_be_meant)(listing)
    }
}

/// Something to judge, and the problem that it answers.
pub(crate) struct Submission {
    pub problem: &'static Problem,
    code: Code,
    /// Which of several candidates is judged, and the like.
    notes: Vec<String>,
    condition: Condition,
    /// Whether it has only a few of its problem's words, which a terminal game may have too.
    is_a_guess: bool,
}

enum Code {
    /// With no `entry`, it is a whole program.
    File {
        path: PathBuf,
        listing: Listing,
        entry: Option<Box<EntryPoint>>,
    },
    /// A file for `--call`.
    Called {
        path: PathBuf,
        listing: Listing,
    },
    /// A web page's file or address, or the manifest of its project.
    Page(PathBuf),
    Command(Vec<String>),
}

impl Submission {
    fn new(problem: &'static Problem, code: Code) -> Self {
        Self { problem, code, notes: Vec::new(), condition: Condition::None, is_a_guess: false }
    }

    /// The candidates that the text of the file at `path` gives.
    fn read(path: &Path, is_named: bool, hints: Hints) -> Candidates {
        let listings = match saved::listings(path, hints.language) {
            Ok(listings) => listings,
            Err(error) => return Err(NotRecognised::unreadable(hints.language, error)).into(),
        };
        // A write-up has a listing for each attempt, and they may be in several languages.
        let file = File::new(path, is_named, hints);
        let mut read = Vec::from_iter(listings.into_iter().map(|listing| file.recognise(listing)));
        let mut best = read.remove(read.iter().position(Candidates::is_recognised).unwrap_or(0));
        let others =
            Vec::from_iter(read.iter().filter(|it| it.is_recognised()).flat_map(|it| &it.list));
        best.list.iter_mut().for_each(|candidate| candidate.note_other_languages(&others));
        best
    }

    /// Each of the attempts in the file at `path`, by name. A file that has just one gives none.
    pub fn attempts(path: &Path, hints: Hints) -> Vec<(String, Self)> {
        let file = File::new(path, true, hints);
        let listings = saved::listings(path, hints.language).unwrap_or_default();
        let attempts = Vec::from_iter(listings.into_iter().flat_map(|one| file.attempts(one)));
        if attempts.len() > 1 { attempts } else { Vec::new() }
    }

    fn note_other_languages(&mut self, others: &[&Self]) {
        let title = |submission: &Self| submission.language().map(|language| language.title);
        let mut titles = Vec::from_iter(others.iter().copied().filter_map(title));
        titles.retain(|&other| Some(other) != title(self));
        titles.dedup();
        if !titles.is_empty() {
            let titles = listed(titles);
            self.notes.push(format!("It has a solution in {titles} too; --lang chooses."));
        }
    }

    /// The program that `words` run, in the current folder.
    pub fn command(words: Vec<String>, hints: Hints) -> Self {
        Self::new(hints.problem.unwrap_or(PROBLEMS[0]), Code::Command(words))
    }

    /// The function that is judged, unless it is a whole program.
    fn function(&self) -> Option<&Definition> {
        match &self.code {
            Code::File { entry: Some(entry), .. } => Some(&entry.definition),
            _ => None,
        }
    }

    pub fn language(&self) -> Option<&'static Language> {
        match &self.code {
            Code::File { listing, .. } | Code::Called { listing, .. } => Some(listing.language),
            Code::Page(_) | Code::Command(_) => None,
        }
    }

    pub fn protocol(&self) -> Protocol {
        match (&self.code, &self.problem.program) {
            (Code::File { entry: Some(_), .. } | Code::Called { .. } | Code::Page(_), _)
            | (_, None) => Protocol::Driver,
            (_, Some(program)) => Protocol::Program { per_run: program.per_run },
        }
    }
}
