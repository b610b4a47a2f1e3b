//! How Java's files fit together.

use std::path::{Path, PathBuf};

use crate::app::check::languages::project::{
    Conventions, Exports, blank_imports, files_in, folder,
};
use crate::app::check::source::{SourceCode, captured_words, first_group, groups};

pub(super) const CONVENTIONS: Conventions = Conventions {
    exports,
    neighbours,
    has_modules: false,
    drop_dead_imports: |source, supplied| blank_imports(source, IMPORT, STANDARD, supplied),
    test_headings: &[r"@(?:\w*Test|Before\w*|After\w*)\b", MAIN],
    name_errors: "cannot find symbol|does not exist|duplicate class|already defined|\
                  cannot be applied|not take param",
};

pub(super) const PACKAGE: &str = r"\bpackage\s+([^\s;]+)\s*;";
pub(super) const IMPORT: &str = r"\bimport\s[^;]*;";
pub(super) const MAIN: &str = r"\bvoid\s+main\s*\(";
/// An import of the JDK's, or of the `Pair` that we supply.
const STANDARD: &str = r"\s(?:javax?\.|javafx\.util\.)";

pub(super) fn package(source: &SourceCode) -> Option<&str> {
    first_group(PACKAGE, source.code())
}

fn exports(statement: &str) -> Exports {
    let names = captured_words(r"\A(?s:.*?)\b(?:class|interface|enum|record)\s+(\w+)", statement);
    Exports { names, owner: None, acts_unasked: false }
}

/// The files that its imports name in the same tree of packages, and then those beside it.
fn neighbours(source: &SourceCode, path: &Path) -> Vec<PathBuf> {
    let depth = package(source).map_or(0, |package| package.split('.').count());
    let root = folder(path).ancestors().nth(depth).unwrap_or(path);
    let mut imported = Vec::new();
    for import in groups(r"\bimport\s+(?:static\s+)?([\w.]+)", source.code()) {
        let place = root.join(import.replace('.', "/"));
        // It may name a package, a class, or a member of a class.
        imported.extend(files_in(&place, "java"));
        imported.extend(place.ancestors().take(2).map(|class| class.with_extension("java")));
    }
    [imported, files_in(folder(path), "java")].concat()
}
