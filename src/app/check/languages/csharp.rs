//! C#, with .NET or with Mono. The driver finds the solution by reflection.

mod dotnet;
mod mono;
mod packages;
mod project;

use std::path::Path;

use self::project::{CONVENTIONS, USING};
use super::c_family;
use super::errors::Errors;
use super::language::{BuildJob, EntryPoint, Language, Types};
use super::layout::squeezed;
use super::project::{Form, Project, Sibling, file_name};
use crate::app::check::build::{BuildResult, Installed, Recipe, Toolchain, excused, or_else};
use crate::app::check::driver_protocol::Takes;
use crate::app::check::source::{
    CHARACTER, DOUBLE_QUOTED, Grammar, NonCode, SLASH_COMMENTS, SourceCode, TRIPLE_QUOTED, regex,
};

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
            r"\bpublic\s+(?:readonly\s+)?(?<result>[A-Z]\w*)\s+(?<name>\w+)\s*(?<property>[{=;])",
        ],
        scope: r"\b(?:class|struct|record)\s+(?<class>\w+)|\bnamespace\s+(?<module>[\w.]+)",
        indented: false,
    },
    parser: None,
    layout: c_family::LAYOUT,
    types: Some(Types { takes, reads_errors: true }),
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
    build,
};

pub(super) static PROJECT: Project =
    Project { language: &CSHARP, conventions: CONVENTIONS, excuse };

/// LeetCode's namespaces, and those that a .NET project imports unasked.
const USINGS: &str = "using System; using System.Collections; using System.Collections.Generic; \
                      using System.Linq; using System.Text; using System.Text.RegularExpressions; \
                      using System.IO; using System.Numerics; using System.Threading; \
                      using System.Threading.Tasks;";
/// One more of those. Mono has it only in a library that is installed apart.
const DOTNET_USINGS: &str = "using System.Net.Http;";
const GET_DOTNET: &str = "install dotnet, the .NET SDK from https://dot.net";
const FILE_NAMESPACE: &str = r"\bnamespace\s+([\w.]+)\s*;";

fn takes(parameters: &str, argument: Takes) -> bool {
    let wanted = match argument {
        Takes::Numbers => r"int\[\]\[\]",
        Takes::Grid => r"int\[(?:\]\[|,)\]",
        Takes::Texts => r"[Ss]tring\[\]",
    };
    regex(&format!(r"\A(?:params)?{wanted}\w+\z")).is_match(&squeezed(parameters))
}

fn build(job: BuildJob) -> BuildResult {
    let usings = USINGS.to_owned() + if is_mono(job.toolchain) { "" } else { DOTNET_USINGS };
    let outcome = PROJECT.build(&job, |recipe, form| {
        let with_usings = job.builder.build(complete(recipe.clone(), form.clone(), &job, &usings));
        // Our `System.Threading` has a `Timer`, as has the user's `System.Timers`.
        or_else(with_usings, |messages| {
            messages.contains("CS0104").then(|| job.builder.build(complete(recipe, form, &job, "")))
        })
    });
    excused(outcome, |rejection| {
        let copy = SourceCode::new(rejection.recipe.source(), &CSHARP.non_code);
        let is_bug = is_mono(job.toolchain) && mono::misreads_tuples(copy, job.builder);
        is_bug.then(|| format!("Mono has a bug with tuples in generic types: {GET_DOTNET}"))
    })
}

fn excuse(errors: Errors) -> Option<String> {
    let is_too_new = is_mono(errors.toolchain) && mono::is_too_new(&CSHARP, errors);
    let too_new = is_too_new.then(|| format!("it has C# that is too new for Mono: {GET_DOTNET}"));
    too_new.or_else(|| packages::excuse(errors))
}

fn is_mono(toolchain: &Installed) -> bool {
    toolchain.program == "mcs"
}

/// `recipe`, with the files and the commands for `form`. Each file is given `usings`.
fn complete(mut recipe: Recipe, form: Form, job: &BuildJob, usings: &str) -> Recipe {
    let Form { mut source, siblings, .. } = form;
    let (mut words, mut arguments) = (vec!["ttt_source.cs".to_owned()], Vec::new());
    if let Some(entry) = job.entry {
        let whole = source.clone();
        drop_top_level_tests(&mut source, entry);
        recipe = recipe.leaving_out(&whole, &source);
        recipe = recipe.file("TttDriver.cs", include_str!("csharp/TttDriver.cs"));
        words.extend(["TttDriver.cs", "-main:TttDriver"].map(String::from));
        arguments.extend(entry.signature.shape.words().map(String::from));
        arguments.extend([class(&mut source, entry), entry.name.clone()]);
    } else {
        // As on the contest judges.
        words.push("-define:ONLINE_JUDGE".to_owned());
    }
    recipe = recipe.file("ttt_source.cs", prepared(source, job.path, job, usings));
    for Sibling { path, source, .. } in siblings {
        recipe = recipe.file(&file_name(&path), prepared(source, &path, job, usings));
        words.push(format!("./{}", file_name(&path)));
    }

    let words = Vec::from_iter(words.iter().map(String::as_str));
    let arguments = Vec::from_iter(arguments.iter().map(String::as_str));
    match is_mono(job.toolchain) {
        true => mono::commands(recipe, &words, &arguments),
        false => dotnet::commands(recipe, job, &words, &arguments),
    }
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

/// The text of the file at `path`, with `usings` before it.
fn prepared(mut source: SourceCode, path: &Path, job: &BuildJob, usings: &str) -> String {
    let name = if job.style.debug { format!("\"{}\"", path.display()) } else { String::new() };
    if is_mono(job.toolchain) {
        mono::mend_swaps(&mut source);
    }
    source.blank_all(r"\[(?:TestClass|TestFixture)(?:\(\))?\]");
    // Mono knows only the namespace with braces.
    if let Some(namespace) = source.find(FILE_NAMESPACE).first().filter(|_| source.is_balanced()) {
        source.replace(namespace.end - 1..namespace.end, "{");
        source.append("}");
    }
    source.blank_all(r"^global\b");
    let start = source.find(r"\A(?:\s*#\s*(?:define|undef).*\n)*")[0].end;
    source.insert(start, &format!("{usings}\n#line {} {name}\n", source.line_number(start)));
    source.text().to_owned()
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
