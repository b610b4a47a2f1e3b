//! Ruby.

use super::{Grammar, Import, Item, Kind, Node, Repeat};

pub(crate) static RUBY: Grammar = Grammar {
    parsers: &[(|| tree_sitter_ruby::LANGUAGE.into(), false)],
    items,
    imports,
    strings: &["string", "bare_string", "heredoc_content", "regex"],
    // It is what follows `__END__`.
    ignored: |node| (node.kind() == "uninterpreted").then(|| node.range()),
    ..Grammar::USUAL
};

fn imports(node: Node) -> Vec<Import> {
    let is_import = node.kind() == "call"
        && ["require", "require_relative", "load"].contains(&node.text_of("method"));
    let path = is_import.then(|| node.field("arguments")?.child("string")).flatten();
    Vec::from_iter(path.map(|path| {
        let is_local = node.text_of("method") == "require_relative";
        Import { is_local, ..Import::new(node, path.text(), []) }
    }))
}

fn items(node: Node) -> Vec<Item> {
    let item = match node.kind() {
        "program" | "ERROR" | "body_statement" | "singleton_class" | "argument_list" => {
            return Item::inside(node, items);
        }
        // As in `private def a`.
        "call" => return Item::within(node, node.field("arguments").map_or(vec![], items)),
        "assignment" => return assigned(node),
        "module" => Item::scope(Kind::Namespace, node, items),
        "class" => Item::scope(Kind::Extension, node, items),
        "method" | "singleton_method" => Item {
            overload: node.text_of("object").to_owned(),
            ..Item::named(Kind::function(node.field("parameters"), None), node)
        },
        "if" | "unless" | "then" | "else" | "begin" => {
            Item { members: Item::inside(node, items), ..Item::new(Kind::Statement, node, None) }
        }
        _ => return Vec::new(),
    };
    vec![Item { repeat: Repeat::Replaces, ..item }]
}

fn assigned(node: Node) -> Vec<Item> {
    let Some(left) = node.field("left") else { return Vec::new() };
    let targets = if left.kind() == "left_assignment_list" { left.children() } else { vec![left] };
    let item = |target: Node| {
        // Only a constant is set once for each attempt. Any other variable may be changed.
        let repeat = if target.kind() == "constant" { Repeat::Replaces } else { Repeat::BuildsOn };
        Item { repeat, ..Item::new(Kind::Variable, node, Some(target)) }
    };
    targets.into_iter().filter(|target| target.children().is_empty()).map(item).collect()
}
