//! Rust.

mod layout;

use std::path::{Path, PathBuf};

use regex_lite::Captures;

use super::project::{self, Declared, Names, Project, Sibling, captured, folder, stem};
use super::{
    BuildJob, EntryPoint, Grammar, Language, NonCode, Recipe, Shape, SourceCode, Takes, Toolchain,
    regex,
};
use crate::app::check::source::CHARACTER;

pub static RUST: Language = Language {
    id: "rust",
    title: "Rust",
    extensions: &["rs"],
    looks_like: r"\bfn\s+[\w#]+\s*\(",
    non_code: NonCode {
        comments: &["//.*", r"(?s:/\*(?:/\*.*?\*/|.)*?\*/)"],
        strings: &[r###"(?s:\br##".*?"##|\br#".*?"#|\br"[^"]*"|"(?:\\.|[^"\\])*")"###, CHARACTER],
    },
    grammar: Grammar {
        definitions: &[r"\bfn\s+(?<name>(?:r#)?\w+)\s*\("],
        scope: r"\bimpl\s+(?:[\w:]+\s+for\s+)?(?<class>[\w:]+)\s*\z|\bmod\s+(?<module>\w+)\s*\z",
        indented: false,
    },
    parser: None,
    layout: layout::LAYOUT,
    takes: Some(takes),
    input: r"\bstdin\s*\(",
    toolchains: &[Toolchain {
        probes: &[&["rustc", "--version"], &["rustc", "--print", "sysroot"]],
        oldest: (1, 58),
        install: "it from https://rustup.rs",
    }],
    debugger: Some(super::debugger::GDB),
    recipes,
};

static PROJECT: Project = Project {
    language: &RUST,
    declares,
    near,
    has_modules: true,
    untie,
    spare: &[r"\bfn\s+main\b"],
    unresolved: r"cannot find|unresolved|\bE0(?:201|428|433|463|554|583|592|599)\b",
};

/// A module that is in a file of its own.
const MODULE: &str = r"(?:#\[path[^\]]*\]\s*)?(?:\bpub(?:\([^)]*\))?\s+)?\bmod\s+(\w+)\s*;";
const USE: &str = r"^(?:pub\s+)?use\s[^;]*;";
/// The crates that LeetCode has, and `rustc` alone has not.
const CRATES: &str = "(?:rand|regex|itertools)";
/// As on LeetCode, arithmetic that overflows wraps around.
const RUSTC: &str = "rustc -o solution --crate-name solution --cap-lints allow \
                     -C overflow-checks=off -C debug-assertions=off";

fn takes(parameters: &str, argument: Takes) -> bool {
    let item = if argument == Takes::Numbers { "Vec<i32>" } else { "String" };
    regex(&format!(r"\A\w+:(?:&(?:'\w+)?(?:mut)?)?(?:Vec<{item}>|\[{item}\])\z"))
        .is_match(&String::from_iter(parameters.split_whitespace()))
}

fn recipes(job: BuildJob) -> Vec<Recipe> {
    let editions = if job.toolchain.version < (1, 85) { &["2021"][..] } else { &["2024", "2021"] };
    PROJECT.recipes(&job, |mut source, siblings| {
        // What is added to a file with a lost brace would be quoted in its error.
        let entry = job.entry.filter(|_| source.is_balanced());
        if let Some(entry) = entry {
            join(&mut source, entry, siblings);
        }
        let others = siblings.iter().map(|it| (it.path.as_path(), it.source.clone()));
        let mut files = Vec::from_iter([(job.path, source)].into_iter().chain(others));
        let root = link(&mut files);
        if entry.is_some() {
            files[root].1.append("mod ttt_driver; fn main() { ttt_driver::serve() }");
        }

        let mut recipe = Recipe::default().file("ttt_driver.rs", include_str!("rust/driver.rs"));
        let mut words = vec![copy(root)];
        for (file, (path, source)) in files.iter().enumerate() {
            recipe = recipe.file(&copy(file), source.text());
            if file > 0 || job.style.debug {
                words.push(format!("--remap-path-prefix={}={}", copy(file), path.display()));
            }
        }
        let style = if job.style.debug { "-g" } else { "-C opt-level=2 -C strip=debuginfo" };
        let words = Vec::from_iter(words.iter().map(String::as_str));
        let reason =
            "it uses a crate that LeetCode has, and ttt builds with the standard library alone";
        let recipe = (recipe.env("RUST_BACKTRACE", "0").run("@/solution", &[]))
            .too_new(format!("^error.*`{CRATES}`"), reason);
        let step =
            |edition| recipe.clone().step(&format!("{RUSTC} {style} --edition {edition}"), &words);
        Vec::from_iter(editions.iter().map(step))
    })
}

/// Our name for a file of the crate. The user's is the first.
fn copy(file: usize) -> String {
    if file == 0 { "ttt_source.rs".to_owned() } else { format!("ttt_{file}.rs") }
}

/// Points each `mod` at our copy of its file, and gives the crate's root.
fn link(files: &mut [(&Path, SourceCode)]) -> usize {
    let paths = Vec::from_iter(files.iter().map(|file| file.0));
    let place = |path: &Path| paths.iter().position(|it| *it == path);
    let mut linked = vec![false; files.len()];
    for (file, (path, source)) in files.iter_mut().enumerate() {
        for range in source.find(MODULE).into_iter().rev() {
            let name = String::from_iter(captured(MODULE, &source.code()[range.clone()]));
            match child(path, &name).as_deref().and_then(place) {
                Some(child) => {
                    source.insert(range.start, &format!("#[path = {:?}] ", copy(child)));
                    linked[child] = true;
                }
                None if file > 0 => source.blank(range),
                None => {}
            }
        }
    }
    let mut root = 0;
    while let Some(above) = parent(paths[root]).as_deref().and_then(place) {
        if !linked[root] {
            files[above].1.append(&format!("#[path = {:?}] mod ttt_{root};", copy(root)));
        }
        root = above;
    }
    root
}

/// The file of the module that holds the one in `path`.
fn parent(path: &Path) -> Option<PathBuf> {
    let folder = match stem(path).as_str() {
        "lib" | "main" => return None,
        "mod" => folder(path).parent()?,
        _ => folder(path),
    };
    let inside = ["mod.rs", "lib.rs", "main.rs"].map(|name| folder.join(name));
    inside.into_iter().chain([folder.with_extension("rs")]).find(|it| it.is_file())
}

/// The file of the module `name`, which the one in `path` declares.
fn child(path: &Path, name: &str) -> Option<PathBuf> {
    let places = [path.with_extension("").join(name), folder(path).join(name)].into_iter();
    places.flat_map(|it| [it.with_extension("rs"), it.join("mod.rs")]).find(|it| it.is_file())
}

/// The modules that it declares, and all those above it.
fn near(source: &SourceCode, path: &Path) -> Vec<PathBuf> {
    let children =
        captured(MODULE, source.code()).into_iter().filter_map(|name| child(path, &name));
    children.chain(std::iter::successors(parent(path), |it| parent(it))).collect()
}

/// A `use` of a whole module or of the standard library has no name: it may bring in a trait.
fn declares(code: &str) -> Declared {
    let heading = r"\A(?:#!?\[[^\]]*\]\s*)*(?:pub(?:\([^)]*\))?\s+)?";
    let find = |pattern| captured(&format!("{heading}(?:{pattern})"), code);
    let owner = find(r"impl\b(?:<[^>]*>)?(?:[^{]*\bfor\b)?[\s&]*(?:\w+::)*(\w+)").pop_first();
    let names = match owner {
        Some(_) => captured(r"\b(?:fn|const)\s+(?:r#)?(\w+)", code),
        None if regex(r"\A\s*#\[macro_use\]").is_match(code) => Names::new(),
        None => find(
            r"(?:const\s+|unsafe\s+)*(?:fn|struct|enum|trait|type|mod|const|static(?:\s+mut)?|macro_rules!)\s+(\w+)|use\s+(?:std|core)::|use\s+\w+::([^*]*);",
        ),
    };
    Declared { names, owner }
}

/// Blanks what ties it to a crate that is not here.
fn untie(source: &mut SourceCode, supplied: &Names) {
    source.blank_all(r"#!\[feature\([^\]]*\]|(?:#\[macro_use\]\s*)?\bextern\s+crate\s+\w+;");
    let mut known = supplied | &captured(r"\b(?:mod|enum)\s+(\w+)", source.code());
    let roots = String::from_iter(known.iter().map(|name| format!("|{name}")));
    known.extend(["super", "crate"].map(String::from).into_iter().filter(|_| !supplied.is_empty()));
    project::blank_imports(
        source,
        USE,
        &format!(r"use\s+(?:std|core|self|{CRATES}{roots})::"),
        &known,
    );
    if !supplied.contains("Solution") {
        source.rewrite(r"\bimpl\s+(?:\w+::)+Solution\s*\{", |it| {
            regex(r"\w+::").replace_all(it, |path: &Captures| " ".repeat(path[0].len())).into()
        });
    }
}

/// Adds what the driver calls, and makes way for the driver's `main`.
fn join(source: &mut SourceCode, entry: &EntryPoint, siblings: &[Sibling]) {
    let braces = source.open_braces(entry.at);
    let heading = braces.last().map_or("", |&open| &source.code()[source.heading(open)]);
    let heading = regex(r"\bimpl\s+(?:([\w:]+)\s+for\s+)?([\w:]+)").captures(heading);
    let [as_trait, mut class] =
        [1, 2].map(|group| Some(heading.as_ref()?.get(group)?.as_str().to_owned()));
    if entry.scopes().is_empty() && source.has(r"\b(?:Self|Solution)::") && !source.has(r"\bimpl\b")
    {
        let preamble = format!(r"{USE}|^(?:pub\s+)?struct\s+\w+\s*(?:;|\{{\s*\}})");
        source.enclose(&preamble, "impl Solution { ", "}");
        class = Some("Solution".to_owned());
    }

    let declared = r"\b(?:struct|enum|type)\s+Solution\b";
    let is_undeclared = source.has(r"\bimpl\s+Solution\b")
        && !source.has(&format!(r"{declared}|^(?:pub\s+)?use\s[^;]*\bSolution\b"))
        && !(source.has(r"^use\s[^;]*\*") && siblings.iter().any(|it| it.source.has(declared)));
    let declaration = if is_undeclared { "struct Solution;" } else { "" };
    let play = play(source, entry, class.as_deref(), as_trait.as_deref());
    let adapter = format!(
        "use std::collections::*; {declaration} impl crate::ttt_driver::Play for crate::ttt_driver::Call<'_> \
         {{ fn play(self) {{ use crate::ttt_driver::{{Mistyped as _, TttResult}}; {play} }} }}"
    );
    // It goes in the entry's own module, where privacy cannot hide anything from it.
    match entry.modules.len().checked_sub(1).and_then(|last| source.closing(braces[last])) {
        Some(end) => source.insert(end, &adapter),
        None => source.append(&adapter),
    }
    for main in source.find(r"\bfn\s+main\b").into_iter().rev() {
        if source.open_braces(main.start).is_empty() {
            source.replace(main, "fn ttt_main");
        }
    }
}

/// The body of the driver's `play`, in terms of the user's functions.
fn play(
    source: &SourceCode,
    entry: &EntryPoint,
    class: Option<&str>,
    as_trait: Option<&str>,
) -> String {
    let (name, has_self) = (&entry.name, entry.parameters.contains("self"));
    let callee = match (class, as_trait) {
        (None, _) => String::new(),
        (Some(class), _) if has_self && source.has(r"\bfn\s+new\s*\(\s*\)") => {
            format!("{class}::new().")
        }
        (Some(class), _) if has_self => format!("({class} {{}})."),
        (Some(class), Some(as_trait)) => format!("<{class} as {as_trait}>::"),
        (Some(class), None) => format!("{class}::"),
    };
    let borrow = if regex(r":\s*&").is_match(&entry.parameters) { "&mut " } else { "" };
    let [takes, gives] = entry.signature.shape.words();
    match entry.signature.shape {
        Shape::Function(..) => {
            format!(
                "let mut it = self.{takes}(); self.send(&TttResult({callee}{name}({borrow}it)).{gives}())"
            )
        }
        Shape::Method => format!(
            "self.object(|n| {}::new(n as _), |it, a, b, c| i64::try_from(it.{name}(a as _, b as _, c as _)).unwrap())",
            class.unwrap_or_default()
        ),
    }
}
