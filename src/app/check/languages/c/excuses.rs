//! Errors of a C or C++ compiler's that are not the author's fault.

use super::headers;
use super::messages::{MISSING_HEADER, NO_DEFINITION, NO_NAME, missing_symbols};
use crate::app::check::build::Recipe;
use crate::app::check::languages::errors::{Errors, needs_library};
use crate::app::check::source::{first_group, groups, regex};

/// Visual Studio puts these in every project, and they hold only standard headers.
const EDITORS_HEADERS: [&str; 2] = ["stdafx.h", "pch.h"];
/// Parts of C++20 and C++23 that solutions use, with the first GCC and Clang that have each.
const NEWER: [(&str, u32, u32); 6] = [
    (r"\b(?:ranges|views)::|\bspan\s*<|<=>|\bconcept\s", 10, 16),
    (r#"\bformat\s*\(\s*""#, 13, 17),
    (r"\bviews::(?:zip|enumerate|chunk|slide|stride|adjacent|cartesian_product)\b", 13, 21),
    (r"\branges::(?:contains|fold_left|iota)\b", 13, 18),
    (r"\bthis\s+auto\b|\branges::to\b", 14, 18),
    (r"\bstd::print\b|\bprintln\s*\(", 14, 18),
];
/// How many of the linker's missing names are looked up. Each takes a run of the compiler.
const MOST_LOOKED_UP: usize = 4;

/// The excuse of a header that is not here: one that stops the build, or one that was `left_out` and
/// may have declared what is missing.
pub(super) fn missing_header(errors: Errors, left_out: &[String]) -> Option<String> {
    let first_error = first_group(r"^(\S.*error: .*)", errors.messages).unwrap_or_default();
    let lacks_name = regex(NO_NAME).is_match(first_error) || errors.say(NO_DEFINITION);
    let mut left_out = left_out.iter().map(String::as_str).filter(|_| lacks_name);
    let header = first_group(MISSING_HEADER, errors.messages)
        .or_else(|| left_out.find(|header| !EDITORS_HEADERS.contains(header)))?;
    Some(format!(
        "it needs the header {header}, which is not here: install the library or the newer \
         compiler that has it, or add its folder to CPATH"
    ))
}

pub(super) fn old_compiler(errors: Errors) -> Option<String> {
    let is_clang = errors.toolchain.description.contains("clang");
    NEWER.iter().find_map(|&(code, gcc, clang)| {
        let (name, version) = if is_clang { ("Clang", clang) } else { ("GCC", gcc) };
        let is_needed = errors.toolchain.version.0 < version && errors.are_at(code);
        is_needed
            .then(|| format!("it may need a newer compiler: install {name} {version} or later"))
    })
}

/// The excuse of a library whose header is here, but which is not linked. The compiler is asked,
/// through `compiles`, whether the file's system headers declare a name that the linker misses.
pub(super) fn unlinked_library(
    errors: Errors,
    language: &str,
    compiles: impl Fn(Recipe) -> bool,
) -> Option<String> {
    let own_headers = headers::included(errors.source.text(), errors.path.parent());
    let texts = own_headers.values().flatten().map(String::as_str).chain([errors.source.text()]);
    let includes = texts.flat_map(|text| groups(r"^[ \t]*#[ \t]*include[ \t]*(<.+?>)", text));
    let includes =
        includes.map(|name| format!("#if __has_include({name})\n#include {name}\n#endif\n"));
    let includes = String::from_iter(includes);

    let is_declared = |symbol: &&str| {
        let code = format!("{includes}int main(void) {{ (void)&{symbol}; }}\n");
        let command = format!("{} -w -fsyntax-only -x {language} probe", errors.toolchain.program);
        compiles(headers::environment().file("probe", code).step(&command, &[]))
    };
    let symbol =
        missing_symbols(errors.messages).into_iter().take(MOST_LOOKED_UP).find(is_declared)?;
    Some(needs_library("library that has", symbol))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::check::languages::errors::excuse_for;

    #[test]
    fn a_header_that_was_left_out_excuses_only_a_missing_name() {
        let is_excused = |find, error| {
            let messages = format!("ttt_source.c:2:1: error: {error}");
            excuse_for(find, ("a.c".as_ref(), ""), "", (12, 0), &messages).is_some()
        };
        let conio: fn(Errors) -> _ = |errors| missing_header(errors, &["conio.h".into()]);
        assert!(is_excused(conio, "'getch' was not declared in this scope"));
        assert!(!is_excused(conio, "expected ';' before '}' token"));
        assert!(!is_excused(|errors| missing_header(errors, &["pch.h".into()]), "'a' undeclared"));
    }

    #[test]
    fn newer_code_is_excused_only_on_its_line_and_on_an_older_compiler() {
        let excuse = |code, version, line| {
            let messages = format!("ttt_source.cpp:{line}:1: error: expected");
            excuse_for(old_compiler, ("a.cpp".as_ref(), code), "", (version, 0), &messages)
        };
        for code in [
            "span<int> a",
            "format(\"{}\", 1)",
            "views::zip(a)",
            "ranges::iota(a)",
            "[](this auto f)",
            "println(a)",
        ] {
            assert!(excuse(code, 9, 1).is_some(), "{code}");
            assert_eq!((excuse(code, 14, 1), excuse(code, 9, 2)), (None, None));
        }
    }
}
