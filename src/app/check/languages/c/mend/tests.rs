use std::path::PathBuf;

use super::mended;
use crate::app::check::languages::Listing;
use crate::app::check::languages::c::Unit;
use crate::app::check::languages::cpp::CPP;

const SOLVE: &str = "int solve() { return 0; }";

/// A file of `lines`, whose last function `solve` is judged.
fn unit(lines: &[&str]) -> Unit {
    let listing = Listing::new(&lines.join("\n"), &CPP);
    let function = listing.definitions(|name| name == "solve").pop().unwrap();
    let mut unit = Unit::with_driver(&CPP, listing.source, &function, String::new());
    unit.is_strict = true;
    unit
}

fn mend(unit: Unit, messages: &str) -> Option<Unit> {
    mended(unit, messages, |_| Vec::new())
}

/// The numbers of its blank lines.
fn left_out(unit: &Unit) -> Vec<usize> {
    let lines = (1..).zip(unit.source.text().lines());
    lines.filter(|(_, line)| line.trim().is_empty()).map(|(number, _)| number).collect()
}

#[test]
fn a_missing_header_goes_and_then_the_tests_that_need_it() {
    let file = unit(&["#include <gtest.h>", SOLVE, "namespace a {", "TEST(A, B) { }", "}"]);
    let file = mend(file, "ttt_source.cpp:1:10: fatal error: gtest.h: No such file").unwrap();
    assert_eq!(left_out(&file), [1]);
    let file = mend(file, "ttt_source.cpp:4:5: error: expected constructor").unwrap();
    assert_eq!(left_out(&file), [1, 4]);
}

#[test]
fn a_header_that_another_includes_is_traced_to_the_users_line() {
    let messages = "In file included from ttt_source.cpp:2:\n\
                    /a/b.h:1:10: fatal error: 'c.h' file not found";
    assert_eq!(left_out(&mend(unit(&[SOLVE, "#include \"b.h\""]), messages).unwrap()), [2]);
}

#[test]
fn a_main_goes_for_a_missing_name_and_not_for_a_syntax_error() {
    let after = |messages| mend(unit(&[SOLVE, "int main() { run(); }"]), messages);
    let undeclared = after("ttt_source.cpp:2:18: error: 'run' was not declared in this scope");
    assert_eq!(left_out(&undeclared.unwrap()), [2]);
    let unlinked = after("in function `ttt_main()':\nundefined reference to `run()'");
    assert_eq!(left_out(&unlinked.unwrap()), [2]);
    assert!(after("ttt_source.cpp:2:18: error: expected ';'").is_none());
}

#[test]
fn an_error_in_the_solution_is_never_mended() {
    assert!(mend(unit(&[SOLVE]), "ttt_source.cpp:1:22: error: 'x' was not declared").is_none());
}

#[test]
fn another_attempt_goes_once_the_compiler_minds_it() {
    let twice = "ttt_source.cpp:1:5: note: previous definition is here";
    assert_eq!(left_out(&mend(unit(&[SOLVE, SOLVE]), twice).unwrap()), [1]);
    assert!(mend(unit(&["int n;", "int n;", SOLVE]), twice).is_none());
}

#[test]
fn a_missing_return_is_allowed_and_remembered() {
    let messages = "ttt_source.cpp:2:11: error: no return statement [-Werror=return-type]";
    let file = mend(unit(&[SOLVE, "int f() { }"]), messages).unwrap();
    assert_eq!((file.is_strict, file.missing_return), (false, Some("line 2".into())));
    let elsewhere = mend(unit(&[SOLVE]), &messages.replace("ttt_source", "/a/bot")).unwrap();
    assert_eq!(elsewhere.missing_return.unwrap(), "line 2 of bot.cpp");
}

#[test]
fn no_change_is_made_twice() {
    let companions = |unit: &Unit| Vec::from_iter(unit.linked.is_empty().then(PathBuf::new));
    for messages in [
        "error: 'gets' is gone",
        "undefined reference",
        "ttt_adapter:1",
        "warning:",
        "multiple definition",
    ] {
        let once = mended(unit(&[SOLVE]), messages, companions).unwrap();
        assert!(mended(once, messages, companions).is_none(), "{messages}");
    }
}
