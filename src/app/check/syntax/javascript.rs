//! JavaScript and TypeScript.

use super::{Grammar, Import, Item, Kind, Node, Repeat};

pub(crate) static JAVASCRIPT: Grammar = Grammar {
    parsers: &[
        (|| tree_sitter_javascript::LANGUAGE.into(), false),
        (|| tree_sitter_javascript::LANGUAGE.into(), true),
    ],
    ..FAMILY
};

pub(crate) static TYPESCRIPT: Grammar = Grammar {
    parsers: &[
        (|| tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(), false),
        (|| tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(), true),
        (|| tree_sitter_typescript::LANGUAGE_TSX.into(), false),
    ],
    ..FAMILY
};

const FAMILY: Grammar = Grammar {
    items,
    imports,
    strings: &["string", "template_string", "regex", "jsx_text"],
    ..Grammar::USUAL
};

fn imports(node: Node) -> Vec<Import> {
    let path = match node.kind() {
        "import_statement" | "export_statement" | "import_require_clause" => node.field("source"),
        "call_expression" if ["require", "import"].contains(&node.text_of("function")) => {
            node.field("arguments").and_then(|arguments| arguments.child("string"))
        }
        _ => None,
    };
    Vec::from_iter(path.map(|path| {
        let parts = node.child("import_clause").into_iter().flat_map(Node::descendants);
        let names = parts.filter(|part| part.kind() == "identifier").map(Node::text);
        let import = Import::new(node, path.text(), names);
        Import { is_local: import.path.starts_with('.'), ..import }
    }))
}

fn items(node: Node) -> Vec<Item> {
    let (name, value) = (node.field("name"), node.field("value"));
    match node.kind() {
        "program" | "ERROR" => Item::inside(node, items),
        "export_statement" if value.is_some() => bound(node, node.child("default"), value),
        "export_statement" | "expression_statement" | "lexical_declaration" => {
            Item::within(node, Item::inside(node, items))
        }
        "variable_declaration" => {
            repeating(Repeat::Replaces, Item::within(node, Item::inside(node, items)))
        }
        "variable_declarator" => bound(node, name, value),
        "assignment_expression" => repeating(Repeat::BuildsOn, assigned(node)),
        "function_declaration" => repeating(Repeat::IsHoisted, bound(node, name, Some(node))),
        "class_declaration" | "abstract_class_declaration" => bound(node, name, Some(node)),
        "enum_declaration" if node.child("const").is_some() => vec![Item::named(Kind::Type, node)],
        "internal_module" | "module" => vec![Item::scope(Kind::Namespace, node, items)],
        "statement_block" => {
            let block = Item::new(Kind::Namespace, node, None);
            vec![Item { members: Item::inside(node, items), body: node.range(), ..block }]
        }
        "method_definition" => repeating(Repeat::Replaces, bound(node, name, Some(node))),
        "pair" | "field_definition" | "public_field_definition" => {
            let name = name.or(node.field("key")).or(node.field("property"));
            repeating(Repeat::Replaces, bound(node, name, value))
        }
        _ => Vec::new(),
    }
}

fn repeating(repeat: Repeat, items: Vec<Item>) -> Vec<Item> {
    items.into_iter().map(|item| Item { repeat, ..item }).collect()
}

/// The item by which `node` gives a `name` to a `value`.
fn bound(node: Node, name: Option<Node>, value: Option<Node>) -> Vec<Item> {
    let mut item = Item::new(Kind::Variable, node, name.filter(|name| name.children().is_empty()));
    let Some(value) = value else { return vec![item] };
    let body = value.field("body");
    match value.kind() {
        "function_declaration" | "function_expression" | "arrow_function" | "method_definition" => {
            item.kind =
                Kind::function(value.field("parameters").or(value.field("parameter")), None);
            if is_class_name(&item.name) {
                let mut statements = body.map_or(vec![], Node::children);
                statements.retain(|statement| statement.text().starts_with("this."));
                item.members = statements.into_iter().flat_map(items).collect();
            }
        }
        "class" | "class_declaration" | "abstract_class_declaration" => {
            item.kind = Kind::Type;
            item.members = body.map_or(vec![], |body| Item::inside(body, items));
        }
        "object" if is_class_name(&item.name) => item.members = Item::inside(value, items),
        _ => {}
    }
    vec![item]
}

/// A constructor function or an object stands for a class if it is named like one.
fn is_class_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_uppercase() || first == '_')
        || name.starts_with("solution")
}

/// What an assignment to a name, a prototype or the module's exports defines.
fn assigned(node: Node) -> Vec<Item> {
    let (Some(target), Some(value)) = (node.field("left"), node.field("right")) else {
        return Vec::new();
    };
    let (object, name) = (target.text_of("object"), target.field("property").unwrap_or(target));
    let is_exports = target.text() == "module.exports";
    let mut found = bound(node, Some(name), Some(value));
    if value.kind() == "object" && (is_exports || name.text() == "prototype") {
        let statement = Item::new(Kind::Statement, node, None);
        found = vec![Item { members: Item::inside(value, items), ..statement }];
    } else if is_exports && let Some(own_name) = value.field("name") {
        found.retain(Item::is_function);
        found.extend(bound(node, Some(own_name), Some(value)));
    } else if value.kind() == "assignment_expression" {
        found.extend(assigned(value));
    }
    let class = object.strip_suffix(".prototype").or(is_class_name(object).then_some(object));
    for item in &mut found {
        item.owner = class.map(String::from);
        // `a.f` is no other declaration of `f`.
        item.overload = object.to_owned();
    }
    found
}
