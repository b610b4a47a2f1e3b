//! Which problem a file answers, and with which function. Each problem looks for evidence in the
//! file, and the one with the best is judged.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;

use super::matches::{Match, candidates};
use super::{Candidates, Code, Condition, Hints, NotRecognised, Submission};
use crate::app::check::driver_protocol::Shape;
use crate::app::check::languages::{EntryPoint, Listing};
use crate::app::check::problems::{Evidence, Function, PROBLEMS, Problem, whole_game};
use crate::app::check::source::{Definition, plain};
use crate::support::text::listed;

/// A file, and what the user has said of it.
#[derive(Clone, Copy)]
pub(super) struct File<'a> {
    path: &'a Path,
    /// Whether the user gave it, and not just its folder.
    is_named: bool,
    hints: Hints<'a>,
}

impl<'a> File<'a> {
    pub fn new(path: &'a Path, is_named: bool, mut hints: Hints<'a>) -> Self {
        if hints.function.is_some() {
            hints.problem.get_or_insert(PROBLEMS[0]);
        }
        Self { path, is_named, hints }
    }

    /// What may be judged in `listing`.
    pub fn recognise(self, listing: Listing) -> Candidates {
        let (listing, marker_note) = match self.submitted_part(listing) {
            Ok(part) => part,
            Err(faulty) => return Err(faulty).into(),
        };
        let matches = self.matches(&listing);
        let Some(best) = self.best(&matches) else {
            let otherwise = NotRecognised::no_match(&listing, self.hints);
            return Candidates { list: Vec::from_iter(self.syntax_check(listing)), otherwise };
        };
        if best.is_unclear() {
            let names = listed(&best.functions);
            let reason =
                format!("it is unclear which to judge of {names}: name one with --function");
            return Err(NotRecognised::faulty(Some(listing.language), reason)).into();
        }
        let program = self.program_behind(best, &matches);
        let read_as = |found: &Match| Submission {
            notes: marker_note.iter().cloned().chain(notes_on(found, &matches)).collect(),
            ..self.submission(found.problem, listing.clone(), found.functions.last())
        };
        let is_a_guess = best.evidence == Evidence::FewWords
            && self.hints.problem.is_none()
            && *best.problem != whole_game::PROBLEM;
        let condition =
            if program.is_some() { Condition::PassesMostInputs } else { Condition::None };
        let first = Submission { condition, is_a_guess, ..read_as(best) };
        Candidates::among([first].into_iter().chain(program.map(read_as)).collect())
    }

    /// Each function in `listing` that could be judged for its problem, in their order, by name.
    pub fn attempts(self, listing: Listing) -> Vec<(String, Submission)> {
        let Ok((listing, _)) = self.submitted_part(listing) else { return Vec::new() };
        let matches = self.matches(&listing);
        // What may be just a program's helpers are no attempts.
        let best = self.best(&matches).filter(|best| self.program_behind(best, &matches).is_none());
        let Some(Match { problem, functions, .. }) = best else { return Vec::new() };
        let mut functions = Vec::from_iter(functions);
        functions.sort_by_key(|function| function.at);
        let attempt = |function: &Definition| {
            (function.to_string(), self.submission(problem, listing.clone(), Some(function)))
        };
        functions.into_iter().map(attempt).collect()
    }

    /// The code that an editor's plug-in would submit, with a note if that is not all of it.
    fn submitted_part(&self, whole: Listing) -> Result<(Listing, Option<String>), NotRecognised> {
        match whole.marked() {
            Some(marked) if self.has_candidate(&marked) => {
                let is_less = marked.code().trim() != whole.code().trim();
                let note = "Judged only the code between the editor's markers.";
                Ok((marked, is_less.then(|| note.to_owned())))
            }
            Some(_) if self.hints.function.is_none() && self.has_candidate(&whole) => {
                let reason = "the solution is outside the editor's markers, and only what is \
                              between them is submitted";
                Err(NotRecognised::faulty(Some(whole.language), reason.to_owned()))
            }
            _ => Ok((whole, None)),
        }
    }

