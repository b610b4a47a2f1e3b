//! A user's source file: searched without being fooled by comments and strings, and edited
//! without moving a line, so that compilers' messages still point at the right place.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

use regex_lite::{Captures, Regex, escape};

/// Compiles one of this module tree's own patterns. In them `^` and `$` match at every line.
pub(crate) fn regex(pattern: &str) -> Regex {
    static COMPILED: Mutex<BTreeMap<String, Regex>> = Mutex::new(BTreeMap::new());
    let compile = || Regex::new(&format!("(?m){pattern}")).expect("the pattern is valid");
    let mut compiled = COMPILED.lock().expect("every pattern is valid");
    compiled.entry(pattern.to_owned()).or_insert_with(compile).clone()
}

/// Patterns for the stretches of a language that are not code.
pub(crate) struct Noise {
    pub comments: &'static [&'static str],
    /// A pattern that needs the code before a string to recognise it puts that in a group.
    pub strings: &'static [&'static str],
}

pub(crate) const SLASH_COMMENTS: &[&str] = &["//.*", r"(?s:/\*.*?\*/)"];
pub(crate) const DOUBLE_QUOTED: &str = r#""(?:\\(?s:.)|[^"\\\n])*""#;
pub(crate) const SINGLE_QUOTED: &str = r"'(?:\\(?s:.)|[^'\\\n])*'";
pub(crate) const TRIPLE_QUOTED: &str = r#"(?s:"""(?:\\.|[^\\])*?""")"#;
/// Unlike [`SINGLE_QUOTED`], this passes over `1'000'000` and lifetimes.
pub(crate) const CHARACTER: &str = r"'(?:\\.[^'\n]*|[^'\\\n])'";

/// An import from the standard library, in the languages where people keep those above the markers.
const STANDARD_IMPORT: &str =
    r"^(?:use std::|(?:import|using) (?:static )?(?:java\.|System\b))[^;]*;";

#[derive(Clone)]
pub(crate) struct SourceCode {
    text: String,
    /// The text, byte for byte, with comments turned to spaces and strings to quotation marks.
    code: String,
}

impl SourceCode {
    pub fn new(text: &str, noise: &Noise) -> Self {
        let (comments, strings) = (noise.comments.join("|"), noise.strings.join("|"));
        let noise = regex(&format!(r"(\A#![ /].*|{comments})|{strings}"));
        let code = noise.replace_all(text, |found: &Captures| {
            if let Some(comment) = found.get(1) {
                return filled(comment.as_str(), ' ');
            }
            let before = found.iter().skip(2).flatten().next().map_or("", |code| code.as_str());
            before.to_owned() + &filled(&found[0][before.len()..], '"')
        });
        // No-break spaces come with code copied from a page. They must not hide it from its compiler.
        let code = code.replace('\u{a0}', "\x0c\x0c");
        let mut source = Self { text: text.to_owned(), code };
        if text.starts_with("#!/") || text.starts_with("#! ") {
            source.blank(source.line_around(0));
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
            depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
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

    /// The statements `within` a block. Each runs to a match of `end` that is in no bracket.
    pub fn statements(&self, within: Range<usize>, end: &str) -> Vec<Range<usize>> {
        let (end, mut statements) = (regex(&format!(r"\A(?:{end})")), Vec::new());
        let (mut start, mut depth) = (within.start, 0);
        for (at, byte) in within.clone().zip(self.code[within].bytes()) {
            depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
            if depth < 0 {
                break;
            } else if depth == 0
                && at >= start
                && self.code.is_char_boundary(at)
                && let Some(found) = end.find(&self.code[at..])
            {
                let end = at + found.end();
                statements.push(end - self.code[start..end].trim_start().len()..end);
                start = end;
            }
        }
        statements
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
    fn body(&self, at: usize) -> Option<usize> {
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

    /// What a compiler `said` of `edited`, a copy of this file, but quoting the lines as they are here.
    pub fn requoted(&self, edited: &str, said: &str) -> String {
        let mut said = said.to_owned();
        for (ours, saved) in edited.lines().zip(self.text.lines()) {
            let (ours, saved) = (ours.trim_end(), saved.trim_end());
            if ours == saved || ours.is_empty() {
                continue;
            }
            // A mark on the next line moves left with the code that it points at.
            let added = ours.len().saturating_sub(saved.len());
            let quote = regex(&format!(r"(^|\| ){} *\n( *\| |)( *)", escape(ours)));
            let requote = |found: &Captures| {
                let gap = found[3].get(added..).unwrap_or(&found[3]);
                format!("{}{saved}\n{}{gap}", &found[1], &found[2])
            };
            said = quote.replace_all(&said, requote).into_owned();
        }
        said
    }

    /// Only what an editor's LeetCode plug-in would submit, if the file has its markers.
    pub fn marked(&self) -> Option<Self> {
        let marker = regex(r"(?:@lc code=|@leet |leetcode submit region )(start|begin|end)\b");
        let (mut marked, mut outside, mut has_pair) = (self.clone(), Some(0), false);
        for found in marker.captures_iter(&self.text) {
            let at = found.get(0).expect("the whole match is a group").start();
            // In the code, a comment is spaces.
            match (&found[1], outside) {
                _ if self.code.as_bytes()[at] != b' ' => {}
                ("end", None) => {
                    (outside, has_pair) = (Some(self.code[..at].trim_end().len()), true)
                }
                ("start" | "begin", Some(from)) => {
                    marked.blank(from..self.line_around(at).end);
                    outside = None;
                }
                _ => {}
            }
        }
        marked.blank(outside.filter(|_| has_pair)?..self.text.len());
        for import in self.find(STANDARD_IMPORT) {
            if !marked.code.contains(&self.code[import.clone()]) {
                marked.restore(import, self);
            }
        }
        Some(marked)
    }
}

/// As many bytes of `fill` as `text` has, but for its line ends.
fn filled(text: &str, fill: char) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { fill }).collect()
}
