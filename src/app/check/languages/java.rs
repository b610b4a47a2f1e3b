//! Java. The driver finds the solution by reflection, so it may be private or nested.

mod excuses;
mod project;

use std::path::PathBuf;

use self::project::{CONVENTIONS, IMPORT, MAIN, PACKAGE, package};
use super::c_family;
use super::language::{BuildJob, Language, SiteEnum, Types};
use super::project::{Form, Project, Sibling, file_name, folder, stem};
use crate::app::check::build::{BuildFailure, BuildResult, Recipe, Toolchain, or_else};
use crate::app::check::driver_protocol::Takes;
use crate::app::check::source::{
    CHARACTER, DOUBLE_QUOTED, Grammar, NonCode, SLASH_COMMENTS, SourceCode, TRIPLE_QUOTED,
    first_group, regex, words,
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
    types: Some(Types { takes, reads_errors: true }),
    input: r"\bSystem\s*\.\s*in\b|\bFileDescriptor\.in\b|\bIO\s*\.\s*readln\b",
    toolchains: &[Toolchain {
        // Its JVM answers, before the compiler itself is loaded.
        probes: &[&["javac", "-J-XshowSettings:properties", "-J-version"]],
        oldest: (11, 0),
        install: "a JDK with `apt install default-jdk` or `brew install openjdk`",
    }],
    debugger: Some(super::debugger::JDB),
    build,
};

pub(super) static PROJECT: Project =
    Project { language: &JAVA, conventions: CONVENTIONS, excuse: excuses::find };

const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                       import java.util.regex.*; import java.util.concurrent.*; \
                       import java.util.concurrent.atomic.*; import java.io.*; import java.math.*; ";
const PAIR: &str = "import javafx.util.*; ";
/// What a file with no class gets, from Java 25 on.
const BASE_MODULE: &str = "import module java.base; ";
/// The only kind of `main` that runs before Java 25.
const CLASSIC_MAIN: &str = r"\bstatic\b[\w\s]*\bvoid\s+main\s*\(\s*[^\s)]";
const JAVAC: &str = "javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData \
                     -J-Duser.language=en -encoding UTF-8 -nowarn -proc:none \
                     -cp .:site:classes -d classes";
/// A small heap that grows on need, so that garbage does not count as memory in use. Java would
/// not take its home and temporary folders from the variables.
const JAVA_COMMAND: &str = "java -XX:+UseSerialGC -Xms32m -XX:-UsePerfData -Xss16m \
                            -Duser.home=$HOME -Djava.io.tmpdir=$TMPDIR \
                            -XX:-OmitStackTraceInFastThrow -Dfile.encoding=UTF-8 -cp @/classes";

fn takes(parameters: &str, argument: Takes) -> bool {
    let (item, depth) = if argument == Takes::Texts { ("String", 1) } else { ("int", 2) };
    regex(&format!(r"\A[^,<]*\b{item}\b(?:\s*\w*\s*(?:\[\s*\]|\.\.\.)){{{depth}}}\s*\w*\z"))
        .is_match(parameters)
}

fn build(job: BuildJob) -> BuildResult {
    let build = PROJECT.build(&job, |recipe, form| {
        let with_imports = job.builder.build(complete(recipe.clone(), form.clone(), &job, IMPORTS));
        // Our `java.util.*` has a `List`, as has the user's `java.awt.*`.
        or_else(with_imports, |messages| {
            messages
                .contains("is ambiguous")
                .then(|| job.builder.build(complete(recipe, form, &job, "")))
        })
    })?;
    let has_new_main = job.entry.is_none() && job.source.has(MAIN) && !job.source.has(CLASSIC_MAIN);
    if has_new_main && job.toolchain.version < (25, 0) {
        let reason = "its `main` is not `static void main(String[] args)`";
        return Err(BuildFailure::Unable(format!("{reason}, so {}", excuses::needs_java(25))));
    }
    Ok(build)
}

