//! A file with several attempts under one name, cut down to any one of them.
//!
//! Attempts are the statements that declare the same name as one around the function that is kept:
//! its class, or the function itself. Where there are several, each name that the file declares
//! more than once keeps the declaration that goes with that attempt. A file with one attempt is
//! never changed, so that a helper which it declares twice is still its author's error.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::app::check::source::{Definition, Source};
use crate::app::check::syntax::{Item, Kind, Repeat};
use crate::support::text::listed;

/// The declarations of each name, in order. A key is the scopes around the name, and then the name.
type ByName<'a> = BTreeMap<String, Vec<&'a Item>>;

/// In order, the statements of `source` that would clash with the function `kept`, or take its place.
pub(super) fn others(kept: &Definition, source: &Source) -> Vec<Range<usize>> {
    let file = File { source, kept };
    let names = file.repeated_names();
    let attempts = names.values().filter(|copies| file.holder(copies).is_some());
    let Some(attempts) = attempts.min_by_key(|copies| copies[0].range.start) else {
        return Vec::new();
    };
    let mut cuts = Vec::new();
    for copies in names.values() {
        let holder = file.holder(copies);
        let chosen = holder.unwrap_or_else(|| file.helper(copies, attempts));
        // Where a later declaration just replaces an earlier one, that one is harmless.
        let clashes = copies.iter().any(|copy| copy.repeat == Repeat::IsAnError)
            || holder.is_some() && kept.is_shadowed;
        let cuts_earlier = clashes && copies[chosen].repeat != Repeat::BuildsOn;
        let earlier = copies[..chosen].iter().filter(|_| cuts_earlier);
        cuts.extend(earlier.chain(&copies[chosen + 1..]).map(|copy| copy.range.clone()));
    }
    // Rust refuses an import that each attempt has brought along.
    let mut seen = BTreeSet::new();
    let imports = source.outer_imports().map(|import| import.range.clone());
    cuts.extend(imports.filter(|it| {
        source.code[it.clone()].starts_with("use ") && !seen.insert(&source.code[it.clone()])
    }));
    cuts.retain(|cut| !cut.contains(&kept.at));
    cuts.sort_by_key(|cut| cut.start);
    cuts
}

/// A sentence for the user, if a script has lost any `cuts`.
pub(super) fn note(cuts: &[Range<usize>], source: &Source) -> Option<String> {
    let lines = BTreeSet::from_iter(cuts.iter().map(|cut| source.lines_of(cut).start));
    let (plural, list) = (if lines.len() > 1 { "s" } else { "" }, listed(&lines));
    (!lines.is_empty()).then(|| {
        format!(
            "Set aside what another attempt declares under the same name (line{plural} {list})."
        )
    })
}

struct File<'a> {
    source: &'a Source,
    kept: &'a Definition,
}

impl<'a> File<'a> {
    /// The names with more than one declaration that stands by itself.
    fn repeated_names(&self) -> ByName<'a> {
        let mut names = ByName::new();
        self.collect(&self.source.items, "", &mut names);
        names.retain(|_, copies| copies.len() > 1);
        names.retain(|_, copies| {
            let are_attempts = self.holder(copies).is_some();
            copies.retain(|copy| {
                let functions = self.source.definitions.iter();
                let mut inside = functions.filter(|found| copy.range.contains(&found.at));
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
            && function.parameters.len() == self.kept.parameters.len()
    }

    /// Adds the declarations among `items`, which lie in `scope`, and the members that matter.
    fn collect(&self, items: &'a [Item], scope: &str, names: &mut ByName<'a>) {
        for item in items {
            let owner = item.owner.as_deref().unwrap_or_default();
            let key = format!("{scope} {owner}.{}{}", item.name, item.overload);
            match item.kind {
                // Blocks of one name share their members, unless they implement a trait.
                Kind::Namespace | Kind::Extension if item.overload.is_empty() => {
                    self.collect(&item.members, &format!("{key}/"), names);
                    continue;
                }
                Kind::Prototype | Kind::Package => {}
                _ if item.name.is_empty() => continue,
                _ => names.entry(key).or_default().push(item),
            }
            if item.range.contains(&self.kept.at) {
                self.collect(&item.members, &item.at.to_string(), names);
            }
        }
    }

    /// Which of `copies` has the kept function in it.
    fn holder(&self, copies: &[&Item]) -> Option<usize> {
        copies.iter().position(|copy| copy.range.contains(&self.kept.at))
    }

    /// Which of the `copies` of a helper goes with the kept attempt.
    fn helper(&self, copies: &[&Item], attempts: &[&Item]) -> usize {
        let kept = self.holder(attempts).expect("one of the attempts is kept");
        if copies.len() == attempts.len() {
            return kept;
        }
        // Or there may be a copy for each attempt that uses it.
        let uses_name = |&attempt: &usize| {
            self.source.words_in(attempts[attempt].range.clone()).contains(&copies[0].name)
        };
        let users = Vec::from_iter((0..attempts.len()).filter(uses_name));
        let place = users.iter().position(|&user| user == kept);
        place.filter(|_| users.len() == copies.len()).unwrap_or_else(|| {
            let next_attempt = attempts.get(kept + 1).map_or(usize::MAX, |next| next.range.start);
            copies.iter().rposition(|copy| copy.range.start < next_attempt).unwrap_or(0)
        })
    }
}

#[cfg(test)]
mod tests;
