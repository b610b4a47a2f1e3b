//! The brackets, separators and comment signs that all forms share.

use memchr::memchr2_iter;

pub(super) fn opens(byte: u8) -> bool {
    matches!(byte, b'[' | b'(' | b'{')
}

pub(super) fn closes(byte: u8) -> bool {
    matches!(byte, b']' | b')' | b'}')
}

/// Whether `byte` can stand between the numbers of a row.
pub(super) fn separates(byte: u8) -> bool {
    matches!(byte, b',' | b';' | b'"')
}

/// `line` up to a `#`, or a `//` that is no part of an address.
pub(super) fn uncommented(line: &[u8]) -> &[u8] {
    let starts_comment = |&at: &usize| {
        line[at] == b'#' || line[at..].starts_with(b"//") && !line[..at].ends_with(b":")
    };
    &line[..memchr2_iter(b'#', b'/', line).find(starts_comment).unwrap_or(line.len())]
}
