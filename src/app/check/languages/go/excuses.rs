//! Errors of Go's that are not the author's fault.

use crate::app::check::languages::errors::{Errors, needs_library};
use crate::app::check::source::{first_group, groups, words};

/// The errors at the code of a later Go, with the minor version that it needs.
const NEWER: [(u32, &str); 5] = [
    (21, r#"package "?(?:cmp|maps|slices|log/slog)\b"#),
    (21, r"undefined: clear$"),
    (22, r#"package "?math/rand/v2"#),
    (22, r"cannot range over .*\bint\b(?: constant)?\)"),
    (23, r#"package "?iter\b|cannot range over .*\bfunc\("#),
];
/// The path of a package that is not here. Only those outside the standard library start with a host.
const MISSING_PACKAGE: &str = r#"(?:provides|providing|cannot find) package "?([\w-]+\.[^\s":;]+)"#;

pub(super) fn find(errors: Errors) -> Option<String> {
    let is_needed = |&(minor, messages): &(u32, &str)| {
        errors.toolchain.version < (1, minor) && errors.say(messages)
    };
    if NEWER.iter().any(is_needed) {
        return Some(
            "it needs a newer Go than the one on the PATH: see https://go.dev/dl".to_owned(),
        );
    }
    let package = first_group(MISSING_PACKAGE, errors.messages).or_else(|| dropped_package(errors));
    package.map(|path| needs_library("package", path))
}

/// An import that was left out for not being used by name, and that a missing name may come from.
fn dropped_package<'a>(errors: Errors<'a>) -> Option<&'a str> {
    let missing = groups(r"(?:undefined|undeclared name): (\w+)", errors.messages);
    let mut paths = groups(r#""([\w-]+\.[^"]+)""#, errors.dropped_imports).into_iter();
    let named = paths.find(|path| missing.iter().any(|&name| words(path).contains(name)));
    let opened = first_group(r#"\.\s+"([\w-]+\.[^"]+)""#, errors.dropped_imports);
    named.or(opened.filter(|_| missing.iter().any(|name| name.starts_with(char::is_uppercase))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::check::languages::errors::excuse_for;

    fn excuse(dropped: &str, minor: u32, messages: &str) -> String {
        excuse_for(find, ("a.go".as_ref(), ""), dropped, (1, minor), messages).unwrap_or_default()
    }

    #[test]
    fn newer_code_is_excused_only_on_an_older_go() {
        for messages in [
            "package slices is not in GOROOT",
            "cannot find package \"cmp\" in any of",
            "undefined: clear",
            "package math/rand/v2 is not in GOROOT",
            "cannot range over 3 (untyped int constant)",
            "package iter is not in GOROOT",
        ] {
            assert!(excuse("", 19, messages).contains("newer Go"), "{messages}");
            assert_eq!(excuse("", 23, messages), "");
        }
    }

    #[test]
    fn a_package_is_blamed_only_for_what_it_could_give() {
        assert!(
            excuse("", 23, "no required module provides package a.com/b; to").contains("a.com/b,")
        );
        assert!(excuse("\"a.com/tcell/v2\"", 23, "undefined: tcell").contains("a.com/tcell/v2,"));
        assert!(excuse(". \"a.com/kit\"", 23, "undefined: Grid").contains("a.com/kit,"));
        assert_eq!(excuse(". \"a.com/kit\"", 23, "undefined: answre"), "");
        assert_eq!(excuse("", 23, "package fmtt is not in std"), "");
    }
}
