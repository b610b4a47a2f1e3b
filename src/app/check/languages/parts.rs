//! The files that one program is made of.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::dependencies::{self, Target};
use super::paths::{folder, normalised};
use super::{Language, Listing};
use crate::app::check::source::{Source, read_source};

/// The other files of the program in `listing`, at `path`: those that it imports or takes a name
/// from, and theirs in turn.
pub(crate) fn parts(path: &Path, listing: &Listing) -> Vec<(PathBuf, Listing)> {
    let Listing { language, source } = listing;
    let target = Target { language, path, judged: "main", is_other_solution: &|_| false };
    let named = dependencies::needed(target, source).files.into_iter().filter(|file| file.is_used);
    let mut found = imported(language, path, source);
    for file in named {
        found.append(&mut imported(language, &file.path, &file.whole));
        found.insert(file.path, Some(file.whole));
    }
    found.remove(&normalised(path));
    let listing = |source| Listing { language, source };
    found.into_iter().filter_map(|(path, source)| Some((path, listing(source?)))).collect()
}

/// Each place where `source`, at `path`, looks for a file of the user's to import, with the file if
/// it is there; and the same for those files.
pub(super) fn imported(
    language: &'static Language,
    path: &Path,
    source: &Source,
) -> BTreeMap<PathBuf, Option<Source>> {
    let (mut found, mut pending) = (BTreeMap::new(), vec![(path.to_owned(), source.clone())]);
    // By their real paths, since a link can make a cycle of ever longer ones.
    let mut visited = BTreeSet::from_iter(path.canonicalize());
    while let Some((file, source)) = pending.pop() {
        let places = |import| (language.import_places)(import, &file, folder(path));
        for place in source.imports.iter().flat_map(places).map(|place| normalised(&place)) {
            if place.canonicalize().map_or(true, |real| visited.insert(real)) {
                let source = neighbour(&place, language);
                pending.extend(source.clone().map(|source| (place.clone(), source)));
                found.insert(place, source);
            }
        }
    }
    found
}

/// The file at `path`, beside one in `language`. Each file of a folder asks for the same ones, so
/// they are parsed only once.
pub(super) fn neighbour(path: &Path, language: &'static Language) -> Option<Source> {
    static PARSED: Mutex<BTreeMap<(PathBuf, &str), Source>> = Mutex::new(BTreeMap::new());
    // JavaScript may import TypeScript.
    let language = Language::of(path).filter(|own| own.conventions.is_none()).unwrap_or(language);
    let bytes = path.is_file().then(|| read_source(path).ok())??;
    let key = (path.to_owned(), language.id);
    let parsed = || PARSED.lock().expect("nothing panics with the lock");
    let known = parsed().get(&key).filter(|known| known.bytes() == bytes).cloned();
    let source = known.unwrap_or_else(|| Source::new(bytes, language.grammar));
    parsed().insert(key, source.clone());
    Some(source)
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
            ("main.c", "#include \"rules.h\"\nint main() { play(); /* a game */ }"),
            ("rules.h", ""),
            ("rules.c", "void play() {}"),
            ("game.c", "int main() {}"),
        ];
        assert_eq!(parts_among(&files), ["rules.c", "rules.h"]);
        assert_eq!(
            parts_among(&[("main.go", "func main() { b() }"), ("b.go", "func b() {}")]),
            ["b.go"]
        );
    }
}
