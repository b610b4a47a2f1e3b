//! The signs of Python 2, and what must be respelled before Python 3 can parse it. The rest of the
//! translation is in `ttt_python2.py`.

use std::path::Path;

use crate::app::check::source::{SourceCode, regex};

const PRINT_STATEMENT: &str = r"(?:^|[:;])[ \t]*print[ \t]+[^\s(=.,)\]}]";
const OLD_FUNCTIONS: [&str; 4] = ["xrange", "raw_input", "iter(?:items|keys|values)", "has_key"];

/// Only an import at the margin counts: code for both versions has them under a `try`.
const OLD_ITERTOOLS: &str = r"(?x)
    (?: ^ from \s+ itertools \s+ import \b .* | \b itertools \. )
    \b (?: izip | izip_longest | imap | ifilter | ifilterfalse ) \b";

const OLD_MODULE: &str = r"(?x)
    ^ (?: from \s+ | import \s+ (?: [\w.]+ \s* , \s* )* )
    (?<name> ConfigParser | Queue | c?StringIO | Tkinter | __builtin__ | cPickle ) \b";

/// Whether it is in LeetCode's template for Python 2.
pub(super) fn is_template(source: &SourceCode) -> bool {
    source.has(r"^class \w+\(object\)") && source.text().contains(":rtype")
}

/// Whether it uses what only Python 2 has. It imports its own modules from `folder`.
pub(super) fn has_signs(source: &SourceCode, folder: &Path) -> bool {
    let is_used = |name| {
        source.has(&format!(r"\b{name}\(")) && !source.has(&format!(r"\b{name} *=|def {name}\b"))
    };
    let is_own = |module: &str| folder.join(module).with_extension("py").exists();
    source.has(PRINT_STATEMENT)
        || OLD_FUNCTIONS.into_iter().any(is_used)
        || source.has(OLD_ITERTOOLS)
        || regex(OLD_MODULE).captures_iter(source.code()).any(|found| !is_own(&found["name"]))
}

/// Python 2 with its `print` and its tabs as Python 3 reads them.
pub(super) fn respelled(source: &SourceCode) -> SourceCode {
    let mut source = source.clone();
    for statement in source.find(PRINT_STATEMENT).into_iter().rev() {
        let code = source.code();
        let start = statement.start + code[statement].find("print").unwrap_or(0) + "print".len();
        let mut end = start;
        while let Some(&byte) = code.as_bytes().get(end) {
            end = match byte {
                b'(' | b'[' | b'{' => source.closing(end).unwrap_or(end),
                b'\\' => end + 1,
                b'\n' | b';' => break,
                _ => end,
            } + 1;
        }
        source.insert(start + code[start..end.min(code.len())].trim_end().len(), ")");
        source.insert(start, "(");
    }
    source.rewrite(r"\bprint\(\s*>>[^,\n]*,", |_| "print(".to_owned());
    source.rewrite(r"^[ \t]*\t", |indent| {
        let width = indent.chars().fold(0, |at, c| if c == '\t' { at / 8 * 8 + 8 } else { at + 1 });
        " ".repeat(width)
    });
    source
}

#[cfg(test)]
mod tests {
    use super::super::PYTHON;
    use super::*;

    fn source(text: &str) -> SourceCode {
        SourceCode::new(text, &PYTHON.non_code)
    }

    #[test]
    fn python_2_shows_in_a_statement_a_function_or_an_import() {
        let folder = tempfile::tempdir().unwrap();
        let has_signs = |text| has_signs(&source(text), folder.path());
        let imports = ["from itertools import chain, izip", "import os, cPickle", "import Queue"];
        for old in ["print 1", "xrange(3)", "itertools.imap(f, a)"].into_iter().chain(imports) {
            assert!(has_signs(old), "{old}");
        }
        let for_both = ["try:\n  from itertools import izip", "xrange = range\nxrange(3)"];
        for new in ["print(1)", "from queue import Queue", "# print 1"].into_iter().chain(for_both)
        {
            assert!(!has_signs(new), "{new}");
        }
        std::fs::write(folder.path().join("Queue.py"), "").unwrap();
        assert!(!has_signs("import Queue"));
    }

    #[test]
    fn print_gets_its_brackets_and_a_tab_its_eight_spaces() {
        let old = source("if a:\n\tprint 'b', [c,\n d]  # e\nprint >>f, g; h");
        assert_eq!(
            respelled(&old).text(),
            "if a:\n        print( 'b', [c,\n d])  # e\nprint( g); h"
        );
    }
}
