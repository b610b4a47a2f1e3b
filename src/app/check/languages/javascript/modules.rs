//! Respelling `import` and `export`, so that the loader can run a file as the body of a function,
//! and see all that it declares. No line moves.

use crate::app::check::source::{SourceCode, regex};

/// `export { a, b }` or `export * from "c"`, which declare nothing.
const EXPORT_LIST: &str = r#"(?x)
    ^ [\ \t]* export \s* (?: \{ [^}]* \} | \* )
    (?: \s* from \s* "+ )?"#;

/// The start of an export that declares a name.
const EXPORTED_DECLARATION: &str = r"(?x)
    \b export \s+ (?: default \s+ )?
    (?: const | let | var
      | class \s+ \w
      | (?: async \s+ )? function \s+ \w
      | function \s* \*
    )";

/// The parts of `import a, { b as c } from "d"` or of `import * as a from "d"`.
const IMPORT_PARTS: &str = r#"(?xs)
    \A import \s* (?<default> [\w$]* ) \s* ,? \s*
    (?: \* \s* as \b )? (?<others> .*? )
    from \s* (?<module> ["'] .* )"#;

pub(in super::super) fn to_function_body(source: &mut SourceCode) {
    source.blank_all(EXPORT_LIST);
    source.rewrite(EXPORTED_DECLARATION, |export| {
        regex(r"\Aexport(\s+)(?:default)?").replace(export, "$1").into_owned()
    });
    source.rewrite(r"\bexport\s+default\b", |export| on_as_many_lines(export, "exports.default ="));
    source.rewrite(r"\bimport\.meta\b", |_| "tttMeta".to_owned());
    source.rewrite(r"\bimport\(", |_| "tttImport(".to_owned());
    source.rewrite(r#"\bimport[ \t]*"+"#, |import| {
        format!("await tttImport({})", &import["import".len()..])
    });
    source.rewrite(r#"\bimport\b[\w\s{},*$]+\bfrom\s*"+"#, as_declaration);
}

/// The `const` that declares the names which `import` does.
fn as_declaration(import: &str) -> String {
    let parts = regex(IMPORT_PARTS).captures(import).expect("it is an import with a `from`");
    let mut patterns = Vec::new();
    if !parts["default"].is_empty() {
        patterns.push(format!("{{ default: {} }}", &parts["default"]));
    }
    let others = regex(r"//.*").replace_all(&parts["others"], "");
    if !others.trim().is_empty() {
        patterns.push(others.replace(" as ", ": ").replace('\n', " "));
    }
    let bindings =
        patterns.iter().map(|names| format!("{names} = await tttImport({})", &parts["module"]));
    on_as_many_lines(import, &format!("const {};", Vec::from_iter(bindings).join(", ")))
}

/// `new`, and then the line ends that `old` had.
fn on_as_many_lines(old: &str, new: &str) -> String {
    new.to_owned() + &"\n".repeat(old.matches('\n').count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_and_exports_are_respelled_on_their_own_lines() {
        for (text, expected) in [
            ("export { a };", ";"),
            ("export * from 'a';", ";"),
            ("export const a = 1;", "const a = 1;"),
            ("export default class A {}", "class A {}"),
            ("export async function f() {}", "async function f() {}"),
            ("export default (a) => a", "exports.default = (a) => a"),
            ("import 'a';", "await tttImport( 'a');"),
            ("import * as a from 'b'", "const a = await tttImport('b');"),
            ("import a from 'b'", "const { default: a } = await tttImport('b');"),
            ("import {\n a as b, // c\n} from 'd'", "const { a: b, } = await tttImport('d');"),
            ("import(import.meta.url)", "tttImport(tttMeta.url)"),
        ] {
            let mut source = SourceCode::new(text, &super::super::NON_CODE);
            to_function_body(&mut source);
            assert_eq!(Vec::from_iter(source.text().split_whitespace()).join(" "), expected);
            assert_eq!(source.text().matches('\n').count(), text.matches('\n').count());
        }
    }
}
