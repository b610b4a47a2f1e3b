//! The functions that can be reached from outside a file.

use std::fmt;

use super::item::{Item, Kind, Repeat};
use super::node::Node;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Definition {
    /// The namespaces around it, outermost first.
    pub modules: Vec<String>,
    /// The classes around it, outermost first.
    pub classes: Vec<String>,
    pub name: String,
    /// All but `self`. A property has those of its class's constructor.
    pub parameters: Vec<Parameter>,
    /// The type of its result, in a compiled language.
    pub result: Option<String>,
    /// The place of its name in the source.
    pub at: usize,
    pub line: usize,
    /// Whether a variable of its name takes its place, even from an earlier line, as in JavaScript.
    pub is_shadowed: bool,
}

impl Definition {
    /// Adds to `found` those among `items`, which lie in the scopes of `self`. They have no lines.
    pub(super) fn collect(&self, items: &[Item], found: &mut Vec<Self>) {
        for item in items {
            let mut inner = self.clone();
            inner.classes.extend(item.owner.clone());
            let is_constructor = inner.classes.last() == Some(&item.name);
            if let Kind::Function { parameters, result } = item.kind.clone()
                && !is_constructor
                && !item.name.is_empty()
            {
                let shadows = |it: &Item| it.name == item.name && it.repeat == Repeat::Replaces;
                let is_shadowed = item.repeat == Repeat::IsHoisted && items.iter().any(shadows);
                let (name, at) = (item.name.clone(), item.at);
                found.push(Self { name, at, parameters, result, is_shadowed, ..inner.clone() });
            }
            match item.kind {
                _ if item.name.is_empty() => {}
                Kind::Namespace => inner.modules.push(item.name.clone()),
                _ => inner.classes.push(item.name.clone()),
            }
            inner.collect(&item.members, found);
        }
    }

    /// The names of the scopes around it, outermost first.
    pub fn scopes(&self) -> Vec<&str> {
        self.modules.iter().chain(&self.classes).map(String::as_str).collect()
    }

    /// Its name after those of its scopes, with dots between.
    pub fn path(&self) -> String {
        [self.scopes(), vec![&self.name]].concat().join(".")
    }

    /// Whether `word` is part of the name of one of its parameters.
    pub fn has_parameter_with(&self, word: &str) -> bool {
        self.parameters.iter().any(|parameter| parameter.name.contains(word))
    }
}

impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} (line {})", self.path(), self.line)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Parameter {
    pub name: String,
    /// All that is written of it but its name and its default, with no spaces: `constint*[2]`.
    pub type_name: String,
    pub has_default: bool,
}

impl Parameter {
    /// Those in a `list`, which may also be a lone name, as in `a => a`.
    pub(super) fn list(list: Node) -> Vec<Self> {
        let mut tokens = if list.kind() == "identifier" { vec![list] } else { list.tokens() };
        tokens.retain(|token| !["(", ")"].contains(&token.kind()));
        tokens.split(|token| token.kind() == ",").filter_map(Self::new).collect()
    }

    /// The one between two commas. It is one node, but for C#'s `params`.
    fn new(nodes: &[Node]) -> Option<Self> {
        let (&last, before) = nodes.split_last()?;
        if ["void", "*", "/"].contains(&last.text()) || last.kind() == "self_parameter" {
            return None;
        }
        let default = last.child("=").or(last.field("value"));
        let end = default.map_or(last.range().end, |default| default.range().start);
        let name = declared_name(last).filter(|name| name.range().end <= end);
        let gap = name.map_or(end..end, Node::range);
        let text = |from, to| &last.text()[from - last.range().start..to - last.range().start];
        let after_name = text(gap.end, end).trim_start_matches([' ', ':']);
        let before_name = Some(text(last.range().start, gap.start)).filter(|&it| it != "mut ");
        let parts = before.iter().map(|node| node.text()).chain(before_name).chain([after_name]);
        Some(Self {
            name: name.map_or("", Node::text).to_owned(),
            type_name: parts.flat_map(str::split_whitespace).collect(),
            has_default: default.is_some(),
        })
    }
}

/// The name in a parameter or a declarator, under any stars, brackets and default value.
pub(super) fn declared_name(node: Node) -> Option<Node> {
    let is_name = |kind: &str| kind.ends_with("identifier") || kind.ends_with("_name");
    if is_name(node.kind()) {
        return Some(node);
    }
    let leads_to_name = |child: &Node| {
        ["identifier", "field_identifier"].contains(&child.kind())
            || child.kind().ends_with("declarator")
    };
    let field = ["declarator", "name", "pattern", "left"].iter().find_map(|name| node.field(name));
    declared_name(field.or_else(|| node.children().into_iter().find(leads_to_name))?)
}

/// `name` in lower case and without underscores, so that all naming styles compare as equal.
pub(crate) fn plain(name: &str) -> String {
    name.trim_start_matches("r#").replace('_', "").to_lowercase()
}
