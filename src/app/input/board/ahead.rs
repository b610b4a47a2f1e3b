//! What only the lines ahead can tell about a board. Nothing here moves the cursor.

use super::{BARS, cells, declaration, is_padding, nested, resembles};
use crate::app::input::cursor::Cursor;
use crate::app::input::prose::{self, Heading, Label};
use crate::app::input::punctuation::{opens, uncommented};
use crate::app::input::scoresheet::Notation;
use crate::game::Verdict;

/// `line` without its comment, and without the spaces and empty cells that start it.
pub(super) fn text(line: &[u8]) -> String {
    let line = String::from_utf8_lossy(uncommented(line));
    let line =
        line.trim_start_matches(|c: char| c.is_whitespace() || ",;\"\u{200b}\u{feff}".contains(c));
    if line.starts_with("```") { String::new() } else { line.trim_end().to_owned() }
}

/// The [`text`] of the first line from `skipped` bytes on that has any. `skipped` moves past it.
fn next(cursor: &mut Cursor, skipped: &mut usize) -> Option<String> {
    loop {
        let line = cursor.peek_line_past(*skipped)?;
        *skipped += line.len() + 1;
        let text = text(line);
        if !text.is_empty() {
            return Some(text);
        }
    }
}

/// Whether the cursor's line looks like the start of a board, or of its name.
pub fn sees_board(cursor: &mut Cursor) -> bool {
    let line = cursor.peek_line();
    let text = String::from_utf8_lossy(uncommented(line));
    if is_verdict(text.trim_end()) || numbered_columns(&text).is_some() {
        return ruler(cursor, 0).is_some();
    }
    resembles(&text) || declaration(line).is_some()
}

pub(super) fn has_bar_below(cursor: &mut Cursor) -> bool {
    let skipped = &mut 0;
    next(cursor, skipped)
        .and_then(|_| next(cursor, skipped))
        .is_some_and(|text| text.contains(BARS))
}

/// If a board as `ttt --show` draws it starts `skipped` bytes on: how many lines come before its
/// first row, and how many columns the last of them numbers.
pub(super) fn ruler(cursor: &mut Cursor, mut skipped: usize) -> Option<(usize, usize)> {
    let (mut line, mut lines) = (next(cursor, &mut skipped)?, 1);
    if is_verdict(&line) {
        (line, lines) = (next(cursor, &mut skipped)?, 2);
    }
    let cols = numbered_columns(&line)?;
    is_numbered_row(&next(cursor, &mut skipped)?).then_some((lines, cols))
}

fn is_verdict(text: &str) -> bool {
    text == "Invalid" || Verdict::ALL.iter().any(|verdict| verdict.as_str() == text)
}

/// How many numbers `text` has, if they count up from 0 or 1.
fn numbered_columns(text: &str) -> Option<usize> {
    let first = ["0", "1"].iter().position(|first| text.starts_with(first))?;
    let count = |count, number: &str| (number.parse() == Ok(first + count)).then_some(count + 1);
    text.split_whitespace().try_fold(0, count)
}

pub(super) fn is_numbered_row(text: &str) -> bool {
    let row = text.trim_start_matches(|c: char| c.is_ascii_digit());
    row.len() < text.len() && row.starts_with(is_padding) && resembles(row)
}

/// Whether every line from the cursor's to the next moves can be a title, as `XOXO` can.
pub fn moves_follow(cursor: &mut Cursor, notation: Notation) -> bool {
    let (mut skipped, mut due, mut in_list) = (0, false, false);
    while ruler(cursor, skipped).is_none()
        && let Some(line) = next(cursor, &mut skipped)
    {
        let mut rest = line.as_bytes();
        while let Some((label, len)) = prose::label(rest) {
            due |= label == Label::Input;
            let leads_to_game = matches!(label, Label::Input | Label::Name);
            rest = if leads_to_game { rest[len..].trim_ascii() } else { b"" };
        }
        let line = text(rest);
        let item = line.trim_start_matches(|c: char| c.is_whitespace() || opens(c as u8));
        in_list |= item.len() < line.len();
        if in_list && !item.is_empty() {
            return starts_moves(item, notation);
        }
        match prose::heading(item.as_bytes()) {
            None if item.is_empty() => {}
            None => {
                return item
                    .trim_start_matches(['+', '-'])
                    .starts_with(|c: char| c.is_ascii_digit())
                    && !resembles(item);
            }
            Some(Heading::Title) if due => return false,
            Some(_) => {}
        }
    }
    false
}

/// Whether a list or an object whose first item starts `text` holds moves, and not marks.
fn starts_moves(text: &str, notation: Notation) -> bool {
    let key = text.replace([' ', '"', '\''], "");
    let numbers = key.split([']', ')', '}']).next().unwrap_or_default().split_terminator(',');
    let is_row = text.starts_with(|c: char| c.is_ascii_digit()) && numbers.count() > 2;
    !(is_row && notation == Notation::Pairs
        || key.starts_with("board:[")
        || nested::starts_with_mark(text.bytes()))
}

/// Whether the next lines are nine boards of 3x3, one a line, and as well could be one of 9x9.
pub fn is_nine_by_nine(cursor: &mut Cursor) -> bool {
    let (mut skipped, mut marks, mut lines) = (0, String::new(), 0);
    while lines <= 9
        && let Some(line) = cursor.peek_line_past(skipped)
    {
        skipped += line.len() + 1;
        let row = text(line);
        if cells(&row).count() != 9 || !resembles(&row) || row.contains(['/', '|']) {
            break;
        }
        marks += &row;
        lines += 1;
    }
    let [x, o] = [['X', 'x'], ['O', 'o']].map(|mark| marks.matches(mark).count());
    lines == 9 && (x == o || x == o + 1)
}
