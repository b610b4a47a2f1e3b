//! Python's statements.

use crate::app::check::languages::layout::{Declares, Layout, Repeat};
use crate::app::check::source::{Boundary, regex, words};

pub(super) const LAYOUT: Layout = Layout { ends_statement, declares, is_script: true };

/// A name that is bound, and the code that gives it its value.
const BINDING: &str = r"(?x)\A(?:
      (?:@.*\n\s*)* (?:class|def) \s+ (\w+) ([^:]*)     # a definition, with its bases
    | ([\w.]+) [\ \t]* (?::[^=\n]*)? = ([^=](?s:.*))    # an assignment
)";

fn ends_statement(boundary: Boundary) -> bool {
    let last_line = boundary.statement.rsplit('\n').next().unwrap_or_default();
    boundary.ends_indented_block() && !last_line.trim_start().starts_with('@')
}

fn declares(statement: &str) -> Declares {
    let Some(found) = regex(BINDING).captures(statement) else { return Declares::Nothing };
    let mut groups = found.iter().skip(1).flatten().map(|group| group.as_str());
    let (name, value) = (groups.next().unwrap_or_default(), groups.next().unwrap_or_default());
    let repeat = if words(value).contains(name) { Repeat::BuildsOn } else { Repeat::Replaces };
    Declares::Name(name.to_owned(), repeat)
}
