//! A board as lines of text: a row a line, bare or drawn, or all of it on one.

use super::{BARS, Grid, ahead, cells, declaration, is_padding, is_rule, letters, mark, resembles};
use crate::app::input::cursor::{Cursor, Location};
use crate::app::input::error::{Flaw, Result};
use crate::app::input::prose;
use crate::app::input::punctuation::{opens, separates, uncommented};
use crate::app::input::setting::Setting;
use crate::game::Board;

/// What the lines so far say about the board.
#[derive(Default)]
struct Rows {
    setting: Setting,
    grid: Grid,
    /// Whether the columns are numbered, and so the rows too.
    numbered: bool,
    /// Whether bars stand between the cells.
    barred: bool,
    /// How many rows have a bar at both ends.
    edged: usize,
    /// How many rows are not indented.
    unindented: usize,
    /// How many rules, which are lines drawn across, stand above the first row and below it.
    rules: [usize; 2],
    /// Whether a blank line has followed enough rows, so that only a rule can be left.
    ended: bool,
    /// Whether rows or cells may have been lost or gained, so that only a square is sure.
    loose: bool,
    /// Whether spaces stand for empty cells, so that a blank line may have been a row.
    has_spaces: bool,
    has_blank_lines: bool,
}

/// Reads the board that starts at the cursor.
pub fn read(cursor: &mut Cursor, setting: Setting) -> Result<Board> {
    let start = cursor.place();
    let mut rows = Rows { setting, ..Rows::default() };
    if let Some((lines, cols)) = ahead::ruler(cursor, 0) {
        for _ in 0..lines {
            cursor.skip_line();
            cursor.skip_blanks(separates);
        }
        (rows.numbered, rows.grid.cols) = (true, cols);
    }
    while !rows.line(cursor)? && rows.goes_on(cursor) {}
    cursor.at(start, rows.finish())
}

impl Rows {
    /// Reads a line, and says whether it was a whole board.
    fn line(&mut self, cursor: &mut Cursor) -> Result<bool> {
        let is_top = self.grid.rows == 0;
        let line = ahead::text(cursor.peek_line());
        // A line of dashes is a row of empty cells, unless bars show that the board is drawn.
        let drawn = self.barred || is_top && is_rule(&line, true) && ahead::has_bar_below(cursor);
        if is_rule(&line, drawn) {
            self.rules[usize::from(!is_top)] += 1;
            cursor.skip_line();
            return Ok(false);
        }

        let (rows, cols) = self.setting.size.unwrap_or((3, 3));
        if let Some(row) = spaced_row(cursor, cols).filter(|_| !self.numbered) {
            let start = cursor.place();
            self.row(&row, letters(&row), &|_| start)
                .map_err(|(place, flaw)| cursor.error_at(place, flaw))?;
            self.has_spaces = true;
            cursor.skip_line();
            return Ok(false);
        }

        let (start, line) = (cursor.place(), cursor.take_line());
        let line = str::from_utf8(uncommented(&line));
        let line = cursor.at(start, line.map_err(|_| Flaw::NotText))?;
        let text = line.trim_start_matches(|c: char| self.numbered && c.is_ascii_digit());
        let text = text.trim_matches(is_padding);
        let place = |part: &str| start.after(&line[..part.as_ptr().addr() - line.as_ptr().addr()]);
        self.split(text, &place).map_err(|(place, flaw)| cursor.error_at(place, flaw))?;

        self.barred |= text.contains(BARS);
        self.loose |= text.contains([',', ';', '\t']);
        self.unindented += usize::from(start.column == 1);
        let is_flat = !self.barred && self.grid.cols == rows * cols;
        Ok(is_top && !self.numbered && (self.grid.rows > 1 || is_flat))
    }

    /// Adds the row in `text`, or the rows: `XO./.X./..O` has three, and `X/O/.` one.
    fn split(
        &mut self,
        text: &str,
        place: &impl Fn(&str) -> Location,
    ) -> std::result::Result<(), (Location, Flaw)> {
        let separators: [&[char]; 4] = [&['/'], &BARS, &[',', ';'], &[' ', '\t', '\u{a0}']];
        let Some(separator) = separators.into_iter().find(|&any| text.contains(any)) else {
            return self.row(text, letters(text), place);
        };
        let parts = text.split(separator).map(|part| part.trim_matches(is_padding));
        let mut filled = parts.clone().filter(|part| !part.is_empty());
        match filled.clone().next() {
            Some(first) if first.chars().count() > 1 => {
                // Such a space may be an empty cell, as in `XOXO OXOX`.
                self.loose |= separator.contains(&' ');
                filled.try_for_each(|part| self.split(part, place))
            }
            // Only between bars is a space an empty cell.
            _ if separator == BARS => {
                self.edged += usize::from(text.starts_with(BARS) && text.ends_with(BARS));
                self.row(text, parts, place)
            }
            _ => self.row(text, filled, place),
        }
    }

