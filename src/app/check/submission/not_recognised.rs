//! What is said of a file that holds nothing to judge.

use super::matches::candidates;
use super::{Hints, Unreadable};
use crate::app::check::languages::{Language, Listing};
use crate::app::check::problems::{Evidence, PROBLEMS, Problem};

/// Why a file makes no submission.
pub(crate) struct NotRecognised {
    pub language: Option<&'static Language>,
    pub reason: String,
    /// Whether it is sound as a file, and just holds nothing to judge.
    pub is_empty: bool,
}

impl NotRecognised {
    /// For something that is sound, and just holds nothing to judge.
    pub fn empty(language: Option<&'static Language>, reason: String) -> Self {
        Self { language, reason, is_empty: true }
    }

    /// For a file that its author must look at.
    pub(super) fn faulty(language: Option<&'static Language>, reason: String) -> Self {
        Self { is_empty: false, ..Self::empty(language, reason) }
    }

    pub(super) fn unreadable(language: Option<&'static Language>, error: Unreadable) -> Self {
        match error {
            Unreadable::Unsupported(reason) => Self::empty(language, reason),
            Unreadable::Faulty(reason) => Self::faulty(language, reason),
        }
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
    let next = "Name its function with --function, or its problem with --problem (`ttt check --help` \
                lists them). For a function that takes a board of your own, use --call";
    match (hints.function, hints.problem) {
        (Some(function), _) => format!("it defines no function `{function}` that can be called"),
        (None, Some(problem)) if problem.takes_call => {
            let name = problem.name();
            format!("problem {name} needs --call, such as --call 'check_winner(grid)'")
        }
        (None, Some(problem)) => {
            format!("no solution in the file to problem {}. {next}", problem.name())
        }
        (None, None) => format!("no solution in the file. {next}"),
    }
}
