//! The words on a screen. They only ever choose what to try, or add to what the boards show.

use std::collections::BTreeSet;

use super::grid::plain;
use crate::app::check::source::regex;

const WIN: &[&str] = &["win", "wins", "won", "winner", "victory", "congratulations", "congrats"];
const LOSS: &[&str] = &["lose", "loses", "lost", "loser", "loose", "beat", "beaten", "defeated"];
const DRAW: &[&str] = &["draw", "drawn", "tie", "tied", "cat", "cats", "stalemate", "scratch"];
const NEGATION: &[&str] = &["no", "not", "nobody", "noone", "none", "neither", "never", "t"];
const FILLERS: &[&str] = &["player", "the", "is", "has", "game", "this", "round"];
const END: &[&str] = &["over", "replay", "rematch"];

/// The runs of letters and digits in `text`, in small letters.
pub(crate) fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// Whether `text` has one of the `wanted` words.
pub(crate) fn says(text: &str, wanted: &[&str]) -> bool {
    words(text).any(|word| wanted.contains(&&*word))
}

/// What is left of `line` without its marks, numbers and squares. So one prompt has the same gist
/// all through a game, and a row of a board has none.
pub(crate) fn gist(line: &str) -> String {
    let is_word = |word: &&str| {
        word.chars().count() > 1 && !word.chars().all(|letter| matches!(plain(letter), 'X' | 'O'))
    };
    let words = line.split(|letter: char| !letter.is_alphabetic()).filter(is_word);
    Vec::from_iter(words).join(" ").to_lowercase()
}

/// Whether `line` has a cross or a nought in it, and no words.
pub(crate) fn is_marked_row(line: &str) -> bool {
    gist(line).is_empty() && line.chars().any(|letter| matches!(plain(letter), 'X' | 'O'))
}

pub(crate) fn tells_of_a_draw(text: &str) -> bool {
    says(text, DRAW)
}

/// Whether `text` says that somebody has won or lost, and not that nobody has.
pub(crate) fn tells_of_a_win(text: &str) -> bool {
    (says(text, WIN) || says(text, LOSS)) && !says(text, NEGATION) && !says(text, DRAW)
}

/// Whether `text` says that the side with `mark` has won, and speaks of no other side.
pub(crate) fn names_as_winner(text: &str, mark: &str, other: &str) -> bool {
    let names = |line: &str| says(line, WIN) && says(line, &[mark]) && tells_of_a_win(line);
    text.lines().any(names) && !says(text, &[other]) && !says(text, LOSS)
}

/// Whether `closing` gives a game for two to the side that lost it, by a name or a number that the
/// `prompts` have for that side alone. There is one for each move, so the last is to the winner.
pub(crate) fn gives_it_to_the_loser(closing: &str, prompts: &[String]) -> bool {
    // "Player 1" is one name, which the 1 of "1-9" is not.
    let words = |text: &str| {
        Vec::from_iter(words(&regex(r"(?i)(player) +(\d)").replace_all(text, "$1$2"))).into_iter()
    };
    let to_side = |skipped| {
        let own = prompts.iter().rev().skip(skipped).step_by(2);
        Vec::from_iter(own.map(|prompt| BTreeSet::from_iter(words(prompt))))
    };
    let (to_winner, to_loser) = (to_side(0), to_side(1));
    let is_name = |word: &String, own: &[BTreeSet<String>], others: &[BTreeSet<String>]| {
        own.iter().all(|prompt| prompt.contains(word))
            && !others.iter().any(|prompt| prompt.contains(word))
    };
    let is_losers = |word: &String| is_name(word, &to_loser, &to_winner);
    let is_winners = |word: &String| is_name(word, &to_winner, &to_loser);
    // With any other word, the line might be said to the loser, and not of them.
    let crowns_loser = |line: &str| {
        let is_plain =
            |word: String| is_losers(&word) || WIN.contains(&&*word) || FILLERS.contains(&&*word);
        says(line, WIN) && words(line).any(|word| is_losers(&word)) && words(line).all(is_plain)
    };
    to_winner.iter().flatten().any(is_winners) && closing.lines().any(crowns_loser)
}

pub(crate) fn tells_of_an_end(text: &str) -> bool {
    [WIN, LOSS, DRAW, END].iter().any(|wanted| says(text, wanted))
        || gist(text).contains("play again")
}

/// Whether `text` is what a runtime prints as it gives up.
pub(crate) fn tells_of_a_crash(text: &str) -> bool {
    let signs = ["Traceback", "Exception", "exception", "Error:", "Error)", "Error [", "panic"];
    signs.iter().any(|sign| text.contains(sign))
}

/// Whether `prompt` asks for nothing but Enter, or any key.
pub(crate) fn is_pause(prompt: &str) -> bool {
    let gist = gist(prompt);
    let asks = ["press", "hit", "tap"].iter().any(|verb| {
        let keys = ["enter", "return", "any", "key", "the enter"];
        keys.iter().any(|key| gist.contains(&format!("{verb} {key}")))
    });
    let wants_more = ["and press", "then press", "and hit", "then hit", "or press", "or hit"];
    (asks || gist.contains("any key") || gist.contains("enter to continue"))
        && !wants_more.iter().any(|more| gist.contains(more))
}
