//! How the files of a crate fit together.

use regex_lite::Captures;

use super::layout::{NAME, without_prefixes};
use super::modules;
use crate::app::check::languages::project::{Conventions, Exports, blank_imports};
use crate::app::check::source::{Names, SourceCode, captured_words, regex};

pub(super) const CONVENTIONS: Conventions = Conventions {
    exports,
    neighbours: modules::neighbours,
    has_modules: true,
    drop_dead_imports,
    test_headings: &[r"\bfn\s+main\b"],
    name_errors: r"cannot find|unresolved|\bE0(?:201|428|433|463|554|583|592|599)\b",
};

pub(super) const USE: &str = r"^(?:pub\s+)?use\s[^;]*;";
/// The type that an `impl` is for.
const IMPL: &str = r"\Aimpl\b(?:<[^>]*>)?(?:[^{]*\bfor\b)?[\s&]*(?:\w+::)*(\w+)";

/// A `use` of a whole module or of the standard library has no name: it may bring in a trait.
fn exports(statement: &str) -> Exports {
    let item = without_prefixes(statement);
    let owner = captured_words(IMPL, item).pop_first();
    let names = match owner {
        Some(_) => captured_words(r"\b(?:fn|const)\s+(?:r#)?(\w+)", item),
        None if statement.starts_with("#[macro_use]") => Names::new(),
        None if item.starts_with("use") => {
            captured_words(r"\Ause\s+(?:(?:std|core)::|\w+::([^*]*);)", item)
        }
        None => captured_words(NAME, item),
    };
    Exports { names, owner, acts_unasked: false }
}

/// Blanks what ties it to a crate that is not here.
fn drop_dead_imports(source: &mut SourceCode, supplied: &Names) {
    source.blank_all(r"#!\[feature\([^\]]*\]|(?:#\[macro_use\]\s*)?\bextern\s+crate\s+\w+;");
    let mut known = supplied | &captured_words(r"\b(?:mod|enum)\s+(\w+)", source.code());
    let roots = String::from_iter(known.iter().map(|name| format!("|{name}")));
    if !supplied.is_empty() {
        known.extend(["super", "crate"].map(String::from));
    }
    blank_imports(source, USE, &format!(r"use\s+(?:std|core|self{roots})::"), &known);
    if !supplied.contains("Solution") {
        let spaces = |path: &Captures| " ".repeat(path[0].len());
        source.rewrite(r"\bimpl\s+(?:\w+::)+Solution\s*\{", |heading| {
            regex(r"\w+::").replace_all(heading, spaces).into()
        });
    }
}
