//! The user's own files that a Python file imports.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{PYTHON, forget_encoding};
use crate::app::check::source::{SourceCode, read_file, regex};

const IMPORT: &str = r"(?x)
    ^ [\ \t]* (?: from \s+ (?<package> [\w.]+ ) \s+ )?
    import \s+ (?<names> \( [^)]* | .* )";

/// By their real paths, the files that `source` imports from `folder`, and those that they import.
pub(super) fn imported_by(source: &SourceCode, folder: &Path) -> BTreeMap<String, SourceCode> {
    let mut found = BTreeMap::new();
    let mut pending = possible_files(source, folder, folder);
    while let Some(path) = pending.pop() {
        let Ok(path) = path.canonicalize() else { continue };
        let name = path.to_string_lossy().into_owned();
        if !found.contains_key(&name)
            && let Ok(text) = read_file(&path, 1)
        {
            let mut source = SourceCode::new(&text, &PYTHON.non_code);
            forget_encoding(&mut source);
            pending.extend(possible_files(&source, path.parent().unwrap_or(folder), folder));
            found.insert(name, source);
        }
    }
    found
}

/// Every file that an import in `source` could load. Relative imports start from its own `folder`,
/// and the others from `root`.
fn possible_files(source: &SourceCode, folder: &Path, root: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for import in regex(IMPORT).captures_iter(source.code()) {
        let package = import.name("package").map_or("", |package| package.as_str());
        let start = match package.bytes().take_while(|&byte| byte == b'.').count() {
            0 => root.to_owned(),
            dots => folder.join("../".repeat(dots - 1)),
        };
        let names = import["names"].split([',', '(']);
        for name in names.filter_map(|name| name.split_whitespace().next()) {
            let mut module = start.clone();
            for part in package.split('.').chain(name.split('.')).filter(|part| !part.is_empty()) {
                module.push(part);
                files.extend([module.with_extension("py"), module.join("__init__.py")]);
            }
        }
    }
    files
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn imports_are_followed_through_packages_and_cycles() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        fs::create_dir(root.join("kit")).unwrap();
        for (name, text) in [
            ("a.py", "from kit import (\n  b as c,\n)"),
            ("kit/b.py", "def f():\n  from .d import *"),
            ("kit/d.py", "import a"),
            ("unused.py", ""),
        ] {
            fs::write(root.join(name), text).unwrap();
        }
        let main = SourceCode::new("import os, a\n# import unused", &PYTHON.non_code);
        let expected = ["a.py", "kit/b.py", "kit/d.py"].map(|name| root.join(name));
        assert_eq!(Vec::from_iter(imported_by(&main, &root).keys().map(PathBuf::from)), expected);
    }
}
