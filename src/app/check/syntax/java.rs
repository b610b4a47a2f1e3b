//! Java.

use super::{Grammar, Import, Item, Kind, Node};

pub(crate) static JAVA: Grammar = Grammar {
    parsers: &[(|| tree_sitter_java::LANGUAGE.into(), false)],
    items,
    imports,
    strings: &["string_literal", "character_literal"],
    reserved: &["case", "catch", "class", "else", "finally", "int", "public", "return", "static"],
    ..Grammar::USUAL
};

fn imports(node: Node) -> Vec<Import> {
    let path = (node.kind() == "import_declaration").then(|| node.child("scoped_identifier"));
    let path = path.and_then(|scoped| scoped.or(node.child("identifier")));
    Vec::from_iter(path.map(|path| {
        let name = node.child("asterisk").is_none().then(|| path.text_of("name"));
        Import::new(node, path.text(), name)
    }))
}

fn items(node: Node) -> Vec<Item> {
    match node.kind() {
        "program" | "ERROR" | "enum_body_declarations" => Item::inside(node, items),
        "package_declaration" => vec![Item::new(Kind::Package, node, node.children().pop())],
        "class_declaration"
        | "interface_declaration"
        | "enum_declaration"
        | "record_declaration"
        | "annotation_type_declaration" => vec![Item::scope(Kind::Type, node, items)],
        "method_declaration" | "constructor_declaration" if node.field("body").is_some() => {
            let kind = Kind::function(node.field("parameters"), node.field("type"));
            vec![Item::named(kind, node).overloaded()]
        }
        "field_declaration" | "local_variable_declaration" => {
            let names = node.fields("declarator").into_iter().map(|it| it.field("name"));
            names.map(|name| Item::new(Kind::Variable, node, name)).collect()
        }
        _ => Vec::new(),
    }
}
