//! Go.

mod layout;

use std::env;
use std::path::{Path, PathBuf};

use super::project::{self, Declared, Names, Project, captured, files_in, folder};
use super::{
    BuildJob, EntryPoint, Gives, Grammar, Language, NonCode, Recipe, Shape, SourceCode, Takes,
    Toolchain, regex,
};
use crate::app::check::source::{CHARACTER, DOUBLE_QUOTED, SLASH_COMMENTS};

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
    takes: Some(takes),
    input: r"\bos\.Stdin\b|\bfmt\.Scan",
    toolchains: &[Toolchain {
        probes: &[&["go", "version"], &["go", "env", "GOROOT"]],
        oldest: (1, 18),
        install: "it with `apt install golang-go` or `brew install go`",
    }],
    debugger: Some(super::debugger::GDB),
    recipes,
};

static PROJECT: Project = Project {
    language: &GO,
    declares,
    near,
    has_modules: false,
    untie,
    spare: &[r"\bfunc\s+(?:Test|Benchmark)\w*\s*\(", r"\bfunc\s+main\s*\("],
    unresolved: "undefined|undeclared|redeclared|already declared|imported .*not used|no required module|\
                 cannot find package|is not in (?:std|GOROOT)",
};

/// What a Go before 1.22 says of a later one's packages, of `clear`, and of a range over a number.
const NEWER: &str = r#"package (?:cmp|maps|slices) is not in|cannot find package "(?:cmp|maps|slices)"|undefined: clear$|cannot range over .*\bint\b(?: constant)?\)"#;

/// The packages that are imported if the code uses them, as on LeetCode.
const PACKAGES: &str = "bufio bytes cmp container/heap container/list errors fmt maps math math/bits \
                        math/rand os reflect regexp slices sort strconv strings unicode";

fn takes(parameters: &str, argument: Takes) -> bool {
    let slice = if argument == Takes::Numbers { r"\[\]\[\]int" } else { r"\[\]string" };
    regex(&format!(r"\A\w+\s*{slice}\z")).is_match(parameters)
}

fn recipes(job: BuildJob) -> Vec<Recipe> {
    let BuildJob { entry, toolchain, style, .. } = job;
    // Says whose lines follow, so that what is put before them moves no column.
    let real = |path: &Path, copy: &str| {
        format!("/*line {}:1:1*/", if style.debug { path } else { Path::new(copy) }.display())
    };
    PROJECT.recipes(&job, |mut source, siblings| {
        let mut all = source.clone();
        siblings.iter().for_each(|sibling| all.append(sibling.source.code()));
        let mut supplied = "package main\n".to_owned();
        let mut files = Vec::new();
        if let Some(entry) = entry {
            supplied += &adapter(&all, entry);
            source.rewrite(r"\bfunc\s+main\b", |_| "func tttMain".to_owned());
            files.push(("ttt_driver.go".to_owned(), include_str!("go/driver.go").to_owned()));
        }
        if toolchain.version < (1, 21) {
            supplied += &min_and_max(&all);
        }
        files
            .push(("ttt_source.go".to_owned(), prepared(source, &real(job.path, "ttt_source.go"))));
        files.extend(siblings.iter().map(|it| {
            (it.file_name(), prepared(it.source.clone(), &real(&it.path, &it.file_name())))
        }));
        files.push(("ttt_supplied.go".to_owned(), supplied));

        let mut recipe = Recipe::default();
        let mut words = Vec::from_iter(style.debug.then_some("-gcflags=-N -l"));
        words.push("--");
        for (name, text) in &files {
            recipe = recipe.file(name, text);
            words.push(name);
        }
        // The sandbox would give it an empty cache, and the standard library takes long to build.
        // One that it can only read is of use, as long as it keeps no index there.
        if let Some(cache) = usual_cache() {
            recipe = recipe.env("GOCACHE", &cache.to_string_lossy()).env("GODEBUG", "goindex=0");
        }
        if toolchain.version < (1, 22) {
            let reason = "it needs a newer Go than the one on the PATH: see https://go.dev/dl";
            recipe = recipe.too_new(NEWER.to_owned(), reason);
        }
        [(recipe.env("GOFLAGS", "").env("GOWORK", "off").env("GOPROXY", "off"))
            .env("GOTOOLCHAIN", "local")
            .step("go build -o solution", &words)
            .run("@/solution", &[])]
    })
}

/// Go's own build cache on Linux, if it has been used.
fn usual_cache() -> Option<PathBuf> {
    let set = |name| env::var_os(name).map(PathBuf::from);
    let caches = set("XDG_CACHE_HOME").or_else(|| Some(set("HOME")?.join(".cache")));
    set("GOCACHE")
        .or(caches.map(|it| it.join("go-build")))
        .filter(|it| it.is_absolute() && it.join("ff").is_dir())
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
        Shape::Function(_, gives) => {
            let takes = entry.signature.shape.words()[0];
            let gives = match gives {
                Gives::Integer => "int",
                Gives::Boolean => "bool",
                Gives::Text | Gives::TextOrError => "string",
            };
            format!(
                "func(line []byte) string {{ return tttSpelled[{gives}]({object}{name}(ttt_{takes}(line))) }}"
            )
        }
        Shape::Method => format!(
            "tttObject(func(n int) func(int, int, int) int {{ it := {maker}(n); return it.{name} }})"
        ),
    };
    format!("var tttPlay = {play}\n")
}

/// The text in package `main`, with the imports that it lacks. `directive` says where it is from.
fn prepared(mut source: SourceCode, directive: &str) -> String {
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
    preamble + directive + source.text()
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
             for _, it := range rest {{ if it {sign} best {{ best = it }} }}\nreturn best\n}}\n"
        )
    }))
}

/// `init` has no name, so that it stays with the variables that it sets.
fn declares(code: &str) -> Declared {
    let owner = captured(r"\Afunc\s*\((?:\s*\w+\s)?[\s*]*(\w+)", code).pop_first();
    let is_group = regex(r"\A(?:var|const|type)\s*\(").is_match(code);
    let single = r"\A(?:func\s*\([^)]*\)|func|var|const|type)\s*(\w+(?:\s*,\s*\w+)*)";
    let mut names =
        captured(if is_group { r"(?:\A\w+\s*\(|^)\s*(\w+(?:\s*,\s*\w+)*)" } else { single }, code);
    names.remove("init");
    Declared { names, owner }
}

/// The files of its package, but for the tests.
fn near(_: &SourceCode, path: &Path) -> Vec<PathBuf> {
    let mut files = files_in(folder(path), "go");
    files.retain(|file| !project::stem(file).ends_with("_test"));
    files
}

/// Blanks the imports that it does not use by name.
fn untie(source: &mut SourceCode, _: &Names) {
    let import = regex(r#"(?:\bimport\s*)?([\w.]+[ \t]*)?"(?:[^"]*/)?([^"/]*)";?"#);
    for group in source.find(r#"\bimport\s*(?:\([^)]*\)|[\w.]*\s*"+)"#) {
        let text = source.text()[group.clone()].to_owned();
        for found in import.captures_iter(&text) {
            let name = found.get(1).map_or(&found[2], |alias| alias.as_str().trim());
            if !source.has(&format!(r"\b{}\.\w", regex_lite::escape(name))) {
                let place = found.get(0).expect("the whole match is a group");
                source.blank(group.start + place.start()..group.start + place.end());
            }
        }
    }
}
