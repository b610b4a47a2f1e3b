//! What a game shows, as functions of text: the board that it draws, and the words around it.

mod grid;
mod reader;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub(super) use grid::ScreenText;
pub(super) use reader::{BoardReader, FirstKey, Learner};

use crate::app::check::games::words::{gist, plain};

/// It asks for the character before it to be drawn as an emoji, and takes no column.
const EMOJI_STYLE: char = '\u{fe0f}';

/// The characters of `text` as marks are compared.
fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&letter| letter != EMOJI_STYLE).map(plain)
}

/// The lines of `text` that have several signs and no words, and are not just a rule.
pub(super) fn rows(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| {
        let is_rule = line.len() > 9 && line.chars().all(|letter| "-=_*~#".contains(letter));
        gist(line).is_empty()
            && line.chars().filter(|&letter| letter != ' ').count() > 1
            && !is_rule
    })
}

/// Whether `text` has three lines that could be the rows of a board.
pub(super) fn has_board(text: &str) -> bool {
    rows(text).count() >= 3
}

/// The rows of a board in `answer` that `screen` did not have.
pub(super) fn new_rows<'a>(screen: &str, answer: &'a str) -> Vec<&'a str> {
    let is_new = |row: &&str| has_board(answer) && rows(screen).all(|old| old != *row);
    rows(answer).filter(is_new).collect()
}

/// The characters that a `later` board has more of than an `earlier` one, if there are just two. As
/// a game goes on, its frame stays and its empty squares dwindle, so these are its marks.
pub(super) fn growing_marks(earlier: &str, later: &str) -> Option<[char; 2]> {
    let mut growth = BTreeMap::<char, i32>::new();
    for (text, change) in [(earlier, -1), (later, 1)] {
        rows(text)
            .flat_map(letters)
            .for_each(|letter| *growth.entry(letter).or_default() += change);
    }
    growth.retain(|&letter, growth| *growth > 0 && letter != ' ');
    let mut marks: [char; 2] = Vec::from_iter(growth.into_keys()).try_into().ok()?;
    marks.sort_by_key(|&mark| mark != 'X');
    Some(marks)
}

/// Whether `text` is what a runtime prints as it gives up.
pub(super) fn tells_of_a_crash(text: &str) -> bool {
    let signs = ["Traceback", "Exception", "exception", "Error:", "Error)", "Error [", "panic"];
    signs.iter().any(|sign| text.contains(sign))
}

/// Whether `prompt` asks for nothing but Enter, or any key.
pub(super) fn is_pause(prompt: &str) -> bool {
    let gist = gist(prompt);
    let asks = ["press", "hit", "tap"].iter().any(|verb| {
        let keys = ["enter", "return", "any", "key", "the enter"];
        keys.iter().any(|key| gist.contains(&format!("{verb} {key}")))
    });
    let wants_more = ["and press", "then press", "and hit", "then hit", "or press", "or hit"];
    (asks || gist.contains("any key") || gist.contains("enter to continue"))
        && !wants_more.iter().any(|more| gist.contains(more))
}
