//! Bare numbers: one game, all on one line or a move a line, as typed or as a spreadsheet saves it.

use super::cursor::Cursor;
use super::error::{Flaw, Result, Spot};
use super::prose::PairOrder;
use super::scoresheet::{Notation, Number, Scoresheet};

/// What the lines so far say about the game.
#[derive(Default)]
pub(super) struct BareGame {
    pub header: Option<(Spot, PairOrder)>,
    count: Option<(Spot, Number)>,
    /// Whether some line has held several moves.
    wide: bool,
}

impl BareGame {
    /// Reads a line of numbers.
    #[inline]
    pub fn row(&mut self, cursor: &mut Cursor, sheet: &mut Scoresheet) -> Result<()> {
        let (start, earlier) = (cursor.place(), sheet.len);
        // Under a header, a lone number beside an empty cell is half a move, and no count.
        let has_cells = earlier == 0
            && self.header.is_some()
            && (cursor.spot(start).column > 1
                || cursor.peek_line().iter().any(|byte| b",;\t".contains(byte)));
        let (mut count, mut last, mut gaps) = (0, Number::default(), Gaps::default());
        while let Some(gap) = next_cell(cursor, count == 0)? {
            let number = cursor.number()?;
            count += 1;
            if sheet.notation == Notation::Squares {
                sheet.push_square(start.line, number);
            } else if gaps.break_pairs(count, gap) {
                return Err(cursor.error_at(start, Flaw::MoveSize(3)));
            } else if count % 2 == 0 {
                match self.header {
                    Some((_, PairOrder::ColumnFirst)) => sheet.push_pair(start.line, number, last),
                    _ => sheet.push_pair(start.line, last, number),
                }
            }
            last = number;
        }

        if sheet.notation == Notation::Pairs && count % 2 == 1 {
            if count > 1 || earlier > 0 || has_cells || self.count.is_some() {
                return Err(cursor.error_at(start, Flaw::OddCount(count)));
            }
            self.count = Some((cursor.spot(start), last));
        }
        let wide = sheet.len - earlier > 1;
        if wide && self.header.is_some() {
            return Err(cursor.error_at(start, Flaw::MoveSize(count)));
        }
        self.wide |= wide;
        if self.wide && earlier > 0 {
            return Err(cursor.error_at(start, Flaw::OneGameOrMany));
        }
        Ok(())
    }

    /// Whether a count or a move has been read.
    pub fn has_begun(&self, sheet: &Scoresheet) -> bool {
        self.count.is_some() || sheet.len > 0
    }

    /// Whether a count stands above the moves.
    pub fn is_counted(&self) -> bool {
        self.count.is_some()
    }

    /// Checks the game once its last line has been read.
    pub fn finish(self, sheet: &Scoresheet) -> Result<()> {
        match self.count {
            Some((spot, count)) if count.natural() != Some(sheet.len) => {
                Err(spot.error(match sheet.len {
                    0 => Flaw::OddCount(1),
                    pairs => Flaw::WrongCount { count: count.to_string(), pairs },
                }))
            }
            _ => Ok(()),
        }
    }
}

/// The kinds of separator between two numbers, a bit each.
type Gap = u8;

/// Steps to the next number on the line, if there is one.
#[inline]
fn next_cell(cursor: &mut Cursor, first: bool) -> Result<Option<Gap>> {
    let mut gap = 0;
    loop {
        let adjacent = cursor.peek();
        let next = cursor.skip_spaces();
        if next != adjacent {
            gap |= if adjacent == Some(b'\t') { 1 } else { 2 };
        }
        match next {
            None | Some(b'\n') => return Ok(None),
            Some(b',') => gap |= 4,
            Some(b';') => gap |= 8,
            Some(b'"') => {}
            Some(_) if first || gap != 0 => return Ok(Some(gap)),
            Some(_) => return Err(cursor.unexpected("a space, a comma or a semicolon")),
        }
        cursor.step();
    }
}

/// Watches a line's separators for numbers that are not grouped in twos, as in `0,0,1 1,1,2`.
#[derive(Default)]
struct Gaps {
    /// The gap inside the first pair.
    glue: Gap,
    last: Gap,
}

impl Gaps {
    /// Whether `gap`, before number `count`, shows a number glued to a pair that is not its own.
    fn break_pairs(&mut self, count: usize, gap: Gap) -> bool {
        let last = std::mem::replace(&mut self.last, gap);
        if count == 2 {
            self.glue = gap;
        }
        let (inside, between) = if count.is_multiple_of(2) { (gap, last) } else { (last, gap) };
        count > 2 && inside != self.glue && between == self.glue
    }
}
