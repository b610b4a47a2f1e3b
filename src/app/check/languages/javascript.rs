//! JavaScript, and what TypeScript shares with it.

pub(super) mod layout;
mod modules;

pub(super) use self::modules::to_function_body;
use super::language::{BuildJob, EntryPoint, Language};
use crate::app::check::build::{Recipe, Toolchain};
use crate::app::check::source::{
    DOUBLE_QUOTED, Grammar, NonCode, SINGLE_QUOTED, SLASH_COMMENTS, SourceCode,
};

pub static JAVASCRIPT: Language = Language {
    id: "javascript",
    title: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    looks_like: r"\bfunction\b|=>|\bconstructor\s*\(",
    non_code: NON_CODE,
    grammar: GRAMMAR,
    parser: None,
    layout: layout::LAYOUT,
    types: None,
    input: INPUT,
    toolchains: &[Toolchain {
        probes: &[NODE],
        oldest: (16, 0),
        install: "it with `apt install nodejs` or `brew install node`",
    }],
    debugger: Some(super::debugger::NODE_INSPECTOR),
    build: |job| job.builder.first_of(recipes(job)),
};

pub(super) const NODE: &[&str] = &["node", "-p", "`${process.version}\n${process.execPath}`"];

pub(super) const NON_CODE: NonCode = NonCode {
    comments: SLASH_COMMENTS,
    strings: &[DOUBLE_QUOTED, SINGLE_QUOTED, r"(?s:`(?:\\.|\$\{[^{}]*\}|[^`\\])*`)", REGEX_LITERAL],
};

/// A slash where a value is due starts a regular expression.
const REGEX_LITERAL: &str = r"(?x:
    ( (?: [=(,:!&|?] | \breturn ) [\ \t]* )   # the code before it
    / (?: \\. | \[.*?\] | [^/*\\\n] )         # not the start of a comment
      (?: \\. | \[.*?\] | [^/\\\n] )* /
)";

pub(super) const GRAMMAR: Grammar = Grammar {
    definitions: &[DECLARATION, ASSIGNMENT, DEFAULT_EXPORT, PROPERTY, METHOD],
    scope: SCOPE,
    indented: false,
};

/// `function name(…)`
const DECLARATION: &str = r"(?x)
    (?: ^ | [;{}] ) [\ \t]*
    (?: export \s+ (?: default \s+ )? | module\.exports \s* = \s* )?
    (?: async \s+ )?
    (?<hoisted> function ) \s+ (?<name> \w+ ) \s* \(";

/// `name = function(…)`, `name = (…) =>` or `Owner.prototype.name = …`
const ASSIGNMENT: &str = r"(?x)
    (?: \b (?<owner> \w+ ) \.prototype\. )?
    \b (?<name> \w+ ) \s*
    (?: : [^=;{}\n]* (?: => [^=;{}\n]* )? )?      # its type
    = \s*
    (?: function \s* \w* \s* \(
      | \( [^()]* \) \s* (?: : [^=;]* )? =>       # an arrow, and its result's type
      | (?<parameters> \w+ ) \s* =>               # an arrow with no brackets
    )";

/// `export default function(…)`, which has no other name.
const DEFAULT_EXPORT: &str = r"(?x)
    \b export \s+ (?<name> default ) \s+
    (?: function \s* \(
      | \( [^()]* \) \s* (?: : [^=;]* )? =>
    )";

/// `name: function(…)` or `name: (…) =>`, in an object.
const PROPERTY: &str = r"(?x)
    \b (?<name> \w+ ) \s* : \s*
    (?: function \s* \w* \s* )?
    \( [^()]* \) \s* (?: \{ | => )";

/// `name(…) {`, in a class or an object.
const METHOD: &str = r"(?x)
    (?: ^ | [;{},] ) [\ \t]*
    (?: (?: public | private | static ) \s+ )*
    (?<name> \w+ ) \s* \( [^()]* \) \s*
    (?: : [^;{}()]* )?                            # its result's type
    \{";

/// A constructor function or an object stands for a class if its name has a capital.
const SCOPE: &str = r"(?x)
    \b namespace \s+ (?<module> [\w.]+ ) \s* \z
  | (?: \b (?: class | function | const | let | var ) \s+ | ^ )
    (?<class> [A-Z_]\w* | solution\w* ) (?: \.prototype )? \s*
    (?: (?: extends | implements ) \s [^()=]*
      | \( [^()]* \) \s*                          # a constructor's parameters
      | = \s* (?: class \s* \w* \s* | function \s* \w* \s* \( [^()]* \) \s* )?
    )? \z
  | \b module\.exports \s* = \s* \z";

pub(super) const INPUT: &str = r"(?x)
      \b stdin \b | \b read (?:File)? Sync \s* \( \s* 0
    | \b (?: inquirer | readlineSync | prompt \s* \. \s* get ) \b  # packages that ask a player
";

fn recipes(mut job: BuildJob) -> Vec<Recipe> {
    let recipe = runner(&mut job);
    to_function_body(&mut job.source);
    let recipe = recipe.file("ttt_source.js", job.source.text());
    vec![recipe.step("node ttt_loader.cjs check ttt_source.js", &[&job.path.to_string_lossy()])]
}

/// A recipe that runs `ttt_source.js`, once something has made that of the job's source.
pub(super) fn runner(
    BuildJob { source, entry, is_called, path, style, .. }: &mut BuildJob,
) -> Recipe {
    let recipe =
        Recipe::default().file("ttt_loader.cjs", include_str!("javascript/ttt_loader.cjs"));
    let path = &*path.to_string_lossy();
    if *is_called {
        return super::callers::in_javascript(recipe, path);
    }
    let shown = if style.debug { path } else { "ttt_source.js" };
    let Some(entry) = entry else {
        return recipe.run("node @/ttt_loader.cjs run", &[shown, path]);
    };
    let (target, is_method) = expose(source, entry);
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
fn expose(source: &mut SourceCode, entry: &EntryPoint) -> (String, bool) {
    let braces = source.open_braces(entry.at);
    let before = &source.code()[source.line_around(entry.at).start..entry.at];
    if ["default", "exports"].contains(&&*entry.name) {
        return ("tttExported".to_owned(), false);
    }
    let is_stray_method = braces.is_empty()
        && !before.trim_end().ends_with("function")
        && source.code()[entry.at + entry.name.len()..].trim_start().starts_with('(');
    let mut class = entry.classes.join(".");
    if is_stray_method {
        class = entry.signature.class.to_owned();
        source.enclose(r"\A", &format!("class {class} {{ "), "}");
    }
    let is_method = !class.is_empty();
    let target = if is_method { class } else { entry.name.clone() };
    let namespace =
        entry.modules.len().checked_sub(1).and_then(|last| source.closing(braces[last]));
    let Some(end) = namespace else { return (target, is_method) };
    source.insert(end, &format!(";globalThis.tttExposed = {target};"));
    ("tttExposed".to_owned(), is_method)
}
