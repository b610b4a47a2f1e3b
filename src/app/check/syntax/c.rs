//! C and C++.

use std::iter::successors;
use std::ops::Range;

use super::definition::declared_name;
use super::{Grammar, Import, Item, Kind, Node};

pub(crate) static C: Grammar =
    Grammar { parsers: &[(|| tree_sitter_c::LANGUAGE.into(), false)], ..FAMILY };

pub(crate) static CPP: Grammar = Grammar {
    parsers: &[
        (|| tree_sitter_cpp::LANGUAGE.into(), false),
        (|| tree_sitter_cpp::LANGUAGE.into(), true),
    ],
    ..FAMILY
};

const FAMILY: Grammar = Grammar {
    items,
    imports,
    strings: &["string_literal", "raw_string_literal", "char_literal"],
    ignored: disabled,
    ..Grammar::USUAL
};

/// What `#if 0` turns off.
fn disabled(node: Node) -> Option<Range<usize>> {
    (node.kind() == "preproc_if" && node.text_of("condition") == "0").then(|| {
        let end = node.field("alternative").map_or(node.range().end, |other| other.range().start);
        node.range().start..end
    })
}

fn imports(node: Node) -> Vec<Import> {
    let path = (node.kind() == "preproc_include").then(|| node.field("path")).flatten();
    Vec::from_iter(path.map(|path| Import {
        is_local: path.kind() != "system_lib_string",
        range: node.range().start..path.range().end,
        ..Import::new(node, path.text(), [])
    }))
}

fn items(node: Node) -> Vec<Item> {
    match node.kind() {
        "preproc_if" if disabled(node).is_some() => node.field("alternative").map_or(vec![], items),
        "translation_unit" | "ERROR" | "linkage_specification" | "declaration_list" => block(node),
        "preproc_if" | "preproc_ifdef" | "preproc_elif" | "preproc_else" => block(node),
        "template_declaration" => Item::within(node, block(node)),
        "namespace_definition" => vec![Item::scope(Kind::Namespace, node, items)],
        "class_specifier" | "struct_specifier" | "union_specifier" | "enum_specifier" => {
            Vec::from_iter(node.field("body").map(|_| Item::scope(Kind::Type, node, items)))
        }
        "alias_declaration" => vec![Item::named(Kind::Type, node)],
        "function_definition" | "declaration" | "field_declaration" | "type_definition" => {
            let mut found = Item::within(node, node.field("type").map_or(vec![], items));
            found.extend(node.fields("declarator").into_iter().filter_map(|it| declared(node, it)));
            found
        }
        _ => Vec::new(),
    }
}

/// The items in `node`. The parser takes `main() {}` and `TEST_CASE("a") {}` for a call and a block.
fn block(node: Node) -> Vec<Item> {
    let children = node.children();
    let untyped = |at: usize| {
        let body = children.get(at + 1).filter(|next| next.kind() == "compound_statement")?.range();
        let call = children[at].child("call_expression")?;
        let function = Item::new(Kind::function(None, None), call, call.field("function"));
        Some(vec![Item { range: call.range().start..body.end, body, ..function }])
    };
    (0..children.len()).flat_map(|at| untyped(at).unwrap_or_else(|| items(children[at]))).collect()
}

/// What one `declarator` of the statement `node` declares.
fn declared(node: Node, declarator: Node) -> Option<Item> {
    let is_declarator = |inner: &Node| inner.kind().ends_with("declarator");
    // In `int (*f)(void)`, it is a variable that points to one.
    let function =
        successors(Some(declarator), |outer| outer.children().into_iter().find(is_declarator))
            .filter(|inner| inner.kind() == "function_declarator")
            .find(|function| !function.text().starts_with("(*"));
    let kind = match function {
        _ if node.kind() == "type_definition" => Kind::Type,
        Some(function) if node.kind() == "function_definition" => {
            Kind::function(function.field("parameters"), node.field("type"))
        }
        None if !node.text().starts_with("extern") => Kind::Variable,
        _ => Kind::Prototype,
    };
    let (mut name, mut scopes) = (declared_name(declarator)?, Vec::new());
    while name.kind() == "qualified_identifier" {
        scopes.push(name.text_of("scope"));
        name = name.field("name")?;
    }
    let mut item = Item::new(kind, node, Some(name)).overloaded();
    item.owner = (!scopes.is_empty()).then(|| scopes.join("::"));
    item.overload.extend(function.and_then(|it| it.child("type_qualifier")).map(Node::text));
    Some(item)
}
