//! Java. The driver finds the solution by reflection, so it may be private or nested.

use std::io;
use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::language::{
    BadImport, BuildJob, Conventions, Language, SiteEnum, Types, Unit, needs_library,
};
use super::paths::{file_name, files_in, folder, stem};
use crate::app::check::build::{Recipe, Toolchain};
use crate::app::check::driver_protocol::Takes;
use crate::app::check::source::{Definition, Edits, Source, regex};
use crate::app::check::syntax::{self, Import, Kind};

pub static JAVA: Language = Language {
    id: "java",
    title: "Java",
    extensions: &["java"],
    looks_like: r"\bString\b.*\(|\bpublic\s+int\s+[a-z]\w*\s*\(|^import java",
    grammar: &syntax::JAVA,
    import_places: |_, _, _| Vec::new(),
    conventions: Some(Conventions {
        neighbours,
        unit: Unit::Declaration,
        has_initialisers: false,
        bad_import,
        name_errors: "cannot find symbol|does not exist|cannot be applied|not take param",
        library_errors: r"symbol: +(?:method|\w+ [A-Z])|package [A-Z]\w* does not exist",
    }),
    types: Some(Types { takes, reads_errors: true }),
    input: &["System . in", "System . console", "FileDescriptor . in", "IO . readln"],
    toolchains: &[Toolchain {
        title: "Java",
        // Its JVM answers, before the compiler itself is loaded.
        probes: &[&["javac", "-J-XshowSettings:properties", "-J-version"]],
        oldest: (11, 0),
        current: (25, 0),
        too_new: TOO_NEW,
        install: "a JDK with `apt install default-jdk` or `brew install openjdk`",
    }],
    debugger: Some(super::debugger::JDB),
    recipes,
    skip_reason: |job, _| needs_java_25(job),
};

