//! JavaScript, and what TypeScript shares with it.

mod modules;

use std::path::{Path, PathBuf};

pub(super) use self::modules::to_function_body;
use super::draft::Draft;
use super::language::{BuildJob, EntryPoint, Language, with_no_screen};
use super::paths::folder;
use crate::app::check::build::{Recipe, Toolchain};
use crate::app::check::source::{Edits, Source};
use crate::app::check::syntax::{self, Import, Kind};

pub static JAVASCRIPT: Language = Language {
    id: "javascript",
    title: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    looks_like: r"\bfunction\b|=>|\bconstructor\s*\(",
    grammar: &syntax::JAVASCRIPT,
    import_places,
    conventions: None,
    types: None,
    input: INPUT,
    toolchains: &[NODE],
    debugger: Some(super::debugger::NODE_INSPECTOR),
    recipes: |job, draft| Ok(vec![recipe(job, &draft.source)]),
    skip_reason,
};

pub(super) const NODE: Toolchain = Toolchain {
    title: "Node",
    probes: &[NODE_PROBE],
    oldest: (16, 0),
    current: (20, 0),
    too_new: "^SyntaxError: (?:Unexpected token|Invalid regular expression flags)",
    install: "it with `apt install nodejs` or `brew install node`",
};
pub(super) const NODE_PROBE: &[&str] = &["node", "-p", "`${process.version}\n${process.execPath}`"];

#[rustfmt::skip]
pub(super) const INPUT: &[&str] = &[
    "stdin", "readSync ( 0", "readFileSync ( 0", "readlineSync", "prompt . get",
    "inquirer", "@inquirer/prompts", "prompt-sync", "readline-sync",
];

/// An import may leave out the extension, and TypeScript names a file by what it is compiled to.
pub(super) fn import_places(import: &Import, file: &Path, _: &Path) -> Vec<PathBuf> {
    let stem = import.path.strip_suffix(".js").unwrap_or(&import.path);
    let ends = ["", ".js", ".ts", ".jsx", ".tsx", "/index.js", "/index.ts"];
    let places = ends
        .iter()
        .filter(|_| import.is_local)
        .map(|end| folder(file).join(format!("{stem}{end}")));
    places.filter(|place| place.extension().is_some_and(|it| it != "json" && it != "css")).collect()
}

pub(super) fn skip_reason(job: &BuildJob, _: &Draft) -> Option<String> {
    let reason = "it has JSX, which is for a page: --call judges a function in it";
    job.source.has_jsx.then(|| reason.to_owned())
}

fn recipe(job: &BuildJob, source: &Source) -> Recipe {
    let mut edits = source.edits();
    let recipe = runner(job, source, &mut edits);
    to_function_body(source, &mut edits);
    let recipe = recipe.file("ttt_source.js", edits.apply());
    recipe.step("node ttt_loader.cjs check ttt_source.js", &[&job.path.to_string_lossy()])
}

/// A recipe that runs `ttt_source.js`, once something has made that of `source` with its `edits`.
pub(super) fn runner(job: &BuildJob, source: &Source, edits: &mut Edits) -> Recipe {
    let BuildJob { entry, is_called, path, style, .. } = job;
    let recipe =
        Recipe::default().file("ttt_loader.cjs", include_str!("javascript/ttt_loader.cjs"));
    let path = &*path.to_string_lossy();
    if *is_called {
        return with_no_screen(recipe)
            .file("ttt_salvage.cjs", include_str!("javascript/ttt_salvage.cjs"))
            .file("ttt_stubs.cjs", include_str!("javascript/ttt_stubs.cjs"))
            .file("ttt_caller.cjs", include_str!("javascript/ttt_caller.cjs"))
            .run("node @/ttt_caller.cjs ttt_source.js", &[path]);
    }
    let shown = if style.debug { path } else { "ttt_source.js" };
    let Some(entry) = entry else {
        // The memory reducer keeps a timer, so that a game would never seem to wait for input alone.
        return recipe.run("node --no-memory-reducer @/ttt_loader.cjs run", &[shown, path]);
    };
    let (target, is_method) = expose(source, edits, entry);
    let ([takes, gives], line) = (entry.signature.shape.words(), entry.line.to_string());
    let method = if is_method { "method" } else { "" };
    recipe
        .file("ttt_salvage.cjs", include_str!("javascript/ttt_salvage.cjs"))
        .file("ttt_driver.cjs", include_str!("javascript/driver.cjs"))
        .run(
            "node @/ttt_driver.cjs",
            &[takes, gives, &entry.name, method, &line, &target, shown, path],
        )
}

/// Gives the name by which the end of the file can reach the solution, and whether that is its class.
fn expose(source: &Source, edits: &mut Edits, entry: &EntryPoint) -> (String, bool) {
    if ["default", "exports"].contains(&&*entry.name) {
        return ("tttExported".to_owned(), false);
    }
    let mut class = entry.classes.join(".");
    if source.is_class_body {
        class = entry.signature.class.to_owned();
        edits.enclose(0, &format!("class {class} {{ "), "}");
    }
    let is_method = !class.is_empty();
    let target = if is_method { class } else { entry.name.clone() };
    let namespace =
        source.items_around(entry.at).into_iter().rfind(|it| it.kind == Kind::Namespace);
    let Some(namespace) = namespace else { return (target, is_method) };
    edits.insert(namespace.body.end - 1, format!(";globalThis.tttExposed = {target};"));
    ("tttExposed".to_owned(), is_method)
}
