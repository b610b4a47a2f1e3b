//! TypeScript: esbuild or Node strips its types without checking them, and the rest is JavaScript's.

use super::javascript::{self, NODE, NODE_PROBE};
use super::language::{BuildJob, Language};
use crate::app::check::build::{Recipe, Toolchain};
use crate::app::check::source::{Edits, Source};
use crate::app::check::syntax;

pub static TYPESCRIPT: Language = Language {
    id: "typescript",
    title: "TypeScript",
    extensions: &["ts", "mts", "cts"],
    looks_like: r":\s*(?:number|string)\b",
    grammar: &syntax::TYPESCRIPT,
    import_places: javascript::import_places,
    conventions: None,
    types: None,
    input: javascript::INPUT,
    toolchains: &[
        Toolchain {
            title: "esbuild",
            probes: &[&["esbuild", "--version"], NODE_PROBE],
            oldest: (0, 14),
            current: (0, 17),
            too_new: r"\[ERROR\] (?:Expected|Unexpected)",
            install: "both esbuild and Node with `apt install esbuild nodejs` or `brew install esbuild node`",
        },
        Toolchain { oldest: (22, 13), ..NODE },
    ],
    debugger: Some(super::debugger::NODE_INSPECTOR),
    recipes: |job, draft| Ok(recipes(job, &draft.source)),
    skip_reason: javascript::skip_reason,
};

fn recipes(job: &BuildJob, source: &Source) -> Vec<Recipe> {
    let mut module = source.edits();
    let runner = javascript::runner(job, source, &mut module).file("tsconfig.json", "{}");
    let mut body = module.clone();
    javascript::to_function_body(source, &mut body);
    let with = |edits: Edits| runner.clone().file("ttt_source.ts", edits.apply());
    if job.toolchain.program == "node" {
        let recipe = with(body).file("ttt_strip.cjs", include_str!("javascript/ttt_strip.cjs"));
        return vec![recipe.step("node --no-warnings ttt_strip.cjs", &[])];
    }
    let command = "esbuild ttt_source.ts --outfile=ttt_source.js --platform=node --target=es2022 \
                   --sourcemap=external --log-level=error";
    let jsx = (job.is_called && source.has_jsx).then_some("--loader:.ts=tsx");
    let mut recipes = vec![with(module).step(&format!("{command} --format=cjs"), jsx.as_slice())];
    // The loader can `await` at the top level, but esbuild will not write that as CommonJS.
    recipes.extend(source.has("await").then(|| with(body).step(command, jsx.as_slice())));
    recipes
}
