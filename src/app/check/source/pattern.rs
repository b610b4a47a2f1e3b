//! Regular expressions, for what tools and programs print.

use std::collections::BTreeMap;
use std::sync::Mutex;

use regex_lite::Regex;

/// Compiles one of our own patterns, once. In them `^` and `$` match at every line.
pub(crate) fn regex(pattern: &str) -> Regex {
    static COMPILED: Mutex<BTreeMap<String, Regex>> = Mutex::new(BTreeMap::new());
    let compile = || Regex::new(&format!("(?m){pattern}")).expect("the pattern is valid");
    let mut compiled = COMPILED.lock().expect("every pattern is valid");
    compiled.entry(pattern.to_owned()).or_insert_with(compile).clone()
}

/// The text of every group, in each match of `pattern`.
pub(crate) fn groups<'a>(pattern: &str, text: &'a str) -> Vec<&'a str> {
    let mut groups = Vec::new();
    for found in regex(pattern).captures_iter(text) {
        groups.extend(found.iter().skip(1).flatten().map(|group| group.as_str()));
    }
    groups
}

/// The text of the first of those [`groups`].
pub(crate) fn first_group<'a>(pattern: &str, text: &'a str) -> Option<&'a str> {
    regex(pattern).captures(text)?.iter().skip(1).flatten().next().map(|group| group.as_str())
}

/// Asserts that `pattern` matches each of `matches`, and none of `others`.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_pattern(pattern: &str, matches: &[&str], others: &[&str]) {
    for text in matches {
        assert!(regex(pattern).is_match(text), "it should match {text:?}");
    }
    for text in others {
        assert!(!regex(pattern).is_match(text), "it should not match {text:?}");
    }
}
