//! The forms in which a file is offered to its compiler, from the most faithful to the least.

use super::paths::relative;
use super::rules::Project;
use super::siblings::{self, Borrower, Sibling};
use crate::app::check::build::{Outcome, Recipe, errors_of};
use crate::app::check::languages::attempts;
use crate::app::check::languages::language::BuildJob;
use crate::app::check::source::{Definition, SourceCode, regex};
use crate::support::text::listed;

/// The user's code with perhaps a part left out, and what it is given from other files.
pub(in super::super) struct Form {
    pub source: SourceCode,
    pub siblings: Vec<Sibling>,
}

impl Project {
    /// Has `build` try each form of the job's file, until one builds. It is given the start of a
    /// recipe, with the notes on that form. The errors are those of the last that was tried, as they
    /// are the ones that no change of ours has cured.
    pub fn build(&self, job: &BuildJob, build: impl Fn(Recipe, Form) -> Outcome) -> Outcome {
        let function = job.entry.map(|entry| &entry.definition);
        let judged = function.map_or("main", |function| &function.name);
        let forms = self.forms(&job.source, function, Borrower { path: job.path, judged });
        let mut outcomes = forms.into_iter().map(|form| build(form.notes(job), form));

        let mut outcome = outcomes.next().expect("the file as saved is a form");
        if errors_of(&outcome)
            .is_some_and(|messages| regex(self.rules.name_errors).is_match(messages))
        {
            while errors_of(&outcome).is_some()
                && let Some(next) = outcomes.next()
            {
                outcome = next;
            }
        }
        outcome
    }

    /// Each of the file's [`Self::trimmings`], alone and then with what it needs from other files.
    pub(super) fn forms(
        &self,
        saved: &SourceCode,
        function: Option<&Definition>,
        borrower: Borrower,
    ) -> Vec<Form> {
        let (mut forms, mut needed) = (Vec::<Form>::new(), Vec::new());
        for (stage, trimmed) in self.trimmings(saved, function).iter().enumerate() {
            // Code that needs nothing from other files needs nothing once it is trimmed.
            if stage == 0 || !needed.is_empty() {
                needed = siblings::needed(self, trimmed, borrower);
            }
            for siblings in [Vec::new(), needed.clone()] {
                let mut form = Form { source: trimmed.clone(), siblings };
                if stage > 0 {
                    (self.rules.drop_dead_imports)(
                        &mut form.source,
                        &siblings::supplied(&form.siblings),
                    );
                }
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
        for heading in self.rules.test_headings {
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
        if !self.siblings.is_empty() {
            let paths = self.siblings.iter().map(|sibling| relative(&sibling.path, job.path));
            recipe = recipe.note(format!("Took what it needs from {}.", listed(paths)));
        }
        recipe.leaving_out(&job.source, &self.source)
    }
}
