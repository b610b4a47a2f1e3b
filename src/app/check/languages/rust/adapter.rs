//! The code by which the driver calls a Rust solution.

use crate::app::check::driver_protocol::{Shape, Takes};
use crate::app::check::languages::draft::Draft;
use crate::app::check::languages::language::EntryPoint;
use crate::app::check::source::{Edits, Source};
use crate::app::check::syntax::Kind;

/// Adds what the driver calls, and makes way for the driver's `main`.
pub(super) fn add(edits: &mut Edits, entry: &EntryPoint, draft: &Draft) {
    let source = &draft.source;
    let around = source.items_around(entry.at);
    let block = around.iter().rfind(|item| item.kind == Kind::Extension);
    let as_trait = block.map(|block| &*block.overload).filter(|name| !name.is_empty());
    let mut class = block.map(|block| &*block.name);
    // They may be methods that were saved without their `impl`.
    if entry.scopes().is_empty()
        && (source.has("Self ::") || source.has("Solution ::"))
        && !source.has("impl")
    {
        let first = source.items.iter().find(|item| item.is_function());
        edits.enclose(first.map_or(0, |first| first.range.start), "impl Solution { ", "}");
        class = Some("Solution");
    }
    // The site declares `Solution`, unless the user's files do.
    let is_elsewhere = draft.dependencies().any(|(_, other)| other.has_type("Solution"));
    let is_imported = source.imports.iter().any(|import| {
        import.names.iter().any(|name| name == "Solution")
            || import.path.ends_with('*') && is_elsewhere
    });
    if let Some(block) = block.filter(|block| block.name.ends_with("::Solution") && !is_elsewhere) {
        edits.blank(block.at..block.at + block.name.len() - "Solution".len());
        class = Some("Solution");
    }
    let is_needed = class == Some("Solution") || source.has("impl Solution");
    let is_lacking = is_needed && !source.has_type("Solution") && !is_imported;
    let declaration = if is_lacking { "struct Solution;" } else { "" };
    let play = play(source, entry, class, as_trait);
    let adapter = format!(
        "use std::collections::*; {declaration} impl crate::ttt_driver::Play for crate::ttt_driver::Call<'_> \
         {{ fn play(self) {{ use crate::ttt_driver::{{Mistyped as _, TttResult}}; {play} }} }}"
    );
    // It goes in the entry's own module, where privacy cannot hide anything from it.
    match around.iter().rfind(|item| item.kind == Kind::Namespace) {
        Some(module) => edits.insert(module.body.end - 1, adapter),
        None => edits.append(&adapter),
    }
    for main in source.items.iter().filter(|item| item.name == "main") {
        edits.insert(main.at, "ttt_");
    }
}

/// The body of the driver's `play`, in terms of the user's functions.
fn play(
    source: &Source,
    entry: &EntryPoint,
    class: Option<&str>,
    as_trait: Option<&str>,
) -> String {
    let heading = source.items_around(entry.at).pop().map_or(0..0, |function| function.heading());
    let (name, has_self) = (&entry.name, source.words_in(heading).contains("self"));
    let callee = match (class, as_trait) {
        (None, _) => String::new(),
        (Some(class), _) if has_self && source.has("fn new ( )") => {
            format!("{class}::new().")
        }
        (Some(class), _) if has_self => format!("({class} {{}})."),
        (Some(class), Some(as_trait)) => format!("<{class} as {as_trait}>::"),
        (Some(class), None) => format!("{class}::"),
    };
    let borrow = if entry.parameters[0].type_name.starts_with('&') { "&mut " } else { "" };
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
