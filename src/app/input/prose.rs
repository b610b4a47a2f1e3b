//! The text around games: labels, titles, header rows and explanations.

use memchr::{memchr, memmem};

use super::punctuation::{closes, opens, uncommented};
use crate::game::Rules;

/// A word that says what follows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    /// A game, perhaps under a title.
    Example,
    /// A game, at once.
    Input,
    /// A game, unless this is part of an explanation.
    Name,
    /// An answer, on this line or the next.
    Output,
    /// Free text, up to the next game.
    Explanation,
}

const LABELS: [(&str, Label); 8] = [
    ("example", Label::Example),
    ("input", Label::Input),
    ("moves", Label::Name),
    ("output", Label::Output),
    ("expected", Label::Output),
    ("explanation", Label::Explanation),
    ("constraints", Label::Explanation),
    ("follow-up", Label::Explanation),
];

pub(super) const ROW_NAMES: [&str; 4] = ["row", "rows", "r", "i"];
pub(super) const COLUMN_NAMES: [&str; 6] = ["col", "cols", "column", "columns", "c", "j"];

/// Words that a header may add to the names of its columns.
const FILLERS: [&str; 11] = [
    "index",
    "idx",
    "number",
    "num",
    "no",
    "move",
    "moves",
    "pos",
    "position",
    "coord",
    "coordinate",
];

/// What programs write in a cell that has no number.
const NON_NUMBERS: [&str; 6] = ["na", "nan", "null", "none", "inf", "undefined"];

/// The label that starts `line`, and its length: `Input:`, `Example 2:`, `moves =`, or `Output` alone.
pub(super) fn label(line: &[u8]) -> Option<(Label, usize)> {
    let line = uncommented(line);
    let word = skip(line, |byte| byte == b'*');
    let known = LABELS.into_iter().find_map(|(name, label)| {
        let (_, rest) = word
            .split_at_checked(name.len())
            .filter(|(start, _)| start.eq_ignore_ascii_case(name.as_bytes()))?;
        match skip(rest, |byte| {
            is_padding(byte) || (label == Label::Example && byte.is_ascii_digit())
        }) {
            [b':' | b'=', rest @ ..] => {
                Some((label, line.len() - skip(rest, |byte| byte == b'*').len()))
            }
            [] => Some((label, line.len())),
            _ => None,
        }
    });
    match known {
        // `moves: List[List[int]] =` is more than the label `moves:`.
        None | Some((Label::Name, _)) => declaration(line).map(|len| (Label::Name, len)).or(known),
        Some(_) => known,
    }
}

/// The length of the `vector<vector<int>> moves =`, or `game_2 =`, that starts `line`.
fn declaration(line: &[u8]) -> Option<usize> {
    let (name, value) = line.split_at(memchr(b'=', line)?);
    let named = name
        .windows(4)
        .any(|part| [b"move", b"game"].iter().any(|word| part.eq_ignore_ascii_case(*word)));
    (named && line[0].is_ascii_alphabetic() && !holds_game(name) && is_list(&value[1..]))
        .then_some(name.len() + 1)
}

/// Where the next part of an example starts, in a `line` that was pasted without line ends.
pub(super) fn next_part(line: &[u8]) -> Option<usize> {
    ["Input:", "Explanation:"]
        .into_iter()
        .filter_map(|label| memmem::find(line, label.as_bytes()))
        .min()
}

/// Whether `line` has two opening brackets, or Rust's `![`, and then a number, anywhere in it.
pub(super) fn holds_game(line: &[u8]) -> bool {
    let mut last = [0; 2];
    marks(line).any(|byte| {
        let found = (last.map(opens) == [true; 2] || last == *b"![")
            && (byte.is_ascii_digit() || byte == b'-');
        last = [last[1], byte];
        found
    })
}

/// Whether `line` is all numbers and separators, with a digit in it.
pub(super) fn is_numbers(line: &[u8]) -> bool {
    marks(line).all(|byte| byte.is_ascii_digit() || b",;\"-".contains(&byte))
        && line.iter().any(u8::is_ascii_digit)
}

/// Whether `line` could be a game in brackets, or the start of one, with no prose after it.
pub(super) fn is_list(line: &[u8]) -> bool {
    let marks = Vec::from_iter(marks(line));
    let marks = match &marks[..] {
        // The reader has already stepped over an opening quote.
        [quoted @ .., b'"'] if quoted.starts_with(b"[[") => quoted,
        all => all,
    };
    match skip(marks, opens) {
        [] => true,
        rest if rest.len() == marks.len() => false,
        [b'"' | b'\'', name @ ..] => marks.contains(&b'{') || name.starts_with(b"TicTacToe"),
        rest @ [first, ..] => {
            let last = rest[rest.len() - 1];
            (closes(*first) || holds_game(line)) && (closes(last) || b",;".contains(&last))
        }
    }
}

/// Whether `line` is one list of numbers, as a game of squares is.
pub(super) fn is_flat_list(line: &[u8]) -> bool {
    let marks = Vec::from_iter(marks(line));
    matches!(&marks[..], [first, inside @ .., _] if opens(*first) && is_numbers(inside))
}

