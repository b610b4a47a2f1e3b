//! Finding the function to judge.

use std::fmt;

use super::source::{Source, regex};
use crate::harness::Problem;

/// How a language defines functions, and what it nests them in.
pub(super) struct Grammar {
    /// Patterns for a definition. They capture its `name`; an `owner`, where the definition names
    /// one itself; and its `parameters`, unless those are in the first brackets after the name.
    pub definitions: &'static [&'static str],
    /// The pattern for the heading of a scope. It captures a `class` or a `module`, or neither if
    /// the scope adds nothing to a name.
    pub scope: &'static str,
    /// Whether scopes go by indentation, and not by braces.
    pub indented: bool,
}

/// A function that looks like the answer to one of the problems.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry {
    pub problem: Problem,
    /// The namespaces around it, outermost first.
    pub modules: Vec<String>,
    /// The classes around it, outermost first.
    pub classes: Vec<String>,
    pub name: String,
    pub parameters: String,
    /// The place of its name in the source.
    pub at: usize,
    pub line: usize,
}

impl Entry {
    /// The names of the scopes around it, outermost first.
    pub fn scopes(&self) -> Vec<&str> {
        self.modules.iter().chain(&self.classes).map(String::as_str).collect()
    }

    /// Whether its name leaves no doubt that it is meant for LeetCode.
    pub fn is_certain(&self) -> bool {
        let class = self.classes.last().map_or("", String::as_str);
        match self.problem {
            Problem::FindWinner => plain(&self.name) == "tictactoe",
            Problem::Design => {
                regex("tictactoe|solution|348").is_match(&plain(&format!("{class}{}", self.name)))
            }
        }
    }

    /// Of several candidates the greatest is judged: the last of those named most like LeetCode's.
    pub fn rank(&self) -> impl Ord + use<> {
        let usual = |class: &String| class == "Solution" || class == "TicTacToe";
        let named = ["tictactoe", "move"].contains(&self.name.to_lowercase().as_str());
        (
            self.is_certain(),
            named,
            self.classes.last().map_or(1, |c| 2 * u8::from(usual(c))),
            self.at,
        )
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.scopes().iter().try_for_each(|scope| write!(f, "{scope}."))?;
        write!(f, "{} (line {})", self.name, self.line)
    }
}

impl Grammar {
    /// Every candidate in `source`, in order.
    pub fn entries(&self, source: &Source) -> Vec<Entry> {
        let mut entries = Vec::new();
        for pattern in self.definitions {
            for found in regex(pattern).captures_iter(source.code()) {
                let name = found.name("name").expect("a definition has a name");
                let parameters = match found.name("parameters") {
                    Some(bare) => bare.as_str(),
                    None => bracketed(source, name.end()),
                };
                let Some(problem) = problem(name.as_str(), parameters) else { continue };
                let Some((modules, mut classes)) = self.scopes(source, name.start()) else {
                    continue;
                };
                classes.extend(found.name("owner").map(|owner| owner.as_str().to_owned()));
                let rest = &source.code()[name.end()..];
                let is_prototype = regex(r"\A\s*\([^(){}]*\)\s*;").is_match(rest);
                if is_prototype && classes.is_empty() && !self.indented {
                    continue;
                }
                entries.push(Entry {
                    problem,
                    modules,
                    classes,
                    name: name.as_str().to_owned(),
                    parameters: parameters.to_owned(),
                    at: name.start(),
                    line: source.line_number(name.start()),
                });
            }
        }
        entries.sort_by_key(|entry| entry.at);
        entries.dedup_by_key(|entry| entry.at);

        // `TicTacToe(n)` beside a `move` makes the object for 348.
        let designs = entries.iter().any(|entry| entry.problem == Problem::Design);
        entries.retain(|entry| match entry.problem {
            Problem::FindWinner => {
                entry.classes.last() != Some(&entry.name)
                    && !(designs && entry.name.starts_with("TicTacToe"))
            }
            Problem::Design => entry.is_certain() || entry.parameters.contains("player"),
        });
        entries
    }

    /// The modules and the classes around the byte `at`, unless it is inside a function.
    pub fn scopes(&self, source: &Source, at: usize) -> Option<(Vec<String>, Vec<String>)> {
        let code = source.code();
        let headings = match self.indented {
            true => outer_lines(&code[..source.line_around(at).end]),
            false => source.open_braces(at).iter().map(|&at| &code[source.heading(at)]).collect(),
        };
        // A lost brace makes nonsense of the nesting. It is for the compiler to say so.
        let broken = !self.indented && code.matches('{').count() != code.matches('}').count();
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
fn bracketed(source: &Source, at: usize) -> &str {
    let Some(open) = source.code()[at..].find('(').map(|open| at + open) else { return "" };
    &source.code()[open + 1..source.closing(open).unwrap_or(source.line_around(open).end)]
}

/// The problem that a function with this name and these parameters would answer.
fn problem(name: &str, parameters: &str) -> Option<Problem> {
    let name = plain(name);
    if !name.contains("tictactoe") && !name.contains("move") {
        return None;
    }
    let nothing = regex(r"^\s*(?:void|cls|(?:&\s*)?(?:mut\s+)?self\b.*)?\s*\z");
    let count = parameters.split(',').filter(|one| !nothing.is_match(one.trim())).count();
    match (name.as_str(), count) {
        ("move" | "makeamove" | "makemove", 3) | ("tictactoemove", 4) => Some(Problem::Design),
        ("tictactoecreate" | "tictactoefree" | "tictactoemove", _) => None,
        (_, 1..=3) if name.starts_with("tictactoe") => Some(Problem::FindWinner),
        _ => None,
    }
}

/// A name without the marks of any one naming style.
fn plain(name: &str) -> String {
    name.trim_start_matches("r#").replace('_', "").to_lowercase()
}
