//! Finding what a file needs in the files near it. A folder may hold hundreds of other solutions, so
//! declarations are taken one at a time, by the names that the code so far uses and lacks.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::paths::stem;
use super::rules::{Exports, Project};
use crate::app::check::source::{Names, SourceCode, captured_words, read_file, words};

/// The user's file, as the search knows it.
#[derive(Clone, Copy)]
pub(super) struct Borrower<'a> {
    pub path: &'a Path,
    /// The name of the function that is judged, or `main`.
    pub judged: &'a str,
}

/// Another file, with only what is needed of it.
#[derive(Clone)]
pub(in super::super) struct Sibling {
    pub path: PathBuf,
    pub source: SourceCode,
    whole: SourceCode,
    /// What is declared in `source`.
    names: Names,
    has_lent: bool,
}

/// A statement that could be taken.
struct Offer {
    sibling: usize,
    range: Range<usize>,
    exports: Exports,
}

struct Search<'a> {
    project: &'a Project,
    borrower: Borrower<'a>,
    /// What the user's file declares, or adds to.
    own: Names,
    /// The words of the user's file and of all that is taken.
    used: Names,
    /// The names that those declare.
    declared: Names,
    visited: BTreeSet<PathBuf>,
    siblings: Vec<Sibling>,
    offers: Vec<Offer>,
}

/// The files that declare what `source` uses and lacks, and what those use in turn.
pub(super) fn needed(project: &Project, source: &SourceCode, borrower: Borrower) -> Vec<Sibling> {
    let mut search = Search::new(project, source, borrower);
    search.read((project.rules.neighbours)(source, borrower.path));
    while let Some(offer) = search.offers.iter().position(|offer| search.wants(offer)) {
        search.take(offer);
    }
    // A module that lends nothing may still lie on the way to one that does.
    let mut siblings = search.siblings;
    siblings.retain(|sibling| sibling.has_lent || project.rules.has_modules);
    let supplied = supplied(&siblings);
    for sibling in &mut siblings {
        (project.rules.drop_dead_imports)(&mut sibling.source, &supplied);
    }
    siblings
}

/// The names that `siblings` declare, with those of their packages.
pub(super) fn supplied(siblings: &[Sibling]) -> Names {
    let packages = siblings.iter().flat_map(|sibling| package_names(&sibling.source));
    siblings.iter().flat_map(|sibling| sibling.names.clone()).chain(packages).collect()
}

fn package_names(source: &SourceCode) -> Names {
    captured_words(r"\b(?:package|namespace)\s+([\w.]+)", source.code())
}

impl<'a> Search<'a> {
    fn new(project: &'a Project, source: &SourceCode, borrower: Borrower<'a>) -> Self {
        let (mut own, mut declared) = (Names::new(), Names::new());
        for (_, Exports { names, owner }) in project.statements(source) {
            own.extend(names.iter().cloned().chain(owner));
            declared.extend(names);
        }
        Self {
            project,
            borrower,
            own,
            used: words(source.code()),
            declared,
            visited: BTreeSet::from([borrower.path.to_owned()]),
            siblings: Vec::new(),
            offers: Vec::new(),
        }
    }

    /// Adds the offers of those files at `paths` that are new.
    fn read(&mut self, mut paths: Vec<PathBuf>) {
        paths.retain(|path| self.visited.insert(path.clone()));
        // Where several files declare a name, the one that is named for it is believed.
        paths.sort_by_cached_key(|path| !self.used.contains(&stem(path)));
        for path in paths {
            let Ok(text) = read_file(&path, 1) else { continue };
            let whole = SourceCode::new(&text, &self.project.language.non_code);
            let statements = self.project.statements(&whole);
            let mut all = statements.iter();
            if all.any(|(range, exports)| self.is_rival(exports, &whole.code()[range.clone()])) {
                continue;
            }
            let mut source = whole.clone();
            for (range, exports) in statements {
                source.blank(range.clone());
                self.offers.push(Offer { sibling: self.siblings.len(), range, exports });
            }
            let names = Names::new();
            self.siblings.push(Sibling { path, source, whole, names, has_lent: false });
        }
    }

    /// Whether a statement declares the judged function again. Its file is then another program.
    fn is_rival(&self, Exports { names, owner }: &Exports, code: &str) -> bool {
        let judged = self.borrower.judged;
        match owner {
            Some(owner) => self.own.contains(owner) && names.contains(judged),
            None if self.project.rules.has_modules || names.is_disjoint(&self.own) => false,
            None => words(code).iter().any(|word| word.eq_ignore_ascii_case(judged)),
        }
    }

    fn wants(&self, offer: &Offer) -> bool {
        let Exports { names, owner } = &offer.exports;
        let is_lacking = |name: &String| self.used.contains(name) && !self.declared.contains(name);
        match owner {
            Some(owner) if self.own.contains(owner) => names.iter().any(is_lacking),
            Some(owner) => self.declared.contains(owner),
            None if names.is_empty() => {
                self.siblings[offer.sibling].has_lent || self.project.rules.has_modules
            }
            None if self.project.rules.has_modules => !names.is_disjoint(&self.used),
            None => names.iter().any(is_lacking),
        }
    }

    fn take(&mut self, offer: usize) {
        let Offer { sibling, range, exports } = self.offers.remove(offer);
        let Sibling { path, source, whole, names, has_lent } = &mut self.siblings[sibling];
        if !std::mem::replace(has_lent, true) {
            self.project
                .rules
                .test_headings
                .iter()
                .for_each(|heading| whole.blank_declarations(heading));
        }
        source.restore(range.clone(), whole);
        self.used.extend(words(&whole.code()[range]));
        if exports.owner.is_none() {
            self.declared.extend(exports.names.iter().cloned());
        }
        names.extend(exports.names);
        let neighbours = (self.project.rules.neighbours)(source, path);
        self.read(neighbours);
    }
}
