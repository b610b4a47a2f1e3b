//! JavaScript, and what TypeScript shares with it.

use super::{Entry, Grammar, Job, Language, Noise, Recipe, Source, Toolchain, regex};
use crate::external::source::{DOUBLE_QUOTED, SINGLE_QUOTED, SLASH_COMMENTS};

pub static JAVASCRIPT: Language = Language {
    id: "javascript",
    title: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    telltale: r"\bfunction\b|=>|\bconstructor\s*\(",
    noise: NOISE,
    grammar: GRAMMAR,
    input: INPUT,
    toolchains: &[Toolchain {
        probes: &[&["node", "--version"]],
        install: "it with `apt install nodejs` or `brew install node`",
    }],
    recipes,
};

pub(super) const NOISE: Noise = Noise {
    comments: SLASH_COMMENTS,
    strings: &[
        DOUBLE_QUOTED,
        SINGLE_QUOTED,
        r"(?s:`(?:\\.|[^`\\])*`)",
        // A slash where a value is due starts a regular expression.
        r"((?:[=(,:!&|?]|\breturn)[ \t]*)/(?:\\.|\[.*?\]|[^/*\\\n])(?:\\.|\[.*?\]|[^/\\\n])*/",
    ],
};

pub(super) const GRAMMAR: Grammar = Grammar {
    definitions: &[
        r"(?:^|[;{}])[ \t]*(?:export\s+(?:default\s+)?|module\.exports\s*=\s*)?function\s+(?<name>\w+)\s*\(",
        r"(?:\b(?<owner>\w+)\.prototype\.)?\b(?<name>\w+)\s*(?::[^=;{}\n]*(?:=>[^=;{}\n]*)?)?=\s*(?:function\s*\w*\s*\(|\((?:[^()]*\)\s*(?::[^=;]*)?=>)|\w+\s*=>)",
        r"\b(?<name>\w+)\s*:\s*(?:function\s*\w*\s*)?\((?:[^()]*\)\s*(?:\{|=>))",
        r"(?:^|[;{},])[ \t]*(?:(?:public|private|static)\s+)*(?<name>\w+)\s*\([^()]*\)\s*(?::[^;{}()]*)?\{",
    ],
    scope: r"\b(?:class\s+|namespace\s+|function\s+|(?:const|let|var)\s+)(?<class>\w+)\s*(?:(?:extends|implements)\s[^()=]*|\([^()]*\)\s*|=\s*(?:class\s*\w*\s*|function\s*\w*\s*\([^()]*\)\s*)?)?\z|\bmodule\.exports\s*=\s*\z",
    indented: false,
};

pub(super) const INPUT: &str = r"\bprocess\s*\.\s*stdin\b|\bread(?:File)?Sync\s*\(\s*0|\bstdin\b";

fn recipes(Job { mut source, entry, folder, .. }: Job) -> Vec<Recipe> {
    let is_module = source.has(r"^\s*(?:import\s*[\w{*\x22]|export\s)");
    let Some(entry) = entry else {
        let file = if is_module { "ttt_source.mjs" } else { "ttt_source.cjs" };
        let recipe = Recipe::default().file(file, source.text()).step("node --check", &[file]);
        return vec![recipe.run(&format!("node @/{file}"), &[])];
    };
    expose(&mut source, entry);
    to_common_js(&mut source);
    let recipe = Recipe::default().file("ttt_source.cjs", source.text());
    vec![with_driver(recipe.step("node --check ttt_source.cjs", &[]), entry, &source, folder)]
}

/// Hands the solution to the driver. That goes first, where no failing test can stop it.
pub(super) fn expose(source: &mut Source, entry: &Entry) {
    // The usual tests do not run at all: one that hung would not be pinned to a game.
    for call in source.find(&format!(r"^(?:console\.\w+|assert[.\w]*|{})\(", entry.name)) {
        let close = source.closing(call.end - 1).filter(|_| call.start > entry.at);
        let is_alone =
            |&close: &usize| regex(r"\A\)[ \t]*(?:;|$)").is_match(&source.code()[close..]);
        if let Some(close) =
            close.filter(is_alone).filter(|_| source.open_braces(call.start).is_empty())
        {
            source.replace(call.start..call.start + 1, ";");
            source.blank(call.start + 1..close + 1);
        }
    }
    let path = match entry.classes.is_empty() {
        true => entry.name.clone(),
        false => entry.classes.join("."),
    };
    let outermost = path.split('.').next().unwrap_or_default();
    source.insert(
        0,
        &format!("globalThis.tttFind = () => typeof {outermost} > \"u\" ? null : {path}; "),
    );
}

/// Adds the driver to a `recipe` that makes `ttt_source.cjs`.
pub(super) fn with_driver(recipe: Recipe, entry: &Entry, source: &Source, folder: &str) -> Recipe {
    let method = if entry.classes.is_empty() { "" } else { &entry.name };
    let calls = source.find(&format!(r"\b{}\s*\(", entry.name));
    let is_tested =
        source.has(INPUT) || calls.iter().any(|call| source.line_number(call.start) > entry.line);
    recipe.file("ttt_driver.cjs", include_str!("javascript/driver.cjs")).run(
        "node --enable-source-maps @/ttt_driver.cjs",
        &[entry.number(), method, &entry.name, if is_tested { "tested" } else { "" }, folder],
    )
}

/// Respells `import` and `export`, so that the driver can load the file and see all that it declares.
fn to_common_js(source: &mut Source) {
    source.blank_all(r#"^[ \t]*export\s*\{[^}]*\}|\bexport\s+(?:default\s+)?|^[ \t]*import\s*"+"#);
    source.rewrite(r#"\bimport\b[\w\s{},*$]+\bfrom\s*"+"#, |import| {
        let (names, module) = import["import".len()..].rsplit_once("from").unwrap_or_default();
        let names = names.replace("* as ", "").replace(" as ", ": ");
        let names = regex(r"\A(\s*\w+)\s*,").replace(&names, format!("$1 = require({module}),"));
        format!("const {names} = require({module})")
    });
}
