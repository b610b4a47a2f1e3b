//! C#, with .NET or with Mono. The driver finds the solution by reflection.

mod dotnet;
mod mono;

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::draft::Draft;
use super::language::{
    BadImport, BuildJob, Conventions, EntryPoint, Language, Types, Unit, needs_library,
};
use super::paths::{file_name, files_in, folder, stem};
use crate::app::check::build::{Installed, Recipe, Toolchain};
use crate::app::check::driver_protocol::Takes;
use crate::app::check::source::{Edits, Source, groups, regex};
use crate::app::check::syntax::{self, Import};
use crate::support::files;
use crate::support::text::listed;

pub static CSHARP: Language = Language {
    id: "csharp",
    title: "C#",
    extensions: &["cs"],
    looks_like: r"\(\s*string\s*\[|\bstring\s+\w+\s*\(\s*int\s*\[|\bpublic\s+int\s+[A-Z]\w*\s*\(|^using System",
    grammar: &syntax::CSHARP,
    import_places: |_, _, _| Vec::new(),
    conventions: Some(Conventions {
        neighbours,
        unit: Unit::Declaration,
        has_initialisers: true,
        bad_import,
        name_errors: r"\bCS(?:0103|0117|0234|0246|1061)\b",
        library_errors: LIBRARY_ERRORS,
    }),
    types: Some(Types { takes, reads_errors: true }),
    input: &[
        "Console . ReadLine",
        "Console . ReadKey",
        "Console . Read",
        "Console . In",
        "OpenStandardInput",
    ],
    toolchains: &[
        Toolchain {
            title: ".NET",
            probes: &[
                &["dotnet", "--version"],
                &["dotnet", "--list-sdks"],
                &["dotnet", "--list-runtimes"],
            ],
            oldest: (6, 0),
            current: (10, 0),
            too_new: r"\A.*\bCS(?:1003|1525|8652|8936|905\d)\b",
            install: "the .NET SDK from https://dot.net",
        },
        Toolchain {
            title: "Mono",
            probes: &[&["mcs", "--version"], &["mono", "--version"]],
            oldest: (5, 0),
            current: (u32::MAX, 0),
            too_new: mono::TOO_NEW,
            install: "Mono with `apt install mono-mcs` or `brew install mono`",
        },
    ],
    debugger: None,
    recipes,
    skip_reason,
};

/// An error at a name that a namespace could give: a type, or an extension method.
const LIBRARY_ERRORS: &str = r"\bCS(?:0234|0246|1061)\b|\bCS0103: The name .[A-Z]";
/// LeetCode's namespaces, and those that a .NET project imports unasked.
const USINGS: &str = "using System; using System.Collections; using System.Collections.Generic; \
                      using System.Linq; using System.Text; using System.Text.RegularExpressions; \
                      using System.IO; using System.Numerics; using System.Threading; \
                      using System.Threading.Tasks;";
/// One more of those. Mono has it only in a library that is installed apart.
const DOTNET_USINGS: &str = "using System.Net.Http;";

fn takes(types: &str, argument: Takes) -> bool {
    let wanted = match argument {
        Takes::Numbers => r"int\[\]\[\]",
        Takes::Grid => r"int\[(?:\]\[|,)\]",
        Takes::Texts => r"[Ss]tring\[\]",
    };
    regex(&format!(r"\A(?:params)?{wanted}\z")).is_match(types)
}

/// The project file in the nearest folder that has any, from that of `path` upward.
fn project_file(path: &Path) -> Option<PathBuf> {
    folder(path).ancestors().find_map(|above| files_in(above, "csproj").pop())
}

/// The files beside it, and those elsewhere in its project that are named for a word in it.
fn neighbours(source: &Source, path: &Path) -> Vec<PathBuf> {
    let all = project_file(path).and_then(|project| files::under(folder(&project), |_| true).ok());
    let (mut elsewhere, used) = (all.unwrap_or_default(), source.used());
    elsewhere.retain(|file| files::has_extension(file, "cs") && used.contains(&stem(file)));
    [files_in(folder(path), "cs"), elsewhere].concat()
}

/// The standard namespaces are all here, but for those of Windows.
fn bad_import(Import { path, .. }: &Import, _: &Draft, job: &BuildJob) -> BadImport {
    let is_for_windows = path.starts_with("System.Windows") || path.starts_with("System.Drawing");
    let project = project_file(job.path).and_then(|project| fs::read_to_string(project).ok());
    if path.starts_with("System") && !is_for_windows {
        BadImport::Mistake
    } else if project.is_some_and(|project| !project.contains("Reference ")) && !is_for_windows {
        BadImport::Unneeded
    } else {
        BadImport::Library(needs_library("package that has", path))
    }
}

