//! Boards, where moves might have been: as [`rows`] of text, as an [`underlined`] drawing, or
//! [`nested`] in brackets.
//!
//! Each form fills a [`Grid`]. Text that looks like a board may yet be a title, which [`ahead`]
//! finds out.

pub(super) mod ahead;
pub(super) mod nested;
pub(super) mod rows;
pub(super) mod underlined;

use memchr::memchr;

use super::error::Flaw;
use super::punctuation::{opens, uncommented};
use super::setting::Setting;
use crate::game::{Board, Player, Rules};

/// What a cell holds.
type Mark = Option<Player>;

/// What may stand for an empty cell, in either case.
const BLANKS: [&str; 11] = ["", " ", "\u{a0}", ".", "_", "-", "b", "none", "null", "nil", "empty"];

/// What a drawing puts between the cells of a row.
const BARS: [char; 4] = ['|', '│', '┃', '║'];

fn known_mark(text: &str) -> Option<Mark> {
    match text {
        "X" | "x" => Some(Some(Player::A)),
        "O" | "o" => Some(Some(Player::B)),
        _ => BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(text)).then_some(None),
    }
}

fn mark(text: &str) -> Result<Mark, Flaw> {
    known_mark(text).ok_or_else(|| Flaw::UnknownMark(text.chars().take(20).collect()))
}

/// Each character of `text`, as text.
fn letters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

/// Whether `c` can stand around a mark, or around a line of them.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'' | '[' | ']' | '(' | ')' | '\u{200b}' | '\u{feff}')
}

fn is_box_drawing(c: char) -> bool {
    ('─'..='╿').contains(&c)
}

/// Whether `text` is drawn between rows, or around them: `---+---`, or if the board is known to be
/// `drawn`, plain dashes.
fn is_rule(text: &str, drawn: bool) -> bool {
    let is_stroke = |c| "+=".contains(c) || is_box_drawing(c) && !BARS.contains(&c);
    let plain =
        if text.contains(BARS) { text.contains("--") || text.contains("__") } else { drawn };
    text.chars().all(|c| is_stroke(c) || BARS.contains(&c) || "-_: ".contains(c))
        && (plain || text.contains(is_stroke))
}

/// The characters of `text` that are meant as cells, whether or not they are marks.
fn cells(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !is_padding(c) && !matches!(c, ',' | ';' | '/' | '|' | '+' | ':'))
}

/// Whether `text` is meant as a line of a board.
fn resembles(text: &str) -> bool {
    are_marks(cells(text)).unwrap_or_else(|| text.contains(BARS))
}

/// Whether most of `cells`, if there are any, are marks or parts of a drawn line. Most is enough,
/// so that a row with a mistyped mark is still taken for a row, and its error names the mark.
fn are_marks(cells: impl Iterator<Item = char>) -> Option<bool> {
    let fits = |c| is_box_drawing(c) || known_mark(c.encode_utf8(&mut [0; 4])).is_some();
    let lead = cells.map(|c| if fits(c) { 1 } else { -1 }).reduce(|sum, vote| sum + vote)?;
    Some(lead > 0)
}

/// The length of the `board =`, `String[] board =` or `Board 2:` that starts `line`.
pub(super) fn declaration(line: &[u8]) -> Option<usize> {
    let line = uncommented(line);
    let (name, value) = line.split_at(memchr(b'=', line).or_else(|| memchr(b':', line))? + 1);
    let named = name.windows(5).any(|part| part.eq_ignore_ascii_case(b"board"));
    let value = named.then(|| String::from_utf8_lossy(value))?;
    (value.trim().bytes().next().is_none_or(opens) || resembles(&value)).then_some(name.len())
}

/// The rows that have been read.
#[derive(Default)]
struct Grid {
    marks: Vec<Mark>,
    rows: usize,
    cols: usize,
}

impl Grid {
    /// Makes a row of the marks since the last.
    fn end_row(&mut self) -> Result<(), Flaw> {
        let len = self.marks.len() - self.rows * self.cols;
        if self.cols > 0 && len != self.cols || len == 0 {
            return Err(Flaw::Ragged { len, cols: self.cols });
        }
        (self.rows, self.cols) = (self.rows + 1, len);
        // A lone row may be a whole board, but two have to be its rows.
        if self.rows > 1 {
            Rules::new(self.rows, self.cols, 1)?;
        }
        Ok(())
    }

    /// Folds a lone row that lists every cell into the size that was chosen, or else a square.
    fn fold(&mut self, setting: Setting) -> Result<(), Flaw> {
        let (len, side) = (self.marks.len(), self.marks.len().isqrt());
        let mut sizes = setting.size.into_iter().chain([(side, side)]);
        (self.rows, self.cols) =
            sizes.find(|(rows, cols)| rows * cols == len).ok_or(Flaw::LoneRow(len))?;
        Ok(())
    }

    fn finish(self, setting: Setting) -> Result<Board, Flaw> {
        let Self { marks, rows, cols } = self;
        // Part of 3x3 is more likely to have lost a row than to be meant.
        if rows.max(cols) <= 3 && marks.len() < 9 && setting.size != Some((rows, cols)) {
            return Err(Flaw::UnclearSize { rows, cols });
        }
        Ok(Board::new(setting.rules_for(rows, cols)?, marks))
    }
}
