//! Errors of `rustc`'s that are not the author's fault.

use super::cargo::Package;
use crate::app::check::languages::errors::{Errors, needs_library};
use crate::app::check::source::{first_group, groups, regex, words};

/// The crates that LeetCode has.
const ON_LEETCODE: [&str; 3] = ["rand", "regex", "itertools"];
/// What a path may start with, that is no crate to install.
const ALWAYS_HERE: [&str; 6] = ["std", "core", "alloc", "self", "super", "crate"];
/// The first name of a path that leads nowhere.
const UNRESOLVED: &str = r"(?x) ^error .* (?:
      unresolved\ imports? | find\ crate\ for
    | crate\ or\ module | module\ or\ (?:unlinked\ )?crate    # as older and newer versions say
) \ `(\w+)";

pub(super) fn find(errors: Errors) -> Option<String> {
    if errors.say(r"^error\[E0(?:554|658)\]") {
        return Some("it needs a newer Rust than the one on the PATH, or a nightly one: see https://rustup.rs".to_owned());
    }
    if let Some(module) = first_group(r"^error.*file not found for module `(\w+)`", errors.messages)
    {
        return Some(format!(
            "it needs the file of its module {module}: put {module}.rs beside it"
        ));
    }
    unresolved_crate(errors)
        .or_else(|| dropped_crate(errors))
        .map(|name| needs_library("crate", name))
}

/// A name that the compiler misses, and that is known to be a crate's.
fn unresolved_crate<'a>(errors: Errors<'a>) -> Option<&'a str> {
    let package = Package::around(errors.path);
    groups(UNRESOLVED, errors.messages).into_iter().find(|name| {
        let is_crate = ON_LEETCODE.contains(name)
            || package.as_ref().is_some_and(|package| package.depends_on(name))
            || errors.source.has(&format!(r"\b(?:use|extern\s+crate)\s+{name}\b"));
        is_crate && is_outside(name, errors)
    })
}

/// The crate of an import that was left out, and that could have given what is missing.
fn dropped_crate<'a>(errors: Errors<'a>) -> Option<&'a str> {
    let missing = groups(r"^error.*(?:cannot find|undeclared)[^`]*`(\w+)`", errors.messages);
    // A method may come from a trait, whose name the error does not give.
    let lacks_method = errors.say(r"^error\[E0599\]");
    let import = regex(r"\buse\s+(\w+)([^;]*)");
    import.captures_iter(errors.dropped_imports).find_map(|import| {
        let (name, items) = (import.get(1)?.as_str(), &import[2]);
        let could_give = |name: &&str| items.contains('*') || words(items).contains(*name);
        (is_outside(name, errors) && (lacks_method || missing.iter().any(could_give)))
            .then_some(name)
    })
}

/// Whether `name` is neither the standard library's nor the file's own.
fn is_outside(name: &str, errors: Errors) -> bool {
    !ALWAYS_HERE.contains(&name) && !errors.source.has(&format!(r"\b(?:mod|enum)\s+{name}\b"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::check::languages::errors::excuse_for;

    fn excuse(code: &str, dropped: &str, messages: &str) -> String {
        excuse_for(find, ("/a.rs".as_ref(), code), dropped, (1, 80), messages).unwrap_or_default()
    }

    #[test]
    fn a_missing_crate_is_known_in_each_wording() {
        for messages in [
            "error[E0432]: unresolved import `colored::Colorize`",
            "error[E0463]: can't find crate for `colored`",
            "error[E0433]: failed to resolve: use of undeclared crate or module `colored`",
            "error[E0433]: failed to resolve: use of unresolved module or unlinked crate `colored`",
            "error[E0433]: cannot find module or crate `colored` in this scope",
        ] {
            assert!(excuse("use colored::Colorize;", "", messages).contains("crate colored,"));
            assert_eq!(excuse("mod colored {} use colored::Colorize;", "", messages), "");
        }
        assert_eq!(
            excuse("use std::colections;", "", "error: unresolved import `std::colections`"),
            ""
        );
        assert_eq!(excuse("sdt::mem::swap()", "", "error: undeclared crate or module `sdt`"), "");
    }

    #[test]
    fn a_dropped_import_is_blamed_only_for_what_it_could_give() {
        let missing = |name| format!("error[E0425]: cannot find value `{name}` in this scope");
        assert!(excuse("", "use grid::{Grid, cell};", &missing("cell")).contains("crate grid,"));
        assert_eq!(excuse("", "use grid::{Grid, cell};", &missing("answre")), "");
        assert_eq!(excuse("", "use super::*;", &missing("answre")), "");
    }
}
