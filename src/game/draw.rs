//! The one way that a board is drawn as text.

use std::fmt;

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
        let (rows, cols) = (self.rules().rows() as i32, self.rules().cols() as i32);
        let margin = (rows - 1).to_string().len();
        let line = |label: String, cells: Vec<String>| {
            format!("{label:>margin$} {}", cells.join(" ")).trim_end().to_owned()
        };
        let mut lines =
            vec![line(String::new(), (0..cols).map(|col| format!("{col:^width$}")).collect())];
        for row in 0..rows {
            lines.push(line(
                row.to_string(),
                (0..cols).map(|col| text(Move::new(row, col))).collect(),
            ));
        }
        lines.join("\n")
    }
}

/// Draws the board, with the winning line in square brackets, or else the last move in round ones.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width = (self.rules().cols() - 1).to_string().len().max(3);
        f.write_str(&self.grid(width, |cell| format!("{:^width$}", self.glyph(cell))))
    }
}
