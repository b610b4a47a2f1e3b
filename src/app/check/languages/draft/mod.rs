//! The forms in which a file is offered to its compiler, from the most faithful to the least.
//!
//! The first is the file alone and as saved. Each time that the compiler rejects one, the first of
//! [`STEPS`] that has something to change makes the next. Each adds files or leaves lines out, so
//! the list comes to an end.

mod attempts;
#[cfg(test)]
mod tests;
mod unreached;

use std::ops::Range;
use std::path::Path;

use super::dependencies::{Dependencies, needed};
use super::language::{BadImport, BuildJob, Conventions};
use super::paths::{dependency_note, file_name, other_solution_note};
use crate::app::check::source::{LeftOut, Names, Source, groups, regex, words};

type Step = fn(&Draft, &BuildJob, &Conventions) -> Option<Draft>;

const STEPS: [Step; 4] = [
    Draft::with_dependencies,
    Draft::without_other_attempts,
    Draft::without_bad_imports,
    Draft::without_tests,
];

#[derive(Clone)]
pub(super) struct Draft {
    /// The user's code, with perhaps a part left out.
    pub source: Source,
    /// What it is given from other files, once that has been looked for.
    dependencies: Option<Dependencies>,
    /// The libraries whose imports were left out: the advice on each, and the names that it gave.
    libraries: Vec<(String, Names)>,
    /// The compiler's messages on its first recipe.
    pub errors: String,
    /// Its messages on all the recipes so far, of this draft and of those before.
    pub all_errors: String,
}

impl Draft {
    pub fn first(job: &BuildJob) -> Self {
        // No compiler would say that one attempt in a script hides another.
        let entry = job.entry.filter(|_| job.language.conventions.is_none());
        let cuts = entry.map(|entry| attempts::others(entry, &job.source));
        let (dependencies, libraries, errors, all_errors) = Default::default();
        let saved =
            Self { source: job.source.clone(), dependencies, libraries, errors, all_errors };
        saved.without(cuts.unwrap_or_default(), job)
    }

    /// The same without `cuts`. It is alone again, unless a neighbour changes it without being named.
    fn without(&self, cuts: Vec<Range<usize>>, job: &BuildJob) -> Self {
        let source = self.source.without(cuts);
        let conventions =
            job.language.conventions.as_ref().filter(|conventions| conventions.has_initialisers);
        let found = conventions.map(|_| needed(job.target(), &source));
        let dependencies = found.filter(|found| found.are_required);
        Self { source, dependencies, ..self.clone() }
    }

    /// What to try now that this has its `errors`.
    pub fn next(&self, job: &BuildJob) -> Option<Self> {
        let conventions = job.language.conventions.as_ref()?;
        STEPS.iter().find_map(|step| step(self, job, conventions))
    }

    /// Whether its errors match `pattern`.
    pub fn errors_say(&self, pattern: &str) -> bool {
        !self.errors.is_empty() && regex(pattern).is_match(&self.errors)
    }

    /// Whether the errors of any recipe so far match `pattern`.
    pub fn has_met(&self, pattern: &str) -> bool {
        !self.all_errors.is_empty() && regex(pattern).is_match(&self.all_errors)
    }

    /// The other files that it is built with, each with only what is needed of it.
    pub fn dependencies(&self) -> impl Iterator<Item = (&Path, &Source)> {
        let files = self.dependencies.iter().flat_map(|found| &found.files);
        files.map(|file| (&*file.path, &file.source))
    }

    fn with_dependencies(&self, job: &BuildJob, conventions: &Conventions) -> Option<Self> {
        (self.dependencies.is_none() && self.errors_say(conventions.name_errors)).then(|| {
            // Any of them may yet come to declare what is missing.
            job.builder.record_read((conventions.neighbours)(&self.source, job.path));
            let mut found = needed(job.target(), &self.source);
            for file in &mut found.files {
                file.source = file.source.without(unreached::tests(&file.source, None));
            }
            Self { dependencies: Some(found), ..self.clone() }
        })
    }

