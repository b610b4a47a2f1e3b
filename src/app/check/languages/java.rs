//! Java. The driver finds the solution by reflection, so it may be private or nested.

use std::path::{Path, PathBuf};

use super::c_family;
use super::project::{self, Declared, Project, Sibling, captured, files_in, folder};
use super::{BuildJob, Grammar, Language, NonCode, Recipe, SourceCode, Takes, Toolchain, regex};
use crate::app::check::source::{CHARACTER, DOUBLE_QUOTED, SLASH_COMMENTS, TRIPLE_QUOTED};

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
    recipes,
};

static PROJECT: Project = Project {
    language: &JAVA,
    declares: |code| {
        let names = captured(r"\A(?s:.*?)\b(?:class|interface|enum|record)\s+(\w+)", code);
        Declared { names, owner: None }
    },
    near,
    has_modules: false,
    untie: |source, supplied| {
        project::blank_imports(source, IMPORT, r"\s(?:javax?\.|javafx\.util\.)", supplied);
    },
    spare: &[r"@(?:\w*Test|Before\w*|After\w*)\b", MAIN],
    unresolved: "cannot find symbol|does not exist|duplicate class|already defined|cannot be applied|not take param",
};

const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                       import java.util.regex.*; import java.util.concurrent.*; \
                       import java.util.concurrent.atomic.*; import java.io.*; import java.math.*; ";
const PAIR: &str = "import javafx.util.*; ";
/// What `javac` says of Java 21's patterns, and of the methods that it gave to lists.
const NEWER: &str =
    r"preview feature|symbol: +method (?:(?:get|add|remove)(?:First|Last)|reversed)\(";
const PACKAGE: &str = r"\bpackage\s+([^\s;]+)\s*;";
const IMPORT: &str = r"\bimport\s[^;]*;";
const MAIN: &str = r"\bvoid\s+main\s*\(";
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

fn recipes(job: BuildJob) -> Vec<Recipe> {
    // A debugger looks for the file that a class says it came from.
    let file = if job.style.debug { project::stem(job.path) } else { "ttt_source".to_owned() };
    let file = format!("{file}.java");
    PROJECT.recipes(&job, |mut source, siblings| {
        let class = main_class(&mut source, &job);
        let has_pair = siblings.iter().any(|it| it.source.has(r"\b(?:class|record)\s+Pair\b"));
        let imports = IMPORTS.to_owned() + if has_pair { "" } else { PAIR };
        let (package, clause) = package(&source).unzip();
        let mut recipe = Recipe::default()
            .file(&file, prepared(source, &imports, true))
            .file("TttDriver.java", include_str!("java/TttDriver.java"))
            .file("javafx/util/Pair.java", include_str!("java/Pair.java"));
        let mut files =
            vec![format!("./{file}"), "TttDriver.java".into(), "javafx/util/Pair.java".into()];
        for sibling @ Sibling { path, source, .. } in siblings {
            let (mut source, is_beside) = (source.clone(), folder(path) == folder(job.path));
            if is_beside {
                source.blank_all(PACKAGE);
                source.insert(0, clause.as_deref().unwrap_or_default());
            }
            files.push(format!("./{}", sibling.file_name()));
            recipe = recipe.file(&sibling.file_name(), prepared(source, &imports, is_beside));
        }
        files.extend(job.style.debug.then(|| "-g".to_owned()));

        let class =
            package.map_or(class.clone(), |package| format!("{}.{class}", allowed(&package)));
        let arguments = match job.entry {
            Some(entry) => {
                let [takes, gives] = entry.signature.shape.words();
                vec!["TttDriver", takes, gives, &class, &entry.name]
            }
            // As on the contest judges.
            None => vec!["-DONLINE_JUDGE=true", &class],
        };
        if job.toolchain.version < (21, 0) {
            let reason = "it may need Java 21, and the JDK on the PATH is older";
            recipe = recipe.too_new(NEWER.to_owned(), reason);
        }
        let files = Vec::from_iter(files.iter().map(String::as_str));
        [recipe.step(JAVAC, &files).run(JAVA_COMMAND, &arguments)]
    })
}

/// The JVM's name for the class of the function, or of `main`. One is added if there is none.
fn main_class(source: &mut SourceCode, job: &BuildJob) -> String {
    let main =
        || source.find(MAIN).iter().find_map(|it| Some(JAVA.grammar.scopes(source, it.start)?.1));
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

/// The name of the file's package, and the clause that gives it.
fn package(source: &SourceCode) -> Option<(String, String)> {
    let name = regex(PACKAGE).captures(source.code())?[1].to_owned();
    Some((name.clone(), format!("package {name}; ")))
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

/// The files that its imports name in the same tree of packages, and then those beside it.
fn near(source: &SourceCode, path: &Path) -> Vec<PathBuf> {
    let depth = package(source).map_or(0, |(package, _)| package.split('.').count());
    let root = folder(path).ancestors().nth(depth).unwrap_or(path);
    let mut near = Vec::new();
    for import in regex(r"\bimport\s+(?:static\s+)?([\w.]+)").captures_iter(source.code()) {
        let place = root.join(import[1].replace('.', "/"));
        // It may name a package, a class, or a member of a class.
        near.extend(files_in(&place, "java"));
        near.extend(place.ancestors().take(2).map(|class| class.with_extension("java")));
    }
    [near, files_in(folder(path), "java")].concat()
}
