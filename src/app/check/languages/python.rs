//! Python 3, and Python 2 brought up to it.

mod version_2;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::draft::Draft;
use super::language::{Adapter, BuildJob, Language, with_no_screen};
use super::parts::imported;
use super::paths::{file_name, folder};
use crate::app::check::build::{Recipe, Toolchain};
use crate::app::check::source::Source;
use crate::app::check::syntax::{self, Import, Kind};

pub static PYTHON: Language = Language {
    id: "python",
    title: "Python",
    extensions: &["py", "py3", "python3"],
    looks_like: r"^\s*def \w+\(.*\).*: *$|^import (?:sys|json)\b",
    grammar: &syntax::PYTHON,
    import_places,
    conventions: None,
    types: None,
    input: &["stdin", "fileinput", "input (", "raw_input (", "open ( 0", "read ( 0"],
    toolchains: &[Toolchain {
        title: "Python",
        probes: &[&[
            "python3",
            "-IS",
            "-c",
            "import sys; print(sys.version); print(sys.executable)",
        ]],
        oldest: (3, 8),
        current: (3, 12),
        too_new: TOO_NEW,
        install: "it with `apt install python3` or `brew install python`",
    }],
    debugger: Some(super::debugger::PDB),
    recipes: |job, draft| Ok(recipes(job, draft)),
    skip_reason: |_, _| None,
};

/// New syntax is in a statement's heading, or in an f-string. The parser lets a broken line pass.
const TOO_NEW: &str = r"(?x) (?: : | ^\ *type\ .* ) \n \ *\^+ \n SyntaxError:\ invalid\ syntax $
    | ^ SyntaxError:\ f-string (?: :\ expecting | :\ unmatched | \ expression )";

impl Adapter {
    pub const fn in_python(code: &'static str) -> Self {
        Self { language: &PYTHON, code }
    }
}

/// The module, and each package on the way to it.
fn import_places(import: &Import, file: &Path, start: &Path) -> Vec<PathBuf> {
    let mut module = match import.path.bytes().take_while(|&byte| byte == b'.').count() {
        0 => start.to_owned(),
        dots => folder(file).join("../".repeat(dots - 1)),
    };
    let mut places = Vec::new();
    for part in import.path.split('.').filter(|part| !part.is_empty()) {
        module.push(part);
        places.extend([module.with_extension("py"), module.join("__init__.py")]);
    }
    places
}

fn recipes(job: &BuildJob, draft: &Draft) -> Vec<Recipe> {
    let source = job.entry.and_then(|_| dedented(&draft.source)).unwrap_or(draft.source.clone());
    // An adapter imports the file as it is.
    let is_imported = job.entry.is_some_and(|entry| entry.signature.adapter.is_some());
    let mut recipes = if is_imported { Vec::new() } else { python_2_recipes(job, &source) };
    recipes.push(recipe(job, "3", source.bytes()));
    recipes
}

/// If something suggests Python 2, the ways to build it so: with the files that it imports, and
/// else alone. Neither builds code that Python 2 would refuse.
fn python_2_recipes(job: &BuildJob, source: &Source) -> Vec<Recipe> {
    let with = |neighbours: &[(PathBuf, Source)], sign: &str| {
        let mut recipe = recipe(job, "2", &version_2::respelled(source));
        let mut copies = BTreeMap::new();
        for (at, (path, neighbour)) in neighbours.iter().enumerate() {
            let copy = format!("ttt_neighbour_{at}");
            recipe = recipe.file(&copy, version_2::respelled(neighbour));
            copies.insert(path.to_string_lossy(), copy);
        }
        recipe
            .file("ttt_python2.py", include_str!("python/ttt_python2.py"))
            .file("ttt_neighbours.json", json!(copies).to_string())
            .note(format!("Read it as Python 2, going by {sign}."))
    };
    let (folder, own_signs) = (Path::new(job.folder), "its template or its syntax");
    let neighbours = imported(&PYTHON, job.path, source).into_iter();
    let neighbours = neighbours.filter_map(|(path, file)| Some((path.canonicalize().ok()?, file?)));
    let neighbours = Vec::from_iter(neighbours);
    if version_2::is_template(source) || version_2::has_signs(source, folder) {
        return vec![with(&neighbours, own_signs), with(&[], own_signs)];
    }
    let old = neighbours.iter().find(|(_, source)| version_2::has_signs(source, folder));
    Vec::from_iter(
        old.map(|(path, _)| with(&neighbours, &format!("{}, which it imports", file_name(path)))),
    )
}

/// Builds `code`, which is the job's, as Python of that `version`.
fn recipe(job: &BuildJob, version: &str, code: &[u8]) -> Recipe {
    let path = &*job.path.to_string_lossy();
    let shown = if job.style.debug { path } else { "ttt_source.py" };
    let compile = format!("python3 -BES -W ignore ttt_compile.py {version}");
    let mut recipe = Recipe::default()
        .file("ttt_source.py", code)
        .file("ttt_compile.py", include_str!("python/ttt_compile.py"))
        .file("ttt_missing.py", include_str!("python/ttt_missing.py"));
    let Some(entry) = job.entry else {
        let recipe = recipe
            .file("ttt_debug.py", include_str!("python/ttt_debug.py"))
            .step(&compile, &[shown]);
        return match job.is_called {
            true => with_no_screen(recipe)
                .file("ttt_stubs.py", include_str!("python/ttt_stubs.py"))
                .file("ttt_caller.py", include_str!("python/ttt_caller.py"))
                .run("python3 -B @/ttt_caller.py", &[path])
                .env("PYTHONHASHSEED", "0")
                .env("MPLBACKEND", "Agg"),
            false => recipe
                .file("ttt_forks.py", include_str!("python/ttt_forks.py"))
                .file("ttt_fast_exit.py", include_str!("python/ttt_fast_exit.py"))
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

/// The file with its first functions at the margin, if they are indented, as methods that were pasted
/// without their class are.
fn dedented(source: &Source) -> Option<Source> {
    let first = source.items.iter().find(|item| item.is_function() || item.kind == Kind::Type)?;
    let mut at = source.code[..first.range.start].rfind('\n').map_or(0, |end| end + 1);
    let indent = &source.text()[at..first.range.start];
    (!indent.is_empty() && indent.trim_ascii().is_empty()).then_some(())?;
    let mut edits = source.edits();
    for line in source.code[at..].split_inclusive('\n') {
        if line.starts_with(indent) && source.text()[at..].starts_with(indent) {
            edits.replace(at..at + indent.len(), "");
        } else if !line.starts_with(|first: char| first.is_whitespace() || "\")]}".contains(first))
        {
            break;
        }
        at += line.len();
    }
    Some(Source::new(edits.apply(), &syntax::PYTHON))
}
