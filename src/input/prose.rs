//! The text around games: labels, titles, header rows and explanations.

use super::lists::{closes, opens};
use super::table::Order;

/// A word that says what follows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    /// A game follows, perhaps under a title.
    Game,
    /// An answer follows, on this line or the next.
    Answer,
    /// Free text follows, up to the next game.
    Explanation,
}

const LABELS: [(&str, Label); 8] = [
    ("example", Label::Game),
    ("input", Label::Game),
    ("moves", Label::Game),
    ("output", Label::Answer),
    ("expected", Label::Answer),
    ("explanation", Label::Explanation),
    ("constraints", Label::Explanation),
    ("follow-up", Label::Explanation),
];

const ROW_NAMES: [&str; 4] = ["row", "rows", "r", "i"];
const COLUMN_NAMES: [&str; 6] = ["col", "cols", "column", "columns", "c", "j"];

/// Words that a header may add to the names of its columns.
const FILLERS: [&str; 7] = ["index", "idx", "number", "num", "no", "move", "moves"];

/// The label that starts `line`, and its length: `Input:`, `Example 2:`, or `Output` alone.
pub(super) fn label(line: &[u8]) -> Option<(Label, usize)> {
    let word = skip(line, |byte| byte == b'*');
    let (name, label) = LABELS.into_iter().find(|(name, _)| {
        word.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()))
    })?;
    let numbered = |byte: u8| name == "example" && byte.is_ascii_digit();
    let rest = match skip(&word[name.len()..], |byte| is_padding(byte) || numbered(byte)) {
        [b':', rest @ ..] => skip(rest, |byte| byte == b'*'),
        rest @ [] => rest,
        _ => return None,
    };
    Some((label, line.len() - rest.len()))
}

/// The length of the `moves =`, or `vector<vector<int>> moves =`, that starts `line`.
pub(super) fn assignment(line: &[u8]) -> Option<usize> {
    let equals = line.iter().position(|&byte| byte == b'=')?;
    let mut value = marks(&line[equals + 1..]).peekable();
    let is_list = value.peek().is_none_or(|&byte| opens(byte))
        && value.find(|&byte| !opens(byte)).is_none_or(|byte| !byte.is_ascii_alphabetic());
    (is_list && line[0].is_ascii_alphabetic() && !holds_game(&line[..equals])).then_some(equals + 1)
}

/// Whether `line` has two opening brackets and then a number, or a case's key, anywhere in it.
pub(super) fn holds_game(line: &[u8]) -> bool {
    let mut last = [0; 2];
    marks(line).any(|byte| {
        let found = last.map(opens) == [true; 2] && (byte.is_ascii_digit() || byte == b'-');
        last = [last[1], byte];
        found
    })
}

/// Whether `line` is all numbers and separators, with a digit in it.
pub(super) fn is_numbers(line: &[u8]) -> bool {
    marks(line).all(|byte| byte.is_ascii_digit() || b",;\"-".contains(&byte))
        && line.iter().any(u8::is_ascii_digit)
}

/// Whether `line` could be a game in brackets, or the start of one, and has no prose after it.
pub(super) fn is_list(line: &[u8]) -> bool {
    let line = &line[assignment(line).unwrap_or(0)..];
    let mut marks = marks(line).peekable();
    marks.peek().is_none_or(|&byte| opens(byte))
        && match marks.find(|&byte| !opens(byte)) {
            Some(b'"') => line.iter().filter(|byte| byte.is_ascii_alphabetic()).count() > 3,
            Some(first) if closes(first) || first.is_ascii_digit() => {
                (closes(first) || holds_game(line)) && !marks.any(|byte| byte.is_ascii_alphabetic())
            }
            first => first.is_none_or(|byte| byte == b'-'),
        }
}

/// Whether `line` ends with a colon, and so claims what is under it.
pub(super) fn introduces(line: &[u8]) -> bool {
    marks(line).last() == Some(b':')
}

/// What a line above a game is.
pub(super) enum Heading {
    Title,
    Header(Order),
    /// It names the columns, but not so that their order is sure.
    UnclearHeader,
}

/// What `line` is as a heading. One that may be a mistyped move or game is none.
pub(super) fn heading(line: &[u8]) -> Option<Heading> {
    if holds_game(line) || line.contains(&0) {
        return None;
    }
    let text = String::from_utf8_lossy(line).to_lowercase();
    let text = text.split(" #").next().unwrap_or_default();
    let words =
        Vec::from_iter(text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()));
    let names = Vec::from_iter(words.iter().copied().filter(|word| !FILLERS.contains(word)));
    let [row, col] = [&ROW_NAMES[..], &COLUMN_NAMES]
        .map(|known| names.iter().position(|name| known.contains(name)));
    match (row, col, &names[..]) {
        _ if starts_like_a_move(text) => None,
        (Some(0), Some(1), [_, _]) => Some(Heading::Header(Order::RowFirst)),
        (Some(1), Some(0), [_, _]) => Some(Heading::Header(Order::ColumnFirst)),
        (Some(row), Some(col), _) if col < row => Some(Heading::UnclearHeader),
        (Some(1), None, [_, _]) | (None, Some(0), [_, _]) if text.contains([',', ';', '\t']) => {
            Some(Heading::UnclearHeader)
        }
        (_, _, ["x", "y"] | ["y", "x"]) => Some(Heading::UnclearHeader),
        _ => (words.iter().any(|word| word.len() > 1) || is_rule_or_date(text))
            .then_some(Heading::Title),
    }
}

/// Whether `text` starts with a number, and then has a separator or another number.
fn starts_like_a_move(text: &str) -> bool {
    let rest = text.trim_start_matches('-').trim_start_matches(|c: char| c.is_ascii_digit());
    text.trim_start_matches('-').len() > rest.len()
        && (rest.trim_start_matches('"').starts_with([',', ';', '\t'])
            || rest.starts_with(char::is_whitespace)
                && rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-'))
}

/// Whether `text` is a title with no word in it: `-----`, `2024-05-01` or `3x3`.
fn is_rule_or_date(text: &str) -> bool {
    let first = text.split([',', ';', '"', ' ', '\t']).next().unwrap_or_default();
    let numbers = |marks: &[char]| {
        first.split(marks).try_fold(0, |count, part| part.parse::<u16>().ok().map(|_| count + 1))
    };
    (first.len() > 2 && first.chars().all(|c| "-=_*`".contains(c)))
        || numbers(&['-', '/', '.']) == Some(3)
        || numbers(&['x']) == Some(2)
}

/// Spaces, Markdown's stars, and the bytes of characters beyond ASCII, such as no-break spaces.
fn is_padding(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'*' | 0x80..)
}

/// The bytes of `line` up to any comment, without padding.
fn marks(line: &[u8]) -> impl Iterator<Item = u8> {
    line.iter().copied().take_while(|&byte| byte != b'#').filter(|&byte| !is_padding(byte))
}

fn skip(text: &[u8], skipped: impl Fn(u8) -> bool) -> &[u8] {
    &text[text.iter().take_while(|&&byte| skipped(byte)).count()..]
}
