//! How C#'s files fit together.

use std::path::{Path, PathBuf};

use crate::app::check::languages::project::{
    Conventions, Exports, blank_imports, files_in, folder, stem,
};
use crate::app::check::source::{SourceCode, captured_words, regex};
use crate::support::files;

pub(super) const CONVENTIONS: Conventions = Conventions {
    exports,
    neighbours,
    has_modules: false,
    drop_dead_imports: |source, supplied| blank_imports(source, USING, r"\bSystem\b", supplied),
    test_headings: &[
        r"\[(?:Test|TestCase|TestMethod|SetUp|Fact|Theory)\b",
        r"\b(?:void|int)\s+Main\s*\(",
    ],
    name_errors: r"\bCS(?:0101|0103|0111|0117|0234|0246|1061)\b",
};

pub(super) const USING: &str = r"^\s*(?:global\s+)?using\s+(?:static\s+)?[\w.]+\s*(?:=[^;(]*)?;";
const MEMBERS: &str = r"(?x)
      \b(?:public|private|protected|internal|static|const)\b [^(=;{}]* \s (\w+) \s* [(=;{]
    | \b(?:void|bool|int|char|string)\S* \s+ (\w+) \s* \(    # a method with no modifier";
const TYPE_AND_EXTENSIONS: &str = r"(?x)
      \A (?s:.*?) \b(?:class|struct|interface|enum|record(?:\s+struct)?) \s+ (\w+)
    | (\w+) (?:<[^<>]*>)? \s* \( \s* this\s    # used without the name of its class";

/// A part of a class adds its members to it.
fn exports(statement: &str) -> Exports {
    let owner = captured_words(r"\A[^{]*\bpartial\s+\w+\s+(\w+)", statement).pop_first();
    let names = if owner.is_some() { MEMBERS } else { TYPE_AND_EXTENSIONS };
    let acts_unasked = owner.as_ref().is_some_and(|class| {
        let constructor =
            format!(r"(?:[{{}};]|\b(?:static|public|internal|private))\s*{class}\s*\(");
        regex(&format!(r"{constructor}|\bpartial\s+void\b")).is_match(statement)
    });
    Exports { names: captured_words(names, statement), owner, acts_unasked }
}

/// The project files in the nearest folder that has any, from that of `path` upward.
pub(super) fn project_files(path: &Path) -> Vec<PathBuf> {
    let mut found = folder(path).ancestors().map(|above| files_in(above, "csproj"));
    found.find(|files| !files.is_empty()).unwrap_or_default()
}

/// The files beside it, and those elsewhere in its project that are named for a word in it.
fn neighbours(source: &SourceCode, path: &Path) -> Vec<PathBuf> {
    let project = project_files(path).pop();
    let all = project.and_then(|project| files::under(folder(&project), |_| true).ok());
    let names = captured_words(r"\b([A-Z]\w*)", source.code());
    let mut elsewhere = all.unwrap_or_default();
    elsewhere.retain(|file| files::has_extension(file, "cs") && names.contains(&stem(file)));
    [files_in(folder(path), "cs"), elsewhere].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_type_exports_its_name_and_a_part_its_members() {
        let names = |statement| Vec::from_iter(exports(statement).names);
        assert_eq!(names("static class A { static T First<T>(this T[] all) { } }"), ["A", "First"]);
        assert_eq!(names("partial class A { const int N = 1; bool Won() { } }"), ["N", "Won"]);
    }
}
