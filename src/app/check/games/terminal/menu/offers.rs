//! The keys that a screen offers, each with the words that say what it is for.

use crate::app::check::source::regex;

/// A key in a list: `1. Easy`, `(a) Hard`, `2 - Two players`.
const LISTED: &str = r"(?x)
    (?: ^ | [\s(\[] )
    (?: [\[(<] \s* (?<closed> \d | [A-Za-z] ) \s* [\])>] [.:=>-]*  # in brackets
      | (?<open> \d | [A-Za-z] ) \s* [.):\]=>-]+                   # or with a sign after it
    )
    \s* (?<next> [^\s\d] | \d \s* [A-Za-z-] | \d \s* $ )           # and then more than a number
";
/// A key in a sentence: `press 1 for easy`, `hard (2)`, `'h' for hard`.
const IN_A_SENTENCE: &str = r#"(?x)
      \b (?<digit> \d ) \b
    | ['"] (?<quoted> \w+ ) ['"]
    | \b (?<letter> [A-Za-z] ) \s+ (?: for | if | to ) \b
    | \( (?<bracketed> [A-Za-z] ) \)
"#;
/// Words to choose among: `easy/hard`, `X or O`, `[first, second]`.
const ALTERNATIVES: &str = r"(?x)
      \w+ (?: \s* [/|] \s* \w+ )+
    | \w+ (?: ,\s* \w+ )* ,? \s+ (?i:or) \s+ \w+
    | [\[(] \w+ (?: ,\s* \w+ )+ [\])]
";

/// Something that a player is told they may type.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Offer {
    pub key: String,
    pub label: String,
}

/// The offers among `lines`, of which the last is the prompt. The clearest kind that there is wins.
pub(super) fn offers(lines: &[&str]) -> Vec<Offer> {
    let near = &lines[lines.len().saturating_sub(2)..];
    let kinds: [Vec<Offer>; 4] = [
        lines.iter().flat_map(|line| listed(line)).collect(),
        near.iter().flat_map(|line| in_a_sentence(line)).collect(),
        with_initials_spelled(near),
        lines.iter().flat_map(|line| in_a_sentence(line)).collect(),
    ];
    kinds.into_iter().map(distinct).find(|offers| offers.len() > 1).unwrap_or_default()
}

/// The first offer of each key. A prompt often names the keys of its list again.
fn distinct(offers: Vec<Offer>) -> Vec<Offer> {
    let mut kept: Vec<Offer> = Vec::new();
    for offer in offers {
        if kept.iter().all(|earlier| earlier.key != offer.key) {
            kept.push(offer);
        }
    }
    kept
}

fn listed(line: &str) -> Vec<Offer> {
    // Each key, where it starts, and where its label starts.
    let mut keys = Vec::new();
    for found in regex(LISTED).captures_iter(line) {
        let key = found.name("closed").or(found.name("open")).expect("one of them matches");
        let (whole, next) = (found.get(0).expect("it matched"), found.name("next"));
        keys.push((key.as_str(), whole.start(), next.expect("it always matches").start()));
    }
    // `1: Easy` starts a list. In `Player 1: Ada` and `easy (1) or hard (2)`, the words come first.
    let is_list = keys
        .first()
        .is_some_and(|&(_, start, _)| !line[..start].trim_end().ends_with(char::is_alphanumeric));
    let ends = keys.iter().skip(1).map(|&(_, start, _)| start).chain([line.len()]);
    let offers = keys.iter().zip(ends).filter(|_| is_list).map(|(&(key, _, label), end)| {
        // In `(E)asy`, the key is the label's first letter.
        let is_initial = key.starts_with(char::is_alphabetic)
            && line[..label].ends_with([')', ']'])
            && line[label..].starts_with(char::is_lowercase);
        offer(key, &format!("{}{}", if is_initial { key } else { "" }, &line[label..end]))
    });
    offers.collect()
}

fn in_a_sentence(line: &str) -> Vec<Offer> {
    let pattern = regex(IN_A_SENTENCE);
    let keys =
        pattern.captures_iter(line).filter_map(|found| found.iter().skip(1).flatten().next());
    // The 2 of `2 for 2 players` is offered once.
    let mut keys = Vec::from_iter(keys);
    keys.dedup_by_key(|key| key.as_str());
    let labels_follow =
        keys.last().is_some_and(|key| line[key.end()..].contains(char::is_alphabetic));
    let offers = keys.iter().enumerate().map(|(at, key)| {
        let after = &line[key.end()..keys.get(at + 1).map_or(line.len(), |next| next.start())];
        let before = &line[at.checked_sub(1).map_or(0, |last| keys[last].end())..key.start()];
        let label = match (labels_follow, after.strip_prefix(')')) {
            _ if key.len() > 1 => key.as_str().to_owned(),
            (true, Some(rest)) if rest.starts_with(char::is_lowercase) => {
                key.as_str().to_owned() + rest
            }
            (true, _) => after.to_owned(),
            (false, _) => before
                .rsplit(['?', ':'])
                .find(|part| part.contains(char::is_alphabetic))
                .unwrap_or("")
                .to_owned(),
        };
        offer(key.as_str(), &label)
    });
    offers.collect()
}

/// The last alternatives in `lines`. If they are letters, as in `h/e`, words before them may say
/// what each stands for.
fn with_initials_spelled(lines: &[&str]) -> Vec<Offer> {
    let mut offers = lines.iter().rev().find_map(|line| alternatives(line)).unwrap_or_default();
    let spelled = Vec::from_iter(lines.iter().filter_map(|line| alternatives(line)).flatten());
    for Offer { key, label } in offers.iter_mut().filter(|offer| offer.key.len() == 1) {
        let is_spelled = |word: &&Offer| {
            word.key.len() > 1 && word.key.to_lowercase().starts_with(&key.to_lowercase())
        };
        if let Some(word) = spelled.iter().find(is_spelled) {
            label.clone_from(&word.label);
        }
    }
    offers
}

fn alternatives(line: &str) -> Option<Vec<Offer>> {
    let found = regex(ALTERNATIVES).find_iter(line).last()?.as_str();
    let words = found.split(|letter: char| !letter.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("or"));
    Some(words.map(|word| offer(word, word)).collect())
}

/// An offer whose `label` is rid of the signs and small words at its ends.
fn offer(key: &str, label: &str) -> Offer {
    let is_filler = |word: &&str| {
        let word = word.trim_matches(|letter: char| !letter.is_alphanumeric()).to_lowercase();
        ["", "for", "or", "and", "to", "press", "enter", "type"].contains(&&*word)
    };
    let mut words = Vec::from_iter(label.split_whitespace().skip_while(is_filler));
    while words.pop_if(|word| is_filler(&&**word)).is_some() {}
    let mut label = words.join(" ");
    label.truncate(label.trim_end_matches(['(', '[']).len());
    if !label.contains('(') {
        label.retain(|letter| letter != ')');
    }
    Offer {
        key: key.to_owned(),
        label: label.trim_end_matches([',', '.', ':', '?', ';']).to_owned(),
    }
}
