//! Go.

mod module;

use std::io;
use std::path::Path;

use self::module::{Module, package_files};
use super::draft::Draft;
use super::language::{
    BadImport, BuildJob, Conventions, EntryPoint, Language, Types, Unit, needs_library,
};
use super::paths::{file_name, folder};
use crate::app::check::build::{Recipe, Toolchain};
use crate::app::check::driver_protocol::{Gives, Shape, Takes};
use crate::app::check::source::{Edits, Source, regex};
use crate::app::check::syntax::{self, Import, Kind};

pub static GO: Language = Language {
    id: "go",
    title: "Go",
    extensions: &["go", "golang"],
    looks_like: r"^func\s",
    grammar: &syntax::GO,
    import_places: |import, file, _| {
        Module::around(file).map(|module| module.files_of(import)).unwrap_or_default()
    },
    conventions: Some(Conventions {
        neighbours: |_, path| package_files(folder(path)),
        unit: Unit::Declaration,
        has_initialisers: true,
        bad_import,
        name_errors: "undefined|undeclared",
        library_errors: "(?:undefined|undeclared name): [A-Z]",
    }),
    types: Some(Types { takes, reads_errors: true }),
    input: &["os . Stdin", "fmt . Scan", "fmt . Scanf", "fmt . Scanln"],
    toolchains: &[Toolchain {
        title: "Go",
        probes: &[&["go", "version"], &["go", "env", "GOROOT"]],
        oldest: (1, 18),
        current: (1, 23),
        too_new: TOO_NEW,
        install: "it with `apt install golang-go` or `brew install go`",
    }],
    debugger: Some(super::debugger::GDB),
    recipes,
    skip_reason: |_, _| None,
};

