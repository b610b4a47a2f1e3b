use std::fs;

use tempfile::TempDir;

use super::conventions::Project;
use super::paths::relative;
use super::siblings::{Borrower, needed};
use crate::app::check::languages::{Listing, csharp, go, java, rust};
use crate::app::check::source::SourceCode;

/// Each form of the first of `files`, whose last function `solve` is judged: its code, and then the
/// path and the code of each sibling.
fn forms(project: &Project, files: &[(&str, &str)]) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let (path, listing) =
        (folder.path().join(files[0].0), Listing::new(files[0].1, project.language));
    let function = listing.definitions(|name| name == "solve").pop().unwrap();
    let borrower =
        Borrower { path: &path, judged: &function.name, is_rival: &|code| code.has("rival") };
    let code = |source: &SourceCode| Vec::from_iter(source.text().split_whitespace()).join(" ");
    let loan = needed(project, &listing.source, borrower);
    let forms =
        project.forms(&listing.source, Some(&function), borrower, &loan).into_iter().map(|form| {
            let siblings = form.siblings.iter();
            let siblings = siblings.map(|other| {
                format!(" | {}: {}", relative(&other.path, &path), code(&other.source))
            });
            code(&form.source) + &String::from_iter(siblings)
        });
    forms.collect()
}

#[test]
fn more_and_more_is_left_out() {
    let (solve, test, main) = ("int solve() { }", "@Test void t() { }", "void main() { }");
    let file = format!("import a.B; class S {{ {solve} {test} {main} }}");
    assert_eq!(
        forms(&java::PROJECT, &[("S.java", &file)]),
        [
            file.clone(),
            format!("class S {{ {solve} {test} {main} }}"),
            format!("class S {{ {solve} {main} }}"),
            format!("class S {{ {solve} }}"),
        ]
    );
}

#[test]
fn only_what_is_used_is_taken_and_what_that_uses() {
    let mine = "func solve() { a() }";
    let files = [
        ("mine.go", mine),
        ("a.go", "func a() { b() }\nfunc unused() { c() }"),
        ("b.go", "func b() {}"),
        ("c.go", "func c() {}"),
    ];
    assert_eq!(
        forms(&go::PROJECT, &files),
        [mine.to_owned(), format!("{mine} | a.go: func a() {{ b() }} | b.go: func b() {{}}")]
    );
}

#[test]
fn the_file_that_is_named_for_a_class_is_believed() {
    let mine = "class S { int solve() { Lines.a(); } }";
    let files =
        [("S.java", mine), ("A.java", "class Lines { 1 }"), ("Lines.java", "class Lines { 2 }")];
    assert_eq!(
        forms(&java::PROJECT, &files)[1],
        format!("{mine} | Lines.java: class Lines {{ 2 }}")
    );
}

#[test]
fn a_part_of_its_class_is_taken_for_a_member_that_is_used() {
    let (mine, part) =
        ("partial class S { int Solve() => Help(); }", "partial class S { int Help() => 1; }");
    let files = [("S.cs", mine), ("A.cs", "partial class S { int Other() => 1; }"), ("B.cs", part)];
    assert_eq!(forms(&csharp::PROJECT, &files)[1], format!("{mine} | B.cs: {part}"));
}

#[test]
fn a_module_is_followed_from_the_root_of_its_crate() {
    let mine = "fn solve() { crate::util::help() }";
    let files =
        [("mine.rs", mine), ("lib.rs", "mod other; mod util;"), ("util.rs", "pub fn help() {}")];
    assert_eq!(
        forms(&rust::PROJECT, &files)[1],
        format!("{mine} | lib.rs: mod util; | util.rs: pub fn help() {{}}")
    );
}

#[test]
fn a_file_that_declares_the_same_function_lends_nothing() {
    let mine = "func solve() { help() }";
    let files = [("mine.go", mine), ("theirs.go", "func solve() {}\nfunc help() {}")];
    assert_eq!(forms(&go::PROJECT, &files), [mine]);
}

#[test]
fn a_rival_lends_nothing_and_a_later_file_may() {
    let mine = "func solve() { help() }";
    let files = [
        ("mine.go", mine),
        ("a.go", "func rival() {}\nfunc help() {}"),
        ("b.go", "func help() {}"),
    ];
    assert_eq!(forms(&go::PROJECT, &files[..2]), [mine]);
    assert_eq!(forms(&go::PROJECT, &files)[1], format!("{mine} | b.go: func help() {{}}"));
}

#[test]
fn an_init_that_changes_the_file_is_never_left_out() {
    let with =
        |other| forms(&go::PROJECT, &[("mine.go", "var n int\nfunc solve() {}"), ("a.go", other)]);
    let (mine, init) = ("var n int func solve() {}", "func init() { n = 1 }");
    assert_eq!(with(init), [format!("{mine} | a.go: {init}")]);
    assert_eq!(with("func init() { other = 1 }"), [mine]);
    assert_eq!(with("var n int\nfunc init() { n = 1 }"), [mine]);
    assert_eq!(with("func rival() {}\nfunc init() { n = 1 }"), [mine]);
}

#[test]
fn a_constructor_in_another_part_is_never_left_out() {
    let (mine, part) =
        ("partial class S { int Solve() => 1; }", "partial class S { static S() { } }");
    let with = |other| forms(&csharp::PROJECT, &[("S.cs", mine), ("A.cs", other)]);
    assert_eq!(with(part), [format!("{mine} | A.cs: {part}")]);
    assert_eq!(with("partial class S { static S() { rival(); } }"), [mine]);
}
