//! The declarations and the imports of a file.

use std::ops::Range;

use super::definition::Parameter;
use super::node::Node;

/// A declaration, or another statement outside all functions. A statement that declares several
/// names is an item for each, and they share its range.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub kind: Kind,
    /// It is empty if the item declares nothing.
    pub name: String,
    /// The place of its name.
    pub at: usize,
    /// The whole statement, with its attributes or decorators.
    pub range: Range<usize>,
    /// Its body, with any braces. If it has none, this is empty and at its end.
    pub body: Range<usize>,
    /// The class that it is a member of, where it names that itself: `A::f`, or Go's receiver.
    pub owner: Option<String>,
    /// What sets it apart from others of its name: the types of its parameters, or a trait.
    pub overload: String,
    pub repeat: Repeat,
    pub members: Vec<Item>,
    /// Whether it takes effect without being named: Go's `init`, or a constructor.
    pub is_initialiser: bool,
    pub has_syntax_error: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Function {
        parameters: Vec<Parameter>,
        result: Option<String>,
    },
    /// A declaration of what is defined elsewhere.
    Prototype,
    Variable,
    Type,
    /// One of the blocks that add members to a type: an `impl`, a partial class, a class in Ruby.
    Extension,
    Namespace,
    /// The clause that names the file's package.
    Package,
    /// Code that is run. Its members are what it defines as it runs, such as under an `if`.
    Statement,
}

/// What it means to declare a name that is declared already.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Repeat {
    IsAnError,
    Replaces,
    /// It replaces the earlier one, but needs it: `class Solution(Solution)`.
    BuildsOn,
    /// It replaces only another that is hoisted, as JavaScript's `function` does.
    IsHoisted,
}

impl Item {
    /// The item that `node` is, named by the node `name` if it declares one.
    pub(super) fn new(kind: Kind, node: Node, name: Option<Node>) -> Self {
        let range = node.range_with_semicolon();
        Self {
            kind,
            name: name.map_or("", Node::text).to_owned(),
            at: name.unwrap_or(node).range().start,
            body: node.field("body").map_or(range.end..range.end, Node::range),
            range,
            owner: None,
            overload: String::new(),
            repeat: Repeat::IsAnError,
            members: Vec::new(),
            is_initialiser: false,
            has_syntax_error: node.has_error(),
        }
    }

    /// One whose name is in the field `name`.
    pub(super) fn named(kind: Kind, node: Node) -> Self {
        Self::new(kind, node, node.field("name"))
    }

    /// One whose members are what `read` finds in its body.
    pub(super) fn scope(kind: Kind, node: Node, read: fn(Node) -> Vec<Self>) -> Self {
        let members = node.field("body").map(|body| Self::inside(body, read));
        Self { members: members.unwrap_or_default(), ..Self::named(kind, node) }
    }

    /// What `read` finds in each child of `node`.
    pub(super) fn inside(node: Node, read: fn(Node) -> Vec<Self>) -> Vec<Self> {
        node.children().into_iter().flat_map(read).collect()
    }

    /// A function, in a language that lets the types of the parameters tell two of one name apart.
    pub(super) fn overloaded(mut self) -> Self {
        if let Kind::Function { parameters, .. } = &self.kind {
            let types = Vec::from_iter(parameters.iter().map(|parameter| &*parameter.type_name));
            self.overload = format!("({})", types.join(","));
        }
        self
    }

    /// `items`, as parts of the larger statement `node`.
    pub(super) fn within(node: Node, items: Vec<Self>) -> Vec<Self> {
        items.into_iter().map(|item| Self { range: node.range_with_semicolon(), ..item }).collect()
    }

    /// All that comes before its body.
    pub fn heading(&self) -> Range<usize> {
        self.range.start..self.body.start
    }

    pub fn is_function(&self) -> bool {
        matches!(self.kind, Kind::Function { .. })
    }
}

impl Kind {
    /// That of a function with the `parameters` in that list, and with the `result` of that type.
    pub(super) fn function(parameters: Option<Node>, result: Option<Node>) -> Self {
        Self::Function {
            parameters: parameters.map(Parameter::list).unwrap_or_default(),
            result: result.map(|result| result.text().to_owned()),
        }
    }
}

/// An `import`, `#include`, `use`, `require` or the like.
#[derive(Clone, Debug)]
pub(crate) struct Import {
    /// What it imports, as that is written, without quotation marks.
    pub path: String,
    /// The names that it declares. There are none if they cannot be seen, as with a `*`.
    pub names: Vec<String>,
    /// Whether it is looked for beside the file: `#include "a.h"`, `mod a;`, `require("./a")`.
    pub is_local: bool,
    pub range: Range<usize>,
}

impl Import {
    pub(super) fn new<'a>(
        node: Node,
        path: &str,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self {
            path: path.trim_matches(['"', '\'', '`', '<', '>']).to_owned(),
            names: names.into_iter().map(String::from).collect(),
            is_local: false,
            range: node.range_with_semicolon(),
        }
    }
}
