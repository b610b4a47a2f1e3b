//! Moves in brackets, as JSON, Python and C++ write them.

use super::cursor::{Cursor, Location};
use super::error::{Flaw, Result};
use super::scoresheet::{Notation, Number, Scoresheet};

/// A list that is being read. Any kind of bracket will do, and so will a comma after the last item.
#[derive(Clone, Copy)]
pub(super) struct List {
    pub start: Location,
    pub closer: u8,
    /// Whether an item has begun, so that a comma is due before the next.
    begun: bool,
}

impl List {
    /// Steps over the opening bracket of what is `wanted`.
    #[inline]
    pub fn open(cursor: &mut Cursor, wanted: &'static str) -> Result<Self> {
        let closer = match cursor.token(wanted)? {
            b'[' => b']',
            b'(' => b')',
            b'{' => b'}',
            _ => return Err(cursor.unexpected(wanted)),
        };
        let start = cursor.place();
        cursor.step();
        Ok(Self { start, closer, begun: false })
    }

    /// The same list, once its first item has begun.
    pub fn begun(self) -> Self {
        Self { begun: true, ..self }
    }

    /// Steps to the next item, or else out of the list.
    #[inline(always)]
    pub fn has_next(&mut self, cursor: &mut Cursor) -> Result<bool> {
        let wanted = match self.closer {
            b']' => "`,` or `]`",
            b')' => "`,` or `)`",
            _ => "`,` or `}`",
        };
        if std::mem::replace(&mut self.begun, true) && cursor.token(wanted)? != self.closer {
            cursor.expect(b',', wanted)?;
        }
        let closed = cursor.token("an item or a closing bracket")? == self.closer;
        if closed {
            cursor.step();
        }
        Ok(!closed)
    }

    /// Reads the list as `N` numbers. For any other count, the flaw is `wrong`.
    #[inline]
    pub fn numbers<const N: usize>(
        mut self,
        cursor: &mut Cursor,
        wrong: impl Fn(usize) -> Flaw,
    ) -> Result<[Number; N]> {
        let (mut numbers, mut count) = ([Number::default(); N], 0);
        while self.has_next(cursor)? {
            numbers[count % N] = cursor.number()?;
            count += 1;
        }
        if count == N { Ok(numbers) } else { Err(cursor.error_at(self.start, wrong(count))) }
    }
}

/// Reads the moves that are left in `game`.
pub(super) fn moves(cursor: &mut Cursor, mut game: List, sheet: &mut Scoresheet) -> Result<()> {
    while game.has_next(cursor)? {
        match sheet.notation {
            Notation::Squares => sheet.push_square(cursor.place().line, cursor.number()?),
            Notation::Pairs => {
                let list = List::open(cursor, "a move such as [0,0]")?;
                pair(cursor, list, sheet)?;
            }
        }
    }
    Ok(())
}

/// Reads the row and column in `list`.
#[inline]
pub(super) fn pair(cursor: &mut Cursor, list: List, sheet: &mut Scoresheet) -> Result<()> {
    let [row, col] = list.numbers(cursor, Flaw::MoveSize)?;
    sheet.push_pair(list.start.line, row, col);
    Ok(())
}
