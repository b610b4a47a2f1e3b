//! The one place where a file's result is chosen: its candidates are tried in order, and the first
//! that meets its [`Condition`] stands.

use std::path::Path;

use super::{Hints, NotRecognised, Submission, is_write_up, possible_game, web_page};
use crate::app::check::findings::Findings;
use crate::app::check::languages::Language;
use crate::app::check::problems::{Problem, whole_game};
use crate::grade::Status;

/// What the findings on a candidate must show, for them to be the file's.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Condition {
    None,
    /// Its function may be just a helper of the next candidate, which is the whole program.
    PassesMostInputs,
    /// Nothing in its text says that it is a game.
    IsPlayed,
    /// It mentions a problem's function, which a syntax error may hide.
    HasSyntaxError,
    /// It is in a write-up that the user did not name, and may be just a quoted signature.
    PassesAnInput,
}

/// The ways in which one file might be judged, the likeliest first.
pub(crate) struct Candidates {
    pub(super) list: Vec<Submission>,
    /// What is said if none of them stands.
    pub(super) otherwise: NotRecognised,
}

/// The result for one file.
pub(crate) struct Outcome {
    pub language: Option<LanguageName>,
    /// The candidate that stood, if any did.
    pub submission: Option<Submission>,
    pub findings: Findings,
    /// Whether it was skipped only for holding no solution.
    pub is_empty: bool,
}

/// What a report calls a language: its `id` in JSON, and its `title` in prose.
#[derive(Clone, Copy)]
pub(crate) struct LanguageName {
    pub id: &'static str,
    pub title: &'static str,
}

const HTML: LanguageName = LanguageName { id: "html", title: "HTML" };

impl From<&Language> for LanguageName {
    fn from(&Language { id, title, .. }: &Language) -> Self {
        Self { id, title }
    }
}

impl From<Result<Submission, NotRecognised>> for Candidates {
    fn from(read: Result<Submission, NotRecognised>) -> Self {
        match read {
            Ok(submission) => Self::among(vec![submission]),
            Err(otherwise) => Self { list: Vec::new(), otherwise },
        }
    }
}

impl Candidates {
    /// Those of the file at `path`. `is_named` says that the user gave it, and not just its folder.
    pub fn of(path: &Path, is_named: bool, hints: Hints) -> Self {
        if web_page::is_page(path) {
            return web_page::candidates(path, is_named, hints);
        }
        let mut candidates = Submission::read(path, is_named, hints);
        let is_open =
            candidates.otherwise.is_empty || candidates.list.iter().any(|it| it.is_a_guess);
        if is_open && let Some(game) = possible_game::at(path, is_named, hints) {
            candidates.list.insert(0, game);
        }
        if !is_named && is_write_up(path) && !candidates.is_empty() {
            candidates.list.iter_mut().for_each(|it| it.condition = Condition::PassesAnInput);
            let reason =
                "no solution in the file: its code passes no input. Name the file to see why";
            candidates.otherwise = NotRecognised::empty(None, reason.to_owned());
        }
        candidates
    }

    /// A `list` whose last has no condition.
    pub(super) fn among(list: Vec<Submission>) -> Self {
        Self { list, otherwise: NotRecognised::faulty(None, String::new()) }
    }

    /// Whether the file's text shows some problem.
    pub(super) fn is_recognised(&self) -> bool {
        self.list.iter().any(|candidate| candidate.condition == Condition::None)
    }

    /// The one that is judged, if no trial is needed to tell which that is.
    fn certain(&self) -> Option<&Submission> {
        self.list.first().filter(|first| first.condition == Condition::None)
    }

    /// The problem that the file answers, if its text leaves no doubt.
    pub fn certain_problem(&self) -> Option<&'static Problem> {
        self.certain().filter(|only| !only.is_a_guess).map(|only| only.problem)
    }

    /// Whether it has one problem's function, and may be a program for another.
    pub fn is_in_doubt(&self) -> bool {
        self.list.iter().any(|candidate| candidate.condition == Condition::PassesMostInputs)
    }

    /// Whether there is anything to try.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Has `judge` judge one after another, until one stands.
    pub fn choose(self, mut judge: impl FnMut(&Submission) -> Findings) -> Outcome {
        let (mut list, mut otherwise, mut note) = (self.list.into_iter(), self.otherwise, None);
        while let Some(candidate) = list.next() {
            let findings = judge(&candidate);
            if candidate.condition.is_met(&findings) {
                if let (Condition::PassesMostInputs, Some(program)) =
                    (candidate.condition, list.next())
                {
                    let name = program.problem.name();
                    note = Some(format!("--problem {name} judges the file as a whole program."));
                }
                let language = candidate.language().map(LanguageName::from);
                let language = language.or(candidate.page().and(Some(HTML)));
                let findings = findings.noting(note);
                return Outcome {
                    language,
                    submission: Some(candidate),
                    findings,
                    is_empty: false,
                };
            }
            match (candidate.condition, candidate.function(), findings.report.message) {
                (Condition::PassesMostInputs, Some(function), _) => {
                    let name = candidate.problem.name();
                    note = Some(format!(
                        "Took {function} for a helper; --problem {name} judges it as a solution."
                    ));
                }
                (Condition::IsPlayed, _, Some(seen)) => {
                    let kind = if candidate.page().is_some() { "game" } else { "terminal game" };
                    otherwise.reason += &format!("\nIt was also tried as a {kind}. {seen}");
                }
                _ => {}
            }
        }
        let NotRecognised { language, reason, is_empty } = otherwise;
        let findings = Findings::not_run(Status::Skipped, reason);
        Outcome { language: language.map(LanguageName::from), submission: None, findings, is_empty }
    }
}

impl Condition {
    fn is_met(self, findings: &Findings) -> bool {
        let report = &findings.report;
        match self {
            Self::None => true,
            Self::PassesMostInputs => 2 * report.failed < report.games,
            Self::PassesAnInput => report.failed < report.games,
            Self::IsPlayed => whole_game::was_played(findings),
            Self::HasSyntaxError => {
                report.status == Status::CompileError
                    && report.message.as_deref().is_some_and(is_syntax_error)
            }
        }
    }
}

/// Whether the first error in what a compiler `said` is one of syntax, and not a missing `main`.
pub(super) fn is_syntax_error(said: &str) -> bool {
    let signs =
        ["syntax", "indentation", "expected", "illegal", "unclosed", "unterminated", "end of file"];
    let first = said.lines().map(str::to_lowercase).find(|line| line.contains("error"));
    first.is_some_and(|line| signs.iter().any(|sign| line.contains(sign)))
}
