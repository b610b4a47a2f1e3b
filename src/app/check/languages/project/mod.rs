//! A file that is part of a project: what it needs from the files beside it, and what it can spare.
//!
//! It is built alone and as saved first. If the compiler then misses a name, it is given the
//! declarations that it uses from those files, and no others. If that fails too, more and more is
//! left out: imports that lead nowhere, earlier attempts, its tests, its `main`.

mod siblings;

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub(super) use self::siblings::Sibling;
use super::{BuildJob, Language, Recipe, SourceCode, attempts, regex};
use crate::support::files;
use crate::support::text::listed;

pub(super) type Names = BTreeSet<String>;

/// How the files of a language fit together.
pub(super) struct Project {
    pub language: &'static Language,
    /// Reads the code of an outermost statement.
    pub declares: fn(&str) -> Declared,
    /// The files that some code may lean on, given its own file's path.
    pub near: fn(&SourceCode, &Path) -> Vec<PathBuf>,
    /// Whether each file is a module, with names of its own.
    pub has_modules: bool,
    /// Blanks the imports that lead nowhere, given the names that other files supply.
    pub untie: fn(&mut SourceCode, &Names),
    /// Patterns for the headings of what no solution needs, the least useful first.
    pub spare: &'static [&'static str],
    /// A pattern for the compiler's errors at a name that is missing, or declared twice.
    pub unresolved: &'static str,
}

/// What an outermost statement declares.
pub(super) struct Declared {
    /// There are none in an import or the like, which stays wherever its file is used.
    pub names: Names,
    /// The type that it adds those to, if it does not stand alone.
    pub owner: Option<String>,
}

impl Project {
    /// The recipes that `build` gives for each form of the job's file, the most faithful first.
    pub fn recipes<Recipes: IntoIterator<Item = Recipe>>(
        &self,
        job: &BuildJob,
        build: impl Fn(SourceCode, &[Sibling]) -> Recipes,
    ) -> Vec<Recipe> {
        let mut forms = vec![job.source.clone()];
        if let Some(entry) = job.entry {
            forms.push(attempts::keep_only(entry, self.language, &job.source).source);
            for spare in self.spare {
                let mut form = forms[forms.len() - 1].clone();
                form.blank_declarations(spare);
                forms.push(form);
            }
        }
        let (mut recipes, mut tried, mut siblings) = (Vec::new(), BTreeSet::new(), Vec::new());
        for (stage, form) in forms.iter().enumerate() {
            if stage == 0 || !siblings.is_empty() && form.text() != forms[stage - 1].text() {
                siblings = siblings::needed(self, form, job);
            }
            for taken in [&[], &siblings[..]] {
                let mut form = form.clone();
                if stage > 0 {
                    (self.untie)(&mut form, &siblings::supplied(taken));
                }
                if !tried.insert((form.text().to_owned(), taken.len())) {
                    continue;
                }
                for mut recipe in build(form.clone(), taken) {
                    if !taken.is_empty() {
                        let paths = taken.iter().map(|it| relative(&it.path, job.path));
                        recipe = recipe.note(format!("Took what it needs from {}.", listed(paths)));
                    }
                    if tried.len() > 1 {
                        recipe = recipe.trimmed_for(self.unresolved);
                    }
                    recipes.push(recipe.leaving_out(&job.source, &form));
                }
            }
        }
        recipes
    }

    /// The outermost statements of `source`, but that a namespace gives way to those in it.
    fn parts(&self, source: &SourceCode) -> Vec<(Range<usize>, Declared)> {
        let code = source.code();
        let (mut parts, mut pending) = (Vec::new(), Vec::from_iter(Some(0..code.len())));
        let namespace = regex(r"\Anamespace\s+[\w.]+\s*\{");
        while let Some(within) = pending.pop() {
            for range in source.statements(within, self.language.layout.ends_statement) {
                let statement = &code[range.clone()];
                match namespace.find(statement) {
                    Some(heading) => pending.push(range.start + heading.end()..range.end),
                    None => parts.push((range, (self.declares)(statement))),
                }
            }
        }
        parts.sort_by_key(|(range, _)| range.start);
        parts
    }
}

/// Blanks each match of `import` that ends in no name that is `supplied` or is `standard`.
pub(super) fn blank_imports(
    source: &mut SourceCode,
    import: &str,
    standard: &str,
    supplied: &Names,
) {
    for range in source.find(import) {
        let code = &source.code()[range.clone()];
        let last = captured(r"(\w+|\{[^;]*\})[.:*\s]*;", code);
        if !regex(standard).is_match(code) && last.is_disjoint(supplied) {
            source.blank(range);
        }
    }
}

fn words(code: &str) -> Names {
    let words = code.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| word.contains(char::is_alphabetic)).map(String::from).collect()
}

/// The words in the groups of each match of `pattern`.
pub(super) fn captured(pattern: &str, code: &str) -> Names {
    let pattern = regex(pattern);
    let mut names = Names::new();
    for found in pattern.captures_iter(code) {
        names.extend(found.iter().skip(1).flatten().flat_map(|group| words(group.as_str())));
    }
    names
}

/// In order, the files of `folder` that have `extension`.
pub(super) fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let paths = paths.filter(|path| files::has_extension(path, extension) && path.is_file());
    Vec::from_iter(BTreeSet::from_iter(paths))
}

pub(super) fn folder(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

pub(super) fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The way to `path` from the folder of `file`.
fn relative(path: &Path, file: &Path) -> String {
    let mut ways = folder(file).ancestors().enumerate();
    let way = ways.find_map(|(ups, shared)| Some((ups, path.strip_prefix(shared).ok()?)));
    way.map_or(String::new(), |(ups, rest)| format!("{}{}", "../".repeat(ups), rest.display()))
}