const TOO_NEW: &str = r#"(?x)
      package\ "? (?: cmp | iter | maps | slices | log/slog | math/rand/v2 ) \b
    | undefined:\ (?: clear | min | max ) $ | cannot\ range\ over .* \b (?: int\b | func\( )
    | requires\ go1"#;
/// The packages that are imported if the code uses them, as on LeetCode.
const PACKAGES: &str = "bufio bytes cmp container/heap container/list errors fmt maps math math/bits \
                        math/rand os reflect regexp slices sort strconv strings unicode";

fn takes(types: &str, argument: Takes) -> bool {
    let wanted = match argument {
        Takes::Numbers => r"\[\]\[\]int",
        Takes::Grid => r"\[3?\]\[3?\]u?int\d*",
        Takes::Texts => r"\[\]string",
    };
    regex(&format!(r"\A{wanted}\z")).is_match(types)
}

/// Only a path outside the standard library starts with a host. Go refuses an unused import, but a
/// function's may be there for a test that has been left out.
fn bad_import(import: &Import, draft: &Draft, job: &BuildJob) -> BadImport {
    let is_standard = !import.path.split('/').next().unwrap_or_default().contains('.');
    match is_standard {
        false => BadImport::Library(needs_library("package", &import.path)),
        true if job.entry.is_some() && is_unused(import, &draft.source) => BadImport::Unneeded,
        true => BadImport::Mistake,
    }
}

fn is_unused(import: &Import, source: &Source) -> bool {
    import.names.iter().any(|name| !source.has(&format!("{name} .")))
}

fn recipes(job: &BuildJob, draft: &Draft) -> io::Result<Vec<Recipe>> {
    let (mut recipe, mut folder) = (Recipe::default(), String::new());
    if let Some(module) = Module::around(job.path)
        && let Some(copy) = module.copy(job, draft)
    {
        (recipe, folder) = (copy, module.program_folder(job.path));
    }
    let mut paths = Vec::new();
    for (name, code) in main_package(job, draft) {
        paths.push(format!("{folder}{name}"));
        recipe = recipe.file(&format!("{folder}{name}"), code);
    }
    // Tables for a debugger are a third of the link's time, and a traceback does not need them.
    let tables = if job.style.debug { "-gcflags=-N -l" } else { "-ldflags=-s -w" };
    let words = Vec::from_iter([tables, "--"].into_iter().chain(paths.iter().map(String::as_str)));
    let recipe = with_environment(recipe).step("go build -o solution", &words);
    Ok(vec![recipe.run("@/solution", &[])])
}

/// The name and the code of each file of the program.
fn main_package(job: &BuildJob, draft: &Draft) -> Vec<(String, Vec<u8>)> {
    let source = &draft.source;
    let sources = Vec::from_iter(draft.dependencies().map(|(_, other)| other).chain([source]));
    let (mut files, mut supplied) = (Vec::new(), "package main\n".to_owned());
    let mut edits = source.edits();
    if let Some(entry) = job.entry {
        supplied += &adapter(&sources, entry);
        source.find("func main").for_each(|main| edits.replace(main, "func tttMain"));
        files.push(("ttt_driver.go".to_owned(), include_str!("go/driver.go").into()));
    }
    if job.toolchain.version < (1, 21) {
        supplied += &min_and_max(&sources);
    }
    let mut add = |name: String, path: &Path, source: &Source, mut edits: Edits| {
        let shown = if job.style.debug { path } else { Path::new(&name) };
        // The comments before the clause go too: they may hold a build constraint.
        edits.blank(0..source.package().map_or(0, |package| package.range.end));
        let imports = missing_imports(source, &sources, draft);
        // After this directive, what we have put before the code moves no column.
        let preamble = format!("package main; {imports}/*line {}:1:1*/", shown.display());
        files.push((name, [preamble.into_bytes(), edits.apply()].concat()));
    };
    add("ttt_source.go".to_owned(), job.path, source, edits);
    for (path, other) in draft.dependencies() {
        let mut edits = other.edits();
        let unused = other.imports.iter().filter(|import| is_unused(import, other));
        unused.for_each(|import| edits.blank(import.range.clone()));
        add(file_name(path), path, other, edits);
    }
    files.push(("ttt_supplied.go".to_owned(), supplied.into()));
    files
}

/// `recipe`, cut off from the network and from the user's settings.
fn with_environment(recipe: Recipe) -> Recipe {
    // The standard library takes long to build.
    let recipe = recipe.caching_in("GOCACHE");
    recipe.env("GOFLAGS", "").env("GOWORK", "off").env("GOPROXY", "off").env("GOTOOLCHAIN", "local")
}

/// The function that the driver calls, in terms of the user's.
fn adapter(sources: &[&Source], entry: &EntryPoint) -> String {
    let (name, class) = (&entry.name, entry.classes.last());
    let object = class.map(|class| format!("new({class}).")).unwrap_or_default();
    let maker = sources.iter().flat_map(|source| &source.definitions).find(|function| {
        let made = function.result.as_ref().map(|result| result.trim_start_matches('*'));
        made == class.map(String::as_str)
            && function.classes.is_empty()
            && function.parameters.len() == 1
    });
    let maker = maker.map_or("Constructor", |maker| &maker.name);
    let play = match entry.signature.shape {
        Shape::Function(takes, gives) => {
            let declared = &entry.parameters[0].type_name;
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
    format!("var tttPlay = {play}\n{}", constants(sources, entry))
}

/// Go has no enums. The site's tests compare with constants of the solution's, whatever they hold, so
/// this tells the driver the word that each stands for.
fn constants(sources: &[&Source], entry: &EntryPoint) -> String {
    let members = entry.signature.site_enum.map_or(&[][..], |site_enum| site_enum.members);
    String::from_iter(members.iter().filter_map(|member| {
        let word = member.to_lowercase();
        let name = format!("{}{}", &member[..1], &word[1..]);
        declares(sources, &name)
            .then(|| format!("func init() {{ tttStandsFor({name}, {word:?}) }}\n"))
    }))
}

fn declares(sources: &[&Source], name: &str) -> bool {
    sources
        .iter()
        .flat_map(|source| &source.items)
        .any(|item| item.name == name && item.owner.is_none() && item.kind != Kind::Package)
}

/// The imports of those [`PACKAGES`] that `source`, which is one of `sources`, uses and lacks.
fn missing_imports(source: &Source, sources: &[&Source], draft: &Draft) -> String {
    let is_missing = |path: &&str| {
        let name = path.rsplit('/').next().unwrap_or(path);
        let phrase = format!("{name} .");
        let mut uses = source.find(&phrase).map(|found| &source.code[found.end..]);
        uses.any(|member| member.starts_with(char::is_uppercase))
            && !source.imports.iter().any(|import| import.names == [name])
            && !declares(sources, name)
            // The name is then that of a local variable.
            && !draft.has_met(&format!(r#"not used: "{path}"|"{path}" imported and not used"#))
    };
    PACKAGES
        .split_whitespace()
        .filter(is_missing)
        .map(|path| format!("import {path:?}; "))
        .collect()
}

/// Those that `sources` use and lack, for a Go that is older than they.
fn min_and_max(sources: &[&Source]) -> String {
    let lacking = [("min", '<'), ("max", '>')].into_iter().filter(|(name, _)| {
        sources.iter().any(|source| source.has(&format!("{name} ("))) && !declares(sources, name)
    });
    String::from_iter(lacking.map(|(name, sign)| {
        format!(
            "func {name}[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | \
             ~uint64 | ~float32 | ~float64 | ~string](best T, rest ...T) T {{\n\
             for _, next := range rest {{ if next {sign} best {{ best = next }} }}\nreturn best\n}}\n"
        )
    }))
}