const TOO_NEW: &str = r"(?x)
      \A .* error:\ (?: [^,\n]* \ expected $ | illegal\ start .* \n .* \bswitch\b )
    | \A .* error:\ class,\ interface .* \n .* \b (?: record | sealed ) \b
    | preview\ feature | as\ of\ release
    | symbol:\ + method\ (?: (?:get|add|remove) (?:First|Last) | reversed | toList ) \(
    | symbol:\ + class\ record $";
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                       import java.util.regex.*; import java.util.concurrent.*; \
                       import java.util.concurrent.atomic.*; import java.io.*; import java.math.*; ";
const PAIR: &str = "import javafx.util.*; ";
/// What a file with no class gets, from Java 25 on.
const BASE_MODULE: &str = "import module java.base; ";
const JAVAC: &str = "javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData \
                     -J-Duser.language=en -encoding UTF-8 -nowarn -proc:none \
                     -cp .:site:classes -d classes";
/// A small heap that grows on need, so that garbage does not count as memory in use. Java would
/// not take its home and temporary folders from the variables.
const JAVA_COMMAND: &str = "java -XX:+UseSerialGC -Xms32m -XX:-UsePerfData -Xss16m \
                            -Duser.home=$HOME -Djava.io.tmpdir=$TMPDIR \
                            -XX:-OmitStackTraceInFastThrow -Dfile.encoding=UTF-8 -cp @/classes";

fn takes(types: &str, argument: Takes) -> bool {
    let (item, depth) = if argument == Takes::Texts { ("String", 1) } else { ("int", 2) };
    regex(&format!(r"\A[^,<\[]*{item}(?:\[\]|\.\.\.){{{depth}}}\z")).is_match(types)
}

fn package(source: &Source) -> Option<&str> {
    source.package().map(|package| &*package.name)
}

/// The files that its imports name in the same tree of packages, and then those beside it.
fn neighbours(source: &Source, path: &Path) -> Vec<PathBuf> {
    let depth = package(source).map_or(0, |package| package.split('.').count());
    let root = folder(path).join("../".repeat(depth));
    let mut imported = Vec::new();
    for import in &source.imports {
        let place = root.join(import.path.replace('.', "/"));
        // It may name a package, a class, or a member of a class.
        imported.extend(files_in(&place, "java"));
        imported.extend(place.ancestors().take(2).map(|class| class.with_extension("java")));
    }
    [imported, files_in(folder(path), "java")].concat()
}

fn bad_import(import: &Import, _: &Draft, _: &BuildJob) -> BadImport {
    let package = import.path.split('.').take_while(|part| !part.starts_with(char::is_uppercase));
    match import.path.starts_with("java") && !import.path.starts_with("javafx") {
        true => BadImport::Mistake,
        false => BadImport::Library(needs_library("package", &Vec::from_iter(package).join("."))),
    }
}

/// The `main` of a whole program. One that every Java can start is the likeliest.
fn main(source: &Source) -> Option<&Definition> {
    let mains = source.definitions.iter().filter(|function| function.name == "main");
    mains.min_by_key(|main| !is_classic(main, source))
}

/// Whether `main` is static, and has a parameter.
fn is_classic(main: &Definition, source: &Source) -> bool {
    let heading = source.items_around(main.at).pop().map_or(0..0, |item| item.heading());
    !main.parameters.is_empty() && source.words_in(heading).contains("static")
}

fn has_new_main(BuildJob { source, entry, .. }: &BuildJob) -> bool {
    entry.is_none() && main(source).is_some_and(|main| !is_classic(main, source))
}

/// The reason to skip a file that has what Java 25 gave to short programs, on an older one.
fn needs_java_25(job: &BuildJob) -> Option<String> {
    let is_needed = has_new_main(job) || job.source.has("import module") || job.source.has("IO .");
    (is_needed && job.toolchain.version < (25, 0)).then(|| {
        format!("it may need Java 25, and this is {}: see https://jdk.java.net", job.toolchain)
    })
}

/// With LeetCode's imports, and else without: `java.util.*` has a `List`, as has `java.awt.*`.
fn recipes(job: &BuildJob, draft: &Draft) -> io::Result<Vec<Recipe>> {
    // An older `javac` takes the new kinds of `main`, and then `java` cannot start them.
    if let Some(reason) = needs_java_25(job).filter(|_| has_new_main(job)) {
        return Err(io::Error::other(reason));
    }
    let mut recipes = vec![recipe(job, draft, IMPORTS)];
    recipes.extend(draft.errors_say("is ambiguous").then(|| recipe(job, draft, "")));
    Ok(recipes)
}

/// The recipe that gives each file `imports`.
fn recipe(job: &BuildJob, draft: &Draft, imports: &str) -> Recipe {
    let has_pair = draft.dependencies().any(|(_, other)| other.has_type("Pair"));
    let imports = imports.to_owned() + if has_pair { "" } else { PAIR };
    let (source, name) = (&draft.source, copy_name(draft, job));
    let own_package = package(source);
    let mut edits = prepared(source, own_package, &imports, &name);
    let class = main_class(source, &mut edits, job);
    let mut files = vec![(format!("./{name}.java"), edits.apply())];
    for (path, other) in draft.dependencies() {
        let is_beside = folder(path) == folder(job.path);
        let package = if is_beside { own_package } else { package(other) };
        // Two packages may each have a file of one name.
        let place =
            package.filter(|_| !is_beside).map_or(String::new(), |package| format!("{package}/"));
        let code = prepared(other, package, &imports, &stem(path)).apply();
        files.push((format!("./{place}{}", file_name(path)), code));
    }
    let mut recipe = Recipe::default();
    if let Some(site_enum) = job.entry.and_then(|entry| entry.signature.site_enum) {
        recipe = with_site_enum(recipe, site_enum, own_package);
    }
    let mut words = Vec::from_iter(job.style.debug.then_some("-g"));
    for (name, code) in &files {
        recipe = recipe.file(name, code);
        words.push(name);
    }

    let class =
        own_package.map_or(class.clone(), |package| format!("{}.{class}", allowed(package)));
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
fn copy_name(draft: &Draft, job: &BuildJob) -> String {
    let own = stem(job.path);
    let is_used_from_afar =
        |(path, other): (&Path, &Source)| folder(path) != folder(job.path) && other.has(&own);
    // A debugger looks for the file that a class says it came from. Another package can use only a
    // public class, which must be in a file of its own name.
    let keeps_name = job.style.debug || draft.dependencies().any(is_used_from_afar);
    if keeps_name { own } else { "ttt_source".to_owned() }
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

/// The JVM's name for the class of the function, or of `main`. One is added if there is none.
fn main_class(source: &Source, edits: &mut Edits, job: &BuildJob) -> String {
    let class = job.entry.map_or("Main", |entry| entry.signature.class);
    let Some(function) = job.entry.map(|entry| &entry.definition).or(main(source)) else {
        return class.to_owned();
    };
    if !function.classes.is_empty() {
        return function.classes.join("$");
    }
    // With a lost brace, the parser may have missed a class that is there.
    if !source.has_syntax_errors || !source.has("class") {
        let module = if job.toolchain.version < (25, 0) { "" } else { BASE_MODULE };
        edits.enclose(source.preamble_end(function.at), &format!("{module}class {class} {{ "), "}");
    }
    class.to_owned()
}

/// A folder called `java` gives a package whose name the JVM keeps for itself.
fn allowed(package: &str) -> String {
    regex(r"\Ajava\b").replace(package, "java_").into_owned()
}

/// `source` in `package` and with `imports`, for a file called `name`. Only a class of that name can
/// stay public.
fn prepared<'a>(source: &'a Source, package: Option<&str>, imports: &str, name: &str) -> Edits<'a> {
    let mut edits = source.edits();
    let clause = package.map_or(String::new(), |package| format!("package {};", allowed(package)));
    edits.replace(source.package().map_or(0..0, |own| own.range.clone()), clause + imports);
    for class in source.items.iter().filter(|item| item.kind == Kind::Type && item.name != name) {
        let public = source.find("public").find(|word| class.heading().contains(&word.start));
        public.into_iter().for_each(|word| edits.blank(word));
    }
    edits
}
