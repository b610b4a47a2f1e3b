//! A source file, parsed.

use std::collections::BTreeSet;
use std::ops::{Deref, Range};
use std::sync::Arc;

use crate::app::check::syntax::{Grammar, Import, Item, Kind, Outline, Tree, blank};

/// Names in a program, in order.
pub(crate) type Names = BTreeSet<String>;

/// It is cheap to clone, and gives access to its [`Outline`].
#[derive(Clone)]
pub(crate) struct Source {
    grammar: &'static Grammar,
    bytes: Arc<[u8]>,
    text: Arc<str>,
    outline: Arc<Outline>,
}

impl Deref for Source {
    type Target = Outline;

    fn deref(&self) -> &Outline {
        &self.outline
    }
}

impl Source {
    pub fn new(bytes: impl Into<Vec<u8>>, grammar: &'static Grammar) -> Self {
        let mut bytes = bytes.into();
        // A line such as `#!/bin/sh` is for the system. Rust's `#![…]` is not one.
        if bytes.starts_with(b"#!/") || bytes.starts_with(b"#! ") {
            bytes.iter_mut().take_while(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        }
        let chunks = bytes.utf8_chunks();
        let text = String::from_iter(
            chunks.map(|chunk| chunk.valid().to_owned() + &"_".repeat(chunk.invalid().len())),
        );
        let outline = Arc::new(Outline::new(&text, grammar));
        Self { grammar, bytes: bytes.into(), text: text.into(), outline }
    }

    /// What a toolchain is given.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its bytes, with `_` for each that is not UTF-8. So a place in one is the same in the other.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The same, with its text for its bytes, if they differ.
    pub fn as_utf8(&self) -> Option<Self> {
        let bytes = self.text.as_bytes();
        (bytes != self.bytes()).then(|| Self { bytes: bytes.into(), ..self.clone() })
    }

    /// The same, with `ranges` turned to spaces. Nothing moves.
    pub fn without(&self, ranges: impl IntoIterator<Item = Range<usize>>) -> Self {
        let mut bytes = self.bytes.to_vec();
        ranges.into_iter().for_each(|range| blank(&mut bytes[range], b' '));
        if bytes == self.bytes() { self.clone() } else { Self::new(bytes, self.grammar) }
    }

    /// Its syntax tree, for an edit inside a function. A tree is large, so it is made anew.
    pub fn tree(&self) -> Option<Tree> {
        self.grammar.parse(&self.text)
    }

    /// Where its code has the tokens of `phrase`, such as `System . in`, with any space between.
    pub fn find<'a>(&'a self, phrase: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let code = &*self.code;
        let splits_word =
            move |at| code[..at].ends_with(is_in_word) && code[at..].starts_with(is_in_word);
        let first = phrase.split(' ').next().unwrap_or(phrase);
        code.match_indices(first).filter_map(move |(start, _)| {
            let mut rest = &code[start..];
            for token in phrase.split(' ') {
                rest = rest.trim_start().strip_prefix(token)?;
                (!splits_word(code.len() - rest.len())).then_some(())?;
            }
            (!splits_word(start)).then_some(start..code.len() - rest.len())
        })
    }

    pub fn has(&self, phrase: &str) -> bool {
        self.find(phrase).next().is_some()
    }

    /// The names and keywords in `range`, outside comments and strings.
    pub fn words_in(&self, range: Range<usize>) -> Names {
        words(&self.code[range])
    }

    /// The names that it uses outside its imports.
    pub fn used(&self) -> Names {
        let mut code = self.code.clone().into_bytes();
        self.imports.iter().for_each(|import| blank(&mut code[import.range.clone()], b' '));
        words(&String::from_utf8_lossy(&code))
    }

    /// Whether one of its items, at any depth, is a type of this `name`.
    pub fn has_type(&self, name: &str) -> bool {
        self.all_items().any(|item| item.kind == Kind::Type && item.name == name)
    }

    /// Its imports that are inside no item.
    pub fn outer_imports(&self) -> impl Iterator<Item = &Import> {
        self.imports.iter().filter(|import| self.items_around(import.range.start).is_empty())
    }

    /// Its package clause.
    pub fn package(&self) -> Option<&Item> {
        self.items.iter().find(|item| item.kind == Kind::Package)
    }

    /// The end of its package clause and of the imports that come before the byte `at`.
    pub fn preamble_end(&self, at: usize) -> usize {
        let imports = self.outer_imports().map(|import| import.range.end);
        let ends = imports.chain(self.package().map(|package| package.range.end));
        ends.filter(|&end| end <= at).max().unwrap_or(0)
    }

    /// The numbers of the lines that `range` is on.
    pub fn lines_of(&self, range: &Range<usize>) -> Range<usize> {
        let first = self.text[..range.start].matches('\n').count() + 1;
        first..first + self.text[range.clone()].trim_end().matches('\n').count() + 1
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The names and keywords in `code`.
pub(crate) fn words(code: &str) -> Names {
    let words = code.split(|letter| !is_in_word(letter));
    words.filter(|word| word.contains(char::is_alphabetic)).map(String::from).collect()
}
