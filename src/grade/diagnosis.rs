//! Saying what the bug is.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::mistakes::Mistakes;
use super::test_set::TestSet;
use crate::support::text::{counted, listed};

/// More kinds of wrong answer than this no longer explain anything.
const MOST_KINDS: usize = 3;

/// Which inputs fail, and what the solution answers to them. There must be a mistake.
pub(super) fn diagnose(tests: &impl TestSet, mistakes: &Mistakes) -> String {
    let parts =
        [Some(tests.explain(mistakes)), confusions(tests, mistakes), bad_labels(tests, mistakes)];
    Vec::from_iter(parts.into_iter().flatten()).join(" ")
}

/// The diagnosis of an input that fails among others, and not in a fresh instance of the solution.
/// If it failed by a fault and not by a wrong answer, `fault_hint` says where to look.
pub(super) fn leak(noun: &str, fault_hint: Option<&str>) -> String {
    let (sign, hint) = match fault_hint {
        Some(hint) => (format!("this does not happen when the {noun} is run alone"), hint),
        None => (
            format!("this {noun} passes when it is run alone"),
            "look for a global, a static or a shared default that is never reset, or else for chance",
        ),
    };
    format!("{sign}, so state leaks between {noun}s: {hint}.")
}

/// What it answers in place of what, commonest first.
fn confusions<E: TestSet>(tests: &E, mistakes: &Mistakes) -> Option<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    for (index, steps, got) in mistakes.iter() {
        *counts.entry((got?, tests.expected(index, steps))).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, inputs)| Reverse(inputs));
    let kinds = counts.iter().take(MOST_KINDS).map(|((got, expected), inputs)| {
        let [got, expected] = [got, expected].map(|answer| quoted(tests, answer));
        match counts.len() {
            1 => format!("{got} in place of {expected}"),
            _ => format!("{got} in place of {expected} ({})", counted(*inputs, E::NOUN)),
        }
    });
    let often = if counts.len() > MOST_KINDS { "most often " } else { "" };
    Some(format!("It {often}answers {}.", listed(kinds)))
}

/// The answers that could never be right.
fn bad_labels(tests: &impl TestSet, mistakes: &Mistakes) -> Option<String> {
    let is_bad = |label: &&String| !tests.labels().contains(&label.as_str());
    let mut bad = Vec::from_iter(mistakes.labels().iter().filter(is_bad));
    bad.sort();
    let are = match bad.len() {
        0 => return None,
        1 => "is a wrong label",
        _ => "are wrong labels",
    };
    let shown = listed(bad.iter().take(MOST_KINDS).map(|label| quoted(tests, label)));
    let allowed = listed(tests.labels().iter().map(|label| quoted(tests, label)));
    Some(format!("{shown} {are}: the only answers are exactly {allowed}."))
}

/// An answer as it stands in a sentence: in backticks, unless it is a right label of one word.
fn quoted(tests: &impl TestSet, answer: &str) -> String {
    let is_plain = tests.labels().contains(&answer) && !answer.contains(' ');
    match answer {
        "" => "\"\"".to_owned(),
        _ if is_plain => answer.to_owned(),
        _ => format!("`{answer}`"),
    }
}
