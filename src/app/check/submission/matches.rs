//! How well a file matches one problem, as a function or as a whole program.

use super::Hints;
use crate::app::check::languages::Listing;
use crate::app::check::problems::{Candidate, Evidence, Function, Problem};
use crate::app::check::source::{Definition, plain};

/// A problem that a file may answer.
pub(super) struct Match {
    pub problem: &'static Problem,
    pub evidence: Evidence,
    /// The functions that could be judged, the best last. A whole program has none.
    pub functions: Vec<Definition>,
}

impl Match {
    /// The match, if a driver can call some function of `listing` for `problem`.
    pub fn as_function(problem: &'static Problem, listing: &Listing, hints: Hints) -> Option<Self> {
        let wanted = problem.function.as_ref()?;
        let mut found = candidates(problem, listing, hints);
        found.retain(|Candidate { definition, evidence }| {
            listing.language.can_call(definition, wanted.signature.shape)
                && (*evidence > Evidence::SimilarName || !listing.reads_input())
        });
        found.sort_by_key(|candidate| rank(candidate, wanted));
        let evidence = found.last()?.evidence;
        let functions = found.into_iter().map(|candidate| candidate.definition).collect();
        Some(Self { problem, evidence, functions })
    }

    /// The match, if `listing` may be a whole program for `problem`. `is_named` says that the user
    /// gave the file, and not just its folder.
    pub fn as_program(
        problem: &'static Problem,
        listing: &Listing,
        is_named: bool,
        hints: Hints,
    ) -> Option<Self> {
        let program = problem.program.as_ref().filter(|_| hints.function.is_none())?;
        let is_chosen = hints.problem == Some(problem);
        // If `--problem` names one that only a program can answer, the file is run even if we
        // found no code that reads input.
        let must_run = is_chosen && problem.function.is_none();
        if !must_run && !listing.reads_input() {
            return None;
        }
        let evidence = (program.evidence)(listing).or(is_chosen.then_some(Evidence::FewWords))?;
        // A script that only lies in the folder is not run unless it looks like a solution.
        let is_meant = must_run || is_named || evidence > Evidence::FewWords;
        is_meant.then_some(Self { problem, evidence, functions: Vec::new() })
    }

    /// Whether its functions have several names, and none is the problem's.
    pub fn is_unclear(&self) -> bool {
        self.evidence == Evidence::SimilarName
            && self.functions.iter().any(|function| function.name != self.functions[0].name)
    }
}

/// The functions that may answer `problem`. With `--function`, those of that name.
pub(super) fn candidates(problem: &Problem, listing: &Listing, hints: Hints) -> Vec<Candidate> {
    let function = problem.function.as_ref().filter(|_| hints.trust_name(problem, listing));
    match (function.filter(|function| function.signature.allows(listing.language)), hints.function)
    {
        (Some(function), None) => (function.candidates)(listing),
        (Some(_), Some(path)) if hints.problem == Some(problem) => at_path(listing, path),
        _ => Vec::new(),
    }
}

/// The functions whose path ends in `path`, which is such as `move` or `Board::move`.
fn at_path(listing: &Listing, path: &str) -> Vec<Candidate> {
    let path = format!(".{}", path.replace("::", "."));
    let mut found = listing.definitions(|name| plain(&path).ends_with(name));
    found.retain(|definition| format!(".{}", definition.path()).ends_with(&path));
    let candidate = |definition| Candidate { definition, evidence: Evidence::OwnName };
    found.into_iter().map(candidate).collect()
}

/// Of several functions, the last of those that are named most like the site's ranks highest.
fn rank(Candidate { definition, evidence }: &Candidate, wanted: &Function) -> impl Ord + use<> {
    let is_spelled_alike = definition.name.eq_ignore_ascii_case(wanted.name);
    let class = definition.classes.last();
    let is_in_usual_class =
        class.is_some_and(|class| class == wanted.signature.class || class == "Solution");
    let is_in_effect = !definition.is_shadowed;
    (*evidence, is_spelled_alike, is_in_usual_class, class.is_none(), is_in_effect, definition.at)
}
