//! C#.

use super::{Grammar, Import, Item, Kind, Node, Parameter};

pub(crate) static CSHARP: Grammar = Grammar {
    parsers: &[(|| tree_sitter_c_sharp::LANGUAGE.into(), false)],
    items,
    imports,
    strings: &[
        "string_literal",
        "verbatim_string_literal",
        "raw_string_literal",
        "interpolated_string_expression",
        "character_literal",
    ],
    reserved: &[
        "base", "bool", "case", "catch", "char", "checked", "class", "const", "double", "else",
        "event", "finally", "fixed", "in", "int", "is", "lock", "long", "new", "object",
        "operator", "out", "params", "public", "ref", "return", "static", "string", "switch",
    ],
    is_error: |node| {
        let is_access = |it: &Node| ["public", "private", "protected"].contains(&it.text());
        node.kind().starts_with("local_") && node.children().iter().any(is_access)
    },
    ..Grammar::USUAL
};

fn imports(node: Node) -> Vec<Import> {
    let path = (node.kind() == "using_directive").then(|| node.children().pop()).flatten();
    Vec::from_iter(
        path.map(|path| Import::new(node, path.text(), node.field("name").map(Node::text))),
    )
}

fn items(node: Node) -> Vec<Item> {
    match node.kind() {
        "compilation_unit" | "ERROR" => Item::inside(node, items),
        "namespace_declaration" => vec![Item::scope(Kind::Namespace, node, items)],
        "file_scoped_namespace_declaration" => {
            let start = node.child(";").map_or(node.range().end, |sign| sign.range().start);
            let (body, members) = (start..node.range().end, Item::inside(node, items));
            vec![Item { body, members, ..Item::named(Kind::Namespace, node) }]
        }
        "class_declaration" | "struct_declaration" | "record_declaration" => vec![class(node)],
        "interface_declaration" | "enum_declaration" | "delegate_declaration" => {
            vec![Item::named(Kind::Type, node)]
        }
        "global_statement" => match node.child("local_function_statement") {
            Some(function) => items(function),
            None => vec![Item::new(Kind::Statement, node, None)],
        },
        "method_declaration" | "constructor_declaration" | "local_function_statement" => {
            let result = node.field("returns").or(node.field("type"));
            let function = Kind::function(node.field("parameters"), result);
            let kind = if node.field("body").is_some() { function } else { Kind::Prototype };
            let is_initialiser = result.is_none() || has_modifier(node, "partial");
            vec![Item { is_initialiser, ..Item::named(kind, node).overloaded() }]
        }
        "property_declaration" => vec![Item::named(Kind::Variable, node)],
        "field_declaration" => {
            let declarators = node.child("variable_declaration").map_or(vec![], Node::children);
            let declarators =
                declarators.into_iter().filter(|it| it.kind().ends_with("declarator"));
            declarators.map(|it| Item::new(Kind::Variable, node, it.field("name"))).collect()
        }
        _ => Vec::new(),
    }
}

/// A class. Each of its public properties and fields is a function of what its constructor takes.
fn class(node: Node) -> Item {
    let kind = if has_modifier(node, "partial") { Kind::Extension } else { Kind::Type };
    let members = node.field("body").map_or(vec![], Node::children);
    let constructors = members.iter().filter(|member| member.kind() == "constructor_declaration");
    let lists = node.child("parameter_list").into_iter();
    let lists = lists.chain(constructors.filter_map(|constructor| constructor.field("parameters")));
    let parameters = lists.map(Parameter::list).find(|list| !list.is_empty());

    let mut class = Item { members: Vec::new(), ..Item::named(kind, node) };
    for &member in &members {
        for mut item in items(member) {
            if let (Kind::Variable, Some(parameters)) = (&item.kind, parameters.clone())
                && has_modifier(member, "public")
            {
                let result = member.child("variable_declaration").unwrap_or(member).text_of("type");
                item.kind = Kind::Function { parameters, result: Some(result.to_owned()) };
            }
            class.members.push(item);
        }
    }
    class
}

fn has_modifier(node: Node, word: &str) -> bool {
    node.children().iter().any(|child| child.kind() == "modifier" && child.text() == word)
}
