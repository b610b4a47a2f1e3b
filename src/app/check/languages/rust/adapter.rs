//! The code by which the driver calls a Rust solution.

use super::project::USE;
use crate::app::check::driver_protocol::{Shape, Takes};
use crate::app::check::languages::language::EntryPoint;
use crate::app::check::languages::project::Sibling;
use crate::app::check::source::{SourceCode, regex};

/// Adds what the driver calls, and makes way for the driver's `main`.
pub(super) fn add(source: &mut SourceCode, entry: &EntryPoint, siblings: &[Sibling]) {
    let braces = source.open_braces(entry.at);
    let heading = braces.last().map_or("", |&open| &source.code()[source.heading(open)]);
    let heading = regex(r"\bimpl\s+(?:([\w:]+)\s+for\s+)?([\w:]+)").captures(heading);
    let [as_trait, mut class] =
        [1, 2].map(|group| Some(heading.as_ref()?.get(group)?.as_str().to_owned()));
    if entry.scopes().is_empty() && source.has(r"\b(?:Self|Solution)::") && !source.has(r"\bimpl\b")
    {
        let preamble = format!(r"{USE}|^(?:pub\s+)?struct\s+\w+\s*(?:;|\{{\s*\}})");
        source.enclose(&preamble, "impl Solution { ", "}");
        class = Some("Solution".to_owned());
    }

    let declaration = if lacks_solution_type(source, siblings) { "struct Solution;" } else { "" };
    let play = play(source, entry, class.as_deref(), as_trait.as_deref());
    let adapter = format!(
        "use std::collections::*; {declaration} impl crate::ttt_driver::Play for crate::ttt_driver::Call<'_> \
         {{ fn play(self) {{ use crate::ttt_driver::{{Mistyped as _, TttResult}}; {play} }} }}"
    );
    // It goes in the entry's own module, where privacy cannot hide anything from it.
    match entry.modules.len().checked_sub(1).and_then(|last| source.closing(braces[last])) {
        Some(end) => source.insert(end, &adapter),
        None => source.append(&adapter),
    }
    for main in source.find(r"\bfn\s+main\b").into_iter().rev() {
        if source.open_braces(main.start).is_empty() {
            source.replace(main, "fn ttt_main");
        }
    }
}

/// Whether it has an `impl Solution`, and leaves it to the site to declare that type.
fn lacks_solution_type(source: &SourceCode, siblings: &[Sibling]) -> bool {
    let declared = r"\b(?:struct|enum|type)\s+Solution\b";
    let is_imported = source.has(r"^(?:pub\s+)?use\s[^;]*\bSolution\b")
        || source.has(r"^use\s[^;]*\*") && siblings.iter().any(|other| other.source.has(declared));
    source.has(r"\bimpl\s+Solution\b") && !source.has(declared) && !is_imported
}

/// The body of the driver's `play`, in terms of the user's functions.
fn play(
    source: &SourceCode,
    entry: &EntryPoint,
    class: Option<&str>,
    as_trait: Option<&str>,
) -> String {
    let (name, has_self) = (&entry.name, entry.parameters.contains("self"));
    let callee = match (class, as_trait) {
        (None, _) => String::new(),
        (Some(class), _) if has_self && source.has(r"\bfn\s+new\s*\(\s*\)") => {
            format!("{class}::new().")
        }
        (Some(class), _) if has_self => format!("({class} {{}})."),
        (Some(class), Some(as_trait)) => format!("<{class} as {as_trait}>::"),
        (Some(class), None) => format!("{class}::"),
    };
    let borrow = if regex(r":\s*&").is_match(&entry.parameters) { "&mut " } else { "" };
    let [takes, gives] = entry.signature.shape.words();
    match entry.signature.shape {
        Shape::Function(shape, _) => {
            // The function's own signature tells the compiler which type of grid to make.
            let (takes, borrow) = if shape == Takes::Grid { ("grid", "") } else { (takes, borrow) };
            format!(
                "let ttt_argument = self.{takes}(); self.function(ttt_argument, \
                 |mut ttt_argument| TttResult({callee}{name}({borrow}ttt_argument)).{gives}())"
            )
        }
        Shape::Method => format!(
            "self.object(|n| {}::new(n as _), |object, a, b, c| i64::try_from(object.{name}(a as _, b as _, c as _)).unwrap())",
            class.unwrap_or_default()
        ),
    }
}
