//! How a language's files divide into statements, and what each of those declares.

use crate::app::check::source::Boundary;

pub(super) struct Layout {
    pub ends_statement: fn(Boundary) -> bool,
    /// Reads the code of a statement that is outside all functions.
    pub declares: fn(&str) -> Declares,
    /// Whether a file is run from top to bottom as it loads, with no compiler to check it first.
    pub is_script: bool,
}

#[derive(Debug, PartialEq)]
pub(super) enum Declares {
    Nothing,
    /// A block that other blocks of this name add to: a namespace, an `impl`, a partial class.
    OpenBlock(String),
    /// A name, with all that sets it apart from its overloads.
    Name(String, Repeat),
}

/// What it means to declare a name that is declared already.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Repeat {
    IsAnError,
    Replaces,
    /// It replaces the earlier one, but needs it: `class Solution(Solution)`.
    BuildsOn,
}

impl Declares {
    /// A name that may be declared only once, if there is one.
    pub fn once(name: Option<impl Into<String>>) -> Self {
        name.map_or(Self::Nothing, |name| Self::Name(name.into(), Repeat::IsAnError))
    }
}

/// `code` without its spaces, so that it can be compared.
pub(super) fn squeezed(code: &str) -> String {
    code.split_whitespace().collect()
}