/// `recipe`, with the files and the commands for `form`. Each file is given `imports`.
fn complete(mut recipe: Recipe, form: Form, job: &BuildJob, imports: &str) -> Recipe {
    let (name, imports) = (copy_name(&form, job), with_pair(imports, &form.siblings));
    let Form { mut source, siblings, .. } = form;
    let class = main_class(&mut source, job);
    let package = package(&source).map(String::from);
    let mut files = vec![(format!("./{name}.java"), prepared(source, &imports, &name))];
    for Sibling { path, mut source, .. } in siblings {
        let mut copy = PathBuf::from(".");
        if folder(&path) == folder(job.path) {
            move_to_package(&mut source, package.as_deref());
        } else {
            // Two packages may each have a file of one name.
            copy.extend(
                project::package(&source).into_iter().flat_map(|name| name.split(['.', '/'])),
            );
        }
        copy.push(file_name(&path));
        files.push((copy.display().to_string(), prepared(source, &imports, &stem(&path))));
    }
    if let Some(site_enum) = job.entry.and_then(|entry| entry.signature.site_enum) {
        recipe = with_site_enum(recipe, site_enum, package.as_deref());
    }
    let mut words = Vec::from_iter(job.style.debug.then_some("-g"));
    for (name, text) in &files {
        recipe = recipe.file(name, text);
        words.push(name);
    }

    let class = package.map_or(class.clone(), |package| format!("{}.{class}", allowed(&package)));
    with_our_classes(recipe).step(JAVAC, &words).run(JAVA_COMMAND, &arguments(&class, job))
}

/// `recipe`, with the driver and LeetCode's `Pair` among its classes. They are compiled just once.
fn with_our_classes(recipe: Recipe) -> Recipe {
    let ours = Recipe::default()
        .file("TttDriver.java", include_str!("java/TttDriver.java"))
        .file("Pair.java", include_str!("java/Pair.java"))
        // The usual way to join strings makes the JVM write classes at each start.
        .step(JAVAC, &["-XDstringConcat=inline", "TttDriver.java", "Pair.java"]);
    recipe.sharing("ttt_ours", ours).step("cp -R ttt_ours/classes classes", &[])
}

/// `recipe`, with a file that declares `site_enum` in `package`. No command names that file, so
/// `javac` reads it only if none of the user's declares the enum.
fn with_site_enum(recipe: Recipe, site_enum: SiteEnum, package: Option<&str>) -> Recipe {
    let (name, members) = (site_enum.name, site_enum.members.join(", "));
    let package = package.map(allowed);
    let clause = package.as_ref().map_or(String::new(), |package| format!("package {package}; "));
    let folder = package.unwrap_or_default().replace('.', "/");
    recipe
        .file(&format!("site/{folder}/{name}.java"), format!("{clause}enum {name} {{ {members} }}"))
}

/// The name of our copy of the user's file, without its extension.
fn copy_name(form: &Form, job: &BuildJob) -> String {
    let own = stem(job.path);
    let is_used_from_afar = |sibling: &Sibling| {
        folder(&sibling.path) != folder(job.path) && words(sibling.source.code()).contains(&own)
    };
    // A debugger looks for the file that a class says it came from. Another package can use only a
    // public class, which must be in a file of its own name.
    let keeps_name = job.style.debug || form.siblings.iter().any(is_used_from_afar);
    if keeps_name { own } else { "ttt_source".to_owned() }
}

/// `imports`, and LeetCode's `Pair` unless one of `siblings` has its own.
fn with_pair(imports: &str, siblings: &[Sibling]) -> String {
    let has_pair =
        siblings.iter().any(|sibling| sibling.source.has(r"\b(?:class|record)\s+Pair\b"));
    imports.to_owned() + if has_pair { "" } else { PAIR }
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
            let module = if job.toolchain.version < (25, 0) { "" } else { BASE_MODULE };
            source.enclose(
                &format!("{PACKAGE}|{IMPORT}"),
                &format!("{module}class {class} {{ "),
                "}",
            );
        }
        _ => {}
    }
    class.to_owned()
}

/// A folder called `java` gives a package whose name the JVM keeps for itself.
fn allowed(package: &str) -> String {
    regex(r"\A(package\s+|)java\b").replace(package, "${1}java_").into_owned()
}

/// The text with `imports`, for a file called `name`. Only a class of that name can stay public.
fn prepared(mut source: SourceCode, imports: &str, name: &str) -> String {
    source.rewrite(PACKAGE, allowed);
    for public in source.find(r"\bpublic\b") {
        let class = r"\A[^{]*?\b(?:class|interface|enum|record)\s+([^\s<({]+)";
        if source.open_braces(public.start).is_empty()
            && first_group(class, &source.code()[public.end..]) != Some(name)
        {
            source.blank(public);
        }
    }
    source.insert(source.find(PACKAGE).first().map_or(0, |package| package.end), imports);
    source.text().to_owned()
}
