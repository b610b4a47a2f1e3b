//! Go.

mod excuses;
mod layout;
mod module;
mod project;

use std::path::Path;

use self::module::Module;
use self::project::CONVENTIONS;
use super::language::{BuildJob, EntryPoint, Language, Types};
use super::project::{Form, Project, Sibling, file_name};
use crate::app::check::build::{BuildResult, Recipe, Toolchain};
use crate::app::check::driver_protocol::{Gives, Shape, Takes};
use crate::app::check::source::{
    CHARACTER, DOUBLE_QUOTED, Grammar, NonCode, SLASH_COMMENTS, SourceCode, regex,
};

pub static GO: Language = Language {
    id: "go",
    title: "Go",
    extensions: &["go", "golang"],
    looks_like: r"^func\s",
    non_code: NonCode { comments: SLASH_COMMENTS, strings: &[DOUBLE_QUOTED, CHARACTER, "`[^`]*`"] },
    grammar: Grammar {
        definitions: &[
            r"\bfunc\s*(?:\((?:\s*\w+\s)?[\s*]*(?<owner>\w+)\s*\))?\s*\b(?<name>\w+)\s*\(",
        ],
        // Go nests nothing that has a name, so this never matches.
        scope: r"\z.",
        indented: false,
    },
    parser: None,
    layout: layout::LAYOUT,
    types: Some(Types { takes, reads_errors: true }),
    input: r"\bos\.Stdin\b|\bfmt\.Scan",
    toolchains: &[Toolchain {
        probes: &[&["go", "version"], &["go", "env", "GOROOT"]],
        oldest: (1, 18),
        install: "it with `apt install golang-go` or `brew install go`",
    }],
    debugger: Some(super::debugger::GDB),
    build,
};

pub(super) static PROJECT: Project =
    Project { language: &GO, conventions: CONVENTIONS, excuse: excuses::find };

/// The packages that are imported if the code uses them, as on LeetCode.
const PACKAGES: &str = "bufio bytes cmp container/heap container/list errors fmt maps math math/bits \
                        math/rand os reflect regexp slices sort strconv strings unicode";

fn takes(parameters: &str, argument: Takes) -> bool {
    let wanted = match argument {
        Takes::Numbers => r"\[\]\[\]int",
        Takes::Grid => r"\[3?\]\[3?\]u?int\d*",
        Takes::Texts => r"\[\]string",
    };
    regex(&format!(r"\A\w+\s*{wanted}\z")).is_match(parameters)
}

fn build(job: BuildJob) -> BuildResult {
    PROJECT.build(&job, |recipe, form| job.builder.build(complete(recipe, form, &job)))
}

/// `recipe`, with the files and the commands for `form`.
fn complete(mut recipe: Recipe, form: Form, job: &BuildJob) -> Recipe {
    let siblings = form.siblings.iter().map(|sibling| &sibling.source);
    let sources = Vec::from_iter(siblings.chain([&form.source]));
    let mut folder = String::new();
    if let Some(module) = Module::used_by(&sources, job.path) {
        recipe = module.copy(recipe, &sources, &GO, job);
        folder = module.program_folder(job.path);
    }
    let mut paths = Vec::new();
    for (name, text) in main_package(form, job) {
        paths.push(format!("{folder}{name}"));
        recipe = recipe.file(&format!("{folder}{name}"), text);
    }
    // Tables for a debugger are a third of the link's time, and a traceback does not need them.
    let tables = if job.style.debug { "-gcflags=-N -l" } else { "-ldflags=-s -w" };
    let words = Vec::from_iter([tables, "--"].into_iter().chain(paths.iter().map(String::as_str)));
    let recipe = with_environment(recipe).step("go build -o solution", &words);
    recipe.run("@/solution", &[])
}

/// The name and the text of each file of the program.
fn main_package(Form { mut source, siblings, .. }: Form, job: &BuildJob) -> Vec<(String, String)> {
    let mut all_code = source.clone();
    siblings.iter().for_each(|sibling| all_code.append(sibling.source.code()));
    let (mut files, mut supplied) = (Vec::new(), "package main\n".to_owned());
    if let Some(entry) = job.entry {
        supplied += &adapter(&all_code, entry);
        source.rewrite(r"\bfunc\s+main\b", |_| "func tttMain".to_owned());
        files.push(("ttt_driver.go".to_owned(), include_str!("go/driver.go").to_owned()));
    }
    if job.toolchain.version < (1, 21) {
        supplied += &min_and_max(&all_code);
    }
    let mut add = |name: String, path: &Path, source| {
        let text = prepared(source, if job.style.debug { path } else { Path::new(&name) });
        files.push((name, text));
    };
    add("ttt_source.go".to_owned(), job.path, source);
    for Sibling { path, source, .. } in siblings {
        add(file_name(&path), &path, source);
    }
    files.push(("ttt_supplied.go".to_owned(), supplied));
    files
}

