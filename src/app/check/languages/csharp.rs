//! C#, with .NET or with Mono. The driver finds the solution by reflection.

use std::path::{Path, PathBuf};

use super::c_family;
use super::project::{self, Declared, Project, captured, files_in, folder};
use super::{
    BuildJob, EntryPoint, Grammar, Language, NonCode, Recipe, SourceCode, Takes, Toolchain, regex,
};
use crate::app::check::source::{CHARACTER, DOUBLE_QUOTED, SLASH_COMMENTS, TRIPLE_QUOTED};
use crate::support::files;

pub static CSHARP: Language = Language {
    id: "csharp",
    title: "C#",
    extensions: &["cs"],
    looks_like: r"\(\s*string\s*\[|\bstring\s+\w+\s*\(\s*int\s*\[|\bpublic\s+int\s+[A-Z]\w*\s*\(|^using System",
    non_code: NonCode {
        comments: SLASH_COMMENTS,
        strings: &[r#"@\$?"(?:""|[^"])*""#, TRIPLE_QUOTED, DOUBLE_QUOTED, CHARACTER],
    },
    grammar: Grammar {
        definitions: &[
            r"\b(?<result>[A-Z]\w*|string|int|bool)\??\s+(?<name>\w+)\s*\([^;{]*?(?:\{|=>)",
        ],
        scope: r"\b(?:class|struct|record)\s+(?<class>\w+)|\bnamespace\s+(?<module>[\w.]+)",
        indented: false,
    },
    parser: None,
    layout: c_family::LAYOUT,
    takes: Some(takes),
    input: r"\bConsole\s*\.\s*(?:Read|In\b|OpenStandardInput)",
    toolchains: &[
        Toolchain {
            probes: &[
                &["dotnet", "--version"],
                &["dotnet", "--list-sdks"],
                &["dotnet", "--list-runtimes"],
            ],
            oldest: (6, 0),
            install: "the .NET SDK from https://dot.net",
        },
        Toolchain {
            probes: &[&["mcs", "--version"], &["mono", "--version"]],
            oldest: (5, 0),
            install: "Mono with `apt install mono-mcs` or `brew install mono`",
        },
    ],
    debugger: None,
    recipes,
};

static PROJECT: Project = Project {
    language: &CSHARP,
    declares,
    near,
    has_modules: false,
    untie: |source, supplied| project::blank_imports(source, USING, r"\bSystem\b", supplied),
    spare: &[r"\[(?:Test|TestCase|TestMethod|SetUp|Fact|Theory)\b", r"\b(?:void|int)\s+Main\s*\("],
    unresolved: r"\bCS(?:0101|0103|0111|0117|0234|0246|1061)\b",
};

const USINGS: &str = "using System; using System.Collections; using System.Collections.Generic; \
                      using System.Linq; using System.Text; using System.Text.RegularExpressions; \
                      using System.IO; using System.Numerics;";
/// Code that Mono does not know: switch expressions, `new()`, indices from the end, ranges, collection
/// expressions, patterns, some assignments to tuples, `??=`, nullable references,
/// records, `using var`, and later libraries.
const NEWER: &str = r"(?x)[\w)\]]\s+switch\b|\bnew\s*\(|\[\s*\^|\.\.|(?:[=(,]|\breturn)\s*\[|
    \bis\s+(?:not\b|[<>{\[(]|.*\s(?:or|and)\s)|\)\s*=\s*\(|\?\?=|\b(?:string|object)\?|\brecord\s+\w|\busing\s+var\b|
    \bforeach\s*\(\s*(?:var\s*)?\(|\b(?:PriorityQueue|BitOperations|init)\b|\.(?:Chunk|M(?:in|ax)By)\(";
const USING: &str = r"^\s*(?:global\s+)?using\s+(?:static\s+)?[\w.]+\s*(?:=[^;(]*)?;";
const FILE_NAMESPACE: &str = r"\bnamespace\s+([\w.]+)\s*;";

fn takes(parameters: &str, argument: Takes) -> bool {
    let (item, depth) = if argument == Takes::Numbers { ("int", 2) } else { ("[Ss]tring", 1) };
    regex(&format!(r"\A(?:params\s+)?{item}(?:\s*\[\s*\]){{{depth}}}\s*\w+\z")).is_match(parameters)
}

fn recipes(job: BuildJob) -> Vec<Recipe> {
    let BuildJob { entry, toolchain, .. } = job;
    PROJECT.recipes(&job, |mut source, siblings| {
        let mut recipe = Recipe::default();
        let mut files = vec!["ttt_source.cs".to_owned()];
        let mut arguments = Vec::new();
        if let Some(entry) = entry {
            let whole = source.clone();
            drop_top_level_tests(&mut source, entry);
            recipe = recipe.leaving_out(&whole, &source);
            recipe = recipe.file("TttDriver.cs", include_str!("csharp/TttDriver.cs"));
            files.extend(["TttDriver.cs", "-main:TttDriver"].map(String::from));
            arguments.extend(entry.signature.shape.words().map(String::from));
            arguments.extend([class(&mut source, entry), entry.name.clone()]);
        } else {
            // As on the contest judges.
            files.push("-define:ONLINE_JUDGE".to_owned());
        }
        recipe = recipe.file("ttt_source.cs", prepared(source, job.path, &job));
        for sibling in siblings {
            let text = prepared(sibling.source.clone(), &sibling.path, &job);
            recipe = recipe.file(&sibling.file_name(), text);
            files.push(format!("./{}", sibling.file_name()));
        }
        let [files, arguments] =
            [&files, &arguments].map(|it| Vec::from_iter(it.iter().map(String::as_str)));
        [match toolchain.program {
            "dotnet" => dotnet(recipe, &job, &files, &arguments),
            _ => mono(recipe, &job.source, &files, &arguments),
        }]
    })
}

/// The runtime's name for the class of `entry`. One is added if there is none.
fn class(source: &mut SourceCode, entry: &EntryPoint) -> String {
    let mut classes = entry.classes.clone();
    if classes.is_empty() && source.is_balanced() {
        source.enclose(USING, &format!("class {} {{ ", entry.signature.class), "}");
        classes.push(entry.signature.class.to_owned());
    }
    let namespace = regex(FILE_NAMESPACE).captures(source.code()).map(|found| found[1].to_owned());
    [namespace.as_slice(), &entry.modules, &[classes.join("+")]].concat().join(".")
}

/// The text of the file at `path`, with LeetCode's namespaces.
fn prepared(mut source: SourceCode, path: &Path, job: &BuildJob) -> String {
    let name = if job.style.debug { format!("\"{}\"", path.display()) } else { String::new() };
    if job.toolchain.program == "mcs" {
        // Mono takes `(a, b) = (b, a)` for `a = b; b = a` if they are fields, unless a call makes the pair.
        for swap in source.find(r"\((?:\s*[\w.]+\s*,)+\s*[\w.]+\s*\)\s*=\s*\(").iter().rev() {
            source.insert(swap.end - 1, "ValueTuple.Create");
        }
    }
    source.blank_all(r"\[(?:TestClass|TestFixture)(?:\(\))?\]");
    // Mono knows only the namespace with braces.
    if let Some(namespace) = source.find(FILE_NAMESPACE).first().filter(|_| source.is_balanced()) {
        source.replace(namespace.end - 1..namespace.end, "{");
        source.append("}");
    }
    source.blank_all(r"^global\b");
    let start = source.find(r"\A(?:\s*#\s*(?:define|undef).*\n)*")[0].end;
    source.insert(start, &format!("{USINGS}\n#line {} {name}\n", source.line_number(start)));
    source.text().to_owned()
}

/// The SDK's compiler is run by itself: MSBuild takes seconds, and writes outside its folder.
fn dotnet(recipe: Recipe, job: &BuildJob, files: &[&str], arguments: &[&str]) -> Recipe {
    // Each SDK and each runtime is listed with its version and its place, the newest last.
    let newest = |kind: &str| {
        let listed = regex(&format!(r"^{kind}(\S+) \[(.*)\]"));
        let last = listed.captures_iter(&job.toolchain.said).last();
        last.map(|it| (it[1].to_owned(), Path::new(&it[2]).join(&it[1]))).unwrap_or_default()
    };
    let ((_, sdk), (version, runtime)) = (newest(""), newest("Microsoft.NETCore.App "));
    let libraries =
        files_in(&runtime, "dll").into_iter().map(|it| format!("-r:\"{}\"\n", it.display()));
    let compiler = sdk.join("Roslyn/bincore/csc.dll").display().to_string();
    let optimise = if job.style.debug { "-optimize-" } else { "-optimize+" };
    let flags =
        "-nologo -unsafe -warn:0 -langversion:latest -debug:portable -out:solution.dll @libraries";
    // Garbage is collected every 16 MiB, so that it does not count as memory in use.
    let settings = include_str!("csharp/runtimeconfig.json").replace("VERSION", &version);
    recipe
        .file("libraries", String::from_iter(libraries))
        .file("solution.runtimeconfig.json", settings)
        .step(
            "dotnet",
            &[&[&compiler, optimise], &*Vec::from_iter(flags.split(' ')), files].concat(),
        )
        .run("dotnet @/solution.dll", arguments)
}

fn mono(recipe: Recipe, source: &SourceCode, files: &[&str], arguments: &[&str]) -> Recipe {
    let function = source.find(r"\b(?:void|bool|int|char|string)\S*\s+\w+\s*\(").into_iter();
    let local = function.filter(|it| CSHARP.grammar.scopes(source, it.start).is_none());
    let lines = local
        .chain(source.find(NEWER))
        .map(|it| format!("|ttt_source.cs\\({},", source.line_number(it.end)));
    // A program may also be statements alone, with no `Main`.
    let is_bare = arguments.is_empty() && source.has(CSHARP.input) && !source.has(r"\bMain\b");
    let errors = if is_bare { "CS1525" } else { "CS1644" };
    let reason =
        "it has C# that is too new for Mono: install dotnet, the .NET SDK from https://dot.net";
    recipe
        .step(
            "mcs -debug -unsafe -warn:0 -langversion:latest -r:System.Numerics -out:solution.exe",
            files,
        )
        .too_new(errors.to_owned() + &String::from_iter(lines), reason)
        .env("MONO_DEBUG", "no-gdb-backtrace")
        .run("mono --debug @/solution.exe", arguments)
}

/// Blanks the statements before the first type, if they try out the solution.
fn drop_top_level_tests(source: &mut SourceCode, entry: &EntryPoint) {
    let types = source.find(r"\b(?:class|struct|record|namespace|enum|interface)\s");
    let end = types.first().map_or(0, |first| source.heading(first.start).start);
    let start = source.find(USING).iter().map(|using| using.end).filter(|&at| at <= end).max();
    let statements = start.unwrap_or(0)..end;
    if end < entry.at && source.code()[statements.clone()].contains(&entry.name) {
        source.blank(statements);
    }
}

/// A part of a class adds its members to it. An extension method is used without its class's name.
fn declares(code: &str) -> Declared {
    let owner = captured(r"\A[^{]*\bpartial\s+\w+\s+(\w+)", code).pop_first();
    let member = r"\b(?:public|private|protected|internal|static|const)\b[^(=;{}]*\s(\w+)\s*[(=;{]|\b(?:void|bool|int|char|string)\S*\s+(\w+)\s*\(";
    let whole = r"\A(?s:.*?)\b(?:class|struct|interface|enum|record(?:\s+struct)?)\s+(\w+)|(\w+)(?:<[^<>]*>)?\s*\(\s*this\s";
    Declared { names: captured(if owner.is_some() { member } else { whole }, code), owner }
}

/// The files beside it, and those elsewhere in its project that are named for a word in it.
fn near(source: &SourceCode, path: &Path) -> Vec<PathBuf> {
    let root = folder(path).ancestors().find(|it| !files_in(it, "csproj").is_empty());
    let names = captured(r"\b([A-Z]\w*)", source.code());
    let elsewhere = root.and_then(|root| files::under(root, |_| true).ok()).into_iter().flatten();
    let elsewhere =
        elsewhere.filter(|it| files::has_extension(it, "cs") && names.contains(&project::stem(it)));
    files_in(folder(path), "cs").into_iter().chain(elsewhere).collect()
}
