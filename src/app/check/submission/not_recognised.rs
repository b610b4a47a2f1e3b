//! What is said of a file that holds nothing to judge.

use super::matches::candidates;
use super::{Hints, Submission};
use crate::app::check::languages::{Language, Listing};
use crate::app::check::problems::{Evidence, PROBLEMS, Problem};
use crate::support::text::listed;

/// Why a file makes no submission.
pub(crate) struct NotRecognised {
    pub language: Option<&'static Language>,
    pub reason: String,
    /// Whether it is sound as a file, and just holds nothing to judge.
    pub is_empty: bool,
    /// The file as a whole program, if it mentions a problem's function. A syntax error may be all
    /// that hides the function, and building this would show it.
    pub syntax_check: Option<Box<Submission>>,
}

impl NotRecognised {
    /// For something that is sound, and just holds nothing to judge.
    pub fn empty(language: Option<&'static Language>, reason: String) -> Self {
        Self { language, reason, is_empty: true, syntax_check: None }
    }

    /// For a file that its author must look at.
    pub(super) fn faulty(language: Option<&'static Language>, reason: String) -> Self {
        Self { is_empty: false, ..Self::empty(language, reason) }
    }

    /// For a file that matches none of the problems that `hints` allow.
    pub(super) fn no_match(listing: &Listing, hints: Hints) -> Self {
        let mut allowed = PROBLEMS.iter().filter(|problem| hints.allow(problem));
        let misfit = allowed.find_map(|problem| wrong_signature(problem, listing, hints));
        Self::empty(Some(listing.language), misfit.unwrap_or_else(|| no_solution(hints)))
    }
}

/// The reason, if a function has the name that `problem` wants. No driver can have called it.
fn wrong_signature(problem: &Problem, listing: &Listing, hints: Hints) -> Option<String> {
    let shape = problem.function.as_ref()?.signature.shape;
    let mut found = candidates(problem, listing, hints).into_iter();
    let function = found.find(|candidate| candidate.evidence > Evidence::SimilarName)?.definition;
    let (name, language) = (problem.name(), listing.language.title);
    Some(format!(
        "{function} is named for problem {name}, but its signature in {language} does not fit: \
         ttt calls {shape}, and only with the types that the sites have for those"
    ))
}

fn no_solution(hints: Hints) -> String {
    let hint = "If it does under another name, give that with --function; --problem chooses the \
                problem. For a function that takes a board of your own, use --call";
    match (hints.function, hints.problem) {
        (Some(function), _) => format!("it defines no function `{function}` that can be called"),
        (None, Some(problem)) if problem.takes_call => {
            let name = problem.name();
            format!("problem {name} needs --call, such as --call 'check_winner(grid)'")
        }
        (None, Some(problem)) => {
            let name = problem.name();
            format!("no solution in the file: it does not answer problem {name}. {hint}")
        }
        (None, None) => {
            let names = listed(PROBLEMS.iter().map(|problem| problem.name()));
            format!("no solution in the file: it answers none of the problems {names}. {hint}")
        }
    }
}

/// Whether the first error in what a compiler `said` is one of syntax.
pub(crate) fn is_syntax_error(said: &str) -> bool {
    let signs =
        ["syntax", "indentation", "expected", "illegal", "unclosed", "unterminated", "end of file"];
    let first = said.lines().map(str::to_lowercase).find(|line| line.contains("error"));
    first.is_some_and(|line| signs.iter().any(|sign| line.contains(sign)))
}
