//! The packages that a Go file imports from its own module. They are copied whole, so that the
//! build needs none of the module's dependencies that those do not use.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::project::{IMPORTS, package_files};
use crate::app::check::build::Recipe;
use crate::app::check::languages::language::{BuildJob, Language};
use crate::app::check::languages::listing::Listing;
use crate::app::check::languages::project::{folder, loan_note, rival_note};
use crate::app::check::source::{SourceCode, first_group, groups, read_file};

pub(super) struct Module<'a> {
    root: &'a Path,
    /// What the import paths of its packages start with.
    name: String,
    /// The minor version of the language that it is written in.
    minor: Option<u32>,
}

impl<'a> Module<'a> {
    /// The module that the file at `path` is in, if some of `sources` imports from it.
    pub fn used_by(sources: &[&SourceCode], path: &'a Path) -> Option<Self> {
        let root = folder(path).ancestors().find(|above| above.join("go.mod").is_file())?;
        let manifest = fs::read_to_string(root.join("go.mod")).ok()?;
        let name = first_group(r#"^module\s+"?([^\s"]+)"#, &manifest)?.to_owned();
        let minor = first_group(r"^go\s+1\.(\d+)", &manifest).and_then(|minor| minor.parse().ok());
        let module = Self { root, name, minor };
        sources.iter().any(|source| !module.imported_by(source).is_empty()).then_some(module)
    }

    /// The folder in the build for the program's own files. It lies under that of the file at `path`,
    /// so that it may import the same internal packages.
    pub fn program_folder(&self, path: &Path) -> String {
        let inside = folder(path).strip_prefix(self.root).unwrap_or(Path::new(""));
        format!("{}/", inside.join("ttt_package").display())
    }

    /// `recipe`, with a `go.mod`, the packages that `sources` import, and those that they import.
    pub fn copy(
        &self,
        mut recipe: Recipe,
        sources: &[&SourceCode],
        go: &'static Language,
        job: &BuildJob,
    ) -> Recipe {
        let mut pending =
            Vec::from_iter(sources.iter().flat_map(|source| self.imported_by(source)));
        let (mut visited, mut taken) = (BTreeSet::new(), Vec::new());
        while let Some(package) = pending.pop() {
            let files = package_files(&self.root.join(&package));
            for path in files.into_iter().filter(|path| visited.insert(path.clone())) {
                let Ok(text) = read_file(&path, 1) else { continue };
                let mut listing = Listing::new(&text, go);
                job.builder.record_read([&path]);
                if (job.is_rival)(&listing.source) {
                    let clause = first_group(r"\b(package\s+\w+)", listing.code());
                    listing = Listing::new(clause.unwrap_or_default(), go);
                    recipe = recipe.note(rival_note(&path, job.path));
                } else {
                    taken.push(path.clone());
                }
                pending.extend(self.imported_by(&listing.source));
                let copy = path.strip_prefix(self.root).unwrap_or(&path);
                recipe = recipe.file(&copy.to_string_lossy(), listing.text());
            }
        }
        taken.sort();
        recipe.notes.extend(loan_note(&taken, job.path));
        job.builder.record_read([self.root.join("go.mod")]);
        // The driver needs the generics of 1.18, and a toolchain refuses a version above its own.
        let minor = self.minor.unwrap_or(0).max(18).min(job.toolchain.version.1);
        recipe.file("go.mod", format!("module {}\ngo 1.{minor}\n", self.name))
    }

    /// The folders, from its root, of those of its packages that `source` imports.
    fn imported_by(&self, source: &SourceCode) -> Vec<String> {
        let imports = source.find(IMPORTS).into_iter();
        let paths = imports.flat_map(|range| groups(r#""([^"]+)""#, &source.text()[range]));
        let inside = paths.filter_map(|path| Path::new(path).strip_prefix(&self.name).ok());
        // Go allows no `..` in an import, and one would lead our copy out of the build's folder.
        let inside = inside.filter(|folder| !folder.iter().any(|step| step == ".."));
        inside.map(|folder| folder.to_string_lossy().into_owned()).collect()
    }
}
