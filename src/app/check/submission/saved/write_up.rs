//! The fenced code of a write-up in Markdown.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::{Language, Listing, Unreadable, foreign, identify, laid_out};
use crate::app::check::source::{Names, plain, regex};

struct Fence {
    label: String,
    /// The line of the file that its code starts on, counted from 0.
    start: usize,
    code: String,
}

/// A listing for each fence that defines a function or reads input, or `None` if there are no
/// fences. Languages come in the write-up's order, and within one the last attempt comes first.
pub(super) fn listings(
    text: &str,
    wanted: Option<&'static Language>,
) -> Option<Result<Vec<Listing>, Unreadable>> {
    let fences = Some(fences(text)).filter(|fences| !fences.is_empty())?;
    let known = fences
        .iter()
        .filter_map(|fence| Some((fence, Listing::new(&fence.code, fence.language(wanted)?))));
    let known = Vec::from_iter(known);

    let mut listings = Vec::new();
    for (at, (_, listing)) in known.iter().enumerate().rev() {
        if listing.reads_input() || !listing.definitions(|_| true).is_empty() {
            listings.push(with_what_it_needs(&known, at));
        }
    }
    listings.sort_by_key(|listing| {
        known.iter().position(|(_, first)| first.language.id == listing.language.id)
    });
    Some(if listings.is_empty() { Err(why_none(&fences, wanted)) } else { Ok(listings) })
}

impl Fence {
    /// Its language, unless that is not judged or the user `wanted` another.
    fn language(&self, wanted: Option<&'static Language>) -> Option<&'static Language> {
        let assumed = wanted.filter(|_| foreign::named(&self.label).is_none());
        let language = identify(&self.label, &self.code).ok().or(assumed)?;
        wanted.is_none_or(|wanted| wanted.id == language.id).then_some(language)
    }
}

/// Why none of `fences` can be judged.
fn why_none(fences: &[Fence], wanted: Option<&'static Language>) -> Unreadable {
    let mut titles = fences.iter().filter_map(|fence| {
        foreign::named(&fence.label).or_else(|| foreign::recognised(&fence.code))
    });
    // Commands in a write-up say how to run something else.
    if let Some(title) = titles.find(|&title| title != "Shell" && wanted.is_none()) {
        return foreign::refusal(title);
    }
    let title = wanted.map_or("a supported language", |wanted| wanted.title);
    let reason = format!("no solution in the file: no code block defines a function in {title}");
    Unreadable::Unsupported(reason)
}

fn fences(text: &str) -> Vec<Fence> {
    // Blogs have tags for fences, and put them straight under a line of HTML, which would hide them.
    let tag = regex(r"^\{(?:\{<|%) *(?:/ *|end)?highlight\b *([\w+#]*).*");
    let text = tag.replace_all(text, "```$1");
    let text = &*regex(r"^</?(?:div|details|summary|p)\b.*").replace_all(&text, "");
    let (mut fences, mut events) = (Vec::new(), Parser::new(text).into_offset_iter());
    while let Some((event, place)) = events.next() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else { continue };
        let code = events.by_ref().map_while(|(event, _)| match event {
            Event::Text(text) => Some(text.into_string()),
            _ => None,
        });
        fences.push(Fence {
            label: regex(r"[\w+#]+").find(&info).map_or("", |word| word.as_str()).to_owned(),
            start: text[..place.start].matches('\n').count() + 1,
            code: code.collect(),
        });
    }
    fences
}

/// The fence `at`, and those in its language that declare a name which it uses and lacks. The rest
/// are other attempts, or fragments that the prose discusses.
fn with_what_it_needs(known: &[(&Fence, Listing)], at: usize) -> Listing {
    let language = known[at].1.language;
    let mut chosen = vec![at];
    let is_needed = |name: &str, chosen: &[usize]| {
        let mut chosen = chosen.iter().map(|&at| &known[at].1);
        let is_used = chosen.clone().any(|listing| listing.source.has(name));
        is_used && !chosen.any(|listing| has_its_own(listing, name))
    };
    while let Some(next) = known.iter().rposition(|(_, other)| {
        other.language.id == language.id
            && declared(other).iter().any(|name| is_needed(name, &chosen))
    }) {
        chosen.push(next);
    }
    chosen.sort_unstable();
    Listing::new(
        laid_out(chosen.iter().map(|&at| (known[at].0.start, &*known[at].0.code))),
        language,
    )
}

fn has_its_own(listing: &Listing, name: &str) -> bool {
    declared(listing).contains(name) || !listing.definitions(|own| own == plain(name)).is_empty()
}

/// The names that `listing` offers to other fences.
fn declared(listing: &Listing) -> Names {
    let mut names = listing.declared();
    // Beside a function, a variable in lower case is more likely an example's than a constant.
    if !listing.definitions(|_| true).is_empty() {
        for variable in listing.variables().filter(|name| !name.starts_with(char::is_uppercase)) {
            let is_function = !listing.definitions(|own| own == plain(variable)).is_empty();
            names.retain(|name| is_function || name != variable);
        }
    }
    names
}
