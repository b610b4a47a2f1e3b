use std::fs;

use tempfile::TempDir;

use super::*;
use crate::app::check::languages::dependencies::Target;
use crate::app::check::languages::paths::relative;
use crate::app::check::languages::{Language, Listing};

fn code(source: &Source) -> String {
    Vec::from_iter(source.text().split_whitespace()).join(" ")
}

/// What the first of `files` needs, as the path and the code of each other file. A `!` comes first
/// if it must not be judged without them.
fn needs(files: &[(&str, &str)]) -> String {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        fs::write(folder.path().join(path), text).unwrap();
    }
    let path = &folder.path().join(files[0].0);
    let Listing { language, source } = Listing::new(files[0].1, Language::of(path).unwrap());
    let is_other_solution = &|code: &Source| code.has("other_answer");
    let found = needed(Target { language, path, judged: "solve", is_other_solution }, &source);
    let shown =
        found.files.iter().map(|it| format!("{}: {}", relative(&it.path, path), code(&it.source)));
    "!".repeat(found.are_required.into()) + &Vec::from_iter(shown).join(" | ")
}

#[test]
fn only_what_is_used_is_taken_and_what_that_uses() {
    let files = [
        ("mine.go", "func solve() { a() }"),
        ("a.go", "func a() { b() }\nfunc unused() { c() }"),
        ("b.go", "func b() {}"),
        ("c.go", "func c() {}"),
    ];
    assert_eq!(needs(&files), "a.go: func a() { b() } | b.go: func b() {}");
}

#[test]
fn the_file_that_is_named_for_a_class_is_believed() {
    let mine = ("S.java", "class S { int solve() { Lines.a(); } }");
    let files = [mine, ("A.java", "class Lines { int a; }"), ("Lines.java", "class Lines { }")];
    assert_eq!(needs(&files), "Lines.java: class Lines { }");
}

#[test]
fn a_part_of_its_class_is_taken_for_a_member_that_is_used() {
    let mine = ("S.cs", "partial class S { int Solve() => Help(); }");
    let part = "partial class S { int Help() => 1; }";
    let files = [mine, ("A.cs", "partial class S { int Other() => 1; }"), ("B.cs", part)];
    assert_eq!(needs(&files), format!("B.cs: {part}"));
}

#[test]
fn a_module_is_followed_from_the_root_of_its_crate() {
    let mine = ("mine.rs", "fn solve() { crate::util::help() }");
    let files = [mine, ("lib.rs", "mod other; mod util;"), ("util.rs", "pub fn help() {}")];
    assert_eq!(needs(&files), "lib.rs: mod util; | util.rs: pub fn help() {}");
}

#[test]
fn a_file_that_defines_a_member_is_linked_and_one_that_only_declares_it_is_not() {
    let files = [
        ("mine.cpp", "#include \"all.h\"\nint solve() { Board board; }"),
        ("all.h", "struct Board { Board(); };"),
        ("a.cpp", "void board(); extern int Board;"),
        ("b.cpp", "Board::Board() { }"),
        ("c.cpp", "Board::Board() { }"),
    ];
    assert_eq!(needs(&files), "b.cpp: Board::Board() { }");
}

#[test]
fn nothing_is_taken_from_another_solution() {
    let with = |first| {
        needs(&[
            ("mine.go", "func solve() { help() }"),
            ("a.go", first),
            ("b.go", "func help() {}"),
        ])
    };
    assert_eq!(with("func solve() {}\nfunc help() {}"), "b.go: func help() {}");
    assert_eq!(with("func other_answer() {}\nfunc help() {}"), "b.go: func help() {}");
}

#[test]
fn an_init_that_changes_the_file_is_required() {
    let with = |other| needs(&[("mine.go", "var n int\nfunc solve() {}"), ("a.go", other)]);
    assert_eq!(with("func init() { n = 1 }"), "!a.go: func init() { n = 1 }");
    assert_eq!(with("func init() { other = 1 }"), "");
    assert_eq!(with("var n int\nfunc init() { n = 1 }"), "");
    assert_eq!(with("func other_answer() {}\nfunc init() { n = 1 }"), "");
}

#[test]
fn a_constructor_in_another_part_is_required() {
    let with = |other| needs(&[("S.cs", "partial class S { int Solve() => 1; }"), ("A.cs", other)]);
    let part = "partial class S { static S() { } }";
    assert_eq!(with(part), format!("!A.cs: {part}"));
    assert_eq!(with("partial class S { static S() { other_answer(); } }"), "");
}

#[test]
fn only_tests_that_parse_and_that_the_solution_does_not_reach_are_left_out() {
    let kept =
        "int solve() { testLine(); } void testLine() { } void unused() { } void testIt() { a = ; }";
    let file = format!("class Test {{ {kept} @Test void t() {{ }} void main() {{ t(); }} }}");
    let Listing { source, .. } = Listing::new(file, Language::named("java").unwrap());
    let tests = unreached::tests(&source, source.definitions.first());
    assert_eq!(code(&source.without(tests)), format!("class Test {{ {kept} }}"));
}
