//! A file with several attempts under one name, cut down to any one of them.
//!
//! Attempts are the statements that declare the same name as one around the function that is kept:
//! its class, or the function itself. Where there are several, each name that the file declares
//! more than once keeps the declaration that goes with that attempt. A file with one attempt is
//! never changed, so that a helper which it declares twice is still its author's error.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::Range;

use super::language::Language;
use super::layout::{Declares, Repeat};
use super::listing::Listing;
use crate::app::check::source::{Definition, SourceCode, words};
use crate::support::text::listed;

/// A file with one attempt left in it. Nothing in it has moved.
pub(super) struct OneAttempt {
    pub source: SourceCode,
    /// The first line of each statement that was blanked, in order.
    lines: Vec<usize>,
}

impl OneAttempt {
    /// A sentence for the user, if anything was blanked.
    pub fn note(&self) -> Option<String> {
        let plural = if self.lines.len() > 1 { "s" } else { "" };
        let lines = listed(&self.lines);
        (!self.lines.is_empty()).then(|| {
            format!("Set aside what another attempt declares under the same name (line{plural} {lines}).")
        })
    }
}

/// A statement that declares a name.
struct Declaration {
    range: Range<usize>,
    repeat: Repeat,
}

/// The declarations of each name, in order. A key is the blocks around the name, and then the name.
type ByName = BTreeMap<Vec<String>, Vec<Declaration>>;

/// `source` without all that would clash with the function `kept`, or take its place.
pub(super) fn keep_only(
    kept: &Definition,
    language: &'static Language,
    source: &SourceCode,
) -> OneAttempt {
    let file = File { language, source, kept };
    let mut cuts = file.cuts();
    cuts.sort_by_key(|cut| cut.start);
    let mut one = OneAttempt { source: source.clone(), lines: Vec::new() };
    for cut in cuts {
        one.lines.push(source.line_number(cut.start));
        one.source.blank(cut);
    }
    one.lines.dedup();
    one
}

struct File<'a> {
    language: &'static Language,
    source: &'a SourceCode,
    kept: &'a Definition,
}

impl File<'_> {
    /// The statements to blank.
    fn cuts(&self) -> Vec<Range<usize>> {
        let names = self.repeated_names();
        let attempts = names.values().filter(|copies| self.holder(copies).is_some());
        let Some(attempts) = attempts.min_by_key(|copies| copies[0].range.start) else {
            return Vec::new();
        };
        let mut cuts = Vec::new();
        for (key, copies) in &names {
            let name = key.last().expect("a key ends in a name");
            let holder = self.holder(copies);
            let chosen = holder.unwrap_or_else(|| self.helper(name, copies, attempts));
            // Where a later declaration just replaces an earlier one, that one is harmless.
            let clashes = copies.iter().any(|copy| copy.repeat == Repeat::IsAnError)
                || holder.is_some() && self.kept.is_shadowed;
            let cuts_earlier = clashes && copies[chosen].repeat != Repeat::BuildsOn;
            let earlier = copies[..chosen].iter().filter(|_| cuts_earlier);
            cuts.extend(earlier.chain(&copies[chosen + 1..]).map(|copy| copy.range.clone()));
        }
        cuts
    }

    /// The names with more than one declaration that stands by itself.
    fn repeated_names(&self) -> ByName {
        let mut names = ByName::new();
        self.collect(0..self.source.code().len(), &[], &mut names);
        names.retain(|_, copies| copies.len() > 1);
        if names.is_empty() {
            return names;
        }
        let listing = Listing::of(self.source.clone(), self.language);
        let functions = listing.definitions(|_| true);
        names.retain(|_, copies| {
            let are_attempts = self.holder(copies).is_some();
            copies.retain(|copy| {
                let mut inside = functions.iter().filter(|found| copy.range.contains(&found.at));
                match copy.repeat {
                    Repeat::BuildsOn => inside.any(|found| self.is_like_kept(found)),
                    // `solve = cached(solve)` is no attempt: it is a part of the one before.
                    _ => !are_attempts || inside.next().is_some(),
                }
            });
            copies.len() > 1
        });
        names
    }

    /// Whether `function` could be another attempt at the kept one. What takes its name and other
    /// arguments is a change to it, which must stay.
    fn is_like_kept(&self, function: &Definition) -> bool {
        function.path() == self.kept.path()
            && function.arguments().len() == self.kept.arguments().len()
    }

    /// Adds the declarations `within` a block, and those in the blocks that matter inside it.
    fn collect(&self, within: Range<usize>, blocks: &[String], names: &mut ByName) {
        let layout = &self.language.layout;
        let key = |name: String| [blocks, &[name]].concat();
        for range in self.source.statements(within, layout.ends_statement) {
            let body = self.body(&range);
            match (layout.declares)(&self.source.code()[range.clone()]) {
                Declares::OpenBlock(name) => {
                    self.collect(body, &key(name), names);
                    continue;
                }
                Declares::Name(name, repeat) => {
                    names.entry(key(name)).or_default().push(Declaration { range, repeat });
                }
                Declares::Nothing => {}
            }
            if body.contains(&self.kept.at) {
                self.collect(body.clone(), &key(body.start.to_string()), names);
            }
        }
    }

    /// The part of `statement` that follows its heading. It is empty if there is none.
    fn body(&self, statement: &Range<usize>) -> Range<usize> {
        let heading_end = match self.language.grammar.indented {
            true => Some(self.source.line_around(statement.start).end),
            false => self.source.body(statement.start),
        };
        heading_end.map_or(statement.end, |end| statement.end.min(end + 1))..statement.end
    }

    /// Which of `copies` has the kept function in it.
    fn holder(&self, copies: &[Declaration]) -> Option<usize> {
        copies.iter().position(|copy| copy.range.contains(&self.kept.at))
    }

    /// Which of the `copies` of a helper goes with the kept attempt.
    fn helper(&self, name: &str, copies: &[Declaration], attempts: &[Declaration]) -> usize {
        let kept = self.holder(attempts).expect("one of the attempts is kept");
        if copies.len() == attempts.len() {
            return kept;
        }
        // Or there may be a copy for each attempt that uses it.
        let name = name.split('(').next().unwrap_or(name);
        let uses_name = |&attempt: &usize| {
            words(&self.source.code()[attempts[attempt].range.clone()]).contains(name)
        };
        let users = Vec::from_iter((0..attempts.len()).filter(uses_name));
        let place = users.iter().position(|&user| user == kept);
        place.filter(|_| users.len() == copies.len()).unwrap_or_else(|| {
            let next_attempt = attempts.get(kept + 1).map_or(usize::MAX, |next| next.range.start);
            copies.iter().rposition(|copy| copy.range.start < next_attempt).unwrap_or(0)
        })
    }
}
