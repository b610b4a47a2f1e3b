//! A syntax tree that knows its text.

use std::iter;
use std::ops::{ControlFlow, Range};

use tree_sitter::{Language, ParseOptions, ParseState, Parser};

/// Recursion sees no deeper than this, so that no file can overflow the stack.
const MAX_DEPTH: usize = 200;
/// Recovery from errors can be very slow, so the parser gives up after reporting its progress this
/// many times during it. Unlike a time-out, that is the same on every machine.
const MAX_RECOVERY: usize = 500;

pub(crate) struct Tree {
    tree: tree_sitter::Tree,
    text: String,
    /// The length of what was put before the file's own text.
    prefix: usize,
}

impl Tree {
    /// Parses `text` between a `prefix` and a `suffix`. Places are counted in `text` alone.
    pub(super) fn new(language: &Language, prefix: &str, text: &str, suffix: &str) -> Option<Self> {
        let (mut parser, text) = (Parser::new(), [prefix, text, suffix].concat());
        parser.set_language(language).expect("each grammar suits this version of tree-sitter");
        let mut recovery = 0;
        let mut progress = |state: &ParseState| {
            recovery += usize::from(state.has_error());
            if recovery > MAX_RECOVERY { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let options = ParseOptions::new().progress_callback(&mut progress);
        let mut read = |at, _| text.as_bytes().get(at..).unwrap_or_default();
        let tree = parser.parse_with_options(&mut read, None, Some(options))?;
        Some(Self { tree, text, prefix: prefix.len() })
    }

    pub fn root(&self) -> Node<'_> {
        Node { node: self.tree.root_node(), tree: self, depth: 0 }
    }

    /// Whether the file was parsed as the body of a class.
    pub(super) fn is_class_body(&self) -> bool {
        self.prefix > 0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    node: tree_sitter::Node<'a>,
    tree: &'a Tree,
    depth: usize,
}

impl<'a> Node<'a> {
    /// The name of its rule in the grammar, or the text of a keyword or a sign.
    pub fn kind(self) -> &'static str {
        self.node.kind()
    }

    pub fn range(self) -> Range<usize> {
        let place = |at: usize| at.saturating_sub(self.tree.prefix);
        place(self.node.start_byte())..place(self.node.end_byte())
    }

    pub fn text(self) -> &'a str {
        self.tree.text.get(self.node.byte_range()).unwrap_or_default()
    }

    pub fn has_error(self) -> bool {
        self.node.has_error()
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.fields(name).into_iter().next()
    }

    pub fn fields(self, name: &str) -> Vec<Self> {
        self.inner(self.node.children_by_field_name(name, &mut self.node.walk()))
    }

    /// The text of a field, which is empty if it has none.
    pub fn text_of(self, field: &str) -> &'a str {
        self.field(field).map_or("", Self::text)
    }

    /// Its children, with keywords and signs, but without comments.
    pub fn tokens(self) -> Vec<Self> {
        let mut cursor = self.node.walk();
        self.inner(self.node.children(&mut cursor).filter(|node| !node.kind().ends_with("comment")))
    }

    /// Its children, without keywords, signs or comments.
    pub fn children(self) -> Vec<Self> {
        self.tokens().into_iter().filter(|child| child.node.is_named()).collect()
    }

    /// Its first child of this `kind`, which may be a keyword.
    pub fn child(self, kind: &str) -> Option<Self> {
        self.tokens().into_iter().find(|child| child.kind() == kind)
    }

    pub fn previous(self) -> Option<Self> {
        Some(Self { node: self.node.prev_named_sibling()?, ..self })
    }

    /// Its range, with the semicolon that follows it, if one does.
    pub fn range_with_semicolon(self) -> Range<usize> {
        let has_one = self.tree.text.as_bytes().get(self.node.end_byte()) == Some(&b';');
        self.range().start..self.range().end + usize::from(has_one)
    }

    /// Itself and every node under it but keywords and signs, each before its children.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let mut cursor = self.node.walk();
        let all = iter::successors(Some(self.node), move |_| {
            if !cursor.goto_first_child() {
                while !cursor.goto_next_sibling() {
                    cursor.goto_parent().then_some(())?;
                }
            }
            Some(cursor.node())
        });
        all.filter(|node| node.is_named()).map(move |node| Self { node, ..self })
    }

    fn inner(self, nodes: impl Iterator<Item = tree_sitter::Node<'a>>) -> Vec<Self> {
        let nodes = nodes.take_while(|_| self.depth < MAX_DEPTH);
        nodes.map(|node| Self { node, depth: self.depth + 1, ..self }).collect()
    }
}
