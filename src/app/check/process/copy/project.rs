//! Which of the user's files a program gets a copy of.
//!
//! A small project is copied whole. Of a large one, or a folder that holds other things too, such as
//! the home folder, only what the source names is copied. So the work is bounded by the program's
//! own size, wherever it lies.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::{self, Metadata};
use std::io;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use crate::app::check::process::confine::is_shared;

/// A folder of at most so many entries and bytes is copied whole.
const SMALL: Budget = Budget { entries: 128, bytes: 4 << 20 };
/// The most that is copied in all.
const MOST: Budget = Budget { entries: 1000, bytes: 64 << 20 };
/// The files that mark the root of a project.
const MANIFESTS: [&str; 10] = [
    "build.gradle",
    "build.gradle.kts",
    "Cargo.toml",
    "CMakeLists.txt",
    "Gemfile",
    "go.mod",
    "Makefile",
    "package.json",
    "pom.xml",
    "pyproject.toml",
];
/// Ways to reach the folder above. They choose how much is copied, and decide nothing.
const WAYS_UP: [&str; 7] =
    ["../", "'..'", "\"..\"", "from ..", ".parent.parent", ".parents[", "dirname(os.path.dirname"];

/// A user's file, and the files around it that it may use. All paths are absolute.
#[derive(Clone)]
pub(crate) struct Project {
    pub(super) root: PathBuf,
    /// The folder that the program starts in.
    pub(super) current: PathBuf,
    /// The files and folders to copy.
    pub(super) entries: BTreeMap<PathBuf, Metadata>,
    /// Folders of installed packages, which are too large to copy and are linked to.
    pub(super) packages: BTreeSet<PathBuf>,
    /// The source of the user's file.
    text: Arc<str>,
}

#[derive(Clone, Copy)]
struct Budget {
    entries: usize,
    bytes: u64,
}

impl Budget {
    fn spend(&mut self, entry: &Metadata) -> Option<()> {
        let size = if entry.is_file() { entry.len() } else { 0 };
        *self =
            Self { entries: self.entries.checked_sub(1)?, bytes: self.bytes.checked_sub(size)? };
        Some(())
    }
}

impl Project {
    /// The project of the file at `path`, whose source is `text`.
    pub fn around(path: &Path, text: &str) -> io::Result<Self> {
        Self::new(path, text, SMALL)
    }

    /// The same for a web page, whose pictures are large, and whose build finds files by itself.
    pub fn of_page(path: &Path, text: &str) -> io::Result<Self> {
        Self::new(path, text, MOST)
    }

