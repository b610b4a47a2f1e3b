//! Errors of `javac`'s that are not the author's fault.

use crate::app::check::languages::errors::{Errors, needs_library};
use crate::app::check::source::{groups, regex};

/// Syntax that came after Java 11.
const SYNTAX_OF_17: &str = r#"(?x)
      \brecord \s+ \w+ \s* [(<] | \bsealed \s+ \w
    | \b(?:case\b[^:;]*|default\s*) -> | (?:[=(]|\breturn) \s* switch\b
    | \binstanceof \s+ [\w.<>?]+ \s+ \w
    | ^ "+ | "{3} $    # a text block"#;
/// The errors at Java 21's patterns, and at the methods that it gave to lists.
const MESSAGES_OF_21: &str =
    r"preview feature|symbol: +method (?:(?:get|add|remove)(?:First|Last)|reversed)\(";

pub(super) fn find(errors: Errors) -> Option<String> {
    let package = || missing_package(errors).map(|name| needs_library("package", name));
    newer_version(errors).map(needs_java).or_else(package)
}

pub(super) fn needs_java(version: u32) -> String {
    format!(
        "it may need Java {version}, and the JDK on the PATH is older: see https://jdk.java.net"
    )
}

fn newer_version(errors: Errors) -> Option<u32> {
    let signs = [
        (25, errors.say(r"symbol: +variable IO$") || errors.are_at(r"\bimport\s+module\s+\w")),
        (21, errors.say(MESSAGES_OF_21)),
        (17, errors.are_at(SYNTAX_OF_17)),
    ];
    let needed = signs
        .into_iter()
        .find(|&(version, is_used)| is_used && errors.toolchain.version.0 < version);
    needed.map(|(version, _)| version)
}

/// A package that is imported and not here, if that explains the errors.
fn missing_package<'a>(errors: Errors<'a>) -> Option<&'a str> {
    // Unless it is imported, `package system does not exist` is a slip. So is one under `java`.
    let mut absent = groups(r"package ([\w.]+) does not exist", errors.messages).into_iter();
    let imported = absent.find(|package| {
        !package.starts_with("java.")
            && errors.say(&format!(r"\bimport\s+(?:static\s+)?{package}\."))
    });
    imported.or_else(|| dropped_package(errors))
}

/// The package of an import that was left out, and that could have given a name which is missing.
fn dropped_package<'a>(errors: Errors<'a>) -> Option<&'a str> {
    let missing = groups(r"symbol: +\w+ (\w+)|package (\w+) does not exist", errors.messages);
    let import = regex(r"import\s+(static\s+)?([\w.]+)\.(\w+|\*)");
    let mut imports = import.captures_iter(errors.dropped_imports);
    let needed = imports.find(|import| {
        let could_give = |name: &&str| match &import[3] {
            "*" => import.get(1).is_some() || name.starts_with(char::is_uppercase),
            imported => imported == *name,
        };
        missing.iter().any(could_give)
    });
    Some(needed?.get(2)?.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::check::languages::errors::excuse_for;

    fn excuse(code: &str, dropped: &str, version: u32, messages: &str) -> String {
        excuse_for(find, ("A.java".as_ref(), code), dropped, (version, 0), messages)
            .unwrap_or_default()
    }

    #[test]
    fn a_package_is_blamed_only_for_what_it_could_give() {
        let is_blamed = |dropped, symbol| {
            excuse("", dropped, 21, &format!("  symbol:   {symbol}")).contains("package a.b")
        };
        assert!(is_blamed("import a.b.Table;", "class Table"));
        assert!(is_blamed("import a.b.*;", "class Table"));
        assert!(is_blamed("import static a.b.C.*;", "method of()"));
        assert!(!is_blamed("import a.b.Table;", "class Tabel"));
        assert!(!is_blamed("import a.b.*;", "variable answre"));
    }

    #[test]
    fn a_misspelt_standard_name_is_no_missing_package() {
        let missing = |package, line| {
            excuse("", "", 21, &format!("package {package} does not exist\n{line}"))
        };
        assert!(missing("org.jline", "import org.jline.Terminal;").contains("org.jline"));
        assert_eq!(missing("java.utl", "import java.utl.List;"), "");
        assert_eq!(missing("system", "system.out.println();"), "");
    }

    #[test]
    fn newer_syntax_is_excused_only_on_an_older_jdk() {
        let error = "./ttt_source.java:1: error: ';' expected";
        for code in [
            "record A(int n) { }",
            "sealed interface A { }",
            "case 1, 2 -> f();",
            "return switch (n) {",
            "a instanceof A b",
            "s = \"\"\"\n a\"\"\";",
        ] {
            assert!(excuse(code, "", 11, error).contains("Java 17"), "{code}");
            assert_eq!(excuse(code, "", 17, error), "");
        }
        assert_eq!(excuse("case 1: f(n -> \"a\")", "", 11, error), "");
        assert!(excuse("", "", 21, "  symbol:   variable IO").contains("Java 25"));
    }
}