/// `recipe`, cut off from the network and from the user's settings.
fn with_environment(recipe: Recipe) -> Recipe {
    // The standard library takes long to build.
    let recipe = recipe.caching_in("GOCACHE");
    recipe.env("GOFLAGS", "").env("GOWORK", "off").env("GOPROXY", "off").env("GOTOOLCHAIN", "local")
}

/// The function that the driver calls, in terms of the user's.
fn adapter(source: &SourceCode, entry: &EntryPoint) -> String {
    let (name, class) = (&entry.name, entry.classes.last());
    let object = class.map(|class| format!("new({class}).")).unwrap_or_default();
    let maker = format!(
        r"\bfunc\s+(\w+)\s*\(\s*\w+\s+int\s*\)[\s*]*{}\b",
        class.map_or("", String::as_str)
    );
    let maker = regex(&maker).captures(source.code()).map(|found| found[1].to_owned());
    let maker = maker.unwrap_or("Constructor".to_owned());
    let play = match entry.signature.shape {
        Shape::Function(takes, gives) => {
            let declared = entry.parameters.trim_start_matches(|letter| letter != '[');
            let read = match takes {
                Takes::Numbers => "tttNumbers".to_owned(),
                Takes::Grid => format!("tttGrid[{declared}]"),
                Takes::Texts => "tttTexts".to_owned(),
            };
            let spell = match gives {
                Gives::Text => "tttSpelled[string]",
                Gives::Integer => "tttSpelled[int]",
                Gives::Boolean => "tttSpelled[bool]",
                Gives::TextOrError => "tttTextOrError",
            };
            let call = format!("{spell}({object}{name}(tttArgument))");
            format!("tttFunction({read}, func(tttArgument {declared}) string {{ return {call} }})")
        }
        Shape::Method => format!(
            "tttObject(func(n int) func(int, int, int) int {{ object := {maker}(n); return object.{name} }})"
        ),
    };
    format!("var tttPlay = {play}\n{}", constants(source, entry))
}

/// Go has no enums. The site's tests compare with constants of the solution's, whatever they hold, so
/// this tells the driver the word that each stands for.
fn constants(source: &SourceCode, entry: &EntryPoint) -> String {
    let members = entry.signature.site_enum.map_or(&[][..], |site_enum| site_enum.members);
    String::from_iter(members.iter().filter_map(|member| {
        let word = member.to_lowercase();
        let name = format!("{}{}", &member[..1], &word[1..]);
        let is_declared = source.has(&format!(r"^\s*(?:const\s+)?{name}(?:\s+State)?\s*="));
        is_declared.then(|| format!("func init() {{ tttStandsFor({name}, {word:?}) }}\n"))
    }))
}

/// The text in package `main`, with the imports that it lacks. Messages will say it is in `shown`.
fn prepared(mut source: SourceCode, shown: &Path) -> String {
    // The comments before the clause go too: they may hold a build constraint.
    source.blank_all(r"\A\s*package\s+\w+;?");
    let mut preamble = "package main; ".to_owned();
    for path in PACKAGES.split_whitespace() {
        let package = path.rsplit('/').next().unwrap_or(path);
        let declared =
            format!(r"\b{package}(?:\s*,\s*\w+)*\s*:=|\b(?:var|func|type)\s+{package}\b");
        let is_variable = source.has(&declared) && !source.has(&format!(r":=\s*{package}\.[A-Z]"));
        let is_imported = regex(&format!(r#"["/]{package}""#)).is_match(source.text());
        if source.has(&format!(r"(?:^|[^.\w]){package}\.[A-Z]")) && !is_variable && !is_imported {
            preamble += &format!("import \"{path}\"; ");
        }
    }
    // After this directive, what we have put before the code moves no column.
    format!("{preamble}/*line {}:1:1*/{}", shown.display(), source.text())
}

/// Those that `code` uses and lacks, for a Go that is older than they.
fn min_and_max(code: &SourceCode) -> String {
    let lacking = [("min", '<'), ("max", '>')].into_iter().filter(|(name, _)| {
        code.has(&format!(r"\b{name}\(")) && !code.has(&format!(r"^(?:func|var)\s+{name}\b"))
    });
    String::from_iter(lacking.map(|(name, sign)| {
        format!(
            "func {name}[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | \
             ~uint64 | ~float32 | ~float64 | ~string](best T, rest ...T) T {{\n\
             for _, next := range rest {{ if next {sign} best {{ best = next }} }}\nreturn best\n}}\n"
        )
    }))
}
