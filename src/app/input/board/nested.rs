//! A board in brackets: a list of rows, each a string or a list of marks, or one list of marks.

use super::{Grid, Mark, are_marks, known_mark, letters, mark};
use crate::app::input::cursor::Cursor;
use crate::app::input::error::Result;
use crate::app::input::lists::List;
use crate::app::input::setting::Setting;
use crate::game::{Board, Player};

/// How a board in brackets is to be read.
#[derive(Clone, Copy)]
pub struct Nested {
    pub setting: Setting,
    /// Whether it is called a board, so that numbers in it are marks and not moves.
    pub is_called_board: bool,
}

/// Whether the item that starts `text` is a mark, or a row of them. It takes no more than the item.
pub fn starts_with_mark(text: impl Iterator<Item = u8>) -> bool {
    let mut text = text.take(32).map(char::from).peekable();
    match text.next_if(|c| matches!(c, '"' | '\'')) {
        Some(quote) => {
            are_marks(text.take_while(|&c| c != quote).filter(char::is_ascii)) != Some(false)
        }
        None => {
            let word = String::from_iter(text.take_while(|&c| is_in_word(c)));
            !word.is_empty() && known_mark(&word).is_some()
        }
    }
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphabetic() || c == '_'
}

impl Nested {
    /// Reads the board whose first item is next. `open` has the lists around that item, outermost
    /// first, and is left with those that are around the board.
    pub fn read(self, cursor: &mut Cursor, open: &mut &[List]) -> Result<Board> {
        let mut grid = Grid::default();
        let mut board = *open.split_off_last().expect("a list is open");
        if self.items(cursor, board, &mut grid)? {
            match open.split_off_last() {
                Some(rows) => {
                    board = rows.begun();
                    while board.has_next(cursor)? {
                        let row = List::open(cursor, "a row in brackets")?;
                        self.items(cursor, row, &mut grid)?;
                    }
                }
                None => cursor.at(board.start, grid.fold(self.setting))?,
            }
        }
        cursor.at(board.start, grid.finish(self.setting))
    }

    /// Reads `list`. It gives true if the list was one row, and false if each string in it was a row.
    fn items(self, cursor: &mut Cursor, mut list: List, grid: &mut Grid) -> Result<bool> {
        let mut is_row = (grid.rows > 0).then_some(true);
        while list.has_next(cursor)? {
            let start = cursor.place();
            let (text, quoted) = item(cursor)?;
            if *is_row.get_or_insert(!quoted || text.chars().count() < 2) {
                let mark = self.number(&text).map_or_else(|| mark(&text), Ok);
                grid.marks.push(cursor.at(start, mark)?);
            } else {
                let mut place = if quoted { start.after("\"") } else { start };
                for letter in letters(&text) {
                    grid.marks.push(cursor.at(place, mark(letter))?);
                    place = place.after(letter);
                }
                cursor.at(start, grid.end_row())?;
            }
        }
        if is_row != Some(false) {
            cursor.at(list.start, grid.end_row())?;
        }
        Ok(is_row != Some(false))
    }

    fn number(self, text: &str) -> Option<Mark> {
        match text {
            "0" if self.is_called_board => Some(None),
            "1" if self.is_called_board => Some(Some(Player::A)),
            "2" if self.is_called_board => Some(Some(Player::B)),
            _ => None,
        }
    }
}

/// Reads a string, a word or a number, and says whether it was in quotes.
fn item(cursor: &mut Cursor) -> Result<(String, bool)> {
    let mut word = String::new();
    let is_bare = |&c: &char| is_in_word(c) || c.is_ascii_digit() || matches!(c, '.' | '-');
    while let Some(c) = cursor.peek().map(char::from).filter(is_bare) {
        word.push(c);
        cursor.step();
    }
    if word.is_empty() { Ok((cursor.string("a mark")?, true)) } else { Ok((word, false)) }
}
