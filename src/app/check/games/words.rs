//! The words that a game shows, and the few English ones that are understood.

pub(super) const WIN: &[&str] = &["win", "wins", "won", "winner", "victory"];
pub(super) const LOSS: &[&str] = &["lose", "loses", "lost", "loser", "loose"];
pub(super) const DRAW: &[&str] =
    &["draw", "drawn", "tie", "tied", "cat", "cats", "stalemate", "scratch"];
pub(super) const NEGATION: &[&str] =
    &["no", "not", "nobody", "noone", "none", "neither", "never", "t"];
pub(super) const PRAISE: &[&str] = &["congratulations", "congrats"];
pub(super) const BOT: &[&str] = &["computer", "ai", "cpu", "bot", "pc", "comp", "machine"];
/// These tell of a win, but not plainly whose.
const DEFEAT: &[&str] = &["beat", "beaten", "defeated"];
const END: &[&str] = &["over", "replay", "rematch"];

/// The most lines of a screen that a report quotes.
const MOST_QUOTED: usize = 16;

/// The runs of letters and digits in `text`, in small letters.
pub(super) fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// Whether `text` has one of the `wanted` words.
pub(super) fn says(text: &str, wanted: &[&str]) -> bool {
    words(text).any(|word| wanted.contains(&&*word))
}

/// `letter` as a capital, or as the letter that it is a picture of.
pub(super) fn plain(letter: char) -> char {
    match letter {
        '❌' | '✕' | '✖' | '✗' | '✘' | '×' | 'Ｘ' | 'Х' | 'х' => 'X',
        '⭕' | '○' | '◯' | '〇' | 'Ｏ' | 'О' | 'о' => 'O',
        _ => letter.to_ascii_uppercase(),
    }
}

/// What is left of `line` without its marks, numbers and squares. So one prompt has the same gist
/// all through a game, and a row of a board has none.
pub(super) fn gist(line: &str) -> String {
    let is_word = |word: &&str| {
        word.chars().count() > 1 && !word.chars().all(|letter| matches!(plain(letter), 'X' | 'O'))
    };
    let words = line.split(|letter: char| !letter.is_alphabetic()).filter(is_word);
    Vec::from_iter(words).join(" ").to_lowercase()
}

pub(super) fn tells_of_a_draw(text: &str) -> bool {
    says(text, DRAW)
}

/// Whether `text` says that somebody has won or lost, and not that nobody has.
pub(super) fn tells_of_a_win(text: &str) -> bool {
    says(text, &[WIN, LOSS, PRAISE, DEFEAT].concat()) && !says(text, &[NEGATION, DRAW].concat())
}

pub(super) fn tells_of_an_end(text: &str) -> bool {
    says(text, &[WIN, LOSS, PRAISE, DEFEAT, DRAW, END].concat())
        || gist(text).contains("play again")
}

/// The end of a `screen`, for a report.
pub(super) fn quoted(screen: &str) -> String {
    let lines = screen.lines().map(|line| format!("\n  > {line}").trim_end().to_owned());
    let lines = Vec::from_iter(lines);
    match &lines[lines.len().saturating_sub(MOST_QUOTED)..] {
        [] => "Its screen is empty.".to_owned(),
        last => format!("Its screen:{}", last.concat()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_keeps_its_gist_and_a_row_has_none() {
        assert_eq!(gist("Player X, move 3 (A1-C3):"), gist("Player O, move 4 (A1-C3):"));
        assert_eq!([gist("XOX"), gist("B | x | 6")], ["", ""]);
    }

    #[test]
    fn a_result_is_told_from_its_denial() {
        assert!(tells_of_a_win("You lose!") && tells_of_an_end("Play again?"));
        assert!(!tells_of_a_win("Nobody wins") && !tells_of_a_win("You can't win"));
        assert!(!tells_of_an_end("That is taken, try again"));
    }
}
