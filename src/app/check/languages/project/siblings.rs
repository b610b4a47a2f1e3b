//! Finding what a file needs in the files near it. A folder may hold hundreds of other solutions, so
//! declarations are taken one at a time, by the names that the code so far uses and lacks.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;

use super::{BuildJob, Declared, Names, Project, SourceCode, captured, stem, words};
use crate::app::check::source::read_file;

/// Another file, with only what is needed of it.
pub(in super::super) struct Sibling {
    pub path: PathBuf,
    pub source: SourceCode,
    whole: SourceCode,
    /// What is declared in `source`.
    names: Names,
    has_lent: bool,
}

impl Sibling {
    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// A statement that could be taken.
struct Offer {
    sibling: usize,
    range: Range<usize>,
    declared: Declared,
}

struct Search<'a> {
    project: &'a Project,
    /// The name of the function to be judged.
    judged: &'a str,
    /// What the user's file declares, or adds to.
    own: Names,
    /// The words of the user's file and of all that is taken, and the names that those declare.
    used: Names,
    known: Names,
    seen: BTreeSet<PathBuf>,
    siblings: Vec<Sibling>,
    offers: Vec<Offer>,
}

/// The files that declare what `source` uses and lacks, and what those use in turn.
pub(super) fn needed(project: &Project, source: &SourceCode, job: &BuildJob) -> Vec<Sibling> {
    let (mut own, mut known) = (Names::new(), Names::new());
    for (_, Declared { names, owner }) in project.parts(source) {
        own.extend(names.iter().cloned().chain(owner));
        known.extend(names);
    }
    let mut search = Search {
        project,
        judged: job.entry.map_or("main", |entry| &entry.name),
        own,
        used: words(source.code()),
        known,
        seen: BTreeSet::from([job.path.to_owned()]),
        siblings: Vec::new(),
        offers: Vec::new(),
    };
    search.read((project.near)(source, job.path));
    while let Some(at) = search.offers.iter().position(|offer| search.wants(offer)) {
        search.take(at);
    }
    // A module is only near if some code names it, or lies in it.
    let mut siblings = search.siblings;
    siblings.retain(|it| it.has_lent || project.has_modules);
    let supplied = supplied(&siblings);
    siblings.iter_mut().for_each(|sibling| (project.untie)(&mut sibling.source, &supplied));
    siblings
}

/// The names that `siblings` declare, with those of their packages.
pub(super) fn supplied(siblings: &[Sibling]) -> Names {
    let package = r"\b(?:package|namespace)\s+([\w.]+)";
    siblings.iter().flat_map(|it| &it.names | &captured(package, it.source.code())).collect()
}

impl Search<'_> {
    fn read(&mut self, mut paths: Vec<PathBuf>) {
        paths.retain(|path| self.seen.insert(path.clone()));
        // Where several declare a name, the one that is named for it is believed.
        paths.sort_by_cached_key(|path| !self.used.contains(&stem(path)));
        for path in paths {
            let Ok(text) = read_file(&path, 1) else { continue };
            let whole = SourceCode::new(&text, &self.project.language.non_code);
            let parts = self.project.parts(&whole);
            if parts.iter().any(|(range, it)| self.is_rival(it, &whole.code()[range.clone()])) {
                continue;
            }
            let mut source = whole.clone();
            for (range, declared) in parts {
                source.blank(range.clone());
                self.offers.push(Offer { sibling: self.siblings.len(), range, declared });
            }
            self.siblings.push(Sibling {
                path,
                source,
                whole,
                names: Names::new(),
                has_lent: false,
            });
        }
    }

    /// Whether it is another answer to the problem, and so of another program, which lends nothing.
    fn is_rival(&self, Declared { names, owner }: &Declared, code: &str) -> bool {
        match owner {
            Some(owner) => self.own.contains(owner) && names.contains(self.judged),
            None if self.project.has_modules || names.is_disjoint(&self.own) => false,
            None => words(code).iter().any(|word| word.eq_ignore_ascii_case(self.judged)),
        }
    }

    fn wants(&self, Offer { sibling, declared: Declared { names, owner }, .. }: &Offer) -> bool {
        let is_lacking = |name: &String| self.used.contains(name) && !self.known.contains(name);
        match owner {
            Some(owner) if self.own.contains(owner) => names.iter().any(is_lacking),
            Some(owner) => self.known.contains(owner),
            None if names.is_empty() => {
                self.siblings[*sibling].has_lent || self.project.has_modules
            }
            None if self.project.has_modules => !names.is_disjoint(&self.used),
            None => names.iter().any(is_lacking),
        }
    }

    fn take(&mut self, offer: usize) {
        let Offer { sibling, range, declared } = self.offers.remove(offer);
        let Sibling { path, source, whole, names, has_lent } = &mut self.siblings[sibling];
        if !std::mem::replace(has_lent, true) {
            self.project.spare.iter().for_each(|spare| whole.blank_declarations(spare));
        }
        source.restore(range.clone(), whole);
        self.used.extend(words(&whole.code()[range]));
        self.known.extend(declared.names.iter().filter(|_| declared.owner.is_none()).cloned());
        names.extend(declared.names);
        let near = (self.project.near)(source, path);
        self.read(near);
    }
}
