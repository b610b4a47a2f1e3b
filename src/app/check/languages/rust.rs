//! Rust.

mod adapter;
mod cargo;
mod modules;

use std::io;
use std::path::PathBuf;

use self::cargo::Package;
use self::modules::copy_name;
use super::draft::Draft;
use super::language::{BadImport, BuildJob, Conventions, Language, Types, Unit, needs_library};
use super::parts::{imported, neighbour};
use super::paths::{dependency_note, other_solution_note};
use crate::app::check::build::{Recipe, Toolchain};
use crate::app::check::driver_protocol::Takes;
use crate::app::check::source::{groups, regex};
use crate::app::check::syntax::{self, Import};

pub static RUST: Language = Language {
    id: "rust",
    title: "Rust",
    extensions: &["rs"],
    looks_like: r"\bfn\s+[\w#]+\s*\(",
    grammar: &syntax::RUST,
    import_places: |import, file, _| {
        let root =
            || Package::around(file)?.library().filter(|(name, _)| name == first_name(import));
        Vec::from_iter(modules::child(file, import).or_else(|| Some(root()?.1)))
    },
    conventions: Some(Conventions {
        neighbours: modules::neighbours,
        unit: Unit::Module,
        has_initialisers: false,
        bad_import,
        name_errors: r"cannot find|unresolved|\bE0(?:433|583|599)\b",
        library_errors: r"cannot find (?:function|macro|type|derive|trait|struct)|\bE0(?:433|599)\b",
    }),
    types: Some(Types { takes, reads_errors: false }),
    input: &["stdin ("],
    toolchains: &[Toolchain {
        title: "Rust",
        probes: &[&["rustc", "--version"], &["rustc", "--print", "sysroot"]],
        oldest: (1, 58),
        // There is always a nightly one.
        current: (u32::MAX, 0),
        too_new: r"^error\[E0(?:554|658)\]",
        install: "it from https://rustup.rs",
    }],
    debugger: Some(super::debugger::GDB),
    recipes,
    skip_reason,
};

/// The crates that LeetCode has.
const ON_LEETCODE: [&str; 3] = ["rand", "regex", "itertools"];
/// As on LeetCode, arithmetic that overflows wraps around.
const RUSTC: &str = "rustc --cap-lints allow -C overflow-checks=off -C debug-assertions=off";

fn takes(types: &str, argument: Takes) -> bool {
    let borrow = r"(?:&(?:'\w+?)?(?:mut)?)?";
    let list = |item: &str| format!(r"{borrow}(?:Vec<{item}>|\[{item}\])");
    let three = |item: &str| format!(r"{borrow}(?:Vec<{item}>|\[{item}(?:;3)?\])");
    let wanted = match argument {
        Takes::Numbers => list("Vec<i32>"),
        Takes::Grid => three(&three("[iu](?:8|16|32|64|size)")),
        Takes::Texts => list("String"),
    };
    regex(&format!(r"\A{wanted}\z")).is_match(types)
}

/// The crate or the module that the path of `import` starts with.
fn first_name(import: &Import) -> &str {
    import.path.split([':', ' ']).next().unwrap_or_default()
}

fn bad_import(import: &Import, draft: &Draft, _: &BuildJob) -> BadImport {
    let name = first_name(import);
    let is_own = draft.source.all_items().any(|item| item.name == name)
        || draft.source.imports.iter().any(|module| module.is_local && module.path == name);
    match name {
        _ if import.is_local => BadImport::Library(format!(
            "it needs the file of its module {name}: put {name}.rs beside it"
        )),
        "std" | "core" | "alloc" | "self" => BadImport::Mistake,
        _ if is_own || name == "super" || name == "crate" || name.starts_with('#') => {
            BadImport::Unneeded
        }
        _ => BadImport::Library(needs_library("crate", name)),
    }
}

