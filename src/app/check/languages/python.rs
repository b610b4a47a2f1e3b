//! Python 3, and Python 2 brought up to it.

use super::{BuildJob, EntryPoint, Grammar, Language, Noise, Recipe, SourceCode, Toolchain, regex};
use crate::app::check::source::{DOUBLE_QUOTED, SINGLE_QUOTED, TRIPLE_QUOTED};

pub static PYTHON: Language = Language {
    id: "python",
    title: "Python",
    extensions: &["py", "py3", "python3"],
    looks_like: r"^\s*def \w+\(.*\).*: *$|^import (?:sys|json)\b",
    noise: Noise {
        comments: &["#.*"],
        strings: &[TRIPLE_QUOTED, r"(?s:'''(?:\\.|[^\\])*?''')", DOUBLE_QUOTED, SINGLE_QUOTED],
    },
    grammar: Grammar {
        definitions: &[
            r"^\s*def\s+(?<name>\w+)\s*\(",
            r"^[ \t]*(?:(?<owner>[A-Z]\w*)\.)?(?<name>\w+) *= *lambda (?<parameters>[^:]*)",
        ],
        // A class, or else a line that opens no block: methods may be pasted under anything.
        scope: r"^\s*class\s+(?<class>\w+)|[^:,(\s]\s*\z",
        indented: true,
    },
    takes: None,
    input: r"\b(?:stdin|fileinput)\b|\b(?:raw_)?input\s*\(|\b(?:open|read)\(0",
    toolchains: &[Toolchain {
        probes: &[&[
            "python3",
            "-I",
            "-c",
            "import sys; print(sys.version); print(sys.executable)",
        ]],
        oldest: (3, 8),
        install: "it with `apt install python3` or `brew install python`",
    }],
    debugger: Some(super::debugger::PDB),
    recipes,
};

const PRINT_STATEMENT: &str = r"(?:^|[:;])[ \t]*print[ \t]+[^\s(=.,)\]}]";

fn recipes(BuildJob { mut source, entry, path, folder, style, .. }: BuildJob) -> Vec<Recipe> {
    forget_encoding(&mut source);
    if let Some(entry) = entry {
        dedent(&mut source, entry);
    }
    let path = &*path.to_string_lossy();
    let shown = if style.debug { path } else { "ttt_source.py" };
    let recipe = |version: &str, source: &SourceCode| {
        let recipe = Recipe::default()
            .file("ttt_source.py", source.text())
            .file("ttt_compile.py", include_str!("python/ttt_compile.py"));
        let compile = format!("python3 -BES -W ignore ttt_compile.py {version}");
        let Some(entry) = entry else {
            let program =
                if version == "2" || style.debug { "ttt_program.pyc" } else { "ttt_source.py" };
            let recipe = recipe.step(&compile, &[shown]).env("PYTHONPATH", folder);
            let recipe = recipe.file("ttt_debug.py", include_str!("python/ttt_debug.py"));
            return recipe.run(&format!("python3 -B @/{program}"), &[]);
        };
        let (class, [takes, gives]) = (entry.classes.join("."), entry.signature.shape.words());
        let adapter = entry.signature.adapter.into_iter();
        adapter
            .fold(recipe, |recipe, adapter| recipe.file("ttt_adapter.py", adapter.code))
            .file("ttt_driver.py", include_str!("python/driver.py"))
            .step(&compile, &[shown, &class, &entry.name, &entry.line.to_string()])
            .run("python3 -B @/ttt_driver.py", &[takes, gives, &class, &entry.name, path])
            .env("PYTHONHASHSEED", "0")
    };
    // The first does not build if the file has anything that Python 2 would refuse.
    let is_imported = entry.is_some_and(|entry| entry.signature.adapter.is_some());
    let old = (!is_imported && hints_at_python_2(&source)).then(|| {
        recipe("2", &respelled(source.clone()))
            .file("ttt_python2.py", include_str!("python/ttt_python2.py"))
            .note("Read it as Python 2, going by its template or its syntax.")
    });
    old.into_iter().chain([recipe("3", &source)]).collect()
}

/// The copy is UTF-8, whatever the file declares.
fn forget_encoding(source: &mut SourceCode) {
    if let Some(found) = regex(r"\A(?:.*\n)?[ \t]*(#.*coding[:=].*)").captures(source.text()) {
        source.blank(found.get(1).expect("the group always matches").range());
    }
}

/// Moves to the margin a file that starts indented, as methods pasted without their class do.
fn dedent(source: &mut SourceCode, entry: &EntryPoint) {
    let starts = source.find(r"^[ \t]*(?:@|def\b|class\b)");
    let Some(first) = starts.first().filter(|first| first.start <= entry.at) else { return };
    let indent = source.code()[first.clone()].bytes().take_while(u8::is_ascii_whitespace).count();
    let is_under_something = source.code()[..first.start].trim_end().ends_with(':');
    if indent > 0 && !is_under_something {
        let lines = source.find(&format!(r"^[ \t]{{{indent}}}"));
        let end = source.find(r#"^[^\s")\]}]"#).into_iter().find(|line| line.start > first.start);
        let pasted = first.start..end.map_or(usize::MAX, |line| line.start);
        for line in lines.into_iter().rev().filter(|line| pasted.contains(&line.start)) {
            if source.text().as_bytes()[line.clone()].trim_ascii().is_empty() {
                source.replace(line, "");
            }
        }
    }
}

/// Whether it uses what only Python 2 has, or is in LeetCode's template for that version.
fn hints_at_python_2(source: &SourceCode) -> bool {
    let is_used = |name| {
        source.has(&format!(r"\b{name}\(")) && !source.has(&format!(r"\b{name} *=|def {name}\b"))
    };
    source.has(PRINT_STATEMENT)
        || ["xrange", "raw_input", "iter(?:items|keys|values)", "has_key"].into_iter().any(is_used)
        || source.has(r"^class \w+\(object\)") && source.text().contains(":rtype")
}

/// Python 2 with its `print` and its tabs as Python 3 reads them.
fn respelled(mut source: SourceCode) -> SourceCode {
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
