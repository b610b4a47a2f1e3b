//! Rust's items.

use crate::app::check::languages::layout::{Declares, Layout, squeezed};
use crate::app::check::source::{first_group, regex};

pub(super) const LAYOUT: Layout =
    Layout { ends_statement: |end| end.is_semicolon_or_brace(), declares, is_script: false };

/// An item's attributes and its visibility.
const PREFIXES: &str = r"\A(?:#!?\[[^\]]*\]\s*)*(?:pub\b(?:\([^)]*\))?\s*)?";
/// The name of an item that has one of its own.
pub(super) const NAME: &str = r"(?x)\A (?:const\s+|unsafe\s+)*
    (?: fn | struct | enum | trait | type | mod | const | static(?:\s+mut)? | macro_rules! )
    \s+ (?:r\#)? (\w+)";

/// `item` from its keyword on.
pub(super) fn without_prefixes(item: &str) -> &str {
    &item[regex(PREFIXES).find(item).map_or(0, |prefixes| prefixes.end())..]
}

fn declares(item: &str) -> Declares {
    let item = without_prefixes(item);
    match first_group(r"\A(impl\b[^{]*|use\b[^;]*)", item) {
        Some(heading) if regex(r"\Ause|\bfor\b").is_match(heading) => {
            Declares::once(Some(squeezed(heading)))
        }
        Some(heading) => Declares::OpenBlock(squeezed(heading)),
        None => Declares::once(first_group(NAME, item)),
    }
}
