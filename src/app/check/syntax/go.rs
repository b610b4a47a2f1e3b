//! Go.

use super::{Grammar, Import, Item, Kind, Node, Parameter};

pub(crate) static GO: Grammar = Grammar {
    parsers: &[(|| tree_sitter_go::LANGUAGE.into(), false)],
    items,
    imports,
    strings: &["interpreted_string_literal", "raw_string_literal", "rune_literal"],
    ..Grammar::USUAL
};

fn imports(node: Node) -> Vec<Import> {
    if node.kind() != "import_declaration" {
        return Vec::new();
    }
    let import = |spec: Node| {
        let path = spec.text_of("path").trim_matches(['"', '`']);
        // The package in `math/rand/v2` is `rand`.
        let is_version =
            |part: &str| part.strip_prefix('v').is_some_and(|n| n.parse::<u8>().is_ok());
        let name = spec.field("name").map(Node::text);
        let name = name.or_else(|| path.rsplit('/').find(|part| !is_version(part)));
        let statement = if node.child("import_spec").is_some() { node } else { spec };
        Import::new(statement, path, name.filter(|name| ![".", "_"].contains(name)))
    };
    node.descendants().filter(|inner| inner.kind() == "import_spec").map(import).collect()
}

fn items(node: Node) -> Vec<Item> {
    let named = |kind: Kind| {
        let names = node.fields("name").into_iter().filter(|name| name.kind() != ",");
        let names = names.map(|name| Some(name).filter(|name| name.text() != "_"));
        names.map(|name| Item::new(kind.clone(), node, name)).collect()
    };
    match node.kind() {
        "source_file" | "ERROR" | "var_spec_list" => Item::inside(node, items),
        "package_clause" => vec![Item::new(Kind::Package, node, node.children().pop())],
        "var_declaration" | "const_declaration" | "type_declaration" => {
            Item::within(node, Item::inside(node, items))
        }
        "var_spec" | "const_spec" => named(Kind::Variable),
        "type_spec" | "type_alias" => named(Kind::Type),
        "function_declaration" if node.text_of("name") == "init" => {
            vec![Item { is_initialiser: true, ..Item::new(Kind::Statement, node, None) }]
        }
        "function_declaration" | "method_declaration" => vec![function(node)],
        _ => Vec::new(),
    }
}

fn function(node: Node) -> Item {
    let mut parameters = Vec::new();
    // Several parameters may share a type.
    for group in node.field("parameters").map_or(vec![], Node::children) {
        let mut names = Vec::from_iter(group.fields("name").into_iter().map(Node::text));
        names.resize(names.len().max(1), "");
        parameters.extend(names.into_iter().map(|name| Parameter {
            name: name.to_owned(),
            type_name: group.text_of("type").split_whitespace().collect(),
            has_default: false,
        }));
    }
    let result = node.field("result").map(|result| result.text().to_owned());
    let mut receiver = node.field("receiver").into_iter().flat_map(Node::descendants);
    let owner = receiver.find(|part| part.kind() == "type_identifier").map(|it| it.text().into());
    Item { owner, ..Item::named(Kind::Function { parameters, result }, node) }
}
