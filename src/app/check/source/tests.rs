use super::{
    Boundary, CHARACTER, DOUBLE_QUOTED, NonCode, SLASH_COMMENTS, SourceCode, TRIPLE_QUOTED,
};

fn source(text: &str) -> SourceCode {
    let strings = &[TRIPLE_QUOTED, DOUBLE_QUOTED, CHARACTER];
    SourceCode::new(text, &NonCode { comments: SLASH_COMMENTS, strings })
}

/// The lines of its text, with single spaces between words.
fn lines(source: &SourceCode) -> Vec<String> {
    source.text().lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
}

fn statements(text: &str, is_end: fn(Boundary) -> bool) -> Vec<&str> {
    source(text).statements(0..text.len(), is_end).into_iter().map(|range| &text[range]).collect()
}

#[test]
fn comments_and_strings_are_masked_byte_for_byte() {
    let masked = source("a = \"é//\"; /* {\n*/ b('{', 1'000); // \"");
    assert_eq!(masked.code(), "a = \"\"\"\"\"\";     \n   b(\"\"\", 1'000);     ");
}

#[test]
fn a_shebang_is_dropped_and_an_attribute_is_not() {
    assert_eq!(lines(&source("#!/usr/bin/env run\nmain()")), ["", "main()"]);
    assert_eq!(lines(&source("#![allow(unused)]")), ["#![allow(unused)]"]);
}

#[test]
fn brackets_are_matched_past_those_in_strings() {
    let nested = source("f(\")\", [1]) { g { x } }");
    assert_eq!(nested.closing(1), Some(10));
    assert_eq!(nested.open_braces(18), [12, 16]);
    assert_eq!(source("f(x").closing(1), None);
}

#[test]
fn a_declaration_is_blanked_with_its_body_and_no_line_moves() {
    let mut class = source("class A {\n@Test({1}) void t() {\nif (x) { }\n}\nint n; }");
    class.blank_declarations("@Test");
    assert_eq!(lines(&class), ["class A {", "", "", "", "int n; }"]);
}

#[test]
fn code_is_enclosed_after_its_preamble() {
    let mut bare = source("import a;\nint f() {}");
    bare.enclose("import.*;", " class A {", "}");
    assert_eq!(lines(&bare), ["import a; class A {", "int f() {}", "}"]);
}

#[test]
fn a_message_quotes_the_line_as_it_was_saved() {
    let message = "A.java:1: error\nimport b; int x\n              ^";
    let requoted = source("int x").requoted("import b; int x", message);
    assert_eq!(requoted, "A.java:1: error\nint x\n    ^");
}

#[test]
fn only_marked_code_and_standard_imports_are_submitted() {
    let file = "import java.time.Year;\nimport a.B;\n// @leet start\nmine\n// @leet end\ntest";
    assert_eq!(
        lines(&source(file).marked().unwrap())[..4],
        ["import java.time.Year;", "", "", "mine"]
    );
    assert!(!source(file).marked().unwrap().has("test"));
    assert!(source("// @leet start\nmine").marked().is_none());
    assert!(source("\"@leet start\" mine \"@leet end\"").marked().is_none());
}

#[test]
fn a_statement_ends_outside_all_brackets() {
    assert_eq!(
        statements("int[] a = {1}; void f() { for (;;) {} }\nint b; } c;", |end| end
            .is_semicolon_or_brace()),
        ["int[] a = {1};", "void f() { for (;;) {} }", "int b;"]
    );
}

#[test]
fn an_indented_block_holds_its_blank_lines_and_its_strings() {
    assert_eq!(
        statements("def f():\n  a\n\n  \"\"\"\nb\n\"\"\"\nc = [\n1]\nd", |end| end
            .ends_indented_block()),
        ["def f():\n  a\n\n  \"\"\"\nb\n\"\"\"", "c = [\n1]", "d"]
    );
}
