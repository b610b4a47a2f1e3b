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
        definitions: &[r"\b(?:char|int)\b[\s*]+(?:const[\s*]+)?(?<name>\w+)\s*\("],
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

fn recipes(Job { mut source, entry, toolchain, folder }: Job) -> Vec<Recipe> {
    let headers = local_headers(&mut source, Path::new(folder));
    let mut files = "ttt_source.c";
    if let Some(entry) = entry {
        source.rewrite(r"\bmain\s*\(", |main| format!("ttt_{main}"));
        source.append(&adapter(&source, entry));
        files = "ttt_source.c ttt_driver.c";
    }
    let problem = format!("-DTTT_PROBLEM={}", entry.map_or("0", Entry::number));
    let recipe = |flags| {
        Recipe::default()
            .file("ttt_source.c", source.text())
            .file("ttt_driver.c", include_str!("c/driver.c"))
            .file("ttt_prelude.h", include_str!("c/prelude.h"))
            .file("ttt_headers.txt", &headers)
            .step(
                &format!(
                    "{toolchain} -O2 -w -fgnu89-inline {problem} {flags} {files} -o solution -lm"
                ),
                &["-iquote", folder],
            )
            .run("@/solution", &[])
    };
    // The second is for a file that defines a name which those headers have too.
    vec![recipe("-std=gnu17 -include ttt_prelude.h"), recipe("-std=gnu17")]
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

/// The text of the headers that `source` includes from its own folder, for the cache's key.
/// Drops the includes of those that are not there: they are mostly an editor's, or a course's.
pub(super) fn local_headers(source: &mut Source, folder: &Path) -> String {
    let include = regex(r#"^[ \t]*#[ \t]*include[ \t]*"(.+?)""#);
    let mut pending = Vec::new();
    for line in source.find(r#"^[ \t]*#[ \t]*include[ \t]*"+"#) {
        let Some(found) = include.captures(&source.text()[line.clone()]) else { continue };
        match folder.join(&found[1]) {
            header if header.is_file() => pending.push(header),
            _ => source.blank(line),
        }
    }
    let (mut seen, mut texts) = (Vec::new(), String::new());
    while let Some(header) = pending.pop() {
        let Some(header) = header.canonicalize().ok().filter(|it| !seen.contains(it)) else {
            continue;
        };
        let text = String::from_utf8_lossy(&fs::read(&header).unwrap_or_default()).into_owned();
        pending.extend(include.captures_iter(&text).map(|found| header.with_file_name(&found[1])));
        texts += &text;
        seen.push(header);
    }
    texts
}
