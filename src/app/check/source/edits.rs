//! Changes to our copy of a file. They move no line, so that a compiler's messages still point at
//! the right place.

use std::ops::Range;

use super::code::Source;

/// Changes at places in the unchanged file. They are all made at the end.
#[derive(Clone)]
pub(crate) struct Edits<'a> {
    source: &'a Source,
    changes: Vec<(Range<usize>, String)>,
}

impl Source {
    pub fn edits(&self) -> Edits<'_> {
        Edits { source: self, changes: Vec::new() }
    }

    /// A compiler's `messages` on `edited`, a copy of this file, quoting the lines as they are here.
    pub fn requoted(&self, edited: &str, messages: &str) -> String {
        let pairs = edited.lines().map(str::trim_end).zip(self.text().lines().map(str::trim_end));
        let changed = Vec::from_iter(pairs.filter(|(edited, saved)| edited != saved));
        let (mut lines, mut added) = (Vec::new(), 0);
        for line in messages.lines() {
            // A quoted line may follow its number and a bar.
            let (margin, quote) = line.split_at(match line.split_once("| ") {
                Some((number, _)) if !number.contains(char::is_alphabetic) => number.len() + 2,
                _ => 0,
            });
            let found = changed.iter().find(|it| !it.0.is_empty() && it.0 == quote.trim_end());
            // A mark on the line after a quote moves left with the code that it points at.
            let mark = quote.strip_prefix(&" ".repeat(added)).unwrap_or(quote);
            lines.push(margin.to_owned() + found.map_or(mark, |(_, saved)| saved));
            added = found.map_or(0, |(edited, saved)| edited.len().saturating_sub(saved.len()));
        }
        lines.join("\n")
    }
}

impl Edits<'_> {
    /// Puts `new` in place of `range`, and then the line ends that were there.
    pub fn replace(&mut self, range: Range<usize>, new: impl Into<String>) {
        let line_ends = "\n".repeat(self.source.text()[range.clone()].matches('\n').count());
        self.changes.push((range, new.into() + &line_ends));
    }

    /// Turns `range` to spaces.
    pub fn blank(&mut self, range: Range<usize>) {
        let lines = self.source.text()[range.clone()].split('\n');
        let spaces = Vec::from_iter(lines.map(|line| " ".repeat(line.len())));
        self.changes.push((range, spaces.join("\n")));
    }

    pub fn insert(&mut self, at: usize, new: impl Into<String>) {
        self.replace(at..at, new);
    }

    /// Adds `line` after the last.
    pub fn append(&mut self, line: &str) {
        self.insert(self.source.text().len(), format!("\n{line}\n"));
    }

    /// Puts `open` and `close` around all from the byte `at` on.
    pub fn enclose(&mut self, at: usize, open: &str, close: &str) {
        self.insert(at, open);
        self.append(close);
    }

    /// The changed file. Insertions at one place keep their order.
    pub fn apply(mut self) -> Vec<u8> {
        self.changes.sort_by_key(|(range, _)| (range.start, range.end));
        let (old, mut new, mut done) = (self.source.bytes(), Vec::new(), 0);
        for (range, text) in &self.changes {
            if range.start >= done {
                new.extend([&old[done..range.start], text.as_bytes()].concat());
                done = range.end;
            }
        }
        [&new, &old[done..]].concat()
    }
}
