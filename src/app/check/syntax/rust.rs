//! Rust.

use std::ops::Range;

use super::{Grammar, Import, Item, Kind, Node};

pub(crate) static RUST: Grammar = Grammar {
    parsers: &[(|| tree_sitter_rust::LANGUAGE.into(), false)],
    items,
    imports,
    strings: &["string_literal", "raw_string_literal", "char_literal"],
    ..Grammar::USUAL
};

/// The range of `node`, with the attributes before it.
fn with_attributes(node: Node) -> Range<usize> {
    let before = std::iter::successors(node.previous(), |node| node.previous());
    let is_attached = |it: &Node| it.kind() == "attribute_item" || it.kind().ends_with("comment");
    before.take_while(is_attached).last().unwrap_or(node).range().start..node.range().end
}

fn imports(node: Node) -> Vec<Import> {
    let (path, mut names) = match node.kind() {
        "use_declaration" => {
            let names = node.field("argument").and_then(bound_names);
            (node.text_of("argument").trim_start_matches("::"), names.unwrap_or_default())
        }
        "mod_item" | "extern_crate_declaration" if node.field("body").is_none() => {
            (node.text_of("name"), vec![node.text_of("name")])
        }
        // It ties the file to a nightly compiler, as the others tie it to a crate.
        "inner_attribute_item" if node.text().starts_with("#![feature") => (node.text(), vec![]),
        _ => return Vec::new(),
    };
    // Traits and macros are used without these names.
    let brings_macros = node.previous().is_some_and(|before| before.text() == "#[macro_use]");
    if brings_macros || path.starts_with("std::") || path.starts_with("core::") {
        names.clear();
    }
    let (is_local, range) = (node.kind() == "mod_item", with_attributes(node));
    vec![Import { is_local, range, ..Import::new(node, path, names) }]
}

/// The names that a part of a `use` declares, unless it has a `*` or a `self`.
fn bound_names(node: Node<'_>) -> Option<Vec<&str>> {
    match node.kind() {
        "identifier" => Some(vec![node.text()]),
        "use_list" => {
            Some(node.children().into_iter().map(bound_names).collect::<Option<Vec<_>>>()?.concat())
        }
        _ => bound_names(["alias", "list", "name"].iter().find_map(|field| node.field(field))?),
    }
}

fn items(node: Node) -> Vec<Item> {
    let item = match node.kind() {
        "source_file" | "ERROR" => return Item::inside(node, items),
        "function_item" => {
            Item::named(Kind::function(node.field("parameters"), node.field("return_type")), node)
        }
        "mod_item" if node.field("body").is_some() => Item::scope(Kind::Namespace, node, items),
        "impl_item" => {
            let class = node.field("type").map(|class| class.field("type").unwrap_or(class));
            let members = Item::scope(Kind::Extension, node, items).members;
            let overload = node.text_of("trait").to_owned();
            Item { overload, members, ..Item::new(Kind::Extension, node, class) }
        }
        "struct_item" | "enum_item" | "union_item" | "trait_item" | "type_item" => {
            Item::named(Kind::Type, node)
        }
        "const_item" | "static_item" | "macro_definition" => Item::named(Kind::Variable, node),
        _ => return Vec::new(),
    };
    vec![Item { range: with_attributes(node), ..item }]
}
