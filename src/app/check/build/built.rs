//! A program that was built from a user's file.

use std::io;
use std::path::{Path, PathBuf};

use regex_lite::{NoExpand, escape};

use super::cache::copy_folder;
use crate::app::check::process::{Program, Workspace};
use crate::app::check::source::regex;
use crate::grade::Status;

/// How to build a file.
#[derive(Clone, Copy)]
pub(crate) struct BuildOptions {
    /// With the sanitizers, in a language that has them.
    pub sanitize: bool,
    /// For a debugger: unoptimised, and with its lines traced to the user's own file.
    pub debug: bool,
    /// With zeros in all memory that the file does not set. A file that has none such is not built.
    pub zeroed: bool,
}

/// Why there is no program.
pub(crate) struct BuildError {
    /// `CompileError` if the file is at fault, and `Skipped` if it is not.
    pub status: Status,
    pub message: String,
    /// As in [`Built`].
    pub files_read: Vec<PathBuf>,
}

impl BuildError {
    pub fn skipped(message: String) -> Self {
        Self { status: Status::Skipped, message, files_read: Vec::new() }
    }
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::skipped(format!("cannot build it: {error}"))
    }
}

/// A program, and what became of the file that it was built from.
pub(crate) struct Built<'a> {
    pub program: Program<'a>,
    /// What was done to the file, that the user should know.
    pub notes: Vec<String>,
    /// The options that it was built with, if it has the sanitizers in it.
    pub sanitized: Option<BuildOptions>,
    /// Its folder, and the user's name for its file, unless it is the user's own command.
    pub origin: Option<(PathBuf, PathBuf)>,
    /// A sentence that names its toolchain and the version, unless it is the user's own command.
    pub toolchain: Option<String>,
    /// The headers and neighbours that the build read, and the places where it missed a header.
    pub files_read: Vec<PathBuf>,
}

impl<'a> From<Program<'a>> for Built<'a> {
    fn from(program: Program<'a>) -> Self {
        let (notes, sanitized, origin, toolchain, files_read) = Default::default();
        Self { program, notes, sanitized, origin, toolchain, files_read }
    }
}

impl Built<'_> {
    /// What the program `printed`, with the user's name for the file in place of ours.
    pub fn with_users_names(&self, printed: &str) -> String {
        match &self.origin {
            Some((_, file)) => with_users_name(printed, file, self.program.workspace),
            None => printed.to_owned(),
        }
    }

    /// Copies the build into `folder`, and gives the words of a command that runs it there.
    pub fn keep_in(&self, folder: &Path) -> io::Result<Vec<String>> {
        let words = self.program.words();
        let Some((ours, _)) = &self.origin else { return Ok(words) };
        copy_folder(ours, folder)?;
        let folder = std::path::absolute(folder)?;
        let moved =
            |word: &String| word.replace(&*ours.to_string_lossy(), &folder.to_string_lossy());
        Ok(words.iter().map(moved).collect())
    }
}

/// `text` about a build, with the name of the user's `file` in place of that of our copy.
pub(crate) fn with_users_name(text: &str, file: &Path, workspace: &Workspace) -> String {
    // A build from the cache was made in an earlier workspace, beside this one.
    let temporary = escape(&workspace.path().with_file_name("").to_string_lossy());
    let workspace = format!(r"(?:{temporary}|/[^\s:]*/)ttt-\w+");
    let build = format!(r"(?:file://)?{workspace}/(?:build-\w+|run-\w+/\.build)/");
    let text = regex(&build).replace_all(text, "");
    let text = regex(&format!(r"{workspace}/run-\w+/\.home")).replace_all(&text, "~");
    // A private copy has each file under its whole path.
    let text = regex(&format!(r"{workspace}/run-\w+")).replace_all(&text, "");
    // A copy that is part of a larger tree has a folder of its own.
    let text = regex(r"[\w./-]*ttt_package/").replace_all(&text, "");
    let copy = regex(r"(?:\./|/_/)?ttt_source\.[a-z]+");
    copy.replace_all(&text, NoExpand(&file.to_string_lossy())).into_owned()
}
