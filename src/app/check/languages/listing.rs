//! What a file defines. Every problem asks, so the file is searched once and the result kept.

#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::OnceLock;

use super::language::Language;
use crate::app::check::source::{Definition, SourceCode, plain, regex};

/// A file's code, in a known language.
#[derive(Clone)]
pub(crate) struct Listing {
    pub language: &'static Language,
    pub(crate) source: SourceCode,
    /// What the language's own parser found, if it was asked. That takes the place of `headings`.
    parsed: Option<Vec<Definition>>,
    headings: OnceLock<Vec<Heading>>,
    strings: OnceLock<Vec<Range<usize>>>,
    reads_input: OnceLock<bool>,
}

/// A match of one of the grammar's patterns for a definition, with the groups that it captured.
#[derive(Clone)]
struct Heading {
    name: Range<usize>,
    plain_name: String,
    owner: Option<String>,
    parameters: Option<String>,
    result: Option<String>,
    is_hoisted: bool,
    is_property: bool,
    /// Finding its scopes means reading all that comes before it, so that waits until it is wanted.
    definition: OnceLock<Option<Definition>>,
}

impl Listing {
    pub fn new(text: &str, language: &'static Language) -> Self {
        Self::of(SourceCode::new(text, &language.non_code), language)
    }

    pub(super) fn of(source: SourceCode, language: &'static Language) -> Self {
        let (parsed, headings, strings, reads_input) = Default::default();
        Self { language, source, parsed, headings, strings, reads_input }
    }

    /// The same code, with the definitions that its language's own parser finds, if it can be asked.
    pub fn parsed(&self) -> Option<Self> {
        Some(Self { parsed: Some(self.language.parser?(&self.source)?), ..self.clone() })
    }

    /// Only what an editor's LeetCode plug-in would submit, if the file has its markers.
    pub fn marked(&self) -> Option<Self> {
        Some(Self::of(self.source.marked()?, self.language))
    }

    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// The text without its comments and strings.
    pub fn code(&self) -> &str {
        self.source.code()
    }

    pub fn reads_input(&self) -> bool {
        let search = || self.source.has(self.language.input) || self.text().contains("dev/stdin");
        *self.reads_input.get_or_init(search)
    }

    /// The text of each string and character, without its quotation marks or a line end.
    pub fn strings(&self) -> impl Iterator<Item = &str> {
        let places = self.strings.get_or_init(|| self.source.find("\"+"));
        let quoted = places.iter().map(|place| &self.text()[place.clone()]);
        quoted.map(|string| string.trim_matches(['"', '\'', '`']).trim_end_matches("\\n"))
    }

    /// In order, the definitions whose [`plain`] name is `wanted`.
    pub fn definitions(&self, wanted: impl Fn(&str) -> bool) -> Vec<Definition> {
        if let Some(parsed) = &self.parsed {
            return parsed.iter().filter(|found| wanted(&plain(&found.name))).cloned().collect();
        }
        let named = self.headings().iter().filter(|heading| wanted(&heading.plain_name));
        named
            .filter_map(|heading| heading.definition.get_or_init(|| self.define(heading)).clone())
            .collect()
    }

    /// Whether any function, however deep it lies, has `part` in its [`plain`] name.
    pub fn has_name_with(&self, part: &str) -> bool {
        self.headings().iter().any(|heading| heading.plain_name.contains(part))
    }

    fn headings(&self) -> &[Heading] {
        self.headings.get_or_init(|| self.find_headings())
    }

    /// In order. Where two patterns match one name, the earlier counts.
    fn find_headings(&self) -> Vec<Heading> {
        let mut headings = Vec::new();
        for pattern in self.language.grammar.definitions {
            for found in regex(pattern).captures_iter(self.code()) {
                let name = found.name("name").expect("a definition has a name");
                let group = |name| found.name(name).map(|group| group.as_str().to_owned());
                headings.push(Heading {
                    name: name.range(),
                    plain_name: plain(name.as_str()),
                    owner: group("owner"),
                    parameters: group("parameters"),
                    result: group("result"),
                    is_hoisted: group("hoisted").is_some(),
                    is_property: group("property").is_some(),
                    definition: OnceLock::new(),
                });
            }
        }
        headings.sort_by_key(|heading| heading.name.start);
        headings.dedup_by_key(|heading| heading.name.start);
        headings
    }

    /// What `heading` defines, unless it is inside a function, a mere prototype or a constructor.
    fn define(&self, heading: &Heading) -> Option<Definition> {
        let (grammar, source) = (&self.language.grammar, &self.source);
        let Range { start, end } = heading.name;
        let name = self.code()[start..end].to_owned();
        let (modules, mut classes) = grammar.scopes(source, start)?;
        classes.extend(heading.owner.clone());

        let has_no_body = regex(r"\A\s*\([^(){}]*\)\s*;").is_match(&self.code()[end..]);
        let is_prototype = has_no_body && classes.is_empty() && !grammar.indented;
        if is_prototype || classes.last() == Some(&name) {
            return None;
        }
        let parameters = match &heading.parameters {
            Some(captured) => captured,
            None if heading.is_property => constructor_parameters(source, classes.last()?)?,
            None => bracketed(source, end),
        };
        Some(Definition {
            is_shadowed: heading.is_hoisted && source.has(&format!(r"^var\s+{name}\b")),
            modules,
            classes,
            name,
            parameters: parameters.to_owned(),
            result: heading.result.clone(),
            at: start,
            line: source.line_number(start),
        })
    }
}

/// The parameters of the first constructor of `class` that has any.
fn constructor_parameters<'a>(source: &'a SourceCode, class: &str) -> Option<&'a str> {
    let constructors = source.find(&format!(r"\b(?:public|internal|class)\s+{class}\s*\("));
    let mut all = constructors.into_iter().map(|heading| bracketed(source, heading.start));
    all.find(|parameters| !parameters.trim().is_empty())
}

/// What is in the first brackets after the byte `at`, or on the rest of the line if they never close.
fn bracketed(source: &SourceCode, at: usize) -> &str {
    let Some(open) = source.code()[at..].find('(').map(|open| at + open) else { return "" };
    &source.code()[open + 1..source.closing(open).unwrap_or(source.line_around(open).end)]
}
