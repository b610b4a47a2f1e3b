//! Java. The driver finds the solution by reflection, so it may be private or nested.

mod project;

use self::project::{IMPORT, MAIN, PACKAGE, RULES, package};
use super::c_family;
use super::language::{BuildJob, Language};
use super::project::{Form, Project, Sibling, file_name, folder, stem};
use crate::app::check::build::{Outcome, Recipe, Toolchain};
use crate::app::check::driver_protocol::Takes;
use crate::app::check::source::{
    CHARACTER, DOUBLE_QUOTED, Grammar, NonCode, SLASH_COMMENTS, SourceCode, TRIPLE_QUOTED, regex,
};

pub static JAVA: Language = Language {
    id: "java",
    title: "Java",
    extensions: &["java"],
    looks_like: r"\bString\b.*\(|\bpublic\s+int\s+[a-z]\w*\s*\(|^import java",
    non_code: NonCode {
        comments: SLASH_COMMENTS,
        strings: &[TRIPLE_QUOTED, DOUBLE_QUOTED, CHARACTER],
    },
    grammar: Grammar {
        definitions: &[r"\b(?<result>[A-Z]\w*|int|boolean)\s+(?<name>\w+)\s*\([^;{]*\{"],
        scope: r"\b(?:class|interface|enum|record)\s+(?<class>[\w$\x{80}-\x{10FFFF}]+)",
        indented: false,
    },
    parser: None,
    layout: c_family::LAYOUT,
    takes: Some(takes),
    input: r"\bSystem\s*\.\s*in\b|\bFileDescriptor\.in\b",
    toolchains: &[Toolchain {
        probes: &[&["javac", "-J-XshowSettings:properties", "-version"]],
        oldest: (11, 0),
        install: "a JDK with `apt install default-jdk` or `brew install openjdk`",
    }],
    debugger: Some(super::debugger::JDB),
    build,
};

pub(super) static PROJECT: Project = Project { language: &JAVA, rules: RULES };

const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                       import java.util.regex.*; import java.util.concurrent.*; \
                       import java.util.concurrent.atomic.*; import java.io.*; import java.math.*; ";
const PAIR: &str = "import javafx.util.*; ";
/// What `javac` says of Java 21's patterns, and of the methods that it gave to lists.
const NEWER: &str =
    r"preview feature|symbol: +method (?:(?:get|add|remove)(?:First|Last)|reversed)\(";
const JAVAC: &str = "javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData \
                     -J-Duser.language=en -encoding UTF-8 -nowarn -proc:none -cp . -d classes";
/// A small heap that grows on need, so that garbage does not count as memory in use.
const JAVA_COMMAND: &str = "java -XX:+UseSerialGC -Xms32m -XX:-UsePerfData -Xss16m \
                            -XX:-OmitStackTraceInFastThrow -Dfile.encoding=UTF-8 -cp @/classes";

fn takes(parameters: &str, argument: Takes) -> bool {
    let (item, depth) = if argument == Takes::Numbers { ("int", 2) } else { ("String", 1) };
    regex(&format!(r"\A[^,<]*\b{item}\b(?:\s*\w*\s*(?:\[\s*\]|\.\.\.)){{{depth}}}\s*\w*\z"))
        .is_match(parameters)
}

fn build(job: BuildJob) -> Outcome {
    let outcome =
        PROJECT.build(&job, |recipe, form| job.builder.build(complete(recipe, form, &job)));
    outcome.map_err(|failure| {
        failure.excused(|messages| {
            let is_too_new = job.toolchain.version < (21, 0) && regex(NEWER).is_match(messages);
            is_too_new.then(|| "it may need Java 21, and the JDK on the PATH is older".to_owned())
        })
    })
}

/// `recipe`, with the files and the commands for `form`.
fn complete(mut recipe: Recipe, Form { mut source, siblings }: Form, job: &BuildJob) -> Recipe {
    let class = main_class(&mut source, job);
    let package = package(&source).map(String::from);
    let has_pair = siblings.iter().any(|other| other.source.has(r"\b(?:class|record)\s+Pair\b"));
    let imports = IMPORTS.to_owned() + if has_pair { "" } else { PAIR };

    // A debugger looks for the file that a class says it came from.
    let name = if job.style.debug { stem(job.path) } else { "ttt_source".to_owned() };
    let mut files = vec![
        (format!("./{name}.java"), prepared(source, &imports, true)),
        ("TttDriver.java".to_owned(), include_str!("java/TttDriver.java").to_owned()),
        ("javafx/util/Pair.java".to_owned(), include_str!("java/Pair.java").to_owned()),
    ];
    for Sibling { path, mut source, .. } in siblings {
        let is_beside = folder(&path) == folder(job.path);
        if is_beside {
            move_to_package(&mut source, package.as_deref());
        }
        files.push((format!("./{}", file_name(&path)), prepared(source, &imports, is_beside)));
    }
    let mut words = Vec::from_iter(job.style.debug.then_some("-g"));
    for (name, text) in &files {
        recipe = recipe.file(name, text);
        words.push(name);
    }

    let class = package.map_or(class.clone(), |package| format!("{}.{class}", allowed(&package)));
    recipe.step(JAVAC, &words).run(JAVA_COMMAND, &arguments(&class, job))
}

/// What follows `java` and its options, for the function or the `main` in `class`.
fn arguments<'a>(class: &'a str, job: &BuildJob<'a>) -> Vec<&'a str> {
    match job.entry {
        Some(entry) => {
            let [takes, gives] = entry.signature.shape.words();
            vec!["TttDriver", takes, gives, class, &entry.name]
        }
        // As on the contest judges.
        None => vec!["-DONLINE_JUDGE=true", class],
    }
}

fn move_to_package(source: &mut SourceCode, package: Option<&str>) {
    source.blank_all(PACKAGE);
    if let Some(package) = package {
        source.insert(0, &format!("package {package}; "));
    }
}

/// The JVM's name for the class of the function, or of `main`. One is added if there is none.
fn main_class(source: &mut SourceCode, job: &BuildJob) -> String {
    let main = || {
        source.find(MAIN).iter().find_map(|main| Some(JAVA.grammar.scopes(source, main.start)?.1))
    };
    let classes = job.entry.map(|entry| entry.classes.clone()).or_else(main);
    let class = job.entry.map_or("Main", |entry| entry.signature.class);
    match classes {
        Some(classes) if !classes.is_empty() => return classes.join("$"),
        Some(_) if source.is_balanced() => {
            source.enclose(&format!("{PACKAGE}|{IMPORT}"), &format!("class {class} {{ "), "}");
        }
        _ => {}
    }
    class.to_owned()
}

/// A folder called `java` gives a package whose name the JVM keeps for itself.
fn allowed(package: &str) -> String {
    regex(r"\A(package\s+|)java\b").replace(package, "${1}java_").into_owned()
}

/// The text with `imports`. A public class would need a file of its own name.
fn prepared(mut source: SourceCode, imports: &str, hide_classes: bool) -> String {
    source.rewrite(PACKAGE, allowed);
    for public in source.find(r"\bpublic\b") {
        if hide_classes && source.open_braces(public.start).is_empty() {
            source.blank(public);
        }
    }
    source.insert(source.find(PACKAGE).first().map_or(0, |package| package.end), imports);
    source.text().to_owned()
}
