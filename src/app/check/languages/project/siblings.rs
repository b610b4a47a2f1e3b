//! Finding what a file needs in the files near it. A folder may hold hundreds of other solutions, so
//! declarations are taken one at a time, by the names that the code so far uses and lacks.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::conventions::{Exports, Project};
use super::paths::stem;
use crate::app::check::source::{Names, SourceCode, captured_words, read_file, words};

/// The user's file, as the search knows it.
#[derive(Clone, Copy)]
pub(super) struct Borrower<'a> {
    pub path: &'a Path,
    /// The name of the function that is judged, or `main`.
    pub judged: &'a str,
    /// Whether some code answers the same problem.
    pub is_rival: &'a dyn Fn(&SourceCode) -> bool,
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
    pub(super) is_rival: bool,
}

/// What a file gets from its neighbours.
#[derive(Clone, Default)]
pub(super) struct Loan {
    pub siblings: Vec<Sibling>,
    /// Whether they change what the file does, so that it must not be judged without them.
    pub is_binding: bool,
    /// The text of their imports that led nowhere.
    pub dropped_imports: String,
    /// Other answers to the problem, each with the names that it was asked for and did not lend.
    pub refusals: Vec<(PathBuf, Names)>,
}

/// A statement that could be taken.
struct Offer {
    sibling: usize,
    range: Range<usize>,
    exports: Exports,
    /// If it acts unasked: the names outside its own file that it may change.
    touches: Names,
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
    loan: Loan,
}

/// The files that declare what `source` uses and lacks, and what those use in turn.
pub(super) fn needed(project: &Project, source: &SourceCode, borrower: Borrower) -> Loan {
    let mut search = Search::new(project, source, borrower);
    search.read((project.conventions.neighbours)(source, borrower.path));
    while let Some(offer) = search.offers.iter().position(|offer| search.wants(offer)) {
        search.take(offer);
    }
    let Search { mut siblings, mut loan, own, .. } = search;
    // A module that lends nothing stays, empty: code may name it, or lie inside it.
    siblings.retain(|sibling| sibling.has_lent || project.conventions.has_modules);
    let supplied = &supplied(&siblings) | &(&own | &package_names(source));
    for sibling in &mut siblings {
        loan.dropped_imports += &project.drop_dead_imports(&mut sibling.source, &supplied);
    }
    Loan { siblings, ..loan }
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
        for (_, Exports { names, owner, .. }) in project.statements(source) {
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
            loan: Loan::default(),
        }
    }

    /// Adds the offers of those files at `paths` that are new.
    fn read(&mut self, mut paths: Vec<PathBuf>) {
        paths.retain(|path| self.visited.insert(path.clone()));
        // Where several files declare a name, the one that is named for it is believed.
        paths.sort_by_cached_key(|path| !self.used.contains(&stem(path)));
        for path in paths {
            if let Ok(text) = read_file(&path, 1) {
                self.add(path, SourceCode::new(&text, &self.project.language.non_code));
            }
        }
    }

    fn add(&mut self, path: PathBuf, whole: SourceCode) {
        let statements = self.project.statements(&whole);
        let mut its_own = Names::new();
        for (_, Exports { names, owner, .. }) in &statements {
            its_own.extend(names.iter().filter(|&name| Some(name) != owner.as_ref()).cloned());
        }
        // A file that declares one of the user's names again is never built together with it.
        let is_of_one_program = its_own.is_disjoint(&self.own);

        let mut source = whole.clone();
        for (range, exports) in statements {
            source.blank(range.clone());
            let touches = match &exports.owner {
                _ if !exports.acts_unasked || !is_of_one_program => Names::new(),
                Some(owner) => Names::from([owner.clone()]),
                None => &words(&whole.code()[range.clone()]) - &its_own,
            };
            self.offers.push(Offer { sibling: self.siblings.len(), range, exports, touches });
        }
        let (names, has_lent, is_rival) = Default::default();
        self.siblings.push(Sibling { path, source, whole, names, has_lent, is_rival });
    }

    fn wants(&self, offer: &Offer) -> bool {
        let Exports { names, owner, .. } = &offer.exports;
        let has_modules = self.project.conventions.has_modules;
        let is_lacking = |name: &String| self.used.contains(name) && !self.declared.contains(name);
        match owner {
            _ if self.is_changed_by(offer) => true,
            Some(owner) if self.own.contains(owner) => names.iter().any(is_lacking),
            Some(owner) => self.declared.contains(owner),
            None if names.is_empty() => self.siblings[offer.sibling].has_lent || has_modules,
            None if has_modules => !names.is_disjoint(&self.used),
            None => names.iter().any(is_lacking),
        }
    }

    /// Whether `offer` acts, unasked, on the user's code or on what that has taken.
    fn is_changed_by(&self, offer: &Offer) -> bool {
        !offer.touches.is_disjoint(&self.own) || !offer.touches.is_disjoint(&self.declared)
    }

    fn take(&mut self, offer: usize) {
        let offer = self.offers.remove(offer);
        if !self.siblings[offer.sibling].has_lent && !self.open(offer.sibling) {
            let path = self.siblings[offer.sibling].path.clone();
            return self.loan.refusals.push((path, offer.exports.names));
        }
        self.loan.is_binding |= self.is_changed_by(&offer);
        let Offer { sibling, range, exports, .. } = offer;
        let Sibling { path, source, whole, names, .. } = &mut self.siblings[sibling];
        source.restore(range.clone(), whole);
        self.used.extend(words(&whole.code()[range]));
        if exports.owner.is_none() {
            self.declared.extend(exports.names.iter().cloned());
        }
        names.extend(exports.names);
        let neighbours = (self.project.conventions.neighbours)(source, path);
        self.read(neighbours);
    }

    /// Gets a sibling ready for its first loan, unless it is a rival. Says whether it may lend.
    fn open(&mut self, sibling: usize) -> bool {
        let Sibling { whole, is_rival, .. } = &self.siblings[sibling];
        let is_rival =
            *is_rival || self.redeclares_judged(whole) || (self.borrower.is_rival)(whole);
        let sibling = &mut self.siblings[sibling];
        (sibling.is_rival, sibling.has_lent) = (is_rival, !is_rival);
        for heading in self.project.conventions.test_headings {
            sibling.whole.blank_declarations(heading);
        }
        !is_rival
    }

    /// Whether `code` has a second of the very function or `main` that is judged. It is then another
    /// program, whatever problem it answers.
    fn redeclares_judged(&self, code: &SourceCode) -> bool {
        let judged = self.borrower.judged;
        let mut statements = self.project.statements(code).into_iter();
        statements.any(|(range, Exports { names, owner, .. })| match owner {
            Some(owner) => self.own.contains(&owner) && names.contains(judged),
            None if self.project.conventions.has_modules || names.is_disjoint(&self.own) => false,
            None => words(&code.code()[range]).iter().any(|word| word.eq_ignore_ascii_case(judged)),
        })
    }
}
