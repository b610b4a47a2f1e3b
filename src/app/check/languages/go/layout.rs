//! Go's statements.

use crate::app::check::languages::layout::{Declares, Layout};
use crate::app::check::source::{Boundary, groups};

pub(super) const LAYOUT: Layout = Layout { ends_statement, declares, is_script: false };

/// The first name that a statement declares, after the type of a method's receiver.
const NAME: &str = r"(?x)\A(?:
      func \s* \( (?:\s*\w+\s)? [\s*]* (\w+) [^)]* \)
    | func
    | (?:var|const|type) \s* \(?
) \s* (\w+)";

/// Go puts a semicolon at the end of a line that could end a statement.
fn ends_statement(boundary: Boundary) -> bool {
    let could_end = |last: char| last.is_alphanumeric() || "_\")]};".contains(last);
    boundary.is_line_end() && boundary.statement.ends_with(could_end)
}

fn declares(statement: &str) -> Declares {
    let name = groups(NAME, statement).join(".");
    let may_repeat = ["", "_", "init"].contains(&name.as_str());
    Declares::once((!may_repeat).then_some(name))
}
