//! How the files of one language fit together.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::app::check::languages::errors::Errors;
use crate::app::check::languages::language::Language;
use crate::app::check::source::{Names, SourceCode, captured_words, regex};

pub(in super::super) struct Project {
    pub language: &'static Language,
    pub conventions: Conventions,
    pub excuse: fn(Errors) -> Option<String>,
}

pub(in super::super) struct Conventions {
    /// Reads the code of an outermost statement.
    pub exports: fn(&str) -> Exports,
    /// The files whose names some code may use, given its own file's path.
    pub neighbours: fn(&SourceCode, &Path) -> Vec<PathBuf>,
    /// Whether each file is a module, with names of its own.
    pub has_modules: bool,
    /// Blanks the imports that lead nowhere, given the names that other files supply.
    pub drop_dead_imports: fn(&mut SourceCode, &Names),
    /// Patterns for the headings of tests, and then of `main`. No solution needs those.
    pub test_headings: &'static [&'static str],
    /// A pattern for the compiler's errors at a name that is missing, or declared twice.
    pub name_errors: &'static str,
}

/// What an outermost statement gives to other files.
pub(in super::super) struct Exports {
    /// There are none in an import or the like, which stays wherever its file is used.
    pub names: Names,
    /// The type that it adds those to, if it does not stand alone.
    pub owner: Option<String>,
    /// Whether it takes effect without being named: Go's `init`, or a constructor in a part of a class.
    pub acts_unasked: bool,
}

impl Project {
    /// Blanks the imports of `source` that lead nowhere, and gives their text.
    pub(super) fn drop_dead_imports(&self, source: &mut SourceCode, supplied: &Names) -> String {
        let before = source.text().to_owned();
        (self.conventions.drop_dead_imports)(source, supplied);
        let is_blank = |at: usize| source.text().as_bytes()[at].is_ascii_whitespace();
        let gone = before.char_indices().filter(|&(at, _)| is_blank(at));
        gone.map(|(_, letter)| letter).collect()
    }

    /// The outermost statements of `source`, but that a namespace gives way to those in it.
    pub(super) fn statements(&self, source: &SourceCode) -> Vec<(Range<usize>, Exports)> {
        let code = source.code();
        let (mut statements, mut blocks) = (Vec::new(), Vec::from_iter(Some(0..code.len())));
        let namespace = regex(r"\Anamespace\s+[\w.]+\s*\{");
        while let Some(block) = blocks.pop() {
            for range in source.statements(block, self.language.layout.ends_statement) {
                let statement = &code[range.clone()];
                match namespace.find(statement) {
                    Some(heading) => blocks.push(range.start + heading.end()..range.end),
                    None => statements.push((range, (self.conventions.exports)(statement))),
                }
            }
        }
        statements.sort_by_key(|(range, _)| range.start);
        statements
    }
}

/// Blanks each match of `import`, unless it matches `standard` or ends in a name that is `supplied`.
pub(in super::super) fn blank_imports(
    source: &mut SourceCode,
    import: &str,
    standard: &str,
    supplied: &Names,
) {
    for range in source.find(import) {
        let code = &source.code()[range.clone()];
        let last_names = captured_words(r"(\w+|\{[^;]*\})[.:*\s]*;", code);
        if !regex(standard).is_match(code) && last_names.is_disjoint(supplied) {
            source.blank(range);
        }
    }
}