    fn has_candidate(&self, listing: &Listing) -> bool {
        PROBLEMS.iter().any(|problem| !candidates(problem, listing, self.hints).is_empty())
    }

    /// Every problem that it may answer, whether or not the user chose another.
    fn matches(&self, listing: &Listing) -> Vec<Match> {
        let matches = PROBLEMS.iter().filter_map(|problem| {
            Match::as_function(problem, listing, self.hints)
                .or_else(|| Match::as_program(problem, listing, self.is_named, self.hints))
        });
        matches.collect()
    }

    /// The match with the best evidence, of the problems that the user allows. A function's name
    /// outranks any word of a program's. Between good matches of one kind, the file's name decides.
    fn best<'m>(&self, matches: impl IntoIterator<Item = &'m Match>) -> Option<&'m Match> {
        let file_name = self.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let allowed = matches.into_iter().filter(|found| self.hints.allow(found.problem));
        // Of equals this gives the first, where `max_by_key` would give the last.
        allowed.min_by_key(|&&Match { problem, evidence, .. }| {
            let is_in_file_name = problem.names.iter().any(|name| file_name.contains(name));
            let (is_function, is_good) =
                (evidence >= Evidence::CommonName, evidence >= Evidence::OwnWords);
            Reverse((is_function, is_good, is_in_file_name, evidence))
        })
    }

    /// The whole program that the `best` match may be just a helper of.
    fn program_behind<'m>(&self, best: &Match, matches: &'m [Match]) -> Option<&'m Match> {
        let programs = matches.iter().filter(|found| found.evidence == Evidence::OwnWords);
        self.best(programs).filter(|_| best.evidence == Evidence::CommonName)
    }

    /// With no `function`, it is a whole program.
    fn submission(
        &self,
        problem: &'static Problem,
        listing: Listing,
        function: Option<&Definition>,
    ) -> Submission {
        let entry = function.zip(problem.function.as_ref()).map(|(definition, wanted)| {
            Box::new(EntryPoint { definition: definition.clone(), signature: &wanted.signature })
        });
        let code = Code::File { path: self.path.to_owned(), listing, entry };
        Submission::new(problem, code)
    }

    /// The file as a whole program, if it mentions a function that a syntax error may hide.
    fn syntax_check(&self, listing: Listing) -> Option<Submission> {
        let words = words(&listing);
        let is_mentioned = |Function { name, signature, .. }: &Function| {
            let needs_class = signature.shape == Shape::Method;
            words.contains(&plain(name))
                && (!needs_class || words.contains(&plain(signature.class)))
        };
        // From the end, since 348's class has the name of 1275's function.
        let problem = PROBLEMS.iter().rfind(|problem| {
            self.hints.allow(problem)
                && self.hints.trust_name(problem, &listing)
                && problem.function.as_ref().is_some_and(is_mentioned)
        })?;
        Some(Submission {
            condition: Condition::HasSyntaxError,
            ..self.submission(problem, listing, None)
        })
    }
}

/// The words of its code, each in its [`plain`] form.
fn words(listing: &Listing) -> HashSet<String> {
    listing.code().split(|c: char| !c.is_alphanumeric() && c != '_').map(plain).collect()
}

/// What is judged for the `best` match, and what else could have been.
fn notes_on(best: &Match, matches: &[Match]) -> Vec<String> {
    let Some((judged, attempts)) = best.functions.split_last() else {
        let protocol = best.problem.program.as_ref().map_or("", |program| program.protocol);
        let note = format!("Judged as a whole program: {protocol}.");
        // A game can be judged in no other way.
        return Vec::from_iter((*best.problem != whole_game::PROBLEM).then_some(note));
    };
    let mut notes = Vec::new();
    if !attempts.is_empty() {
        let mut attempts = attempts.to_vec();
        attempts.sort_by_key(|attempt| attempt.at);
        notes.push(format!("Judged {judged}, and not {}.", listed(attempts)));
    }
    for Match { problem, evidence, functions } in matches {
        if let (Evidence::OwnName, Some(other)) = (evidence, functions.last())
            && *problem != best.problem
        {
            notes.push(format!("Judged {judged}; --problem {} judges {other}.", problem.name()));
        }
    }
    notes
}
