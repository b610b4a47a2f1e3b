//! What to change when a C or C++ file does not build. Only what the compiler points at is left
//! out, and each change leaves less to change, so the tries come to an end.

#[cfg(test)]
mod tests;

use std::ops::Range;
use std::path::PathBuf;

use super::messages::{
    DEFINED_BEFORE, DEFINED_TWICE, IS_PRIVATE, MISSING_HEADER, NO_DEFINITION, NO_NAME, NO_RETURN,
    WARNING,
};
use super::unit::Unit;
use crate::app::check::languages::project::file_name;
use crate::app::check::source::{first_group, regex};

/// The heading of a declaration that is there only to try the solution.
const TEST: &str = r"\bttt_main\b|(?:\b|_)(?i:test|scenario|benchmark)|Test|\Ausing\b";

/// The next thing to try, now that the compiler has printed `messages` on `unit`. `companions` gives
/// more source files, which may define what the linker misses.
pub(super) fn mended(
    mut unit: Unit,
    messages: &str,
    companions: impl FnOnce(&Unit) -> Vec<PathBuf>,
) -> Option<Unit> {
    let has = |pattern| regex(pattern).is_match(messages);
    if let Some(include) = missing_header(&unit, messages) {
        unit.source.blank(include);
        unit.missing_headers.extend(first_group(MISSING_HEADER, messages).map(String::from));
    } else if let Some(source) = has(DEFINED_BEFORE).then(|| unit.one_attempt()).flatten() {
        unit.source = source;
    } else if let Some(tests) = broken_tests(&unit, messages) {
        tests.into_iter().for_each(|test| unit.source.blank(test));
    } else if has(r"error: .*\bgets\b") && !unit.declares_gets {
        unit.declares_gets = true;
    } else if let Some(more) =
        has(NO_DEFINITION).then(|| companions(&unit)).filter(|more| !more.is_empty())
    {
        unit.linked.extend(more);
    } else if has(DEFINED_TWICE) && !unit.shares_variables {
        unit.shares_variables = true;
    } else if has(NO_DEFINITION) && has("ttt_main") {
        let main = unit.source.find(r"\bttt_main\s*\([^;{]*\{").pop()?;
        unit.source.blank(unit.declarations_around(main.start).pop()?);
    } else if has(WARNING) && unit.is_strict {
        unit.is_strict = false;
        unit.missing_return = missing_return(messages);
    } else if let Some(is_private) = hidden_class(&unit, messages).filter(|_| !unit.ignores_access)
    {
        (unit.ignores_access, unit.is_private) = (true, is_private);
    } else if has("ttt_adapter") && !unit.is_checked_alone {
        unit.is_checked_alone = true;
    } else {
        return None;
    }
    Some(unit)
}

/// The `#include` that leads to a header which is not here: an editor's, or a project's.
fn missing_header(unit: &Unit, messages: &str) -> Option<Range<usize>> {
    let error = regex(MISSING_HEADER).find(messages)?;
    let line = unit.source.line_around(unit.places(&messages[..error.end()], "").pop()?);
    unit.source.code()[line.clone()].contains("include").then_some(line)
}

/// A `main` that needs what is not here, if there is one; and tests too, once a header is left out.
fn broken_tests(unit: &Unit, messages: &str) -> Option<Vec<Range<usize>>> {
    let include = "#[ \t]*include";
    let has_lost_header = unit.source.find(include).len() < unit.whole.find(include).len();
    let (errors, test) = if has_lost_header { ("error", TEST) } else { (NO_NAME, r"\bttt_main\b") };
    let outermost = |at| {
        let mut around = unit.declarations_around(at).into_iter();
        around.find(|outer| !regex(r"\Anamespace\b").is_match(unit.heading(outer)))
    };
    let mut broken =
        Vec::from_iter(unit.places(messages, errors).into_iter().filter_map(outermost));
    broken.retain(|range| regex(test).is_match(unit.heading(range)) && !unit.is_judged(range));
    (!broken.is_empty()).then_some(broken)
}

/// The first place where a function lacks a `return`, in words.
fn missing_return(messages: &str) -> Option<String> {
    let found = regex(NO_RETURN).captures(messages)?;
    Some(match found[1].contains("ttt_source") {
        true => format!("line {}", &found[2]),
        false => format!("line {} of {}", &found[2], file_name(found[1].as_ref())),
    })
}

/// If the only errors are that the adapter may not use a class inside another: whether it may not
/// use the function either.
fn hidden_class(unit: &Unit, messages: &str) -> Option<bool> {
    let (function, _) = unit.entry.as_ref()?;
    let is_denied =
        |name: &str| regex(&format!("ttt_adapter.*error: .*{name}{IS_PRIVATE}")).is_match(messages);
    let is_nested = function.classes.join("::").contains("::");
    let is_only_error = is_denied("") && unit.places(messages, "error").is_empty();
    (is_nested && is_only_error).then(|| is_denied(&format!(r"\b{}\b", function.name)))
}
