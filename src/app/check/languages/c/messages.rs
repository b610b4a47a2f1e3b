//! Patterns for what GCC, Clang and their linkers print. They are made to print it in English.

use crate::app::check::source::groups;

/// An error at a header that is not here, with its name.
pub(super) const MISSING_HEADER: &str =
    "fatal error: '?([^':]+)(?:: No such file|' file not found)";
/// An error at a name that is not declared, or not defined.
pub(super) const NO_NAME: &str = r"(?x) undefined\ reference | [Uu]ndefined\ symbol | error:\ .* (?:
      not\ (?:been\ )?declared | undeclared | implicit\ declaration
    | unknown\ type | not\ name\ a\ type | forbids\ declaration
    | not\ a\ namespace | not\ a\ member\ of | no\ member\ named .* in\ namespace
)";
pub(super) const NO_DEFINITION: &str = "undefined reference|[Uu]ndefined symbol";
/// The end of a function that lacks a `return`: its file and its line.
pub(super) const NO_RETURN: &str =
    r"^(.+?):(\d+):\d+: error: (?:control reaches|no return|non-void)";
/// What follows the name of a member that the code may not use.
pub(super) const IS_PRIVATE: &str = ".* is (?:a )?(?:private|protected)";
/// A warning, or the mark of lines that were cut and may have held one.
pub(super) const WARNING: &str = r"warning:|-Werror|^\[…\]";

/// A name that the linker misses, without its parameters.
const MISSING_SYMBOL: &str = r#"(?x)
      (?: undefined\ reference\ to\ . | undefined\ symbol:\x20 )    # GNU's linker, and LLVM's
      (?:\w+\ for\x20)? (\w+(?:::\w+)*)
    | ^\ +" _? (?:\w+\ for\x20)? (\w+(?:::\w+)*) .* ",\ referenced  # Apple's"#;

/// In order, the names that the linker misses.
pub(super) fn missing_symbols(messages: &str) -> Vec<&str> {
    let mut symbols = groups(MISSING_SYMBOL, messages);
    symbols.sort_unstable();
    symbols.dedup();
    symbols
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::check::source::assert_pattern;

    #[test]
    fn a_missing_symbol_is_read_in_each_linkers_words() {
        let messages = "a.c:(.text+0x5): undefined reference to `a::Board::show[abi:cxx11](int)'\n\
                        undefined reference to `vtable for Bot'\n\
                        ld.lld: error: undefined symbol: cells\n  \"_draw\", referenced from:";
        assert_eq!(missing_symbols(messages), ["Bot", "a::Board::show", "cells", "draw"]);
    }

    #[test]
    fn a_missing_name_is_known_in_either_compilers_words() {
        assert_pattern(
            NO_NAME,
            &[
                "error: 'f' was not declared in this scope",
                "error: 'boost' has not been declared",
                "error: use of undeclared identifier 'f'",
                "error: implicit declaration of function 'f'",
                "error: unknown type name 'T'",
                "error: 'T' does not name a type",
                "error: ISO C++ forbids declaration of 'T' with no type",
                "error: 'a' is not a namespace-name",
                "error: 'format' is not a member of 'std'",
                "error: no member named 'format' in namespace 'std'",
            ],
            &["error: expected ';'", "warning: implicit declaration of function 'f'"],
        );
    }
}
