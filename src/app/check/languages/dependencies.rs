//! What a compiled file needs from the files near it. A folder may hold hundreds of other solutions,
//! so declarations are taken one at a time, by the names that the code so far uses and lacks.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::language::{Conventions, Language, Unit};
use super::parts::{imported, neighbour};
use super::paths::{normalised, stem};
use crate::app::check::source::{Names, Source};
use crate::app::check::syntax::{Item, Kind};

/// The user's file, as the search knows it.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub language: &'static Language,
    pub path: &'a Path,
    /// The name of the function that is judged, or `main`.
    pub judged: &'a str,
    /// Whether some code answers the same problem. Nothing is taken from such a file.
    pub is_other_solution: &'a dyn Fn(&Source) -> bool,
}

#[derive(Clone, Default)]
pub(super) struct Dependencies {
    pub files: Vec<Dependency>,
    /// Whether they change what the file does, so that it must not be judged without them.
    pub are_required: bool,
    /// Other solutions, each with the names that were wanted of it.
    pub refused: Vec<(PathBuf, Names)>,
}

#[derive(Clone)]
pub(super) struct Dependency {
    pub path: PathBuf,
    /// Only what is needed of it.
    pub source: Source,
    pub whole: Source,
    /// Whether anything is taken from it. A module may be needed only for its place in the tree.
    pub is_used: bool,
}

/// A statement that could be taken from a file.
struct Export {
    range: Range<usize>,
    /// There are none in a package clause or the like, which stays wherever its file is used.
    names: Names,
    /// The type that it adds those to, if it does not stand alone.
    owner: Option<String>,
    /// The names that it uses.
    uses: Names,
    is_import: bool,
    is_initialiser: bool,
}

/// A file that has been read.
struct Neighbour {
    path: PathBuf,
    whole: Source,
    /// Its statements that are not taken yet.
    exports: Vec<Export>,
    /// What it declares by itself.
    names: Names,
    is_used: bool,
    is_refused: bool,
}

struct Search<'a> {
    target: Target<'a>,
    conventions: &'static Conventions,
    /// What the user's file declares, or adds to.
    own: Names,
    /// The names that it and all that is taken use, and those that they declare.
    used: Names,
    declared: Names,
    visited: BTreeSet<PathBuf>,
    neighbours: Vec<Neighbour>,
    found: Dependencies,
}

/// The files that declare what `source` uses and lacks, and what those use in turn.
pub(super) fn needed(target: Target, source: &Source) -> Dependencies {
    let Some(conventions) = &target.language.conventions else { return Dependencies::default() };
    let (own, used, declared, neighbours, found) = Default::default();
    let visited = BTreeSet::from([normalised(target.path)]);
    let mut search =
        Search { target, conventions, own, used, declared, visited, neighbours, found };
    for export in exports(source, conventions.unit).iter().filter(|export| !export.is_import) {
        search.own.extend(export.names.iter().cloned().chain(export.owner.clone()));
    }
    search.add_whole(target.path, source);
    while let Some((file, export)) = search.next_wanted() {
        search.take(file, export);
    }
    // A module stays even if it is empty: code may name it, or lie inside it.
    let kept =
        search.neighbours.into_iter().filter(|it| it.is_used || conventions.unit == Unit::Module);
    let files = kept.map(|Neighbour { path, whole, exports, is_used, .. }| {
        let source = whole.without(exports.into_iter().map(|export| export.range));
        Dependency { path, source, whole, is_used }
    });
    Dependencies { files: files.collect(), ..search.found }
}

