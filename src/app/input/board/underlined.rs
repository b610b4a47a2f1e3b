//! A drawing whose lines across are underscores. A mark may stand on such a line, or above it:
//!
//! ```text
//! _X_|_O_|___        |   |
//! ___|_X_|_O_      X | O |
//!    |   | X      ___|___|___   and so on
//! ```
//!
//! No line of it can be read alone. `___|___|___` is an empty row on the left, but only the foot of
//! a row on the right, and `_X_|_O_|___` could be a whole board. So all its lines are looked at first.

use super::{BARS, Grid, ahead, is_padding, is_rule, mark};
use crate::app::input::cursor::Cursor;
use crate::app::input::error::{Flaw, Result};
use crate::app::input::setting::Setting;
use crate::game::Board;

/// A drawing of this kind has underscores between its bars within this many lines.
const FIRST_UNDERLINE: usize = 6;

/// One line of a drawing.
struct DrawnLine {
    /// Its number in the input.
    number: u64,
    /// What stands between the bars, without the spaces around it. A rule such as `---+---` has none.
    cells: Vec<String>,
}

impl DrawnLine {
    /// `text` as a line of a drawing, if it has bars or is a rule.
    fn of(text: &str, number: u64) -> Option<Self> {
        let has_bars = text.contains(BARS);
        if is_rule(text, true) && !(has_bars && text.contains('_')) {
            return Some(Self { number, cells: Vec::new() });
        }
        let cells = text.trim_end_matches([',', ';']).split(BARS);
        let cells = cells.map(|cell| cell.trim_matches(is_padding).to_owned());
        has_bars.then(|| Self { number, cells: cells.collect() })
    }

    /// What each cell holds besides underscores.
    fn contents(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim_matches(|c| c == '_' || is_padding(c)))
    }

    fn has_marks(&self) -> bool {
        self.contents().any(|content| !content.is_empty())
    }

    /// A lone `_` is only an empty cell, as in `X|_|O`.
    fn is_underlined(&self) -> bool {
        self.cells.iter().any(|cell| cell.len() > 1 && cell.contains('_'))
    }

    fn is_rule(&self) -> bool {
        self.cells.is_empty()
    }

    fn has_bars_at_both_ends(&self) -> bool {
        matches!(&self.cells[..], [first, .., last] if first.is_empty() && last.is_empty())
    }

    fn width_without_border(&self) -> usize {
        self.cells.len() - if self.has_bars_at_both_ends() { 2 } else { 0 }
    }
}

/// Reads the board at the cursor if it is drawn so. If it is not, the cursor stays where it is.
pub fn read(cursor: &mut Cursor, setting: Setting) -> Result<Option<Board>> {
    let Some(mut lines) = lines_ahead(cursor, setting) else { return Ok(None) };
    remove_border(&mut lines);
    let rows = row_lines(&lines);
    let cols = rows.first().map_or(0, |&first| lines[first].cells.len());
    let is_size_sure = rows.len() == cols || setting.size == Some((rows.len(), cols));
    let is_this_kind =
        has_marks_on_underscores(&lines) || is_size_sure && needs_underscores(&lines, cols);
    if !is_this_kind {
        return Ok(None);
    }

    let (start, mut grid) = (cursor.place(), Grid::default());
    for (index, line) in lines.iter().enumerate() {
        while cursor.place().line < line.number {
            cursor.skip_line();
            cursor.step_down(1, 1);
        }
        if rows.contains(&index) {
            add_row(cursor, line, &mut grid)?;
        }
        cursor.skip_line();
    }
    if !is_size_sure {
        return Err(cursor.error_at(start, Flaw::UnclearSize { rows: rows.len(), cols }));
    }
    cursor.at(start, grid.finish(setting)).map(Some)
}

