//! JavaScript, and what TypeScript shares with it.

mod modules;

use std::collections::BTreeMap;
use std::ops::Range;

pub(super) use self::modules::to_function_body;
use super::{BuildJob, EntryPoint, Grammar, Language, Noise, Recipe, SourceCode, Toolchain, regex};
use crate::app::check::source::{DOUBLE_QUOTED, SINGLE_QUOTED, SLASH_COMMENTS};
use crate::support::text::listed;

pub static JAVASCRIPT: Language = Language {
    id: "javascript",
    title: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    looks_like: r"\bfunction\b|=>|\bconstructor\s*\(",
    noise: NOISE,
    grammar: GRAMMAR,
    parser: None,
    takes: None,
    input: INPUT,
    toolchains: &[Toolchain {
        probes: &[NODE],
        oldest: (16, 0),
        install: "it with `apt install nodejs` or `brew install node`",
    }],
    debugger: Some(super::debugger::NODE_INSPECTOR),
    recipes,
};

pub(super) const NODE: &[&str] = &["node", "-p", "`${process.version}\n${process.execPath}`"];

pub(super) const NOISE: Noise = Noise {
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

pub(super) const INPUT: &str = r"\bprocess\s*\.\s*stdin\b|\bread(?:File)?Sync\s*\(\s*0|\bstdin\b";

fn recipes(mut job: BuildJob) -> Vec<Recipe> {
    let recipe = runner(&mut job);
    to_function_body(&mut job.source);
    let recipe = recipe.file("ttt_source.js", job.source.text());
    vec![recipe.step("node ttt_loader.cjs check ttt_source.js", &[&job.path.to_string_lossy()])]
}

/// A recipe that runs `ttt_source.js`, once something has made that of the job's source.
pub(super) fn runner(BuildJob { source, entry, path, style, .. }: &mut BuildJob) -> Recipe {
    let recipe =
        Recipe::default().file("ttt_loader.cjs", include_str!("javascript/ttt_loader.cjs"));
    let path = &*path.to_string_lossy();
    let shown = if style.debug { path } else { "ttt_source.js" };
    let Some(entry) = entry else {
        return recipe.run("node @/ttt_loader.cjs run", &[shown, path]);
    };
    let (target, is_method) = expose(source, entry);
    let rivals = rivals(source, entry);
    let lines = Vec::from_iter(rivals.iter().map(|rival| source.line_number(rival.start)));
    for rival in rivals.into_iter().rev() {
        source.insert(rival.end, &format!("${}", rival.start));
    }
    let ([takes, gives], line) = (entry.signature.shape.words(), entry.line.to_string());
    let method = if is_method { "method" } else { "" };
    let recipe = recipe
        .file("ttt_salvage.cjs", include_str!("javascript/ttt_salvage.cjs"))
        .file("ttt_driver.cjs", include_str!("javascript/driver.cjs"))
        .run(
            "node @/ttt_driver.cjs",
            &[takes, gives, &entry.name, method, &line, &target, shown, path],
        );
    match lines.len() {
        0 => recipe,
        count => recipe.note(format!(
            "Set aside what another attempt declares under the same name (line{} {}).",
            if count > 1 { "s" } else { "" },
            listed(lines)
        )),
    }
}

/// Where the file has several attempts under one name: the names that the others declare again at
/// the top level. They would be an error.
fn rivals(source: &SourceCode, entry: &EntryPoint) -> Vec<Range<usize>> {
    let pattern = regex(
        r"(?:^|[;}])[ \t]*(?:export\s+(?:default\s+)?)?(const|let|var|class|function)\s+([\w$]+)",
    );
    let mut declared = BTreeMap::<&str, Vec<_>>::new();
    for found in pattern.captures_iter(source.code()) {
        let name = found.get(2).expect("the group always matches");
        if source.open_braces(name.start()).is_empty() {
            declared
                .entry(name.as_str())
                .or_default()
                .push((name.range(), ["var", "function"].contains(&&found[1])));
        }
    }
    let outermost = entry.classes.first().unwrap_or(&entry.name).as_str();
    if declared.get(outermost).is_none_or(|all| all.len() < 2) {
        return Vec::new();
    }
    let mut rivals = Vec::new();
    // A `var` or a function may be declared again, and then the file means what JavaScript says.
    for (name, mut all) in declared.into_iter().filter(|(_, all)| !all.iter().all(|it| it.1)) {
        let judged = all.iter().rposition(|it| name != outermost || it.0.start <= entry.at);
        all.remove(judged.unwrap_or(0));
        rivals.extend(all.into_iter().map(|it| it.0));
    }
    rivals.sort_by_key(|rival| rival.start);
    rivals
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
