//! Patterns for what GCC, Clang and their linkers print. They are made to print it in English.

pub(super) const NO_HEADER: &str = "fatal error: .*(?:No such file|file not found)";
pub(super) const NO_NAME: &str = r"(?x: error:\ .* (?:
      not\ (?:been\ )?declared | undeclared | implicit\ declaration
    | unknown\ type | not\ name\ a\ type | forbids\ declaration
    | not\ a\ namespace
))";
pub(super) const NO_DEFINITION: &str = "undefined reference|[Uu]ndefined symbol";
pub(super) const DEFINED_BEFORE: &str = "note: .*(?:previous|originally defined)";
pub(super) const NO_RETURN: &str = "error: (?:control reaches|no return|non-void)";
/// A warning, or the mark of lines that were cut and may have held one.
pub(super) const WARNING: &str = r"warning:|-Werror|^\[…\]";

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::check::source::assert_pattern;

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
            ],
            &["error: expected ';'", "warning: implicit declaration of function 'f'"],
        );
    }
}