    /// A folder that is within the budget `whole` is copied whole.
    fn new(path: &Path, text: &str, whole: Budget) -> io::Result<Self> {
        let path = path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path).canonicalize()?;
        let file = folder.join(path.file_name().unwrap_or_default());
        let root = root(&folder, text).to_owned();
        let node_modules = folder.ancestors().map(|above| above.join("node_modules"));
        let mut project = Self {
            current: current_folder(&folder, &root, text).to_owned(),
            root,
            entries: BTreeMap::from([(file.clone(), file.metadata()?)]),
            packages: node_modules.filter(|folder| holds_packages(folder)).collect(),
            text: text.into(),
        };
        project.choose(&file, text, whole);
        Ok(project)
    }

    /// The same, without the files that are `unwanted`.
    pub fn without(mut self, unwanted: impl Fn(&Path) -> bool) -> Self {
        self.entries.retain(|path, entry| entry.is_dir() || !unwanted(path));
        self
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.entries.iter().filter(|(_, entry)| entry.is_file()).map(|(path, _)| path)
    }

    /// What a compiler may read of it, where it lies.
    pub fn readable(&self) -> Vec<PathBuf> {
        let own = if is_shared(&self.root) { self.files().collect() } else { vec![&self.root] };
        own.into_iter().chain(&self.packages).cloned().collect()
    }

    /// Whether the source has `name` in it.
    pub(super) fn spells(&self, name: &str) -> bool {
        self.text.contains(name)
    }

    /// Whether `path` is of the settings and caches that runtimes look for by themselves.
    pub(super) fn can_do_without(&self, path: &Path) -> bool {
        let is_own = path.starts_with(&self.root) && !is_shared(&self.root);
        let beyond = self.root.ancestors().find_map(|own| path.strip_prefix(own).ok());
        beyond.into_iter().flatten().map(|name| name.to_string_lossy()).any(|name| {
            let is_a_setting = name.starts_with('.') && !is_own && !self.spells(&name);
            is_a_setting || name == "__pycache__" || name == "package.json"
        })
    }

    /// Adds entries, starting from the folders on the way to `file`, until no more are named.
    fn choose(&mut self, file: &Path, text: &str, whole: Budget) {
        let mut names = HashSet::from_iter(words(text).chain(words("__init__.py package.json")));
        let way = file.ancestors().skip(1).take_while(|above| above.starts_with(&self.root));
        let mut folders = Vec::from_iter(way.map(PathBuf::from));
        let (mut candidates, mut budget) = (Vec::new(), MOST);
        while !folders.is_empty() || candidates.iter().any(|it| is_named(it, file, &names)) {
            let mut chosen = Vec::new();
            for folder in folders.drain(..) {
                match self.small_tree(&folder, whole) {
                    Some(tree) => chosen.extend(tree),
                    None => candidates.extend(self.list(&folder)),
                }
            }
            for (path, entry) in candidates.extract_if(.., |it| is_named(it, file, &names)) {
                if entry.is_dir() && !file.starts_with(&path) {
                    folders.push(path.clone());
                }
                chosen.push((path, entry));
            }
            for (path, entry) in chosen {
                if self.entries.contains_key(&path) || budget.spend(&entry).is_none() {
                    continue;
                }
                if path.extension() == file.extension() {
                    names.extend(words(&String::from_utf8_lossy(
                        &fs::read(&path).unwrap_or_default(),
                    )));
                }
                self.entries.insert(path, entry);
            }
        }
    }

    /// All under `folder`, if that is within `budget` and the project's own.
    fn small_tree(
        &mut self,
        folder: &Path,
        mut budget: Budget,
    ) -> Option<Vec<(PathBuf, Metadata)>> {
        let mut tree = Vec::new();
        let mut folders = vec![Some(folder).filter(|folder| !is_shared(folder))?.to_owned()];
        while let Some(folder) = folders.pop() {
            for (path, entry) in self.list(&folder) {
                budget.spend(&entry)?;
                folders.extend(entry.is_dir().then(|| path.clone()));
                tree.push((path, entry));
            }
        }
        Some(tree)
    }

    /// The entries of `folder` that may be copied. Packages that it meets are noted.
    fn list(&mut self, folder: &Path) -> impl Iterator<Item = (PathBuf, Metadata)> {
        let is_shared = is_shared(folder);
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(move |found| {
            let (path, mut entry) = (found.path(), found.metadata().ok()?);
            if entry.is_symlink() {
                // A link must not bring in what lies outside the project.
                let target = path.canonicalize().ok().filter(|to| to.starts_with(&self.root))?;
                entry = target.metadata().ok().filter(|to| to.is_file() && !is_shared)?;
            }
            let name = found.file_name().to_string_lossy().into_owned();
            let is_hidden = name.starts_with('.');
            if entry.is_dir() && holds_packages(&path) {
                self.packages.insert(path);
                return None;
            }
            let is_wanted = match entry.is_dir() {
                _ if is_hidden && is_shared => false,
                true if is_hidden => name != ".git" && self.spells(&name),
                true => name != "__pycache__",
                false => entry.is_file() && name != ".env",
            };
            is_wanted.then_some((path, entry))
        })
    }
}

/// The root of the project that `folder` is in. The search stops short of a shared folder.
fn root<'a>(folder: &'a Path, text: &str) -> &'a Path {
    let above = folder.ancestors().skip(1).take_while(|above| !is_shared(above));
    let way = Vec::from_iter([folder].into_iter().chain(above.filter(|_| !is_shared(folder))));
    let has_manifest = |at: &&Path| MANIFESTS.iter().any(|name| at.join(name).is_file());
    let to_manifest = way.iter().position(has_manifest).unwrap_or(0);
    let out_of_package = way.iter().take_while(|at| at.join("__init__.py").is_file()).count();
    let by_steps = (1..way.len()).filter(|&steps| text.contains(&"../".repeat(steps))).count();
    let is_inner = folder.ends_with("src") || WAYS_UP.iter().any(|sign| text.contains(sign));
    let steps = to_manifest.max(out_of_package).max(by_steps).max(is_inner.into());
    way[steps.min(way.len() - 1)]
}

/// The nearest folder, up to `root`, from which a path in quotes leads to a file. Else `folder`.
fn current_folder<'a>(folder: &'a Path, root: &Path, text: &str) -> &'a Path {
    let is_relative_path =
        |it: &&str| it.contains('.') && !it.starts_with('/') && !it.contains('\n');
    let paths = Vec::from_iter(text.split(['"', '\'']).filter(is_relative_path));
    let mut way = folder.ancestors().take_while(|above| above.starts_with(root));
    way.find(|above| paths.iter().any(|path| above.join(path).is_file())).unwrap_or(folder)
}

