//! A compiler's errors on a user's file, for a language to look for an excuse in. An excuse is a
//! cause that is not the author's fault, with its cure. It turns `CE` into `skipped`.

use std::path::Path;

use super::language::BuildJob;
use crate::app::check::build::Installed;
use crate::app::check::source::{SourceCode, groups, regex};

/// What to do about a library that we do not build with.
const OWN_BUILD: &str = "build it yourself, and give the program with --cmd";

#[derive(Clone, Copy)]
pub(super) struct Errors<'a> {
    pub messages: &'a str,
    /// The user's file, as it was saved.
    pub source: &'a SourceCode,
    pub path: &'a Path,
    /// The text of the imports that led nowhere and were left out, of it and of its siblings.
    pub dropped_imports: &'a str,
    pub toolchain: &'a Installed,
}

impl<'a> Errors<'a> {
    /// Those in `messages`, on the job's file with none of its imports left out.
    pub fn new(messages: &'a str, job: &'a BuildJob) -> Self {
        let BuildJob { source, path, toolchain, .. } = job;
        Self { messages, source, path, dropped_imports: "", toolchain }
    }

    /// Whether the messages match `pattern`.
    pub fn say(&self, pattern: &str) -> bool {
        regex(pattern).is_match(self.messages)
    }

    /// Whether one is on the line of the file that holds the byte `at`.
    pub fn are_on_line_of(&self, at: usize) -> bool {
        let lines = groups(r"ttt_source\.\w+[:(](\d+)[\d:,)]* (?:fatal )?error", self.messages);
        lines.contains(&self.source.line_number(at).to_string().as_str())
    }

    /// Whether one is on a line where the code matches `pattern`.
    pub fn are_at(&self, pattern: &str) -> bool {
        self.source.find(pattern).iter().any(|code| self.are_on_line_of(code.end))
    }
}

/// The excuse for a file that needs the library `name`, which is a `kind` of thing such as a crate.
pub(super) fn needs_library(kind: &str, name: &str) -> String {
    format!(
        "it needs the {kind} {name}, and ttt builds with the standard library alone: {OWN_BUILD}"
    )
}

/// The excuse that `find` gives for `messages` on the `code` of a file at `path`, in the language
/// of its extension. `dropped_imports` and `version` are as in [`Errors`].
#[cfg(test)]
pub(super) fn excuse_for(
    find: fn(Errors) -> Option<String>,
    (path, code): (&Path, &str),
    dropped_imports: &str,
    version: (u32, u32),
    messages: &str,
) -> Option<String> {
    let listing = super::Listing::new(code, super::Language::of(path).unwrap());
    let toolchain = &Installed { program: "", version, description: "".into(), path: "".into() };
    find(Errors { messages, source: &listing.source, path, dropped_imports, toolchain })
}
