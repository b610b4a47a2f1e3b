//! The languages: a module each, beside a folder that holds its driver. They know shapes of call,
//! and no problem.

mod building;
mod c;
mod cpp;
mod csharp;
mod debugger;
mod dependencies;
mod draft;
mod go;
mod java;
mod javascript;
mod language;
mod listing;
mod parts;
mod paths;
mod python;
mod ruby;
mod rust;
mod typescript;

use std::path::Path;

pub(crate) use self::building::{BuildRequest, build};
pub(crate) use self::debugger::{KeptBuild, shell};
pub(crate) use self::language::{Adapter, EntryPoint, Language, Signature, SiteEnum};
pub(crate) use self::listing::{Listing, could_start};
pub(crate) use self::parts::parts;
use crate::app::check::source::regex;
use crate::support::files;

/// Every language. Where a file's text could be either of two, the earlier is guessed.
pub(crate) static LANGUAGES: &[&Language] = &[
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

/// The languages that have a caller: a driver that runs the code of `--call`.
pub(crate) static CALLABLE: [&Language; 4] =
    [&python::PYTHON, &javascript::JAVASCRIPT, &typescript::TYPESCRIPT, &ruby::RUBY];

impl Language {
    pub fn has_caller(&self) -> bool {
        CALLABLE.iter().any(|language| language.id == self.id)
    }

    /// The language with this id, title or extension, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        LANGUAGES.iter().copied().find(|language| {
            let mut names = language.extensions.iter().chain([&language.id, &language.title]);
            names.any(|known| known.eq_ignore_ascii_case(name))
        })
    }

    /// The language that the extension of `path` stands for.
    pub fn of(path: &Path) -> Option<&'static Self> {
        LANGUAGES.iter().copied().find(|language| {
            language.extensions.iter().any(|extension| files::has_extension(path, extension))
        })
    }

    /// The language that `text` looks like.
    pub fn guess(text: &str) -> Option<&'static Self> {
        LANGUAGES.iter().copied().find(|language| {
            let signs = regex(language.looks_like);
            signs.is_match(text) && signs.is_match(Listing::new(text, language).code())
        })
    }
}