/// How a line of an explanation ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// With the end of a sentence.
    Stop,
    /// With a colon, so numbers under it belong to the explanation.
    Colon,
    /// With numbers that stand under a colon, as more of them may.
    Quote,
    /// In the middle of a sentence.
    Open,
}

pub(super) fn ending(line: &[u8]) -> Ending {
    match marks(line).last() {
        Some(b'.' | b'!') => Ending::Stop,
        Some(b':') => Ending::Colon,
        _ => Ending::Open,
    }
}

/// Which of a pair's numbers comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PairOrder {
    RowFirst,
    ColumnFirst,
}

/// What a line above a game is.
pub(super) enum Heading {
    Title,
    Header(PairOrder),
    /// It names the columns, but not so that their order is sure.
    UnclearHeader,
}

/// What `line` is as a heading. One that may be a mistyped move or game is none.
pub(super) fn heading(line: &[u8]) -> Option<Heading> {
    if holds_game(line) || line.contains(&0) || line.starts_with(b"#") {
        return None;
    }
    let text = &String::from_utf8_lossy(uncommented(line)).to_lowercase();
    let names = column_names(text);
    let [row, col] = [&ROW_NAMES[..], &COLUMN_NAMES]
        .map(|known| names.iter().position(|name| known.contains(name)));
    match (row, col, &names[..]) {
        _ if starts_like_a_move(text) || ends_in_moves(text) => None,
        (Some(0), Some(1), [_, _]) => Some(Heading::Header(PairOrder::RowFirst)),
        (Some(1), Some(0), [_, _]) => Some(Heading::Header(PairOrder::ColumnFirst)),
        (Some(row), Some(col), _) if col < row => Some(Heading::UnclearHeader),
        (Some(1), None, [_, _]) | (Some(0), None, [_]) | (None, Some(0), [_] | [_, _])
            if text.contains([',', ';', '\t']) =>
        {
            Some(Heading::UnclearHeader)
        }
        (_, _, ["x", "y"] | ["y", "x"]) => Some(Heading::UnclearHeader),
        _ => (words(text).any(|word| word.len() > 1 && !NON_NUMBERS.contains(&word))
            || is_rule_or_date(text))
        .then_some(Heading::Title),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// What the words of a header name. The `text` is in lower case.
pub(super) fn column_names(text: &str) -> Vec<&str> {
    words(text).filter_map(column_name).collect()
}

/// A header's `word` without its filler: `colindex` names `col`, and `index` names nothing.
fn column_name(word: &str) -> Option<&str> {
    let is_name =
        |name: &&str| [&ROW_NAMES[..], &COLUMN_NAMES, &["x", "y"]].concat().contains(name);
    let bare = |filler| word.strip_suffix(filler).or(word.strip_prefix(filler)).filter(is_name);
    (!FILLERS.contains(&word)).then(|| FILLERS.into_iter().find_map(bare).unwrap_or(word))
}

/// Whether `text` ends in three numbers, or in two that a colon or the word `move` announces.
fn ends_in_moves(text: &str) -> bool {
    let lead = text.trim_end_matches(|c: char| c.is_ascii_digit() || " \t,;\"()[]".contains(c));
    let numbers = text[lead.len()..].split(|c: char| !c.is_ascii_digit());
    // After these, the first number is the end of a date or a score.
    let joined = lead.ends_with(['-', '/', '.']);
    let announced = [":", "=", "move", "moves"].iter().any(|end| lead.ends_with(end));
    !joined && numbers.filter(|number| !number.is_empty()).count() >= if announced { 2 } else { 3 }
}

/// Whether two numbers stand side by side in `title` that could be a move under `rules`, counted
/// from 0 or from 1. The parts of a date, a time or a score do not stand alone.
pub(super) fn holds_move(title: &[u8], rules: Rules) -> bool {
    let text = String::from_utf8_lossy(uncommented(title));
    let is_coordinate = |cell: &str| {
        let number = cell.trim_start_matches(|c: char| !c.is_ascii_digit());
        let number = number.trim_end_matches(|c: char| c.is_ascii_punctuation()).parse::<usize>();
        number.is_ok_and(|number| number <= rules.rows().max(rules.cols()))
    };
    let cells = text.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
    let cells = Vec::from_iter(cells.filter(|cell| !cell.is_empty()).map(is_coordinate));
    cells.windows(2).any(|pair| pair == [true, true])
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
        || (numbers(&['x']) == Some(2) && !first.starts_with('0'))
}

/// Spaces, Markdown's stars, and the bytes of characters beyond ASCII, such as no-break spaces.
fn is_padding(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'*' | 0x80..)
}

/// The bytes of `line` up to any comment, without padding.
fn marks(line: &[u8]) -> impl Iterator<Item = u8> {
    uncommented(line).iter().copied().filter(|&byte| !is_padding(byte))
}

fn skip(text: &[u8], skipped: impl Fn(u8) -> bool) -> &[u8] {
    &text[text.iter().take_while(|&&byte| skipped(byte)).count()..]
}
