//! A user's source file: searched without being fooled by comments and strings, and edited
//! without moving a line, so that compilers' messages still point at the right place.

use std::ops::Range;

use regex_lite::{Captures, escape};

use super::non_code::{NonCode, SHEBANG, filled};
use super::pattern::regex;

#[derive(Clone)]
pub(crate) struct SourceCode {
    text: String,
    /// The text, byte for byte, with comments turned to spaces and strings to quotation marks.
    code: String,
}

impl SourceCode {
    pub fn new(text: &str, non_code: &NonCode) -> Self {
        let mut source = Self { text: text.to_owned(), code: non_code.masked(text) };
        if let Some(shebang) = regex(SHEBANG).find(text) {
            source.blank(shebang.range());
        }
        source
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    /// Whether the code matches `pattern` anywhere.
    pub fn has(&self, pattern: &str) -> bool {
        regex(pattern).is_match(&self.code)
    }

    /// Where the code matches `pattern`.
    pub fn find(&self, pattern: &str) -> Vec<Range<usize>> {
        regex(pattern).find_iter(&self.code).map(|found| found.range()).collect()
    }

    /// The number of the line that holds the byte `at`.
    pub fn line_number(&self, at: usize) -> usize {
        self.code[..at].matches('\n').count() + 1
    }

    /// The line that holds the byte `at`, without its end.
    pub fn line_around(&self, at: usize) -> Range<usize> {
        let start = self.code[..at].rfind('\n').map_or(0, |end| end + 1);
        start..self.code[at..].find('\n').map_or(self.code.len(), |end| at + end)
    }

    /// The place of the bracket that closes the one at `open`.
    pub fn closing(&self, open: usize) -> Option<usize> {
        let mut depth = 0;
        let length = self.code[open..].bytes().position(|byte| {
            depth += nesting(byte);
            depth == 0
        })?;
        Some(open + length)
    }

    /// The places of the braces that are open at the byte `at`, outermost first.
    pub fn open_braces(&self, at: usize) -> Vec<usize> {
        let mut open = Vec::new();
        for (place, brace) in self.code[..at].match_indices(['{', '}']) {
            match brace {
                "{" => open.push(place),
                _ => drop(open.pop()),
            }
        }
        open
    }

    /// The code that leads up to the byte `at`, since the last brace or semicolon.
    pub fn heading(&self, at: usize) -> Range<usize> {
        self.code[..at].rfind(['{', '}', ';']).map_or(0, |end| end + 1)..at
    }

    /// Whether as many braces close as open. If not, its nesting means nothing.
    pub fn is_balanced(&self) -> bool {
        self.code.matches('{').count() == self.code.matches('}').count()
    }

    /// Puts back a `range` that was blanked since this was `whole`.
    pub fn restore(&mut self, range: Range<usize>, whole: &Self) {
        self.text.replace_range(range.clone(), &whole.text[range.clone()]);
        self.code.replace_range(range.clone(), &whole.code[range]);
    }

    /// Turns `range` to spaces. Nothing moves.
    pub fn blank(&mut self, range: Range<usize>) {
        self.replace(range.clone(), &filled(&self.text[range], ' '));
    }

    /// Blanks each match of `pattern`.
    pub fn blank_all(&mut self, pattern: &str) {
        self.find(pattern).into_iter().for_each(|range| self.blank(range));
    }

    /// Blanks each declaration whose heading matches `pattern`, with its body in braces.
    pub fn blank_declarations(&mut self, pattern: &str) {
        for found in self.find(pattern) {
            if let Some(close) = self.body(found.start).and_then(|open| self.closing(open)) {
                let start =
                    self.heading(found.start).start.max(self.line_around(found.start).start);
                self.blank(start..close + 1);
            }
        }
    }

    /// The place of the first brace from `at` on, but for any in an attribute or a parameter list.
    pub fn body(&self, at: usize) -> Option<usize> {
        let open = at + self.code[at..].find(['{', '(', '['])?;
        if self.code[open..].starts_with('{') { Some(open) } else { self.body(self.closing(open)?) }
    }

    /// Puts `new`, which holds as many line ends, in place of `range`.
    pub fn replace(&mut self, range: Range<usize>, new: &str) {
        self.text.replace_range(range.clone(), new);
        self.code.replace_range(range, new);
    }

    /// Replaces each match of `pattern` in the code with what `change` makes of its text.
    pub fn rewrite(&mut self, pattern: &str, change: impl Fn(&str) -> String) {
        for range in self.find(pattern).into_iter().rev() {
            self.replace(range.clone(), &change(&self.text[range]));
        }
    }

    pub fn insert(&mut self, at: usize, new: &str) {
        self.replace(at..at, new);
    }

    /// Adds `line` after the last.
    pub fn append(&mut self, line: &str) {
        self.insert(self.text.len(), &format!("\n{line}\n"));
    }

    /// Puts `open` and `close` around all that follows the last match of `preamble`.
    pub fn enclose(&mut self, preamble: &str, open: &str, close: &str) {
        self.insert(self.find(preamble).last().map_or(0, |last| last.end), open);
        self.append(close);
    }

    /// A compiler's `messages` on `edited`, a copy of this file, quoting the lines as they are here.
    pub fn requoted(&self, edited: &str, messages: &str) -> String {
        let mut messages = messages.to_owned();
        for (edited, saved) in edited.lines().zip(self.text.lines()) {
            let (edited, saved) = (edited.trim_end(), saved.trim_end());
            if edited == saved || edited.is_empty() {
                continue;
            }
            // A mark on the next line moves left with the code that it points at.
            let added = edited.len().saturating_sub(saved.len());
            let quote = regex(&format!(r"(^|\| ){} *\n( *\| |)( *)", escape(edited)));
            let requote = |found: &Captures| {
                let gap = found[3].get(added..).unwrap_or(&found[3]);
                format!("{}{saved}\n{}{gap}", &found[1], &found[2])
            };
            messages = quote.replace_all(&messages, requote).into_owned();
        }
        messages
    }
}

/// What `byte` adds to the number of brackets that are open.
pub(super) fn nesting(byte: u8) -> i32 {
    match byte {
        b'(' | b'[' | b'{' => 1,
        b')' | b']' | b'}' => -1,
        _ => 0,
    }
}