/// The lines of the drawing at the cursor, if it has underscores and at most one mark in each cell.
///
/// It ends at a wider gap than its first two lines have between them, but may go on past one more
/// blank line while rows are missing. Under a chosen size it also ends with its last row, so that
/// drawings may follow each other with no gap.
fn lines_ahead(cursor: &mut Cursor, setting: Setting) -> Option<Vec<DrawnLine>> {
    let mut lines = Vec::<DrawnLine>::new();
    let (mut skipped, mut underlined, mut is_complete) = (0, 0, false);
    let (mut number, mut gap, mut usual_gap) = (cursor.place().line - 1, 0, None);
    while (gap <= usual_gap.unwrap_or(0) || gap == usual_gap.unwrap_or(0) + 1 && lacks_rows(&lines))
        && let Some(line) = cursor.peek_line_past(skipped)
    {
        skipped += line.len() + 1;
        number += 1;
        let text = ahead::text(line);
        if text.is_empty() {
            gap += 1;
            continue;
        }
        let Some(line) = DrawnLine::of(&text, number).filter(|line| line.is_rule() || !is_complete)
        else {
            break;
        };
        if line.contents().any(|content| content.chars().count() > 1) {
            return None;
        }
        if line.is_underlined() {
            underlined += 1;
            is_complete = setting.size == Some((underlined, line.width_without_border()));
        } else if underlined == 0 && lines.len() == FIRST_UNDERLINE {
            return None;
        }
        if !lines.is_empty() {
            usual_gap.get_or_insert(gap);
        }
        gap = 0;
        lines.push(line);
    }
    (underlined > 0 && !are_whole_boards(&lines)).then_some(lines)
}

/// Whether more lines are needed to make a square whose last row is as tall as its first.
fn lacks_rows(lines: &[DrawnLine]) -> bool {
    let Some(floor) = lines.iter().position(DrawnLine::is_underlined) else {
        return lines.len() < 2;
    };
    let height = lines[..floor].iter().filter(|line| !line.is_rule()).count();
    let open = lines.iter().rev().take_while(|line| !line.is_underlined() && !line.is_rule());
    row_lines(lines).len() < lines[floor].width_without_border()
        || (1..height).contains(&open.count())
}

/// Whether the lines are a board each, with bars between the rows, as in `X__|_O_|___`. Their parts
/// are then equally wide, and the marks stand at different places in them, as a drawing's do not.
fn are_whole_boards(lines: &[DrawnLine]) -> bool {
    let parts = || lines.iter().flat_map(|line| &line.cells).filter(|part| !part.is_empty());
    lines.iter().all(|line| line.is_underlined())
        && all_equal(parts().map(String::len))
        && !all_equal(parts().filter_map(|part| part.find(|c| c != '_')))
}

/// Takes away the empty text outside the bars, if every line has a bar at both ends.
fn remove_border(lines: &mut [DrawnLine]) {
    if lines.iter().all(|line| line.is_rule() || line.has_bars_at_both_ends()) {
        for line in lines.iter_mut().filter(|line| !line.is_rule()) {
            line.cells.pop();
            line.cells.remove(0);
        }
    }
}

/// Which of the lines are the board's rows. Underscores or a rule end a band of lines. The row is
/// the band's line that has marks, and its other lines are only there to make the cells taller.
fn row_lines(lines: &[DrawnLine]) -> Vec<usize> {
    let indices = Vec::from_iter(0..lines.len());
    let ends_band = |&index: &usize| lines[index].is_underlined() || lines[index].is_rule();
    let mut rows = Vec::new();
    for band in indices.split_inclusive(ends_band) {
        let marked = Vec::from_iter(band.iter().filter(|&&index| lines[index].has_marks()));
        if marked.is_empty() {
            rows.extend(band.iter().find(|&&index| !lines[index].is_rule()));
        }
        rows.extend(marked);
    }
    rows
}

/// Whether marks stand on the underscores, in a drawing of several rows and columns.
fn has_marks_on_underscores(lines: &[DrawnLine]) -> bool {
    lines.iter().any(|line| line.is_underlined() && line.has_marks())
        && lines.iter().filter(|line| line.cells.len() > 1).count() > 1
}

/// Whether the lines with no underscores are too few or too many to be the rows themselves.
/// Otherwise the underscores are plain rules, and [`super::rows`] reads the drawing.
fn needs_underscores(lines: &[DrawnLine], cols: usize) -> bool {
    let plain = lines.iter().filter(|line| !line.is_rule() && !line.is_underlined()).count();
    cols > 1 && (plain <= 1 || plain > cols)
}

fn all_equal(mut numbers: impl Iterator<Item = usize>) -> bool {
    numbers.next().is_none_or(|first| numbers.all(|number| number == first))
}

/// Adds `line`, at whose start the cursor is, to the `grid`.
fn add_row(cursor: &mut Cursor, line: &DrawnLine, grid: &mut Grid) -> Result<()> {
    let start = cursor.place();
    let text = String::from_utf8_lossy(&cursor.take_line()).into_owned();
    for content in line.contents() {
        let before = text.split_once(content).map_or("", |(before, _)| before);
        grid.marks.push(cursor.at(start.after(before), mark(content))?);
    }
    cursor.at(start, grid.end_row())
}
