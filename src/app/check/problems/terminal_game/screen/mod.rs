//! What a game shows, as functions of text: the board that it draws, and the words around it.

mod grid;
mod reader;
#[cfg(test)]
mod tests;
pub(super) mod words;

pub(super) use grid::ScreenText;
pub(super) use reader::{BoardReader, FirstKey, Learner};

/// The most lines of a screen that a report quotes.
const MOST_QUOTED: usize = 16;

/// A player's mark, as the game draws it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symbol {
    X,
    O,
}

impl Symbol {
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    pub fn other(self) -> Self {
        if self == Self::X { Self::O } else { Self::X }
    }

    pub fn letter(self) -> char {
        if self == Self::X { 'X' } else { 'O' }
    }
}

/// What each square holds, in reading order.
pub(super) type Squares = [Option<Symbol>; 9];

/// `squares`, with `symbol` put on the one at `index`.
pub(super) fn with(mut squares: Squares, index: usize, symbol: Symbol) -> Squares {
    squares[index] = Some(symbol);
    squares
}

/// The end of a `screen`, for a report.
pub(super) fn quoted(screen: &str) -> String {
    let lines = screen.lines().map(|line| format!("\n  > {line}").trim_end().to_owned());
    let lines = Vec::from_iter(lines);
    match &lines[lines.len().saturating_sub(MOST_QUOTED)..] {
        [] => "Its screen is empty.".to_owned(),
        last => format!("Its screen:{}", last.concat()),
    }
}
