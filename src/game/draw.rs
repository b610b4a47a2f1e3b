//! The one way that a board is drawn as text.

use std::fmt;
use std::ops::Range;

use super::{Game, Move, Player};

impl Player {
    /// The player's mark on a drawn board.
    pub(crate) fn mark(self) -> char {
        match self {
            Self::A => 'X',
            Self::B => 'O',
        }
    }
}

impl Game {
    /// A cell in three characters: `[X]` on the winning line, else `(X)` if it was the last move.
    pub(crate) fn glyph(&self, cell: Move) -> String {
        let mark = self.owner(cell).map_or('.', Player::mark);
        if self.line().is_some_and(|line| line.contains(cell)) {
            format!("[{mark}]")
        } else if self.moves().last() == Some(&cell) {
            format!("({mark})")
        } else {
            format!(" {mark} ")
        }
    }

    /// The board with its rows and columns numbered. `text` fills a cell, `width` columns wide.
    pub(crate) fn grid(&self, width: usize, text: impl Fn(Move) -> String) -> String {
        self.excerpt(0..self.rules().rows() as i32, 0..self.rules().cols() as i32, width, text)
    }

    /// Like [`Game::grid`], for some of the rows and columns.
    pub(crate) fn excerpt(
        &self,
        rows: Range<i32>,
        cols: Range<i32>,
        width: usize,
        text: impl Fn(Move) -> String,
    ) -> String {
        let margin = (self.rules().rows() - 1).to_string().len();
        let line = |label: String, cells: Vec<String>| {
            format!("{label:>margin$} {}", cells.join(" ")).trim_end().to_owned()
        };
        let mut lines =
            vec![line(String::new(), cols.clone().map(|col| format!("{col:^width$}")).collect())];
        for row in rows {
            lines.push(line(
                row.to_string(),
                cols.clone().map(|col| text(Move::new(row, col))).collect(),
            ));
        }
        lines.join("\n")
    }
}

/// Draws the board, with the winning line in square brackets, or else the last move in round ones.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Wide enough for a glyph, and for the last column's number.
        let width = if self.rules().cols() > 1000 { 4 } else { 3 };
        f.write_str(&self.grid(width, |cell| format!("{:^width$}", self.glyph(cell))))
    }
}
