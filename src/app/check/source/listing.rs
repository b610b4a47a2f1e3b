//! What a file defines.

use std::fmt;

use super::code::{SourceCode, regex};
use crate::app::check::languages::Language;

/// How a language defines functions, and what it nests them in.
pub(crate) struct Grammar {
    /// Patterns for a definition. They capture its `name`; an `owner`, where the definition names
    /// one itself; the type of its `result`, where that comes first; and its `parameters`, unless
    /// those are in the first brackets after the name. One that exists before its line has run also
    /// captures `hoisted`.
    pub definitions: &'static [&'static str],
    /// The pattern for the heading of a scope. It captures a `class` or a `module`, or neither if
    /// the scope adds nothing to a name.
    pub scope: &'static str,
    /// Whether scopes go by indentation, and not by braces.
    pub indented: bool,
}

/// A file's code, in a known language.
pub(crate) struct Listing {
    pub language: &'static Language,
    pub(crate) source: SourceCode,
}

/// A function or a method that can be reached from outside the file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Definition {
    /// The namespaces around it, outermost first.
    pub modules: Vec<String>,
    /// The classes around it, outermost first.
    pub classes: Vec<String>,
    pub name: String,
    pub parameters: String,
    /// The type of its result, in a language that puts that first.
    pub result: Option<String>,
    /// The place of its name in the source.
    pub at: usize,
    pub line: usize,
    /// Whether a variable of its name takes its place, even from an earlier line, as in JavaScript.
    pub is_shadowed: bool,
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

impl Definition {
    /// The names of the scopes around it, outermost first.
    pub fn scopes(&self) -> Vec<&str> {
        self.modules.iter().chain(&self.classes).map(String::as_str).collect()
    }

    /// Its name after those of its scopes, with dots between.
    pub fn path(&self) -> String {
        [self.scopes(), vec![&self.name]].concat().join(".")
    }

    /// Its parameters, but for `self`. A comma within a type or a default parts none.
    pub fn arguments(&self) -> Vec<&str> {
        let nothing = regex(r"\A(?:void|cls|[*/]|(?:&\s*)?(?:mut\s+)?self\b.*)?\z");
        let mut depth = 0_u32;
        let parts = self.parameters.split(|c| {
            depth =
                (depth + u32::from("([{<".contains(c))).saturating_sub(")]}>".contains(c).into());
            c == ',' && depth == 0
        });
        parts.map(str::trim).filter(|part| !nothing.is_match(part)).collect()
    }
}

impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} (line {})", self.path(), self.line)
    }
}

impl Grammar {
    /// The modules and the classes around the byte `at`, unless it is inside a function.
    pub fn scopes(&self, source: &SourceCode, at: usize) -> Option<(Vec<String>, Vec<String>)> {
        let code = source.code();
        let headings = match self.indented {
            true => outer_lines(&code[..source.line_around(at).end]),
            false => source.open_braces(at).iter().map(|&at| &code[source.heading(at)]).collect(),
        };
        // A lost brace makes nonsense of the nesting. It is for the compiler to say so.
        let broken = !self.indented && !source.is_balanced();
        let (scope, mut modules, mut classes) = (regex(self.scope), Vec::new(), Vec::new());
        for heading in headings {
            match scope.captures(heading) {
                Some(found) => {
                    modules.extend(found.name("module").map(|name| name.as_str().to_owned()));
                    classes.extend(found.name("class").map(|name| name.as_str().to_owned()));
                }
                None if broken => {}
                None => return None,
            }
        }
        Some((modules, classes))
    }
}

/// The lines that the last line of `code` is indented under, outermost first.
fn outer_lines(code: &str) -> Vec<&str> {
    let is_statement =
        |line: &&str| line.trim_start().starts_with(|c: char| c.is_alphabetic() || c == '_');
    let (mut outer, mut least) = (Vec::new(), usize::MAX);
    for line in code.lines().rev().filter(is_statement) {
        let indent = line.len() - line.trim_start().len();
        if indent < least {
            least = indent;
            outer.insert(0, line);
        }
    }
    outer.pop();
    outer
}

/// What is in the first brackets after the byte `at`, or on the rest of the line if they never close.
fn bracketed(source: &SourceCode, at: usize) -> &str {
    let Some(open) = source.code()[at..].find('(').map(|open| at + open) else { return "" };
    &source.code()[open + 1..source.closing(open).unwrap_or(source.line_around(open).end)]
}

/// A name without the marks of any one naming style.
pub(crate) fn plain(name: &str) -> String {
    name.trim_start_matches("r#").replace('_', "").to_lowercase()
}
