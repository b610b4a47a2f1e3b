//! The packages that a Go file imports from its own module. They are copied whole, so that the
//! build needs none of the module's dependencies that those do not use.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::app::check::build::Recipe;
use crate::app::check::languages::draft::Draft;
use crate::app::check::languages::language::BuildJob;
use crate::app::check::languages::parts::imported;
use crate::app::check::languages::paths::{
    dependency_note, files_in, folder, other_solution_note, stem,
};
use crate::app::check::source::first_group;
use crate::app::check::syntax::Import;

/// The files of the package in `folder`, but for its tests.
pub(super) fn package_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = files_in(folder, "go");
    files.retain(|file| !stem(file).ends_with("_test"));
    files
}

pub(super) struct Module<'a> {
    root: &'a Path,
    /// What the import paths of its packages start with.
    name: String,
    /// The minor version of the language that it is written in.
    minor: Option<u32>,
}

impl<'a> Module<'a> {
    /// The module that the file at `path` is in.
    pub fn around(path: &'a Path) -> Option<Self> {
        let root = folder(path).ancestors().find(|above| above.join("go.mod").is_file())?;
        let manifest = fs::read_to_string(root.join("go.mod")).ok()?;
        let name = first_group(r#"^module\s+"?([^\s"]+)"#, &manifest)?.to_owned();
        let minor = first_group(r"^go\s+1\.(\d+)", &manifest).and_then(|minor| minor.parse().ok());
        Some(Self { root, name, minor })
    }

    /// The files that `import` stands for, if it is one of the module's packages.
    pub fn files_of(&self, import: &Import) -> Vec<PathBuf> {
        let inside = Path::new(&import.path).strip_prefix(&self.name).ok();
        // Go allows no `..` in an import, and one would lead our copy out of the build's folder.
        let inside = inside.filter(|folder| !folder.iter().any(|step| step == ".."));
        inside.map(|folder| package_files(&self.root.join(folder))).unwrap_or_default()
    }

    /// The folder in the build for the program's own files. It lies under that of the file at `path`,
    /// so that it may import the same internal packages.
    pub fn program_folder(&self, path: &Path) -> String {
        let inside = folder(path).strip_prefix(self.root).unwrap_or(Path::new(""));
        format!("{}/", inside.join("ttt_package").display())
    }

    /// A recipe with a `go.mod` and the packages that `draft` imports, unless it imports none.
    pub fn copy(&self, job: &BuildJob, draft: &Draft) -> Option<Recipe> {
        let files = draft.dependencies().chain([(job.path, &draft.source)]);
        let files = files.flat_map(|(path, source)| imported(job.language, path, source));
        let files = BTreeMap::from_iter(files.filter_map(|(path, source)| Some((path, source?))));
        files.first_key_value()?;
        job.builder.record_read(files.keys().chain([&self.root.join("go.mod")]));

        let (mut recipe, mut taken) = (Recipe::default(), Vec::new());
        for (path, source) in &files {
            let mut code = source.bytes();
            if (job.is_other_solution)(source) {
                code = &code[source.package().map_or(0..0, |package| package.range.clone())];
                recipe = recipe.note(other_solution_note(path, job.path));
            } else {
                taken.push(path);
            }
            recipe = recipe.file(&path.strip_prefix(self.root).ok()?.to_string_lossy(), code);
        }
        recipe.notes.extend(dependency_note(taken, job.path));
        // The driver needs the generics of 1.18, and a toolchain refuses a version above its own.
        let minor = self.minor.unwrap_or(0).max(18).min(job.toolchain.version.1);
        Some(recipe.file("go.mod", format!("module {}\ngo 1.{minor}\n", self.name)))
    }
}