/// Code that only a project's own build has: what a generator writes, and what it imports for all.
fn skip_reason(job: &BuildJob, draft: &Draft) -> Option<String> {
    if job.source.has("[ GeneratedRegex") {
        return Some(needs_library("source generator for", "GeneratedRegex"));
    }
    let project = fs::read_to_string(project_file(job.path)?).ok()?;
    let mut usings = groups(r#"<Using\s+Include="([^"]+)""#, &project);
    usings.retain(|namespace| !namespace.starts_with("System"));
    (!usings.is_empty() && draft.errors_say(LIBRARY_ERRORS))
        .then(|| needs_library("package", &listed(usings)))
}

fn is_mono(toolchain: &Installed) -> bool {
    toolchain.program == "mcs"
}

/// With our namespaces, and else without: `System.Threading` has a `Timer`, as has `System.Timers`.
fn recipes(job: &BuildJob, draft: &Draft) -> io::Result<Vec<Recipe>> {
    let usings = USINGS.to_owned() + if is_mono(job.toolchain) { "" } else { DOTNET_USINGS };
    let mut recipes = vec![recipe(job, draft, &usings)];
    recipes.extend(draft.errors_say("CS0104").then(|| recipe(job, draft, "")));
    Ok(recipes)
}

/// The recipe that gives each file `usings`.
fn recipe(job: &BuildJob, draft: &Draft, usings: &str) -> Recipe {
    let (mut recipe, source) = (Recipe::default(), &draft.source);
    let (mut words, mut arguments) = (vec!["ttt_source.cs".to_owned()], Vec::new());
    let mut edits = prepared(source, job.path, job, usings);
    if let Some(entry) = job.entry {
        recipe = recipe.file("TttDriver.cs", include_str!("csharp/TttDriver.cs"));
        words.extend(["TttDriver.cs", "-main:TttDriver"].map(String::from));
        arguments.extend(entry.signature.shape.words().map(String::from));
        arguments.extend([class(source, &mut edits, entry), entry.name.clone()]);
    } else {
        // As on the contest judges.
        words.push("-define:ONLINE_JUDGE".to_owned());
    }
    recipe = recipe.file("ttt_source.cs", edits.apply());
    for (path, other) in draft.dependencies() {
        recipe = recipe.file(&file_name(path), prepared(other, path, job, usings).apply());
        words.push(format!("./{}", file_name(path)));
    }

    let words = Vec::from_iter(words.iter().map(String::as_str));
    let arguments = Vec::from_iter(arguments.iter().map(String::as_str));
    match is_mono(job.toolchain) {
        true => mono::commands(recipe, &words, &arguments),
        false => dotnet::commands(recipe, job, &words, &arguments),
    }
}

/// The runtime's name for the class of `entry`. One is added if there is none.
fn class(source: &Source, edits: &mut Edits, entry: &EntryPoint) -> String {
    let mut classes = entry.classes.clone();
    // With a lost brace, the parser may have missed a class that is there.
    if classes.is_empty() && !(source.has_syntax_errors && source.has("class")) {
        let class = entry.signature.class;
        edits.enclose(source.preamble_end(entry.at), &format!("class {class} {{ "), "}");
        classes.push(class.to_owned());
    }
    [&entry.modules[..], &[classes.join("+")]].concat().join(".")
}

/// The file at `path`, with `usings` before it, and without what only a project's build knows.
fn prepared<'a>(source: &'a Source, path: &Path, job: &BuildJob, usings: &str) -> Edits<'a> {
    let (mut edits, tree) = (source.edits(), source.tree());
    // A `#define` must come first.
    let mut start = 0;
    for node in tree.iter().flat_map(|tree| tree.root().descendants()) {
        match node.kind() {
            "preproc_define" | "preproc_undef" => start = node.range().end.min(source.text().len()),
            // It is the rest of a line such as `#:property`, after the `#`.
            "ignored_directive" => edits.blank(node.range().start - 1..node.range().end),
            "attribute_list"
                if ["[TestClass", "[TestFixture"].iter().any(|it| node.text().starts_with(it)) =>
            {
                edits.blank(node.range());
            }
            "using_directive" => {
                node.child("global").into_iter().for_each(|it| edits.blank(it.range()))
            }
            _ if is_mono(job.toolchain) => mono::respell(node, &mut edits),
            _ => {}
        }
    }
    let name = if job.style.debug { format!("\"{}\"", path.display()) } else { String::new() };
    let line = source.lines_of(&(start..start)).start;
    edits.insert(start, format!("{usings}\n#line {line} {name}\n"));
    edits
}
