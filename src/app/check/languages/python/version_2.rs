//! The signs of Python 2, and what must be respelled before Python 3 can parse it. The rest of the
//! translation is in `ttt_python2.py`.

use std::path::Path;

use crate::app::check::source::Source;
use crate::app::check::syntax::{Node, Tree};

const OLD_FUNCTIONS: [&str; 6] =
    ["xrange", "raw_input", "iteritems", "iterkeys", "itervalues", "has_key"];
const OLD_ITERTOOLS: [&str; 5] = ["izip", "izip_longest", "imap", "ifilter", "ifilterfalse"];
const OLD_MODULES: [&str; 7] =
    ["ConfigParser", "Queue", "StringIO", "cStringIO", "Tkinter", "__builtin__", "cPickle"];

/// Whether it is in LeetCode's template for Python 2.
pub(super) fn is_template(source: &Source) -> bool {
    source.has("( object ) :") && source.text().contains(":rtype")
}

/// Whether it uses what only Python 2 has. It imports its own modules from `folder`.
pub(super) fn has_signs(source: &Source, folder: &Path) -> bool {
    let is_called = |name: &&str| {
        source.has(&format!("{name} ("))
            && !source.has(&format!("{name} ="))
            && !source.has(&format!("def {name}"))
    };
    // Only an outermost import counts: code for both versions has them under a `try`.
    let has_old_import = source.outer_imports().any(|import| {
        let (module, member) = import.path.split_once('.').unwrap_or((&import.path, ""));
        OLD_MODULES.contains(&module) && !folder.join(module).with_extension("py").exists()
            || module == "itertools" && OLD_ITERTOOLS.contains(&member)
    });
    has_old_import
        || OLD_FUNCTIONS.iter().any(is_called)
        || OLD_ITERTOOLS.iter().any(|name| source.has(&format!("itertools . {name}")))
        || source.find("print").count() > source.find("print (").count()
            && prints(&source.tree()).next().is_some()
}

fn prints(tree: &Option<Tree>) -> impl Iterator<Item = Node<'_>> {
    let nodes = tree.iter().flat_map(|tree| tree.root().descendants());
    nodes.filter(|node| node.kind() == "print_statement")
}

/// Python 2 with its `print` and its tabs as Python 3 reads them.
pub(super) fn respelled(source: &Source) -> Vec<u8> {
    let mut edits = source.edits();
    for print in prints(&source.tree()) {
        let (start, end) = (print.range().start + "print".len(), print.range().end);
        // It may name a stream first, as in `print >>out, a`.
        let first = print
            .child("chevron")
            .map(|_| print.field("argument").map_or(end, |it| it.range().start));
        edits.replace(start..first.unwrap_or(start), "(");
        edits.insert(end, ")");
    }
    let mut at = 0;
    for line in source.text().split_inclusive('\n') {
        let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
        if indent.contains('\t') && !source.code[at..].starts_with('"') {
            let width =
                indent.chars().fold(0, |at, c| if c == '\t' { at / 8 * 8 + 8 } else { at + 1 });
            edits.replace(at..at + indent.len(), " ".repeat(width));
        }
        at += line.len();
    }
    edits.apply()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::check::syntax::PYTHON;

    fn source(text: &str) -> Source {
        Source::new(text, &PYTHON)
    }

    #[test]
    fn python_2_shows_in_a_statement_a_function_or_an_import() {
        let folder = tempfile::tempdir().unwrap();
        let has_signs = |text| has_signs(&source(text), folder.path());
        let imports = ["from itertools import chain, izip", "import os, cPickle", "import Queue"];
        for old in ["print 1", "xrange(3)", "itertools.imap(f, a)"].into_iter().chain(imports) {
            assert!(has_signs(old), "{old}");
        }
        let for_both =
            ["try:\n  from itertools import izip\nexcept: pass", "xrange = range\nxrange(3)"];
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
            String::from_utf8(respelled(&old)).unwrap(),
            "if a:\n        print( 'b', [c,\n d])  # e\nprint(g); h"
        );
    }
}
