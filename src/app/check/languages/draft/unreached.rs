//! The tests in a file, which its solution can do without.
//!
//! A helper that nothing calls is no test. It stays, since a site would refuse an error in it.

use std::ops::Range;

use crate::app::check::source::{Definition, Source, regex};
use crate::app::check::syntax::{Item, Kind};

/// A test's name, or an attribute before it. `shortest` is no such name.
const TEST: &str = r"(?x) (?:\b|_) (?i: test | benchmark | scenario ) | Test
    | [@\[] (?: Fact | Theory | SetUp | Before | After )";

/// The tests and the `main` of `source` that the rest of it does not reach. It is another file than
/// the solution's if there is no `entry`, and then only a test that has an attribute counts.
pub(super) fn tests(source: &Source, entry: Option<&Definition>) -> Vec<Range<usize>> {
    let holds_entry = |item: &Item| entry.is_some_and(|entry| item.range.contains(&entry.at));
    let shows_test = |range: Range<usize>| regex(TEST).is_match(&source.code[range]);
    let is_test = |item: &Item| match (&item.kind, entry) {
        (Kind::Statement, _) => {
            !item.is_initialiser && entry.is_some_and(|it| !it.classes.is_empty())
        }
        (Kind::Function { .. }, _) if item.name.eq_ignore_ascii_case("main") => true,
        (Kind::Function { .. }, None) => {
            source.code[item.range.start..].starts_with(['@', '['])
                && shows_test(item.range.start..item.at)
        }
        (Kind::Function { .. } | Kind::Type, Some(_)) => {
            shows_test(item.range.start..item.at + item.name.len())
        }
        _ => false,
    };
    // An error of syntax is the author's to mend, wherever it is.
    let tests = source.all_items().filter(|item| is_test(item) && !item.has_syntax_error);
    let mut tests = Vec::from_iter(tests.filter(|item| !holds_entry(item)));
    while !tests.is_empty() {
        let used = source.without(tests.iter().map(|test| test.range.clone())).used();
        let is_reached = |test: &mut &Item| test.name != "main" && used.contains(&test.name);
        if tests.extract_if(.., is_reached).count() == 0 {
            break;
        }
    }
    tests.into_iter().map(|test| test.range.clone()).collect()
}
