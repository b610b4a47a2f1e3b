//! Python 3, and Python 2 brought up to it.

mod layout;
mod neighbours;
mod outline;
mod version_2;

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::json;

use super::language::{Adapter, BuildJob, EntryPoint, Language};
use crate::app::check::build::{Recipe, Toolchain};
use crate::app::check::source::{
    DOUBLE_QUOTED, Grammar, NonCode, SINGLE_QUOTED, SourceCode, TRIPLE_QUOTED, regex,
};

pub static PYTHON: Language = Language {
    id: "python",
    title: "Python",
    extensions: &["py", "py3", "python3"],
    looks_like: r"^\s*def \w+\(.*\).*: *$|^import (?:sys|json)\b",
    non_code: NonCode {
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
    parser: Some(outline::definitions),
    layout: layout::LAYOUT,
    types: None,
    input: r"\b(?:stdin|fileinput)\b|\b(?:raw_)?input\s*\(|\b(?:open|read)\(0",
    toolchains: &[Toolchain {
        probes: &[&[
            "python3",
            "-IS",
            "-c",
            "import sys; print(sys.version); print(sys.executable)",
        ]],
        oldest: (3, 8),
        install: "it with `apt install python3` or `brew install python`",
    }],
    debugger: Some(super::debugger::PDB),
    build: |job| job.builder.first_of(recipes(job)),
};

impl Adapter {
    pub const fn in_python(code: &'static str) -> Self {
        Self { language: &PYTHON, code }
    }
}

fn recipes(mut job: BuildJob) -> Vec<Recipe> {
    forget_encoding(&mut job.source);
    if let Some(entry) = job.entry {
        dedent(&mut job.source, entry);
    }
    // An adapter imports the file as it is.
    let is_imported = job.entry.is_some_and(|entry| entry.signature.adapter.is_some());
    let mut recipes = if is_imported { Vec::new() } else { python_2_recipes(&job) };
    recipes.push(recipe(&job, "3", &job.source));
    recipes
}

/// If something suggests Python 2, the ways to build it so: with the files that it imports, and
/// else alone. Neither builds code that Python 2 would refuse.
fn python_2_recipes(job: &BuildJob) -> Vec<Recipe> {
    let with = |neighbours: &BTreeMap<String, SourceCode>, note: &str| {
        let texts = neighbours.iter().map(|(path, source)| (path, version_2::respelled(source)));
        let texts =
            BTreeMap::from_iter(texts.map(|(path, source)| (path, source.text().to_owned())));
        recipe(job, "2", &version_2::respelled(&job.source))
            .file("ttt_python2.py", include_str!("python/ttt_python2.py"))
            .file("ttt_neighbours.json", json!(texts).to_string())
            .note(format!("Read it as Python 2, going by {note}."))
    };
    let (folder, own_signs) = (Path::new(job.folder), "its template or its syntax");
    let neighbours = neighbours::imported_by(&job.source, folder);
    job.builder.record_read(neighbours.keys());
    if version_2::is_template(&job.source) || version_2::has_signs(&job.source, folder) {
        let alone = (!neighbours.is_empty()).then(|| with(&BTreeMap::new(), own_signs));
        return [with(&neighbours, own_signs)].into_iter().chain(alone).collect();
    }
    let old = neighbours.iter().find(|(_, source)| version_2::has_signs(source, folder));
    let name = old.and_then(|(path, _)| Path::new(path).file_name());
    Vec::from_iter(
        name.map(|name| with(&neighbours, &format!("{}, which it imports", name.display()))),
    )
}

/// Builds `source`, which is the job's, as Python of that `version`.
fn recipe(job: &BuildJob, version: &str, source: &SourceCode) -> Recipe {
    let path = &*job.path.to_string_lossy();
    let shown = if job.style.debug { path } else { "ttt_source.py" };
    let compile = format!("python3 -BES -W ignore ttt_compile.py {version}");
    let mut recipe = Recipe::default()
        .file("ttt_source.py", source.text())
        .file("ttt_compile.py", include_str!("python/ttt_compile.py"))
        .file("ttt_missing.py", include_str!("python/ttt_missing.py"));
    let Some(entry) = job.entry else {
        let recipe = recipe
            .file("ttt_debug.py", include_str!("python/ttt_debug.py"))
            .step(&compile, &[shown]);
        return match job.is_called {
            true => super::callers::in_python(recipe, path),
            false => recipe
                .file("ttt_forks.py", include_str!("python/ttt_forks.py"))
                .file("ttt_hasty.py", include_str!("python/ttt_hasty.py"))
                .run("python3 -B @/ttt_program.pyc", &[path])
                .able_to_fork(),
        };
    };
    if let Some(adapter) = entry.signature.adapter {
        recipe = recipe.file("ttt_adapter.py", adapter.code);
    }
    let (class, [takes, gives]) = (entry.classes.join("."), entry.signature.shape.words());
    recipe
        .file("ttt_driver.py", include_str!("python/driver.py"))
        .step(&compile, &[shown, &class, &entry.name, &entry.line.to_string()])
        .run("python3 -B @/ttt_driver.py", &[takes, gives, &class, &entry.name, path])
        .env("PYTHONHASHSEED", "0")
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
