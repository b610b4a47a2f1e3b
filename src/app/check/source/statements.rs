//! Splitting code into statements. Each language says where one ends.

use std::ops::Range;

use super::code::{SourceCode, nesting};

/// A place where a statement could end: outside all brackets, after `;`, `:` or `}`, or at the end
/// of a line.
#[derive(Clone, Copy)]
pub(crate) struct Boundary<'a> {
    /// The statement up to here, without the space around it.
    pub statement: &'a str,
    /// The column in which it starts.
    pub indent: usize,
    /// The rest of its block.
    pub rest: &'a str,
}

impl<'a> Boundary<'a> {
    pub fn is_line_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with('\n')
    }

    /// The rest of the block, from its next code on.
    pub fn next_code(&self) -> &'a str {
        self.rest.trim_start()
    }

    /// At the end of a line: the column in which the next code starts.
    pub fn next_indent(&self) -> usize {
        last_line(&self.rest[..self.rest.len() - self.next_code().len()]).len()
    }

    /// The end of a statement in Java, C# or Rust. `= {1};` and `{ get; } = 1;` go on past the brace.
    pub fn is_semicolon_or_brace(self) -> bool {
        self.statement.ends_with(';')
            || self.statement.ends_with('}') && !self.next_code().starts_with([';', '='])
    }

    /// Whether a line ends here, and the next is neither indented under the statement nor the rest
    /// of a string.
    pub fn ends_indented_block(self) -> bool {
        if !self.is_line_end() || self.statement.ends_with('\\') {
            return false;
        }
        let is_in_string = self.statement.ends_with('"') && self.next_code().starts_with('"');
        self.next_code().is_empty() || !is_in_string && self.next_indent() <= self.indent
    }
}

impl SourceCode {
    /// The statements `within` a block. Each runs to the first boundary that `is_end`.
    pub fn statements(
        &self,
        within: Range<usize>,
        is_end: fn(Boundary) -> bool,
    ) -> Vec<Range<usize>> {
        let code = &self.code()[..within.end];
        let (mut statements, mut from, mut depth) = (Vec::new(), within.start, 0);
        for at in within.start + 1..=within.end {
            let (last, next) = (code.as_bytes()[at - 1], code.as_bytes().get(at));
            depth += nesting(last);
            if depth < 0 {
                break;
            }
            let is_boundary = b";:}".contains(&last) || next.is_none_or(|&next| next == b'\n');
            if depth > 0 || !is_boundary {
                continue;
            }
            let start = at - code[from..at].trim_start().len();
            let (statement, indent) = (code[start..at].trim_end(), last_line(&code[..start]).len());
            if !statement.is_empty() && is_end(Boundary { statement, indent, rest: &code[at..] }) {
                statements.push(start..start + statement.len());
                from = at;
            }
        }
        statements
    }
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or(text)
}
