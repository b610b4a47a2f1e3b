//! Python 3, and Python 2.

use super::{Grammar, Import, Item, Kind, Node, Repeat};

pub(crate) static PYTHON: Grammar = Grammar {
    parsers: &[(|| tree_sitter_python::LANGUAGE.into(), false)],
    items,
    imports,
    strings: &["string"],
    ignored: |node| is_docstring(node).then(|| node.range()),
    reserved: &[
        "and", "as", "break", "class", "continue", "def", "del", "elif", "else", "except",
        "finally", "for", "from", "global", "if", "import", "in", "is", "not", "or", "pass",
        "raise", "return", "try", "while", "with",
    ],
    is_error: |node| node.kind() == "comparison_operator" && node.child("<>").is_some(),
};

fn is_docstring(node: Node) -> bool {
    node.kind() == "expression_statement" && node.children().iter().all(|it| it.kind() == "string")
}

/// `from a import b` has the path `a.b`, since `b` may be a module.
fn imports(node: Node) -> Vec<Import> {
    if !["import_statement", "import_from_statement"].contains(&node.kind()) {
        return Vec::new();
    }
    let package = node.text_of("module_name");
    let dot = if package.is_empty() || package.ends_with('.') { "" } else { "." };
    let named = node.fields("name").into_iter().map(|imported| {
        let path = imported.field("name").unwrap_or(imported).text();
        let name = imported.field("alias").map(Node::text).or(path.split('.').next());
        Import::new(node, &[package, dot, path].concat(), name)
    });
    named.chain(node.child("wildcard_import").map(|_| Import::new(node, package, []))).collect()
}

fn items(node: Node) -> Vec<Item> {
    let item = match node.kind() {
        "module" | "ERROR" | "block" => return Item::inside(node, items),
        "decorated_definition" | "expression_statement" => {
            return Item::within(node, Item::inside(node, items));
        }
        "assignment" => return assigned(node),
        "function_definition" if node.child("async").is_none() => {
            Item { repeat: Repeat::Replaces, ..Item::named(function(node), node) }
        }
        "class_definition" => class(node),
        // A driver never runs the body of an `if` on `__name__`.
        "if_statement" if node.text_of("condition").contains("__name__") => return Vec::new(),
        "if_statement" | "elif_clause" | "else_clause" | "try_statement" | "except_clause"
        | "finally_clause" | "with_statement" => {
            Item { members: Item::inside(node, items), ..Item::new(Kind::Statement, node, None) }
        }
        _ => return Vec::new(),
    };
    vec![item]
}

/// The kind of a function or a lambda.
fn function(node: Node) -> Kind {
    without_receiver(Kind::function(node.field("parameters"), None), &["self", "cls"])
}

/// `kind` without its first parameter, if that has one of `names`.
fn without_receiver(mut kind: Kind, names: &[&str]) -> Kind {
    if let Kind::Function { parameters, .. } = &mut kind
        && parameters.first().is_some_and(|first| names.contains(&&*first.name))
    {
        parameters.remove(0);
    }
    kind
}

/// A class, whose constructor shows what its methods call `self`.
fn class(node: Node) -> Item {
    let mut class = Item::scope(Kind::Type, node, items);
    class.repeat = repeat(&class.name, node.field("superclasses"));
    let methods = node.field("body").map_or(vec![], Node::children);
    let constructor = methods.iter().find(|method| method.text_of("name") == "__init__");
    let receiver = constructor.and_then(|it| it.field("parameters")?.child("identifier"));
    for member in &mut class.members {
        member.kind = without_receiver(member.kind.clone(), receiver.map(Node::text).as_slice());
    }
    class
}

fn assigned(node: Node) -> Vec<Item> {
    let (Some(left), Some(value)) = (node.field("left"), node.field("right")) else {
        return Vec::new();
    };
    let kind = if value.kind() == "lambda" { function(value) } else { Kind::Variable };
    let targets = if left.kind() == "pattern_list" { left.children() } else { vec![left] };
    let targets = targets.into_iter().filter(|it| ["identifier", "attribute"].contains(&it.kind()));
    let item = |target: Node| Item {
        owner: target.field("object").map(|owner| owner.text().to_owned()),
        repeat: repeat(target.text(), Some(value)),
        ..Item::new(kind.clone(), node, target.field("attribute").or(Some(target)))
    };
    targets.map(item).collect()
}

/// How a declaration of `name` that evaluates `value` treats an earlier one.
fn repeat(name: &str, value: Option<Node>) -> Repeat {
    let is_used = value.into_iter().flat_map(Node::descendants).any(|part| part.text() == name);
    if is_used { Repeat::BuildsOn } else { Repeat::Replaces }
}
