//! The other source files of a C or C++ program. The linker says what is missing, and the files
//! that go with the program's headers, or that define that, are linked in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::headers::Headers;
use super::messages::missing_symbols;
use crate::app::check::languages::language::{BuildJob, Language};
use crate::app::check::languages::listing::Listing;
use crate::app::check::languages::project::{files_in, folder};
use crate::app::check::source::{read_file, words};

#[derive(Clone)]
pub(super) struct Companions<'a> {
    job: &'a BuildJob<'a>,
    language: &'static Language,
    extensions: &'static [&'static str],
    /// Each place where the file looks for a header of the user's.
    headers: Vec<PathBuf>,
}

/// The files that could end the linker's errors.
#[derive(Default)]
pub(super) struct Found {
    pub lenders: BTreeSet<PathBuf>,
    /// Those that answer the same problem, and so are never linked.
    pub rivals: BTreeSet<PathBuf>,
}

impl<'a> Companions<'a> {
    pub fn new(
        job: &'a BuildJob,
        language: &'static Language,
        extensions: &'static [&'static str],
        headers: &Headers,
    ) -> Self {
        Self { job, language, extensions, headers: headers.keys().cloned().collect() }
    }

    /// The files to add to those that are `linked`, now that the linker has printed `messages`.
    pub fn find(&self, messages: &str, linked: &[PathBuf]) -> Found {
        let mut found = Found::default();
        for (path, listing) in self.read(self.named_for_headers(), linked) {
            self.add(&mut found, path, &listing);
        }
        if !found.lenders.is_empty() {
            return found;
        }
        let mut neighbours = self.read(self.neighbours(), linked);
        neighbours.retain(|(_, listing)| !listing.source.has(r"\bmain\s*\("));
        for symbol in missing_symbols(messages) {
            let mut definers = neighbours.iter().filter(|(_, listing)| defines(listing, symbol));
            definers.find(|(path, listing)| self.add(&mut found, path.clone(), listing));
        }
        found
    }

    /// Adds a file to what is `found`, and says whether it may be linked.
    fn add(&self, found: &mut Found, path: PathBuf, listing: &Listing) -> bool {
        self.job.builder.record_read([&path]);
        let is_rival = (self.job.is_rival)(&listing.source);
        if is_rival { &mut found.rivals } else { &mut found.lenders }.insert(path);
        !is_rival
    }

    fn named_for_headers(&self) -> Vec<PathBuf> {
        let with =
            |extension| self.headers.iter().map(move |header| header.with_extension(extension));
        self.extensions.iter().flat_map(with).collect()
    }

    /// The source files beside the user's, and beside its headers.
    fn neighbours(&self) -> Vec<PathBuf> {
        let headers = self.headers.iter().filter(|header| header.is_file());
        let mut folders = BTreeSet::from_iter(headers.map(|header| folder(header)));
        folders.insert(folder(self.job.path));
        let inside =
            |folder| self.extensions.iter().flat_map(move |extension| files_in(folder, extension));
        folders.into_iter().flat_map(inside).collect()
    }

    /// Those of `paths` that can be read, and are not in the program already.
    fn read(&self, paths: Vec<PathBuf>, linked: &[PathBuf]) -> Vec<(PathBuf, Listing)> {
        let real = |path: &Path| path.canonicalize().ok();
        let is_new = |path: &PathBuf| {
            !linked.contains(path)
                && !self.headers.contains(path)
                && real(path) != real(self.job.path)
        };
        let read = |path: PathBuf| {
            let text = read_file(&path, 1).ok()?;
            Some((path, Listing::new(&text, self.language)))
        };
        paths.into_iter().filter(is_new).filter_map(read).collect()
    }
}

/// Whether a file seems to define `symbol`, such as `Board::show`, for others to use.
fn defines(listing: &Listing, symbol: &str) -> bool {
    let (source, name) = (&listing.source, symbol.rsplit(':').next().unwrap_or(symbol));
    let mut places = source.find(&format!(r"\b{name}\s*(?:\([^;{{}}]*\{{|[=;,\[])")).into_iter();
    let is_defined = places.any(|place| {
        let scopes = listing.language.grammar.scopes(source, place.start);
        let before = &source.code()[source.heading(place.start)];
        let is_shared = words(before).iter().all(|word| word != "static" && word != "extern");
        scopes.is_some_and(|(_, classes)| classes.is_empty()) && is_shared && !before.contains('(')
    });
    is_defined && words(symbol).is_subset(&words(source.code()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::check::languages::cpp::CPP;

    #[test]
    fn a_definition_is_told_from_a_use_or_a_declaration() {
        let has = |code, symbol| defines(&Listing::new(code, &CPP), symbol);
        assert!(has("void show(char *cells) { }", "show"));
        assert!(has("namespace game { void Board::show() const { } }", "game::Board::show"));
        assert!(has("char cells[9];", "cells"));
        assert!(!has("void Screen::show() { }", "Board::show"));
        for code in [
            "void show();",
            "static void show() { }",
            "extern int show;",
            "void f(int show, int n) { show = 1; }",
        ] {
            assert!(!has(code, "show"), "{code}");
        }
    }
}
