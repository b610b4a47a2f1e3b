//! How the files of a Go package fit together.

use std::path::{Path, PathBuf};

use regex_lite::escape;

use crate::app::check::languages::project::{Conventions, Exports, files_in, folder, stem};
use crate::app::check::source::{Names, SourceCode, captured_words, regex};

pub(super) const CONVENTIONS: Conventions = Conventions {
    exports,
    neighbours: |_, path| package_files(folder(path)),
    has_modules: false,
    drop_dead_imports,
    test_headings: &[r"\bfunc\s+(?:Test|Benchmark)\w*\s*\(", r"\bfunc\s+main\s*\("],
    name_errors: "undefined|undeclared|redeclared|already declared|imported .*not used|\
                  no required module|cannot find package|is not in (?:std|GOROOT)",
};

/// One import, or a group of them in brackets.
pub(super) const IMPORTS: &str = r#"\bimport\s*(?:\([^)]*\)|[\w.]*\s*"+)"#;

/// `init` has no name, so that it stays with the variables that it sets.
fn exports(statement: &str) -> Exports {
    let owner = captured_words(r"\Afunc\s*\((?:\s*\w+\s)?[\s*]*(\w+)", statement).pop_first();
    let before_names = match regex(r"\A(?:var|const|type)\s*\(").is_match(statement) {
        true => r"\A\w+\s*\(|^",
        false => r"\A(?:func\s*\([^)]*\)|func|var|const|type)",
    };
    let mut names =
        captured_words(&format!(r"(?:{before_names})\s*(\w+(?:\s*,\s*\w+)*)"), statement);
    let acts_unasked = owner.is_none() && names.remove("init");
    Exports { names, owner, acts_unasked }
}

/// The files of the package in `folder`, but for its tests.
pub(super) fn package_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = files_in(folder, "go");
    files.retain(|file| !stem(file).ends_with("_test"));
    files
}

/// Blanks the imports that it does not use by name.
fn drop_dead_imports(source: &mut SourceCode, _: &Names) {
    let import = regex(r#"(?:\bimport\s*)?([\w.]+[ \t]*)?"(?:[^"]*/)?([^"/]*)";?"#);
    for group in source.find(IMPORTS) {
        let text = source.text()[group.clone()].to_owned();
        for found in import.captures_iter(&text) {
            let name = found.get(1).map_or(&found[2], |alias| alias.as_str().trim());
            if !source.has(&format!(r"\b{}\.\w", escape(name))) {
                let place = found.get(0).expect("the whole match is a group");
                source.blank(group.start + place.start()..group.start + place.end());
            }
        }
    }
}
