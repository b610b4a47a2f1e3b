//! The fenced code of a write-up in Markdown.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::{Language, Listing, Unreadable, foreign, identify, laid_out};
use crate::app::check::source::{plain, regex};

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
    let mut known = Vec::new();
    for fence in &fences {
        let language = identify(&fence.label, &fence.code).ok();
        let language = language.or(wanted.filter(|_| foreign::named(&fence.label).is_none()));
        let language = language.filter(|it| wanted.is_none_or(|wanted| wanted.id == it.id));
        known.extend(language.map(|language| (fence, Listing::new(&fence.code, language))));
    }

    let mut listings = Vec::new();
    for (at, (_, listing)) in known.iter().enumerate().rev() {
        if listing.reads_input() || !listing.definitions(|_| true).is_empty() {
            listings.push(with_what_it_needs(&known, at));
        }
    }
    listings
        .sort_by_key(|it| known.iter().position(|(_, first)| first.language.id == it.language.id));
    if !listings.is_empty() {
        return Some(Ok(listings));
    }
    let mut titles = fences
        .iter()
        .filter_map(|it| foreign::named(&it.label).or_else(|| foreign::recognised(&it.code)));
    // Commands in a write-up say how to run something else.
    if let Some(title) = titles.find(|&title| title != "Shell" && wanted.is_none()) {
        return Some(Err(foreign::refusal(title)));
    }
    let title = wanted.map_or("a supported language", |wanted| wanted.title);
    let reason = format!("no solution in the file: no code block defines a function in {title}");
    Some(Err(Unreadable::Unsupported(reason)))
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
            label: regex(r"[\w+#]+").find(&info).map_or("", |it| it.as_str()).to_owned(),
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
    let is_needed = |name: &String, chosen: &[usize]| {
        let mut chosen = chosen.iter().map(|&at| &known[at].1);
        chosen.clone().any(|it| it.source.has(&format!(r"\b{name}\b")))
            && chosen.all(|it| {
                !declared(it).contains(name) && it.definitions(|own| own == plain(name)).is_empty()
            })
    };
    while let Some(next) = known.iter().rposition(|(_, other)| {
        other.language.id == language.id && declared(other).iter().any(|it| is_needed(it, &chosen))
    }) {
        chosen.push(next);
    }
    chosen.sort_unstable();
    Listing::new(
        &laid_out(chosen.iter().map(|&at| (known[at].0.start, &*known[at].0.code))),
        language,
    )
}

/// The functions, classes and constants at the top level of `listing`, and what it imports by name.
fn declared(listing: &Listing) -> Vec<String> {
    let functions = listing.definitions(|_| true);
    // Beside a function, a name in lower case is more likely an example's than a constant.
    let initial = if functions.is_empty() { "A-Za-z" } else { "A-Z" };
    let functions =
        functions.into_iter().map(|it| it.classes.into_iter().next().unwrap_or(it.name));
    let constant = format!(r"^(?:\w+ )*([{initial}]\w+)(?:\[\w*\])* *=[^=]");
    let others = regex(&format!(r"{constant}|^(?:from .*)?import .*\b(\w+) *$"));
    let others = others.captures_iter(listing.code());
    let others = others.filter_map(|it| Some(it.get(1).or(it.get(2))?.as_str().to_owned()));
    functions.chain(others).filter(|name| regex(r"\A\w+\z").is_match(name)).collect()
}