/// Whether `folder` is a `node_modules` or a virtual environment, and no link to something else.
fn holds_packages(folder: &Path) -> bool {
    match folder.ends_with("node_modules") {
        true => folder.canonicalize().is_ok_and(|real| real.ends_with("node_modules")),
        false => folder.join("pyvenv.cfg").is_file(),
    }
}

/// Whether `names` has each word of the entry's name. A module is named without its extension.
fn is_named((path, _): &(PathBuf, Metadata), file: &Path, names: &HashSet<String>) -> bool {
    let is_module = path.extension() == file.extension();
    let name = if is_module { path.file_stem() } else { path.file_name() };
    words(&name.unwrap_or_default().to_string_lossy()).all(|word| names.contains(&word))
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| !word.is_empty()).map(String::from)
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use tempfile::TempDir;

    use super::*;

    /// A folder with these files. A name is followed by a space and the file's text, if it has any.
    fn folder_with(files: &[&str]) -> TempDir {
        let folder = TempDir::new().unwrap();
        for file in files {
            let (name, text) = file.split_once(' ').unwrap_or((file, ""));
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        folder
    }

    /// The files that are copied for `file`.
    fn copied(folder: &TempDir, file: &str) -> Vec<String> {
        let (top, path) = (folder.path().canonicalize().unwrap(), folder.path().join(file));
        let project = Project::around(&path, &fs::read_to_string(&path).unwrap()).unwrap();
        let files = project.entries.iter().filter(|(_, entry)| entry.is_file());
        files.map(|(path, _)| path.strip_prefix(&top).unwrap().display().to_string()).collect()
    }

    #[test]
    fn a_small_folder_is_copied_whole_but_for_tools_files_and_secrets() {
        let folder = folder_with(&[
            "a/game.py '.data/x'",
            "a/.data/x",
            "a/.idea/x",
            "a/art/x.txt",
            "a/.scores",
            "a/.env",
            "a/.git/config",
            "a/env/pyvenv.cfg",
            "a/node_modules/it.js",
            "b/game.py",
        ]);
        assert_eq!(
            copied(&folder, "a/game.py"),
            ["a/.data/x", "a/.scores", "a/art/x.txt", "a/game.py"]
        );
    }

    #[test]
    fn of_a_large_folder_only_what_the_source_names_is_copied() {
        let folder = folder_with(&[
            "game.py import board; open('film.mp4')",
            "board.py open('art/' + name)",
            "art/x.txt",
            "other.py",
            "board.pdf",
        ]);
        let film = fs::File::create(folder.path().join("film.mp4")).unwrap();
        film.set_len(MOST.bytes + 1).unwrap();
        assert_eq!(copied(&folder, "game.py"), ["art/x.txt", "board.py", "game.py"]);
    }

    #[test]
    fn the_copy_reaches_up_to_a_manifest_a_package_or_a_relative_path() {
        for (sign, text) in
            [("p/package.json", ""), ("p/code/__init__.py", ""), ("p/code/x", "../")]
        {
            let folder =
                folder_with(&[sign, &format!("p/code/game.py {text}"), "p/data", "q/data"]);
            let copied = copied(&folder, "p/code/game.py");
            assert!(copied.contains(&"p/data".into()), "{sign}: {copied:?}");
            assert!(!copied.contains(&"q/data".into()), "{sign}: {copied:?}");
        }
    }

    #[test]
    fn a_link_out_of_the_project_is_left_out() {
        let folder = folder_with(&["a/game.py", "a/data", "secret"]);
        symlink("../secret", folder.path().join("a/out")).unwrap();
        symlink("data", folder.path().join("a/in")).unwrap();
        assert_eq!(copied(&folder, "a/game.py"), ["a/data", "a/game.py", "a/in"]);
    }

    #[test]
    fn a_program_starts_where_its_paths_lead_to_files() {
        let folder = folder_with(&["Cargo.toml", "src/main.rs", "art/x.txt", "src/y.txt"]);
        let starts_in_src = |text| {
            let project = Project::around(&folder.path().join("src/main.rs"), text).unwrap();
            project.current.ends_with("src")
        };
        assert_eq!(["", "'y.txt'", "'art/x.txt'"].map(starts_in_src), [true, true, false]);
    }
}