impl Search<'_> {
    /// Adds to the program all of a file, and of the headers that it includes.
    fn add_whole(&mut self, path: &Path, source: &Source) {
        let (unit, mut sources) = (self.conventions.unit, vec![source.clone()]);
        if unit == Unit::File {
            let headers = imported(self.target.language, path, source);
            self.visited.extend(headers.keys().cloned());
            sources.extend(headers.into_values().flatten());
        }
        for source in &sources {
            self.used.extend(source.words_in(0..source.code.len()));
            exports(source, unit).into_iter().for_each(|export| self.add(export));
        }
        self.read((self.conventions.neighbours)(source, path));
    }

    fn add(&mut self, export: Export) {
        self.used.extend(export.uses.iter().cloned());
        if !export.is_import {
            self.declared.extend(export.full_names());
        }
    }

    /// Reads those files at `paths` that are new.
    fn read(&mut self, paths: Vec<PathBuf>) {
        let mut paths = Vec::from_iter(paths.iter().map(|path| normalised(path)));
        paths.retain(|path| self.visited.insert(path.clone()));
        // Where several files declare a name, the one that is named for it is believed.
        paths.sort_by_cached_key(|path| !self.used.contains(&stem(path)));
        for path in paths {
            let Some(whole) = neighbour(&path, self.target.language) else { continue };
            let mut exports = exports(&whole, self.conventions.unit);
            if self.conventions.unit == Unit::File {
                let is_program = whole.has("main (");
                exports.retain(|it| {
                    !is_program && !whole.code[it.range.clone()].starts_with("static")
                });
            }
            let items = exports.iter().filter(|export| !export.is_import);
            let names = items.flat_map(Export::full_names).collect();
            let (is_used, is_refused) = (false, false);
            self.neighbours.push(Neighbour { path, whole, exports, names, is_used, is_refused });
        }
    }

    /// The places of a file, and of one of its exports that the program lacks.
    fn next_wanted(&self) -> Option<(usize, usize)> {
        let files = self.neighbours.iter().enumerate();
        files.filter(|(_, file)| !file.is_refused).find_map(|(at, file)| {
            Some((at, file.exports.iter().position(|export| self.wants(file, export))?))
        })
    }

    fn wants(&self, file: &Neighbour, export: &Export) -> bool {
        let (Export { names, owner, .. }, unit) = (export, self.conventions.unit);
        let is_in_program = file.is_used || unit == Unit::Module;
        let is_new = || export.full_names().any(|name| !self.declared.contains(&name));
        let is_used = !names.is_disjoint(&self.used);
        match owner {
            _ if self.is_changed_by(file, export) => true,
            Some(owner) if self.own.contains(owner) && unit != Unit::File => is_used && is_new(),
            Some(owner) => self.used.contains(owner) && (unit != Unit::File || is_new()),
            None if names.is_empty() => is_in_program,
            None if export.is_import || unit == Unit::Module => is_in_program && is_used,
            None => is_used && is_new(),
        }
    }

    /// Whether `export` acts, without being named, on the user's code or on what that has taken.
    fn is_changed_by(&self, file: &Neighbour, export: &Export) -> bool {
        // A file that declares one of the user's names again is never built together with it.
        if !export.is_initialiser || !file.names.is_disjoint(&self.own) {
            return false;
        }
        let mut changed = export.uses.difference(&file.names);
        match &export.owner {
            Some(owner) => self.own.contains(owner),
            None => changed.any(|name| self.declared.contains(name)),
        }
    }

    fn take(&mut self, at: usize, export: usize) {
        let file = &self.neighbours[at];
        let (path, whole) = (file.path.clone(), file.whole.clone());
        if !file.is_used && self.is_other_program(&whole) {
            let names = file.exports.iter().flat_map(|export| export.names.clone());
            self.found.refused.push((path, names.filter(|it| self.used.contains(it)).collect()));
            return self.neighbours[at].is_refused = true;
        }
        self.found.are_required |= self.is_changed_by(file, &file.exports[export]);
        let file = &mut self.neighbours[at];
        file.is_used = true;
        if self.conventions.unit == Unit::File {
            file.exports.clear();
            return self.add_whole(&path, &whole);
        }
        let export = file.exports.remove(export);
        let taken = whole.without(file.exports.iter().map(|export| export.range.clone()));
        self.add(export);
        self.read((self.conventions.neighbours)(&taken, &path));
    }

    /// Whether `code` answers the same problem, or has a second of the very `main` that is judged.
    fn is_other_program(&self, code: &Source) -> bool {
        let mut judged = code.definitions.iter().filter(|function| {
            self.conventions.unit != Unit::Module
                && function.name.eq_ignore_ascii_case(self.target.judged)
        });
        judged.any(|function| self.own.contains(function.classes.first().unwrap_or(&function.name)))
            || (self.target.is_other_solution)(code)
    }
}

/// The outermost statements of `source`, but that a namespace gives way to those in it.
fn exports(source: &Source, unit: Unit) -> Vec<Export> {
    let mut found = Vec::from_iter(source.outer_imports().map(|import| Export {
        range: import.range.clone(),
        names: import.names.iter().cloned().collect(),
        owner: None,
        uses: source.words_in(import.range.clone()),
        is_import: true,
        is_initialiser: false,
    }));
    let mut pending = vec![&source.items];
    while let Some(items) = pending.pop() {
        for statement in items.chunk_by(|item, next| item.range == next.range) {
            match &statement[0] {
                Item { kind: Kind::Namespace, members, .. } if unit != Unit::Module => {
                    pending.push(members);
                }
                _ if statement.iter().all(|item| item.kind == Kind::Prototype) => {}
                _ => found.push(Export::new(source, statement)),
            }
        }
    }
    found
}

impl Export {
    /// That of the items of one `statement`.
    fn new(source: &Source, statement: &[Item]) -> Self {
        let item = &statement[0];
        let is_extension = item.kind == Kind::Extension;
        let owner = if is_extension { Some(&item.name) } else { item.owner.as_ref() };
        let own = statement.iter().filter(|_| !is_extension && item.kind != Kind::Package);
        let members = item.members.iter().filter(|member| is_extension || extends_type(member));
        let names = own.chain(members).map(|item| item.name.trim_start_matches("r#").to_owned());
        Self {
            range: item.range.clone(),
            names: names.filter(|name| !name.is_empty()).collect(),
            owner: owner.and_then(|path| path.rsplit(':').next()).map(String::from),
            uses: source.words_in(item.range.clone()),
            is_import: false,
            is_initialiser: item.is_initialiser
                || is_extension && item.members.iter().any(|member| member.is_initialiser),
        }
    }

    /// Its names, each after that of its owner.
    fn full_names(&self) -> impl Iterator<Item = String> {
        let owner = self.owner.as_ref().map_or(String::new(), |owner| format!("{owner}."));
        self.names.iter().map(move |name| format!("{owner}{name}"))
    }
}

/// Whether it is an extension method of C#, which is used without the name of its class.
fn extends_type(member: &Item) -> bool {
    member.overload.starts_with("(this")
}
