//! What comes of following a recipe.

use std::io;
use std::path::PathBuf;

use super::recipe::Recipe;

pub(crate) type BuildResult = Result<Build, BuildFailure>;

/// A finished build, in the workspace.
pub(crate) struct Build {
    pub recipe: Recipe,
    pub folder: PathBuf,
}

pub(crate) enum BuildFailure {
    /// The compiler ran to its end, and found errors. Another recipe may fare better.
    Rejected(Box<Rejection>),
    /// The compiler could not do its work, for this reason. No recipe would fare better.
    Unable(String),
}

pub(crate) struct Rejection {
    pub recipe: Recipe,
    /// All that the compiler printed.
    pub messages: String,
    /// Why the errors may be no fault of the file's, and what to do about them.
    pub excuse: Option<String>,
}

impl From<io::Error> for BuildFailure {
    fn from(error: io::Error) -> Self {
        Self::Unable(error.to_string())
    }
}

/// What the compiler printed, if it rejected the recipe.
pub(crate) fn errors_of(outcome: &BuildResult) -> Option<&str> {
    match outcome {
        Err(BuildFailure::Rejected(rejection)) => Some(&rejection.messages),
        _ => None,
    }
}

/// `outcome`, unless the compiler rejected its recipe and `retry` does better with the messages.
/// The first errors are those that the user is shown, since they are about the file as it was saved.
pub(crate) fn or_else(
    outcome: BuildResult,
    retry: impl FnOnce(&str) -> Option<BuildResult>,
) -> BuildResult {
    match errors_of(&outcome).and_then(retry) {
        None | Some(Err(BuildFailure::Rejected(_))) => outcome,
        Some(better) => better,
    }
}

/// `outcome`, with what `find` gives as the excuse for its errors, unless they have one.
pub(crate) fn excused(
    mut outcome: BuildResult,
    find: impl FnOnce(&Rejection) -> Option<String>,
) -> BuildResult {
    if let Err(BuildFailure::Rejected(rejection)) = &mut outcome {
        rejection.excuse = rejection.excuse.take().or_else(|| find(rejection));
    }
    outcome
}
