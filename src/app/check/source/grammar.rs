//! Functions, and the classes and modules that a language nests them in.

use std::fmt;

use super::code::SourceCode;
use super::pattern::regex;

/// How a language defines functions, and what it nests them in.
pub(crate) struct Grammar {
    /// Patterns for a definition. They capture its `name`; an `owner`, where the definition names
    /// one itself; the type of its `result`, where that comes first; and its `parameters`, unless
    /// those are in the first brackets after the name. One that exists before its line has run also
    /// captures `hoisted`. A `property` has the parameters of its class's constructor.
    pub definitions: &'static [&'static str],
    /// The pattern for the heading of a scope. It captures a `class` or a `module`, or neither if
    /// the scope adds nothing to a name.
    pub scope: &'static str,
    /// Whether scopes go by indentation, and not by braces.
    pub indented: bool,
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

impl Definition {
    /// The names of the scopes around it, outermost first.
    pub fn scopes(&self) -> Vec<&str> {
        self.modules.iter().chain(&self.classes).map(String::as_str).collect()
    }

    /// Its name after those of its scopes, with dots between.
    pub fn path(&self) -> String {
        [self.scopes(), vec![&self.name]].concat().join(".")
    }

    /// Its parameters, but for `self`. Commas inside a type or a default value do not split them.
    pub fn arguments(&self) -> Vec<&str> {
        let no_argument = regex(r"\A(?:void|cls|[*/]|(?:&\s*)?(?:mut\s+)?self\b.*)?\z");
        let mut depth = 0_u32;
        let parts = self.parameters.split(|c| {
            depth =
                (depth + u32::from("([{<".contains(c))).saturating_sub(")]}>".contains(c).into());
            c == ',' && depth == 0
        });
        parts.map(str::trim).filter(|part| !no_argument.is_match(part)).collect()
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
        let is_broken = !self.indented && !source.is_balanced();
        let (scope, mut modules, mut classes) = (regex(self.scope), Vec::new(), Vec::new());
        for heading in headings {
            match scope.captures(heading) {
                Some(found) => {
                    modules.extend(found.name("module").map(|name| name.as_str().to_owned()));
                    classes.extend(found.name("class").map(|name| name.as_str().to_owned()));
                }
                None if is_broken => {}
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

/// `name` in lower case and without underscores, so that all naming styles compare as equal.
pub(crate) fn plain(name: &str) -> String {
    name.trim_start_matches("r#").replace('_', "").to_lowercase()
}
