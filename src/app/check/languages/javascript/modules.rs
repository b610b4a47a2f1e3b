//! Respelling `import` and `export`, so that the loader can run a file as the body of a function,
//! and see all that it declares. No line moves.

use crate::app::check::source::{Edits, Source};
use crate::app::check::syntax::Node;

pub(in super::super) fn to_function_body(source: &Source, edits: &mut Edits) {
    let tree = (source.has("import") || source.has("export")).then(|| source.tree()).flatten();
    let Some(root) = tree.as_ref().map(|tree| tree.root()) else { return };
    for statement in root.children() {
        match statement.kind() {
            "import_statement" => edits.replace(statement.range(), as_declaration(statement)),
            "export_statement" => respell_export(statement, edits),
            // The parser takes it for a name at the end of a line.
            _ if statement.text() == "export" => edits.blank(statement.range()),
            _ => {}
        }
    }
    for node in root.descendants() {
        match node.kind() {
            "import" => edits.replace(node.range(), "tttImport"),
            "meta_property" if node.text().starts_with("import") => {
                edits.replace(node.range(), "tttMeta")
            }
            _ => {}
        }
    }
}

fn respell_export(export: Node, edits: &mut Edits) {
    let before = |inner: Node| export.range().start..inner.range().start;
    match (export.field("declaration"), export.field("value")) {
        (Some(declaration), _) => edits.blank(before(declaration)),
        (_, Some(value)) => edits.replace(before(value), "exports.default = "),
        // `export { a, b }` and `export * from "c"` declare nothing.
        _ if !export.has_error() => edits.replace(export.range(), ";"),
        _ => {}
    }
}

/// The statement that loads what `import` does, and declares the same names.
fn as_declaration(import: Node) -> String {
    if import.child("type").is_some() {
        return ";".to_owned();
    }
    let module = format!("await tttImport({})", import.text_of("source"));
    let Some(clause) = import.child("import_clause") else { return format!("{module};") };
    let patterns = clause.children().into_iter().map(|part| match part.kind() {
        "named_imports" => {
            let names = part.children().into_iter().filter(|name| name.child("type").is_none());
            let names = names.map(|name| match name.field("alias") {
                Some(alias) => format!("{}: {}", name.text_of("name"), alias.text()),
                None => name.text().to_owned(),
            });
            format!("{{ {} }}", Vec::from_iter(names).join(", "))
        }
        "namespace_import" => part.child("identifier").map_or("", Node::text).to_owned(),
        _ => format!("{{ default: {} }}", part.text()),
    });
    format!(
        "const {};",
        Vec::from_iter(patterns.map(|names| format!("{names} = {module}"))).join(", ")
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::check::syntax::JAVASCRIPT;

    #[test]
    fn imports_and_exports_are_respelled_on_their_own_lines() {
        for (text, expected) in [
            ("export { a };", ";"),
            ("export * from 'a';", ";"),
            ("export const a = 1;", "const a = 1;"),
            ("export default class A {}", "class A {}"),
            ("export async function f() {}", "async function f() {}"),
            ("export default (a) => a", "exports.default = (a) => a"),
            ("import 'a';", "await tttImport('a');"),
            ("import * as a from 'b'", "const a = await tttImport('b');"),
            ("import a from 'b'", "const { default: a } = await tttImport('b');"),
            ("import {\n a as b, // c\n} from 'd'", "const { a: b } = await tttImport('d');"),
            ("import(import.meta.url)", "tttImport(tttMeta.url)"),
        ] {
            let source = Source::new(text, &JAVASCRIPT);
            let mut edits = source.edits();
            to_function_body(&source, &mut edits);
            let body = String::from_utf8(edits.apply()).unwrap();
            assert_eq!(Vec::from_iter(body.split_whitespace()).join(" "), expected);
            assert_eq!(body.matches('\n').count(), text.matches('\n').count());
        }
    }
}
