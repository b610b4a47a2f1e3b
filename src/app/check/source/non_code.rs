//! Comments and strings, which must not be taken for code.

use regex_lite::Captures;

use super::pattern::regex;

/// Patterns for the stretches of a language that are not code.
pub(crate) struct NonCode {
    pub comments: &'static [&'static str],
    /// A pattern that needs the code before a string to recognise it puts that in a group.
    pub strings: &'static [&'static str],
}

pub(crate) const SLASH_COMMENTS: &[&str] = &["//.*", r"(?s:/\*.*?\*/)"];
pub(crate) const DOUBLE_QUOTED: &str = r#""(?:\\(?s:.)|[^"\\\n])*""#;
pub(crate) const SINGLE_QUOTED: &str = r"'(?:\\(?s:.)|[^'\\\n])*'";
pub(crate) const TRIPLE_QUOTED: &str = r#"(?s:"""(?:\\.|[^\\])*?""")"#;
/// Unlike [`SINGLE_QUOTED`], this passes over `1'000'000` and lifetimes.
pub(crate) const CHARACTER: &str = r"'(?:\\.[^'\n]*|[^'\\\n])'";

/// A first line such as `#!/bin/sh`. Rust's `#![…]` is not one.
pub(super) const SHEBANG: &str = r"\A#![ /].*";

impl NonCode {
    /// `text`, byte for byte, with comments turned to spaces and strings to quotation marks.
    pub(super) fn masked(&self, text: &str) -> String {
        let (comments, strings) = (self.comments.join("|"), self.strings.join("|"));
        let non_code = regex(&format!("({SHEBANG}|{comments})|{strings}"));
        let code = non_code.replace_all(text, |found: &Captures| {
            if let Some(comment) = found.get(1) {
                return filled(comment.as_str(), ' ');
            }
            let before = found.iter().skip(2).flatten().next().map_or("", |code| code.as_str());
            before.to_owned() + &filled(&found[0][before.len()..], '"')
        });
        // Code copied from a page may have no-break spaces. Each becomes two bytes that `\s` matches.
        code.replace('\u{a0}', "\x0c\x0c")
    }
}

/// As many bytes of `fill` as `text` has, but for its line ends.
pub(super) fn filled(text: &str, fill: char) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { fill }).collect()
}
