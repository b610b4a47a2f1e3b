//! The files that one program is made of, going by the names that each mentions.
//!
//! This is only a sign, for choosing what to run and where to look for chance. What a build needs is
//! found by the language's own tools.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Language, Listing, project};
use crate::app::check::source::{read_file, regex};

/// How far below a file its parts are looked for, and among how many entries.
const MOST_DEPTH: usize = 4;
const MOST_ENTRIES: usize = 2000;
/// A line of a script that loads another file.
const IMPORT: &str = r"^.*\b(?:import|from|require|require_relative|load)\b.*";
/// Where a compiled program starts.
const MAIN: &str = r"\b[mM]ain\s*\(";
/// The files that stand for their folder.
const PACKAGE_FILES: [&str; 3] = ["__init__", "index", "mod"];

/// Whether a program could start in `listing`.
pub(crate) fn could_start(listing: &Listing) -> bool {
    listing.language.layout.is_script || listing.source.has(MAIN)
}

/// The other files that the program in `listing`, at `path`, names; and those that they name.
pub(crate) fn parts(path: &Path, listing: &Listing) -> Vec<(PathBuf, Listing)> {
    let mut unnamed = files_near(path, listing.language);
    let mut found: Vec<(PathBuf, Listing)> = Vec::new();
    for read in 0.. {
        let (user, names) = match read {
            0 => (path.to_owned(), names(listing)),
            _ if read > found.len() => break,
            _ => (found[read - 1].0.clone(), names(&found[read - 1].1)),
        };
        // The files of a package of Go's see one another without a word.
        let is_seen = |file: &Path| listing.language.id == "go" && file.parent() == user.parent();
        for file in unnamed.extract_if(.., |file| is_seen(file) || is_named(file, &names)) {
            let Ok(text) = read_file(&file, 1) else { continue };
            let part = Listing::new(&text, listing.language);
            if part.language.layout.is_script || !could_start(&part) {
                found.push((file, part));
            }
        }
    }
    found
}

/// The other files of that `language` in the folder of `path`, and below it.
fn files_near(path: &Path, language: &Language) -> Vec<PathBuf> {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    let walk = WalkDir::new(folder.unwrap_or(Path::new("."))).max_depth(MOST_DEPTH).into_iter();
    let walk = walk.filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules")
    });
    let is_of_it = |file: &PathBuf| {
        Language::of(file).is_some_and(|own| own.id == language.id)
            || (language.id == "c" && file.extension() == Some("h".as_ref()))
    };
    let others = walk.take(MOST_ENTRIES).flatten();
    let others =
        others.filter(|entry| entry.depth() > 1 || Some(entry.file_name()) != path.file_name());
    others.map(walkdir::DirEntry::into_path).filter(is_of_it).collect()
}

/// The words by which `listing` may name another file, in small letters.
fn names(listing: &Listing) -> BTreeSet<String> {
    let text = match listing.language.layout.is_script {
        true => Vec::from_iter(regex(IMPORT).find_iter(listing.text()).map(|line| line.as_str()))
            .join("\n"),
        false => listing.text().to_owned(),
    };
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter));
    words.map(str::to_lowercase).collect()
}

fn is_named(file: &Path, names: &BTreeSet<String>) -> bool {
    let stem = |path| project::stem(path).to_lowercase();
    let stands_for_folder =
        PACKAGE_FILES.contains(&&*stem(file)) || file.extension() == Some("go".as_ref());
    names.contains(&stem(file))
        || (stands_for_folder && file.parent().is_some_and(|folder| names.contains(&stem(folder))))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// The parts of the first of `files`.
    fn parts_among(files: &[(&str, &str)]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, code) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, code).unwrap();
        }
        let path = folder.path().join(files[0].0);
        let found = parts(&path, &Listing::new(files[0].1, Language::of(&path).unwrap()));
        let name =
            |(file, _): &(PathBuf, _)| file.strip_prefix(&folder).unwrap().display().to_string();
        BTreeSet::from_iter(found.iter().map(name)).into_iter().collect()
    }

    #[test]
    fn a_script_has_only_the_parts_that_it_imports() {
        let files = [
            ("main.py", "from kit.rules import play\nplay('game')"),
            ("kit/rules.py", "import brain"),
            ("brain.py", "import main"),
            ("game.py", ""),
        ];
        assert_eq!(parts_among(&files), ["brain.py", "kit/rules.py"]);
    }

    #[test]
    fn another_compiled_program_is_no_part() {
        let files = [
            ("main.c", "#include \"rules.h\"\nint main() { /* a game */ }"),
            ("rules.h", ""),
            ("rules.c", "void play() {}"),
            ("game.c", "int main() {}"),
        ];
        assert_eq!(parts_among(&files), ["rules.c", "rules.h"]);
        assert_eq!(parts_among(&[("main.go", "func main() {}"), ("b.go", "")]), ["b.go"]);
    }
}
