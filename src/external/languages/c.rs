//! C, and what C++ shares with it.

use std::fs;
use std::path::Path;

use super::{Entry, Grammar, Job, Language, Noise, Recipe, Source, Toolchain, regex};
use crate::external::source::{CHARACTER, DOUBLE_QUOTED};

pub static C: Language = Language {
    id: "c",
    title: "C",
    extensions: &["c"],
    telltale: r"\bint\s*\*\s*\*|\bticTacToeCreate\b|<stdio\.h>",
    noise: NOISE,
    grammar: Grammar {
        definitions: &[
            r"\bchar\b[\s*]+(?:const[\s*]+)?(?<name>\w+)\s*\(\s*(?:const\s+)?int\s*\*\s*(?:\*|\w+\s*\[)",
            r"\bint\s+(?<name>\w+[Mm]ove)\s*\(",
        ],
        scope: r#"extern\s*"+\s*\z"#,
        indented: false,
    },
    input: r"\bstdin\b|\b(?:scanf|getchar\w*|gets)\s*\(|\bread\s*\(\s*(?:0|STDIN_FILENO)",
    toolchains: &[
        Toolchain { probes: &[&["gcc", "--version"]], install: "it with `apt install gcc`" },
        Toolchain {
            probes: &[&["clang", "--version"]],
            install: "it with `xcode-select --install`",
        },
    ],
    recipes,
};

pub(super) const NOISE: Noise = Noise {
    comments: &[
        r"//(?:\\\n|.)*",
        r"(?s:/\*.*?\*/)",
        r"^[ \t]*#[ \t]*if[ \t]+0\b(?s:.*?)^[ \t]*#[ \t]*e(?:ndif|lse|lif)",
    ],
    strings: &[r#"(?s:\bR"\(.*?\)"|\bR"\w+\(.*?\)\w+")"#, DOUBLE_QUOTED, CHARACTER],
};

pub(super) const PRELUDE: &str = "-include ttt_prelude.h";
/// What GCC, Clang and the linker say of a name that is not there.
pub(super) const UNKNOWN_NAME: &str =
    "not declared|undeclared|unknown type|not name a type|[Uu]ndefined";

fn recipes(Job { mut source, entry, toolchain, folder }: Job) -> Vec<Recipe> {
    let headers = Headers::of(&mut source, folder);
    let mut command = format!("{toolchain} -std=gnu17 -O2 -w -fgnu89-inline -o solution");
    if let Some(entry) = entry {
        rename_main(&mut source);
        source.append(&adapter(&source, entry));
        command += &format!(" -DTTT_PROBLEM={} ttt_driver.c", entry.number());
    }
    let recipe = |source: &Source, prelude| {
        Recipe::default()
            .file("ttt_source.c", source.text())
            .file("ttt_driver.c", include_str!("c/driver.c"))
            .file("ttt_prelude.h", include_str!("c/prelude.h"))
            .file("ttt_headers.txt", &headers.text)
            .step(&format!("{command} {prelude} ttt_source.c -lm"), &headers.flags)
            .run("@/solution", &[])
    };
    // The second is for a file that defines a name which the prelude has too.
    let mut recipes = vec![recipe(&source, PRELUDE), recipe(&source, "")];
    recipes.extend(without_main(&source).map(|it| recipe(&it, PRELUDE).trimmed_for(UNKNOWN_NAME)));
    recipes
}

/// Makes way for the driver's `main`.
pub(super) fn rename_main(source: &mut Source) {
    source.rewrite(r"\bmain\s*\(", |main| format!("ttt_{main}"));
}

/// The file without the `main` that was renamed, if it has one.
pub(super) fn without_main(source: &Source) -> Option<Source> {
    let mut trimmed = source.clone();
    trimmed.blank_declarations(r"\bttt_main\b");
    (trimmed.text() != source.text()).then_some(trimmed)
}

/// The functions that the driver calls, in terms of the user's.
fn adapter(source: &Source, entry: &Entry) -> String {
    let name = &entry.name;
    let prefix = name.strip_suffix("Move").or(name.strip_suffix("move")).unwrap_or(name);
    let [create, free] = ["create", "free"].map(|verb| {
        let found = source.find(&format!(r"\b{prefix}(?i:{verb})\b"));
        found.first().map(|found| source.code()[found.clone()].to_owned())
    });
    let (create, free) =
        (create.unwrap_or(format!("{prefix}Create")), free.unwrap_or("(void)".into()));
    let arguments = ["(void *)moves", "count", "widths"];
    let arguments = arguments[..entry.parameters.split(',').count().min(3)].join(", ");
    let functions = entry.pick(
        format!("const char *ttt_judge(int **moves, int count, int *widths) {{ return {name}({arguments}); }}"),
        format!(
            "void *ttt_create(int n) {{ return {create}(n); }}\n\
             int ttt_move(void *it, int row, int col, int player) {{ return {name}(it, row, col, player); }}\n\
             void ttt_free(void *it) {{ {free}(it); }}"
        ),
    );
    format!("#line 1 \"ttt_adapter\"\n{functions}")
}

/// The headers that a file includes from the user's folder.
pub(super) struct Headers<'a> {
    /// All their text, which must be part of the cache's key.
    pub text: String,
    /// The flags that let the compiler find them.
    pub flags: Vec<&'a str>,
}

impl<'a> Headers<'a> {
    /// Finds them, and drops the includes of those that are nowhere: an editor's, or a course's.
    pub fn of(source: &mut Source, folder: &'a str) -> Self {
        let include = regex(r#"^[ \t]*#[ \t]*include[ \t]*"(.+?)""#);
        let mut pending = Vec::new();
        for line in source.find(r#"^[ \t]*#[ \t]*include[ \t]*"+"#) {
            let Some(found) = include.captures(&source.text()[line.clone()]) else { continue };
            let [local, system] = [folder, "/usr/include"].map(|it| Path::new(it).join(&found[1]));
            if local.is_file() {
                pending.push(local);
            } else if !system.is_file() {
                source.blank(line);
            }
        }
        let (mut seen, mut all) = (Vec::new(), String::new());
        while let Some(header) = pending.pop() {
            if let Some(header) = header.canonicalize().ok().filter(|it| !seen.contains(it)) {
                let bytes = fs::read(&header).unwrap_or_default();
                let text = String::from_utf8_lossy(&bytes);
                pending
                    .extend(include.captures_iter(&text).map(|it| header.with_file_name(&it[1])));
                all += &text;
                seen.push(header);
            }
        }
        Self {
            text: all,
            flags: if seen.is_empty() { Vec::new() } else { vec!["-iquote", folder] },
        }
    }
}
