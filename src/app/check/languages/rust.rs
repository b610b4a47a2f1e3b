//! Rust.

mod adapter;
mod cargo;
mod excuses;
mod layout;
mod modules;
mod project;

use self::cargo::Package;
use self::modules::copy_name;
use self::project::CONVENTIONS;
use super::language::{BuildJob, Language, Types};
use super::layout::squeezed;
use super::project::{Form, Project, loan_note, rival_note};
use crate::app::check::build::{BuildResult, Recipe, Toolchain};
use crate::app::check::driver_protocol::Takes;
use crate::app::check::source::{CHARACTER, Grammar, NonCode, SourceCode, read_file, regex};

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
    types: Some(Types { takes, reads_errors: false }),
    input: r"\bstdin\s*\(",
    toolchains: &[Toolchain {
        probes: &[&["rustc", "--version"], &["rustc", "--print", "sysroot"]],
        oldest: (1, 58),
        install: "it from https://rustup.rs",
    }],
    debugger: Some(super::debugger::GDB),
    build,
};

pub(super) static PROJECT: Project =
    Project { language: &RUST, conventions: CONVENTIONS, excuse: excuses::find };

/// As on LeetCode, arithmetic that overflows wraps around.
const RUSTC: &str = "rustc --cap-lints allow -C overflow-checks=off -C debug-assertions=off";

fn takes(parameters: &str, argument: Takes) -> bool {
    let borrow = r"(?:&(?:'\w+)?(?:mut)?)?";
    let list = |item: &str| format!(r"{borrow}(?:Vec<{item}>|\[{item}\])");
    let three = |item: &str| format!(r"{borrow}(?:Vec<{item}>|\[{item}(?:;3)?\])");
    let wanted = match argument {
        Takes::Numbers => list("Vec<i32>"),
        Takes::Grid => three(&three("[iu](?:8|16|32|64|size)")),
        Takes::Texts => list("String"),
    };
    regex(&format!(r"\A\w+:{wanted}\z")).is_match(&squeezed(parameters))
}

fn build(job: BuildJob) -> BuildResult {
    PROJECT.build(&job, |recipe, form| job.builder.first_of(recipes(recipe, form, &job)))
}

/// Has `recipe` first build the library of the file's own Cargo package, if `sources` use it. Gives
/// the flag that lets them.
fn add_library(recipe: &mut Recipe, sources: &[&SourceCode], job: &BuildJob) -> Option<String> {
    let package = Package::around(job.path)?;
    let (name, root) = package.library()?;
    let files = package.library_files();
    let is_used = sources.iter().any(|source| source.has(&format!(r"\b{name}::")));
    if !is_used || files.iter().any(|file| file == job.path) {
        return None;
    }
    job.builder.record_read(&files);
    let is_rival = |text: String| (job.is_rival)(&SourceCode::new(&text, &RUST.non_code));
    if let Some(rival) = files.iter().find(|file| read_file(file, 1).is_ok_and(is_rival)) {
        recipe.notes.push(rival_note(rival, job.path));
        return None;
    }
    let command =
        format!("{RUSTC} {} --edition {} --crate-type lib", level(job), package.edition());
    let reading = files.iter().fold(recipe.clone(), |recipe, file| recipe.reading(file));
    *recipe = reading.step(&command, &["--crate-name", &name, &root.to_string_lossy()]);
    recipe.notes.extend(loan_note([&root], job.path));
    Some(format!("--extern={name}=lib{name}.rlib"))
}

fn level(job: &BuildJob) -> &'static str {
    if job.style.debug { "-g" } else { "-C opt-level=2 -C strip=debuginfo" }
}

/// `recipe` with the files and the commands for `form`, once for each edition, the newest first.
fn recipes(
    mut recipe: Recipe,
    Form { mut source, siblings, .. }: Form,
    job: &BuildJob,
) -> Vec<Recipe> {
    // What is added to a file with a lost brace would be quoted in its error.
    let entry = job.entry.filter(|_| source.is_balanced());
    if let Some(entry) = entry {
        adapter::add(&mut source, entry, &siblings);
    }
    let others = siblings.iter().map(|sibling| (sibling.path.as_path(), sibling.source.clone()));
    let mut files = Vec::from_iter([(job.path, source)].into_iter().chain(others));
    let root = modules::link(&mut files);
    if entry.is_some() {
        files[root].1.append("mod ttt_driver; fn main() { ttt_driver::serve() }");
    }

    let mut words = vec![copy_name(root)];
    let sources = Vec::from_iter(files.iter().map(|(_, source)| source));
    words.extend(add_library(&mut recipe, &sources, job));
    for (file, (path, source)) in files.iter().enumerate() {
        recipe = recipe.file(&copy_name(file), source.text());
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
    editions.iter().map(in_edition).collect()
}
