//! Ruby's statements, as far as their indentation shows them.

use crate::app::check::languages::layout::{Declares, Layout, Repeat};
use crate::app::check::source::{Boundary, first_group, regex};

pub(super) const LAYOUT: Layout = Layout { ends_statement, declares, is_script: true };

fn ends_statement(boundary: Boundary) -> bool {
    let clause = regex(r"\A(?:end|else|elsif|when|rescue|ensure)\b");
    let goes_on =
        clause.is_match(boundary.next_code()) && boundary.next_indent() == boundary.indent;
    boundary.ends_indented_block() && !goes_on
}

fn declares(statement: &str) -> Declares {
    if let Some(name) = first_group(r"\A(?:class|module)\s+([\w:]+)", statement) {
        return Declares::OpenBlock(name.to_owned());
    }
    let name = first_group(r"\A(?:def\s+([\w.]+[?!]?)|([A-Z]\w*)\s*=[^=])", statement);
    name.map_or(Declares::Nothing, |name| Declares::Name(name.to_owned(), Repeat::Replaces))
}
