//! TypeScript: esbuild strips its types without checking them, and the rest is JavaScript's.

use super::javascript;
use super::language::{BuildJob, Language};
use crate::app::check::build::{Recipe, Toolchain};
use crate::app::check::source::SourceCode;

pub static TYPESCRIPT: Language = Language {
    id: "typescript",
    title: "TypeScript",
    extensions: &["ts", "mts", "cts"],
    looks_like: r":\s*(?:number|string)\b",
    non_code: javascript::NON_CODE,
    grammar: javascript::GRAMMAR,
    parser: None,
    layout: javascript::layout::LAYOUT,
    types: None,
    input: javascript::INPUT,
    toolchains: &[Toolchain {
        probes: &[&["esbuild", "--version"], javascript::NODE],
        oldest: (0, 14),
        install: "both esbuild and Node with `apt install esbuild nodejs` or `brew install esbuild node`",
    }],
    debugger: Some(super::debugger::NODE_INSPECTOR),
    build: |job| job.builder.first_of(recipes(job)),
};

fn recipes(mut job: BuildJob) -> Vec<Recipe> {
    let runner = javascript::runner(&mut job).file("tsconfig.json", "{}");
    let recipe = |source: &SourceCode, format: &[&str]| {
        runner.clone().file("ttt_source.ts", source.text()).step(
            "esbuild ttt_source.ts --outfile=ttt_source.js --platform=node --target=es2022 \
             --sourcemap=external --log-level=error",
            format,
        )
    };
    let whole = recipe(&job.source, &["--format=cjs"]);
    let with_jsx =
        job.is_called.then(|| recipe(&job.source, &["--format=cjs", "--loader:.ts=tsx"]));
    if !job.source.has(r"\bawait\b") {
        return [whole].into_iter().chain(with_jsx).collect();
    }
    // The loader can `await` at the top level, but esbuild will not write that as CommonJS.
    job.source.blank_all(r#"^import type\b[^"]*"+|\bexport\s+type\s*\{[^}]*\}"#);
    javascript::to_function_body(&mut job.source);
    job.source.blank_all(r"^export\b");
    [whole, recipe(&job.source, &[])].into_iter().chain(with_jsx).collect()
}