    fn row<'a>(
        &mut self,
        text: &str,
        cells: impl Iterator<Item = &'a str>,
        place: &impl Fn(&str) -> Location,
    ) -> std::result::Result<(), (Location, Flaw)> {
        for cell in cells {
            self.grid.marks.push(mark(cell).map_err(|flaw| (place(cell), flaw))?);
        }
        self.grid.end_row().map_err(|flaw| (place(text), flaw))
    }

    /// Steps to the next line with anything on it, and says whether that is more of the board.
    fn goes_on(&mut self, cursor: &mut Cursor) -> bool {
        let (rows, cols) = self.size();
        let chosen = self.setting.size.filter(|size| size.1 == cols);
        let enough = !self.numbered && rows >= chosen.map_or(cols, |size| size.0).max(1);
        let (framed, above) = (self.rules[0] > 0, cursor.place().line);
        if enough && !framed {
            // Nobody who has typed a board should have to type more than a blank line after it.
            if chosen.is_some() && !self.barred || cursor.peek().is_none() {
                return false;
            }
            cursor.step_down(1, 1);
            if matches!(cursor.skip_spaces(), None | Some(b'\n')) {
                return false;
            }
        }
        let Some(first) = cursor.skip_blanks(separates) else { return false };
        let apart = cursor.place().line > above + 1;
        self.ended |= enough && (apart || chosen.is_some());

        let line = cursor.peek_line();
        let text = ahead::text(line);
        if is_rule(&text, self.barred) {
            // No drawing has more than two rules for each row.
            return self.rules[0] + self.rules[1] <= 2 * rows + 1;
        }
        let starts_more =
            opens(first) || prose::label(line).is_some() || declaration(line).is_some();
        if self.ended || starts_more || ahead::ruler(cursor, 0).is_some() {
            return false;
        }
        let is_row = if self.numbered {
            ahead::is_numbered_row(&text) || !apart && first.is_ascii_digit()
        } else if enough {
            resembles(&text) && (self.barred || cells(&text).count() < 2 * cols)
        } else {
            resembles(&text) || !apart
        };
        self.has_blank_lines |= is_row && apart;
        is_row
    }

    /// Whether the bars at the ends of the rows are a border, and not the sides of empty cells.
    fn has_border(&self) -> bool {
        let Grid { rows, cols, .. } = self.grid;
        let fits_as_it_is = self.setting.size.unwrap_or((rows, rows)) == (rows, cols);
        self.edged == rows && cols > 2 && (self.unindented == rows || !fits_as_it_is)
    }

    fn size(&self) -> (usize, usize) {
        (self.grid.rows, self.grid.cols - if self.has_border() { 2 } else { 0 })
    }

    fn finish(mut self) -> std::result::Result<Board, Flaw> {
        let (rows, cols) = self.size();
        if self.has_border() {
            let inside = self.grid.marks.chunks(cols + 2).flat_map(|row| &row[1..=cols]);
            self.grid = Grid { marks: inside.copied().collect(), rows, cols };
        }
        if self.numbered {
            return Ok(Board::new(self.setting.rules_for(rows, cols)?, self.grid.marks));
        }
        if self.has_spaces && (self.has_blank_lines || rows < cols && self.setting.size.is_none()) {
            return Err(Flaw::RowOfSpaces);
        } else if rows <= 1 {
            self.grid.fold(self.setting)?;
        } else if rows != cols && self.setting.size != Some((rows, cols)) {
            let stacked = rows + 1 >= 2 * cols;
            let one_a_line = cols > 4 && cols.isqrt().pow(2) == cols;
            let ruled_unevenly = (1..rows - 1).contains(&self.rules[1]);
            if self.loose || self.has_blank_lines || stacked || one_a_line || ruled_unevenly {
                return Err(Flaw::UnclearSize { rows, cols });
            }
        }
        self.grid.finish(self.setting)
    }
}

/// The cursor's line, if it is a row as LeetCode writes one: `cols` of X, O and space.
fn spaced_row(cursor: &mut Cursor, cols: usize) -> Option<String> {
    let line = cursor.whole_line();
    let row = line.trim_end_matches(',').trim_matches('"');
    let fits = row.len() == cols && row.contains(' ') && row.chars().all(|c| "XxOo ".contains(c));
    fits.then(|| row.to_owned())
}
