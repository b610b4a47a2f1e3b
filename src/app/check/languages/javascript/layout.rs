//! JavaScript's statements, and the members of its classes.

use crate::app::check::languages::layout::{Declares, Layout, Repeat};
use crate::app::check::source::{Boundary, first_group, regex};

pub(in super::super) const LAYOUT: Layout = Layout { ends_statement, declares, is_script: true };

const MODIFIERS: &str = r"\A(?:(?:export|default|async|abstract|public|private|static)\s+)*";
const DECLARED_ONCE: &str = r"\A(?:const\s+enum|const|let|class)\s+([\w$]+)";
const REPLACEABLE: &str = r"(?x)\A(?:
      var \s+ ([\w$]+)
    | function\b [\s*]* ([\w$]+)
    | ([\w$]+) \s* \([^()]*\) \s* (?::[^;{}()]*)? \{    # a method
)";
const CONTROL: &str = r"\A(?:if|for|while|switch|catch)\b";
const ASSIGNED: &str = r"\A([\w$.]+)\s*=[^=>]";

fn ends_statement(boundary: Boundary) -> bool {
    let (statement, next) = (without_modifiers(boundary.statement), boundary.next_code());
    let is_block = regex(r"\A(?:function\b|class\b|[\w$]+\s*\([^()]*\)\s*[:{])");
    if statement.ends_with(';') {
        true
    } else if statement.ends_with('}') && is_block.is_match(statement) {
        !next.starts_with('{')
    } else {
        // With no semicolon, a line ends its statement unless the next can go on with it.
        let ends_in_value = regex(r#"[\w$")\]}]\z"#).is_match(statement)
            && !["export", "default"].contains(&statement);
        let goes_on = next.starts_with(|first| ".,?:;+-*/%&|=<>([{\"".contains(first));
        boundary.is_line_end() && ends_in_value && !goes_on
    }
}

fn declares(statement: &str) -> Declares {
    let statement = without_modifiers(statement);
    if regex(CONTROL).is_match(statement) {
        return Declares::Nothing;
    }
    let kinds = [
        (DECLARED_ONCE, Repeat::IsAnError),
        (REPLACEABLE, Repeat::Replaces),
        (ASSIGNED, Repeat::BuildsOn),
    ];
    let mut names = kinds.into_iter().filter_map(|(pattern, repeat)| {
        Some(Declares::Name(first_group(pattern, statement)?.to_owned(), repeat))
    });
    names.next().unwrap_or(Declares::Nothing)
}

fn without_modifiers(statement: &str) -> &str {
    &statement[regex(MODIFIERS).find(statement).map_or(0, |modifiers| modifiers.end())..]
}
