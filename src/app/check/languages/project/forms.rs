//! The forms in which a file is offered to its compiler, from the most faithful to the least.

use super::conventions::Project;
use super::paths::{loan_note, rival_note};
use super::siblings::{self, Borrower, Loan, Sibling};
use crate::app::check::build::{BuildFailure, BuildResult, Recipe, Rejection, errors_of};
use crate::app::check::languages::attempts;
use crate::app::check::languages::errors::Errors;
use crate::app::check::languages::language::BuildJob;
use crate::app::check::source::{Definition, SourceCode, regex, words};

/// The user's code with perhaps a part left out, and what it is given from other files.
#[derive(Clone)]
pub(in super::super) struct Form {
    pub source: SourceCode,
    pub siblings: Vec<Sibling>,
    /// The text of the imports that were left out, of it and of its siblings.
    dropped_imports: String,
}

impl Project {
    /// Has `build` try each form of the job's file, until one builds. It is given the start of a
    /// recipe, with the notes on that form. The errors are those of the last that was tried, as they
    /// are the ones that no change of ours has cured.
    pub fn build(
        &self,
        job: &BuildJob,
        build: impl Fn(Recipe, Form) -> BuildResult,
    ) -> BuildResult {
        let function = job.entry.map(|entry| &entry.definition);
        let judged = function.map_or("main", |function| &function.name);
        let borrower = Borrower { path: job.path, judged, is_rival: job.is_rival };
        let loan = siblings::needed(self, &job.source, borrower);
        let forms = self.forms(&job.source, function, borrower, &loan);
        let mut tries = forms.iter().map(|form| {
            job.builder.record_read(form.siblings.iter().map(|sibling| &sibling.path));
            (form, build(form.notes(job), form.clone()))
        });

        let (mut form, mut outcome) = tries.next().expect("the file as saved is a form");
        let is_curable = |messages| regex(self.conventions.name_errors).is_match(messages);
        if errors_of(&outcome).is_some_and(is_curable) {
            while errors_of(&outcome).is_some()
                && let Some(next) = tries.next()
            {
                (form, outcome) = next;
            }
        }
        if let Err(BuildFailure::Rejected(rejection)) = &mut outcome {
            // Any of them may yet come to declare what is missing.
            job.builder.record_read((self.conventions.neighbours)(&job.source, job.path));
            self.explain(rejection, form, &loan, job);
        }
        outcome
    }

    /// Names the rivals that have what is missing. If none has, there may be an excuse.
    fn explain(&self, rejection: &mut Rejection, form: &Form, loan: &Loan, job: &BuildJob) {
        let named = words(&rejection.messages);
        let refusals = loan.refusals.iter().filter(|(_, names)| !names.is_disjoint(&named));
        let mut notes = Vec::from_iter(refusals.map(|(rival, _)| rival_note(rival, job.path)));
        notes.dedup();
        if notes.is_empty() {
            let errors = Errors::new(&rejection.messages, job);
            rejection.excuse =
                (self.excuse)(Errors { dropped_imports: &form.dropped_imports, ..errors });
        }
        rejection.recipe.notes.extend(notes);
    }

    /// Each of the file's [`Self::trimmings`], alone and then with what it needs from other files.
    /// `first_loan` is what it needs as `saved`.
    pub(super) fn forms(
        &self,
        saved: &SourceCode,
        function: Option<&Definition>,
        borrower: Borrower,
        first_loan: &Loan,
    ) -> Vec<Form> {
        let (mut forms, mut loan) = (Vec::<Form>::new(), first_loan.clone());
        for (stage, trimmed) in self.trimmings(saved, function).iter().enumerate() {
            // Code that needs nothing from other files needs nothing once it is trimmed.
            if trimmed.text() != saved.text() && !loan.siblings.is_empty() {
                loan = siblings::needed(self, trimmed, borrower);
            }
            let alone = (!loan.is_binding).then(Loan::default);
            for Loan { siblings, mut dropped_imports, .. } in
                alone.into_iter().chain([loan.clone()])
            {
                let mut source = trimmed.clone();
                if stage > 0 {
                    dropped_imports +=
                        &self.drop_dead_imports(&mut source, &siblings::supplied(&siblings));
                }
                let form = Form { source, siblings, dropped_imports };
                if !forms.iter().any(|earlier| earlier.is_like(&form)) {
                    forms.push(form);
                }
            }
        }
        forms
    }

    /// The file as saved; and, if a `function` of it is judged, without its other attempts, then
    /// without its tests too, and then without its `main`.
    fn trimmings(&self, saved: &SourceCode, function: Option<&Definition>) -> Vec<SourceCode> {
        let Some(function) = function else { return vec![saved.clone()] };
        let mut trimmed = attempts::keep_only(function, self.language, saved).source;
        let mut all = vec![saved.clone(), trimmed.clone()];
        for heading in self.conventions.test_headings {
            if trimmed.has(heading) {
                trimmed.blank_declarations(heading);
                all.push(trimmed.clone());
            }
        }
        all
    }
}

impl Form {
    fn is_like(&self, other: &Self) -> bool {
        self.source.text() == other.source.text() && self.siblings.len() == other.siblings.len()
    }

    /// A recipe that as yet only says how this differs from the job's file.
    fn notes(&self, job: &BuildJob) -> Recipe {
        let mut recipe = Recipe::default();
        let lenders = self.siblings.iter().filter(|sibling| !sibling.is_rival);
        recipe.notes.extend(loan_note(lenders.map(|sibling| &sibling.path), job.path));
        recipe.leaving_out(&job.source, &self.source)
    }
}