    fn without_other_attempts(&self, job: &BuildJob, _: &Conventions) -> Option<Self> {
        let cuts = attempts::others(job.entry?, &self.source);
        (!cuts.is_empty()).then(|| self.without(cuts, job))
    }

    /// Leaves out the imports that the compiler points at, but for the author's own mistakes.
    fn without_bad_imports(&self, job: &BuildJob, conventions: &Conventions) -> Option<Self> {
        let (mut next, mut is_changed) = (self.clone(), false);
        let others = next.dependencies.iter_mut().flat_map(|found| &mut found.files);
        let others = others.map(|file| (&*file.path, &mut file.source));
        for (path, source) in others.chain([(job.path, &mut next.source)]) {
            let (lines, mut cuts) = (self.error_lines(path, job), Vec::new());
            for import in &source.imports {
                if !source.lines_of(&import.range).any(|line| lines.contains(&line)) {
                    continue;
                }
                match (conventions.bad_import)(import, self, job) {
                    BadImport::Mistake => continue,
                    BadImport::Unneeded => {}
                    BadImport::Library(advice) => {
                        // A trait, for one, is used without its name.
                        let names = Names::from_iter(import.names.iter().cloned());
                        next.libraries.push((advice, &names & &source.used()));
                    }
                }
                cuts.push(import.range.clone());
            }
            is_changed |= !cuts.is_empty();
            *source = source.without(cuts);
        }
        is_changed.then_some(next)
    }

    /// Leaves out the tests and the `main`, unless the errors are all in the code that would stay.
    fn without_tests(&self, job: &BuildJob, _: &Conventions) -> Option<Self> {
        let tests = unreached::tests(&self.source, Some(job.entry?));
        let lines = self.error_lines(job.path, job);
        let mut in_tests = tests.iter().flat_map(|test| self.source.lines_of(test));
        (in_tests.any(|line| lines.is_empty() || lines.contains(&line)))
            .then(|| self.without(tests.clone(), job))
    }

    /// The lines of the file at `path` that its errors name.
    fn error_lines(&self, path: &Path, job: &BuildJob) -> Vec<usize> {
        let full = path.to_string_lossy();
        let name = if self.errors.contains(&*full) { full.into_owned() } else { file_name(path) };
        let copy = if path == job.path { r"ttt_source\.\w+|" } else { "" };
        let place = format!(r"(?:^|[\s/])(?:{copy}{})[:(](\d+)", regex_lite::escape(&name));
        let errors = self.errors.lines().filter(|line| !line.contains("warning"));
        errors.flat_map(|line| groups(&place, line)).flat_map(str::parse).collect()
    }

    /// What to tell the user of how it differs from the job's file.
    pub fn notes(&self, job: &BuildJob) -> Vec<String> {
        if job.language.conventions.is_none() {
            let cuts = job.entry.map(|entry| attempts::others(entry, &job.source));
            return Vec::from_iter(attempts::note(&cuts.unwrap_or_default(), &job.source));
        }
        let files = self.dependencies.iter().flat_map(|found| &found.files);
        let used = files.filter(|file| file.is_used).map(|file| &file.path);
        let left_out = LeftOut::of_build(&job.source, &self.source).note();
        dependency_note(used, job.path).into_iter().chain(left_out).collect()
    }

    /// What to say of the other solutions that have what its errors miss.
    pub fn refusals(&self, job: &BuildJob) -> Vec<String> {
        let missed = words(&self.errors);
        let refused = self.dependencies.iter().flat_map(|found| &found.refused);
        let refused = refused.filter(|(_, names)| !names.is_disjoint(&missed));
        refused.map(|(path, _)| other_solution_note(path, job.path)).collect()
    }

    /// The advice on a library that was left out, and could have given what its errors miss.
    pub fn missing_library(&self, conventions: &Conventions) -> Option<String> {
        let missed = words(&self.errors);
        let needed = self.libraries.iter().find(|(_, names)| match names.is_empty() {
            true => self.errors_say(conventions.library_errors),
            false => !names.is_disjoint(&missed),
        });
        needed.map(|(advice, _)| advice.clone())
    }
}
