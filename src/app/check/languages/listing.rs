//! What a file defines.

use super::language::Language;
use crate::app::check::source::{Definition, SourceCode, plain, regex};

/// A file's code, in a known language.
pub(crate) struct Listing {
    pub language: &'static Language,
    pub(crate) source: SourceCode,
}

impl Listing {
    pub fn new(text: &str, language: &'static Language) -> Self {
        Self { language, source: SourceCode::new(text, &language.noise) }
    }

    /// Only what an editor's LeetCode plug-in would submit, if the file has its markers.
    pub fn marked(&self) -> Option<Self> {
        Some(Self { language: self.language, source: self.source.marked()? })
    }

    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// The text without its comments and strings.
    pub fn code(&self) -> &str {
        self.source.code()
    }

    pub fn reads_input(&self) -> bool {
        self.source.has(self.language.input) || self.text().contains("/dev/stdin")
    }

    /// The text of each string and character, without its quotation marks or a line end.
    pub fn strings(&self) -> impl Iterator<Item = &str> {
        let strings = self.source.find("\"+").into_iter();
        strings.map(|at| self.text()[at].trim_matches(['"', '\'', '`']).trim_end_matches("\\n"))
    }

    /// In order, the definitions whose [`plain`] name is `wanted`.
    pub fn definitions(&self, wanted: impl Fn(&str) -> bool) -> Vec<Definition> {
        let (grammar, source) = (&self.language.grammar, &self.source);
        let mut all = Vec::new();
        for pattern in grammar.definitions {
            for found in regex(pattern).captures_iter(source.code()) {
                let name = found.name("name").expect("a definition has a name");
                let group = |name| found.name(name).map(|group| group.as_str().to_owned());
                let scopes =
                    wanted(&plain(name.as_str())).then(|| grammar.scopes(source, name.start()));
                let Some((modules, mut classes)) = scopes.flatten() else { continue };
                classes.extend(group("owner"));
                let rest = &source.code()[name.end()..];
                let is_prototype = regex(r"\A\s*\([^(){}]*\)\s*;").is_match(rest);
                if is_prototype && classes.is_empty() && !grammar.indented {
                    continue;
                }
                let variable = format!(r"^var\s+{}\b", name.as_str());
                all.push(Definition {
                    is_shadowed: group("hoisted").is_some() && source.has(&variable),
                    modules,
                    classes,
                    name: name.as_str().to_owned(),
                    parameters: group("parameters").unwrap_or(bracketed(source, name.end()).into()),
                    result: group("result"),
                    at: name.start(),
                    line: source.line_number(name.start()),
                });
            }
        }
        all.sort_by_key(|definition| definition.at);
        all.dedup_by_key(|definition| definition.at);
        all.retain(|definition| definition.classes.last() != Some(&definition.name));
        all
    }
}

/// What is in the first brackets after the byte `at`, or on the rest of the line if they never close.
fn bracketed(source: &SourceCode, at: usize) -> &str {
    let Some(open) = source.code()[at..].find('(').map(|open| at + open) else { return "" };
    &source.code()[open + 1..source.closing(open).unwrap_or(source.line_around(open).end)]
}
