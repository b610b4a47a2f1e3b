//! All that is kept of a parsed file.

use std::ops::Range;

use tree_sitter::Language;

use super::definition::Definition;
use super::item::{Import, Item};
use super::node::{Node, Tree};

/// A parser, and whether the file is put in a class first, as methods pasted without theirs need.
type Parser = (fn() -> Language, bool);

/// How to read the tree of one language.
pub(crate) struct Grammar {
    /// The first that finds no error is believed, or else the first of all.
    pub(super) parsers: &'static [Parser],
    /// The items that a node outside all functions is.
    pub(super) items: fn(Node) -> Vec<Item>,
    /// The imports that any node is.
    pub(super) imports: fn(Node) -> Vec<Import>,
    /// The kinds of node that are strings or characters.
    pub(super) strings: &'static [&'static str],
    /// The part of a node that is never run, though it is no comment to the parser.
    pub(super) ignored: fn(Node) -> Option<Range<usize>>,
    /// Keywords that the parser takes for names where no keyword fits, and the language does not.
    pub(super) reserved: &'static [&'static str],
    /// Whether a node is another error that the parser lets pass.
    pub(super) is_error: fn(Node) -> bool,
}

impl Grammar {
    /// What most grammars have. Each must give its own parsers.
    pub(super) const USUAL: Self = Self {
        parsers: &[],
        items: |_| Vec::new(),
        imports: |_| Vec::new(),
        strings: &[],
        ignored: |_| None,
        reserved: &[],
        is_error: |_| false,
    };

    /// The tree of `text`, unless it has too many errors to be worth finishing.
    pub fn parse(&self, text: &str) -> Option<Tree> {
        let mut trees = self.parsers.iter().map_while(|&(language, is_in_class)| {
            let (prefix, suffix) = if is_in_class { ("class A { ", "\n};") } else { ("", "") };
            Tree::new(&language(), prefix, text, suffix)
        });
        let first = trees.next()?;
        let is_sound = |tree: &Tree| !tree.root().has_error();
        Some(if is_sound(&first) { first } else { trees.find(is_sound).unwrap_or(first) })
    }
}

#[derive(Default)]
pub(crate) struct Outline {
    /// The outermost items, in order.
    pub items: Vec<Item>,
    /// In order, and without constructors.
    pub definitions: Vec<Definition>,
    /// In order, with those inside functions.
    pub imports: Vec<Import>,
    pub strings: Vec<Range<usize>>,
    pub comments: Vec<Range<usize>>,
    /// The text, byte for byte, with comments turned to spaces and strings to quotation marks.
    pub code: String,
    /// It is only a sign: a macro can mislead the parser, which also lets some errors pass.
    pub has_syntax_errors: bool,
    /// Whether it parses only as the body of a class.
    pub is_class_body: bool,
    pub has_jsx: bool,
}

impl Outline {
    pub fn new(text: &str, grammar: &Grammar) -> Self {
        let mut outline = Self { code: text.to_owned(), ..Self::default() };
        let Some(tree) = grammar.parse(text) else {
            return Self { has_syntax_errors: true, ..outline };
        };
        outline.has_syntax_errors = tree.root().has_error();
        outline.read_nodes(&tree, text, grammar);
        outline.items = (grammar.items)(tree.root());
        outline.is_class_body = tree.is_class_body();
        if outline.is_class_body {
            outline.items = outline.items.into_iter().flat_map(|class| class.members).collect();
        }
        Definition::default().collect(&outline.items, &mut outline.definitions);
        let line_ends = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
        for definition in &mut outline.definitions {
            definition.line = line_ends.partition_point(|&end| end < definition.at) + 1;
        }
        outline
    }

    /// Finds what may lie at any depth: imports, strings and comments.
    fn read_nodes(&mut self, tree: &Tree, text: &str, grammar: &Grammar) {
        let (mut code, mut comment_end) = (text.as_bytes().to_vec(), 0);
        for node in tree.root().descendants() {
            let (kind, range) = (node.kind(), node.range());
            if range.start < comment_end || range.end > text.len() {
                continue;
            }
            let comment = kind.ends_with("comment").then(|| range.clone());
            if let Some(comment) = comment.or_else(|| (grammar.ignored)(node)) {
                comment_end = comment.end;
                blank(&mut code[comment.clone()], b' ');
                self.comments.push(comment);
            } else if grammar.strings.contains(&kind) {
                blank(&mut code[range.clone()], b'"');
                self.strings.push(range);
            } else if ["interpolation", "template_substitution"].contains(&kind) {
                code[range.clone()].copy_from_slice(node.text().as_bytes());
            } else if kind == "preproc_arg" && !node.text().contains('#') {
                // The parser leaves the body of a macro unread.
                let body = Self::new(node.text(), grammar);
                code[range.clone()].copy_from_slice(body.code.as_bytes());
                let moved =
                    |inner: Range<usize>| range.start + inner.start..range.start + inner.end;
                self.strings.extend(body.strings.into_iter().map(moved));
            } else if kind.ends_with("identifier") {
                self.has_syntax_errors |= grammar.reserved.contains(&node.text());
            } else {
                self.has_syntax_errors |= (grammar.is_error)(node);
                self.has_jsx |= kind.starts_with("jsx");
                self.imports.extend((grammar.imports)(node));
            }
        }
        self.code = String::from_utf8(code).expect("a node holds whole characters");
    }

    /// The items that hold the byte `at`, outermost first.
    pub fn items_around(&self, at: usize) -> Vec<&Item> {
        let holds = |item: &&Item| item.range.contains(&at);
        let outermost = self.items.iter().find(holds);
        std::iter::successors(outermost, |outer| outer.members.iter().find(holds)).collect()
    }

    /// Every item, each before its members.
    pub fn all_items(&self) -> impl Iterator<Item = &Item> {
        let mut pending = Vec::from_iter(self.items.iter().rev());
        std::iter::from_fn(move || {
            pending.pop().inspect(|item| pending.extend(item.members.iter().rev()))
        })
    }
}

/// Overwrites `bytes` with `fill`, but for the line ends.
pub(crate) fn blank(bytes: &mut [u8], fill: u8) {
    bytes.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = fill);
}
