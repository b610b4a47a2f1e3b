use super::Source;
use crate::app::check::syntax::{C, JAVA, PYTHON, RUST};

/// The lines of `text`, with single spaces between words.
fn lines(text: &str) -> Vec<String> {
    text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
}

#[test]
fn comments_and_strings_are_masked_byte_for_byte() {
    let masked = Source::new("char *a = \"é//\"; /* {\n*/ int b = '{'; // \"", &C);
    assert_eq!(masked.code, "char *a = \"\"\"\"\"\";     \n   int b = \"\"\";     ");
}

#[test]
fn code_inside_a_string_is_code_and_so_is_a_macro() {
    assert!(Source::new("a = f'b {input()}'", &PYTHON).has("input ("));
    let macros = Source::new("#define READ scanf(\"getchar()\")\n#if 0\nint gets;\n#endif\n", &C);
    assert_eq!(["scanf", "getchar", "gets"].map(|name| macros.has(name)), [true, false, false]);
}

#[test]
fn a_shebang_is_dropped_and_an_attribute_is_not() {
    assert_eq!(
        lines(Source::new("#!/usr/bin/env run\nfn a() {}", &RUST).text()),
        ["", "fn a() {}"]
    );
    assert_eq!(Source::new("#![allow(unused)]", &RUST).text(), "#![allow(unused)]");
}

#[test]
fn a_phrase_is_found_as_whole_tokens() {
    let has = |code| Source::new(code, &JAVA).has("System . in");
    assert!(has("f(System\n    .in);"));
    assert!(!has("f(System.index, MySystem.in);"));
}

#[test]
fn bytes_that_are_not_utf_8_are_kept_through_an_edit() {
    let source = Source::new(*b"int z\xfcge; int b;", &C);
    assert_eq!(source.items[0].name, "z_ge");
    let mut edits = source.edits();
    edits.insert(source.items[1].at, "a, ");
    assert_eq!(edits.apply(), b"int z\xfcge; int a, b;");
}

#[test]
fn no_edit_moves_a_line() {
    let source = Source::new("import a.\nB;\nint f() {}", &JAVA);
    let mut edits = source.edits();
    edits.enclose(source.preamble_end(source.items[0].at), " class A {", "}");
    edits.replace(source.imports[0].range.clone(), "import c.D;");
    let edited = String::from_utf8(edits.apply()).unwrap();
    assert_eq!(lines(&edited), ["import c.D;", "class A {", "int f() {}", "}"]);
}

#[test]
fn a_message_quotes_the_line_as_it_was_saved() {
    let requoted = |message| Source::new("int x", &JAVA).requoted("import b; int x", message);
    assert_eq!(
        requoted("A:1: error\nimport b; int x\n              ^"),
        "A:1: error\nint x\n    ^"
    );
    assert_eq!(requoted("1 | import b; int x\n  |               ^"), "1 | int x\n  |     ^");
}

#[test]
fn only_marked_code_and_standard_imports_are_submitted() {
    let marked = |text| Source::new(text, &JAVA).marked().map(|source| lines(source.text()));
    let file = "import java.time.Year;\nimport a.B;\n// @leet start\nint a;\n// @leet end\nint b;";
    assert_eq!(marked(file).unwrap(), ["import java.time.Year;", "", "", "int a;", "", ""]);
    assert_eq!(marked("// @leet start\nint a;"), None);
    assert_eq!(marked("String a = \"@leet start\", b = \"@leet end\";"), None);
}

#[test]
fn a_huge_or_deep_or_broken_file_is_outlined_without_a_panic() {
    let deep = "class A { ".repeat(5_000) + &"}".repeat(5_000);
    assert!(!Source::new(deep, &JAVA).has_syntax_errors);
    let broken = Source::new("int ) ( ] ".repeat(60_000), &JAVA);
    assert!(broken.has_syntax_errors);
    assert_eq!(broken.requoted(&format!("import a; {}", broken.text()), "error"), "error");
}
