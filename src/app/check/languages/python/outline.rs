//! Asking Python's own parser what a file defines. It sees what the patterns cannot: a class under
//! an `if` or a `try`, and a method that has another name for `self`.

use std::fs;

use super::PYTHON;
use crate::app::check::process::{Access, Confinement, Workspace, run_tool};
use crate::app::check::source::{Definition, SourceCode, regex};

/// A function's classes, name, parameters and line.
type Outlined = (Vec<String>, String, Vec<String>, usize);

/// There is no answer if Python is not installed, or cannot parse the file.
pub(super) fn definitions(source: &SourceCode) -> Option<Vec<Definition>> {
    // The file is never run, so it needs no sandbox.
    let workspace = Workspace::new(Confinement::Off).ok()?;
    let toolchain = PYTHON.toolchain(&workspace).ok()?;
    fs::write(workspace.path().join("source"), source.text()).ok()?;
    let script = include_str!("ttt_outline.py");
    let (words, path) = (["python3", "-IS", "-c", script, "source"], [("PATH", toolchain.path)]);
    let command =
        workspace.build_command(&words, &path, workspace.path(), &Access::default()).ok()?;
    run_tool(command).ok()?;
    let json = fs::read(workspace.path().join("source.json")).ok()?;
    let outline: Vec<Outlined> = serde_json::from_slice(&json).ok()?;
    outline.into_iter().map(|function| placed(function, source)).collect()
}

fn placed((classes, name, parameters, line): Outlined, source: &SourceCode) -> Option<Definition> {
    let start: usize = source.code().split_inclusive('\n').take(line - 1).map(str::len).sum();
    let at = regex(r"\bdef\s+").find_at(source.code(), start)?.end();
    Some(Definition {
        modules: Vec::new(),
        classes,
        name,
        parameters: parameters.join(", "),
        result: None,
        at,
        line,
        is_shadowed: false,
    })
}
