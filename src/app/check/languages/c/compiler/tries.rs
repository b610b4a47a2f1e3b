//! Compiling a file again and again, as its errors show how to mend it.

use super::Compiler;
use crate::app::check::build::{BuildFailure, BuildResult, Rejection, errors_of};
use crate::app::check::languages::c::messages::NO_DEFINITION;
use crate::app::check::languages::c::unit::Unit;
use crate::app::check::languages::c::{excuses, mend};
use crate::app::check::languages::errors::Errors;
use crate::app::check::languages::project::rival_note;

impl Compiler<'_> {
    /// Builds `unit`, and mends it for as long as the errors show how.
    pub fn build(&self, mut unit: Unit) -> BuildResult {
        // A site refuses a missing `return` in a function. At home, it calls for another build.
        unit.is_strict = self.job.entry.is_some() || !self.job.is_for_a_site;
        loop {
            let mut outcome = self.job.builder.build(self.recipe(&unit));
            let Some(messages) = errors_of(&outcome).map(|messages| self.untraced(messages)) else {
                return outcome;
            };
            let companions =
                |unit: &Unit| Vec::from_iter(self.companions.find(&messages, &unit.linked).lenders);
            let Some(mended) = mend::mended(unit.clone(), &messages, companions) else {
                if let Err(BuildFailure::Rejected(rejection)) = &mut outcome {
                    self.explain(rejection, &unit);
                }
                return outcome;
            };
            unit = mended;
        }
    }

    /// `messages`, with the name of our copy where they have the file that it is traced to.
    fn untraced(&self, messages: &str) -> String {
        self.traced_path()
            .map_or(messages.to_owned(), |path| messages.replace(&path, "ttt_source.c"))
    }

    /// Names the rivals that define what is missing. If none does, there may be an excuse.
    fn explain(&self, rejection: &mut Rejection, unit: &Unit) {
        let messages = self.untraced(&rejection.messages);
        let errors = Errors::new(&messages, self.job);
        let found =
            errors.say(NO_DEFINITION).then(|| self.companions.find(&messages, &unit.linked));
        let rivals = found.unwrap_or_default().rivals;
        rejection.recipe.notes.extend(rivals.iter().map(|rival| rival_note(rival, self.job.path)));
        if rivals.is_empty() {
            let compiles = |probe| self.job.builder.compiles(&probe);
            rejection.excuse = excuses::missing_header(errors, &unit.missing_headers)
                .or_else(|| excuses::old_compiler(errors))
                .or_else(|| excuses::unlinked_library(errors, self.dialect.name, compiles));
        }
    }
}
