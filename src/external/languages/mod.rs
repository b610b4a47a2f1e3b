//! The languages: a module each, beside a folder that holds its driver.

mod c;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
mod python;
mod ruby;
mod rust;
mod typescript;

use std::path::Path;

use super::build::{Recipe, Toolchain};
use super::cleanup::Workspace;
use super::entry::{Entry, Grammar};
use super::source::{Noise, Source, regex};
use crate::files;
use crate::harness::Problem;

/// Every language. Where a file's text could be either of two, the earlier is guessed.
pub(crate) static LANGUAGES: [&Language; 10] = [
    &go::GO,
    &rust::RUST,
    &python::PYTHON,
    &ruby::RUBY,
    &cpp::CPP,
    &csharp::CSHARP,
    &java::JAVA,
    &c::C,
    &typescript::TYPESCRIPT,
    &javascript::JAVASCRIPT,
];

/// All that `check` knows of a language.
pub(crate) struct Language {
    /// Its name in `--lang` and in JSON.
    pub id: &'static str,
    /// Its name in prose.
    pub title: &'static str,
    extensions: &'static [&'static str],
    /// A pattern for code that gives it away, in a file whose extension does not.
    telltale: &'static str,
    pub(super) noise: Noise,
    pub(super) grammar: Grammar,
    /// A pattern for code that reads standard input.
    pub(super) input: &'static str,
    /// The first that is installed is used.
    toolchains: &'static [Toolchain],
    /// The ways to build a file, best first. Each saves it as `ttt_source` with an extension, and
    /// keeps every line where it was.
    pub(super) recipes: fn(Job) -> Vec<Recipe>,
}

/// A file to build.
pub(super) struct Job<'a> {
    pub source: Source,
    /// The function for a driver to call, or `None` for a whole program.
    pub entry: Option<&'a Entry>,
    /// The first program of the toolchain in use.
    pub toolchain: &'static str,
    /// Where the user keeps the file.
    pub folder: &'a str,
}

impl Language {
    /// The language with this id, title or extension, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        LANGUAGES.into_iter().find(|language| {
            let mut names = language.extensions.iter().chain([&language.id, &language.title]);
            names.any(|known| known.eq_ignore_ascii_case(name))
        })
    }

    /// The language that the extension of `path` stands for.
    pub fn of(path: &Path) -> Option<&'static Self> {
        LANGUAGES.into_iter().find(|language| {
            language.extensions.iter().any(|extension| files::has_extension(path, extension))
        })
    }

    /// The language that `text` looks like.
    pub(super) fn guess(text: &str) -> Option<&'static Self> {
        LANGUAGES.into_iter().find(|it| Source::new(text, &it.noise).has(it.telltale))
    }

    /// The toolchain to use and its version, or else how to get one.
    pub(super) fn toolchain(&self, workspace: &Workspace) -> Result<(&Toolchain, String), String> {
        let mut missing = Vec::new();
        for toolchain in self.toolchains {
            match toolchain.version(workspace) {
                Ok(version) => return Ok((toolchain, version)),
                Err(program) => {
                    missing.push(format!("`{program}` (install {})", toolchain.install))
                }
            }
        }
        Err(format!(
            "{} needs {}; none that works is on the PATH",
            self.title,
            missing.join(" or ")
        ))
    }
}

impl Entry {
    /// One of two things, by the problem that this answers.
    fn pick<T>(&self, for_1275: T, for_348: T) -> T {
        match self.problem {
            Problem::FindWinner => for_1275,
            Problem::Design => for_348,
        }
    }

    /// The problem's number, as a driver is told it.
    fn number(&self) -> &'static str {
        self.pick("1275", "348")
    }

    /// The class that LeetCode would have it in.
    fn usual_class(&self) -> &'static str {
        self.pick("Solution", "TicTacToe")
    }
}
