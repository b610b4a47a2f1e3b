//! A file's code in a known language, as problems and submissions see it.

#[cfg(test)]
mod tests;

use std::path::Path;

use super::language::Language;
use crate::app::check::source::{Definition, Names, Source, plain, read_source};
use crate::app::check::syntax::Kind;

#[derive(Clone)]
pub(crate) struct Listing {
    pub language: &'static Language,
    pub(crate) source: Source,
}

impl Listing {
    pub fn new(code: impl AsRef<[u8]>, language: &'static Language) -> Self {
        Self { language, source: Source::new(code.as_ref(), language.grammar) }
    }

    /// That of the source file at `path`, or else why it cannot be had.
    pub fn read(path: &Path, language: &'static Language) -> Result<Self, String> {
        Ok(Self::new(read_source(path)?, language))
    }

    /// Only what an editor's LeetCode plug-in would submit, if the file has its markers.
    pub fn marked(&self) -> Option<Self> {
        Some(Self { source: self.source.marked()?, ..*self })
    }

    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// The text without its comments and strings.
    pub fn code(&self) -> &str {
        &self.source.code
    }

    pub fn reads_input(&self) -> bool {
        let is_imported = |name: &str| self.source.imports.iter().any(|it| it.path == name);
        self.language.input.iter().any(|sign| self.source.has(sign) || is_imported(sign))
            || self.strings().any(|string| string.contains("dev/stdin"))
    }

    /// The text of each string and character, without its quotation marks or a line end.
    pub fn strings(&self) -> impl Iterator<Item = &str> {
        const QUOTES: [char; 3] = ['"', '\'', '`'];
        self.source.strings.iter().map(|place| {
            let literal = &self.text()[place.clone()];
            let prefix = literal.find(QUOTES).filter(|_| literal.ends_with(QUOTES));
            literal[prefix.unwrap_or(0)..].trim_matches(QUOTES).trim_end_matches("\\n")
        })
    }

    /// In order, the definitions whose [`plain`] name is `wanted`.
    pub fn definitions(&self, wanted: impl Fn(&str) -> bool) -> Vec<Definition> {
        let all = self.source.definitions.iter();
        all.filter(|definition| wanted(&plain(&definition.name))).cloned().collect()
    }

    /// In order, the names of its outermost variables.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        let variables = self.source.items.iter().filter(|item| item.kind == Kind::Variable);
        variables.filter(|item| item.owner.is_none()).map(|item| &*item.name)
    }

    /// The names of its outermost functions, types and variables, and those that it imports.
    pub fn declared(&self) -> Names {
        let items = self.source.items.iter().filter(|item| item.kind != Kind::Package);
        let imported = self.source.outer_imports().flat_map(|import| &import.names);
        items.map(|item| &item.name).chain(imported).filter(|it| !it.is_empty()).cloned().collect()
    }

    /// Whether the parser finds an error. Only a compiler can confirm that.
    pub fn has_syntax_errors(&self) -> bool {
        self.source.has_syntax_errors
    }

    pub fn has_jsx(&self) -> bool {
        self.source.has_jsx
    }
}

/// Whether a program could start in `listing`.
pub(crate) fn could_start(listing: &Listing) -> bool {
    let Listing { language, source } = listing;
    language.conventions.is_none()
        || source.has("main (")
        || source.has("Main (")
        || source.items.iter().any(|item| item.kind == Kind::Statement && !item.is_initialiser)
}