/// What only Cargo's own build has, or a crate that the file uses with no `use`.
fn skip_reason(job: &BuildJob, draft: &Draft) -> Option<String> {
    if draft.errors_say("^error: (?:environment variable `(?:CARGO|OUT_DIR)|couldn't read)") {
        return Some(
            "it needs Cargo's variables or files: build it, and give the program with --cmd".into(),
        );
    }
    let package = Package::around(job.path);
    let is_crate = |name: &&str| {
        ON_LEETCODE.contains(name)
            || package.as_ref().is_some_and(|package| package.depends_on(name))
    };
    let mut missing = groups(r"^error.*(?:crate|module) `(\w+)`", &draft.errors).into_iter();
    missing.find(is_crate).map(|name| needs_library("crate", name))
}

/// Has `recipe` first build the library of the file's own Cargo package, if `draft` uses it. Gives
/// the flag that lets it.
fn add_library(recipe: &mut Recipe, job: &BuildJob, draft: &Draft) -> Option<String> {
    let package = Package::around(job.path)?;
    let (name, root) = package.library()?;
    let mut sources = draft.dependencies().map(|(_, other)| other).chain([&draft.source]);
    sources.any(|source| source.has(&format!("{name} ::"))).then_some(())?;
    let source = neighbour(&root, &RUST)?;
    let mut files = imported(&RUST, &root, &source);
    files.insert(root.clone(), Some(source));
    (!files.contains_key(job.path)).then_some(())?;
    let is_other =
        |(_, source): &(&PathBuf, &Option<_>)| source.as_ref().is_some_and(job.is_other_solution);
    if let Some((other, _)) = files.iter().find(is_other) {
        recipe.notes.push(other_solution_note(other, job.path));
        return None;
    }
    let (level, edition) = (level(job), package.edition());
    let command =
        format!("{RUSTC} {level} --edition {edition} --crate-type lib --emit link,dep-info");
    *recipe = recipe.clone().step(&command, &["--crate-name", &name, &root.to_string_lossy()]);
    recipe.notes.extend(dependency_note([&root], job.path));
    Some(format!("--extern={name}=lib{name}.rlib"))
}

fn level(job: &BuildJob) -> &'static str {
    if job.style.debug { "-g" } else { "-C opt-level=2 -C strip=debuginfo" }
}

/// One for each edition, the newest first.
fn recipes(job: &BuildJob, draft: &Draft) -> io::Result<Vec<Recipe>> {
    let files = [(job.path, &draft.source)].into_iter().chain(draft.dependencies());
    let mut files = Vec::from_iter(files.map(|(path, source)| (path, source, source.edits())));
    // What is added to a file with a lost brace would be quoted in its error.
    let entry =
        job.entry.filter(|_| !draft.source.has_syntax_errors || !draft.has_met("delimiter"));
    if let Some(entry) = entry {
        adapter::add(&mut files[0].2, entry, draft);
    }
    let root = modules::link(&mut files);
    if entry.is_some() {
        files[root].2.append("mod ttt_driver; fn main() { ttt_driver::serve() }");
    }

    let (mut recipe, mut words) = (Recipe::default(), vec![copy_name(root)]);
    words.extend(add_library(&mut recipe, job, draft));
    for (file, (path, _, edits)) in files.into_iter().enumerate() {
        recipe = recipe.file(&copy_name(file), edits.apply());
        if file > 0 || job.style.debug {
            words.push(format!("--remap-path-prefix={}={}", copy_name(file), path.display()));
        }
    }
    let words = Vec::from_iter(words.iter().map(String::as_str));
    let recipe = (recipe.file("ttt_driver.rs", include_str!("rust/driver.rs")))
        .env("RUST_BACKTRACE", "0")
        .run("@/solution", &[]);

    let command = format!("{RUSTC} {} -o solution --crate-name solution", level(job));
    let mut editions = Vec::from_iter((job.toolchain.version >= (1, 85)).then_some("2024"));
    editions.push("2021");
    // No site has the older ones, but a program's author may: plain `rustc` takes the first of all.
    editions.extend(["2018", "2015"].into_iter().filter(|_| job.entry.is_none()));
    let in_edition =
        |edition| recipe.clone().step(&format!("{command} --edition {edition}"), &words);
    Ok(editions.iter().map(in_edition).collect())
}
