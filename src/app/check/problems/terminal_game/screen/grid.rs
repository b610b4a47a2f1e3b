//! Finding a board on a screen.
//!
//! However a board is drawn, its squares are evenly spaced, and stay in their columns. So a [`Grid`]
//! is a few numbers, and needs no idea of bars, labels or what an empty square looks like. Only its
//! top row must be found each time, and the marks that are known to stand pin that down.
//!
//! A board whose cells grow and shrink, as those of `['X', '', 3]` do, is evened out first.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::{Squares, Symbol};

/// The greatest distances between squares.
const MOST_ACROSS: usize = 16;
const MOST_DOWN: usize = 6;
/// What may stand between the cells of a row.
const SEPARATORS: [char; 5] = ['|', '│', '┃', '║', ','];

/// The text of a screen.
pub(crate) struct ScreenText {
    text: String,
    as_drawn: OnceLock<Letters>,
    evened: OnceLock<Letters>,
}

impl ScreenText {
    pub fn new(text: String) -> Self {
        Self { text, as_drawn: OnceLock::new(), evened: OnceLock::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn letters(&self, is_evened: bool) -> &Letters {
        match is_evened {
            false => self.as_drawn.get_or_init(|| Letters::new(&self.text, str::to_owned)),
            true => self.evened.get_or_init(|| Letters::new(&self.text, evened)),
        }
    }
}

/// A screen by row and column, in capitals.
struct Letters {
    rows: Vec<Vec<char>>,
    /// The row and column of each letter that could be a mark, in reading order.
    marks: Vec<(usize, usize)>,
}

impl Letters {
    fn new(text: &str, space: fn(&str) -> String) -> Self {
        let rows = text.lines().map(|line| Vec::from_iter(space(line).chars().map(plain)));
        let rows = Vec::from_iter(rows);
        let mut marks = Vec::new();
        for (row, line) in rows.iter().enumerate() {
            let columns = (0..line.len()).filter(|&column| could_be_mark(line, column));
            marks.extend(columns.map(|column| (row, column)));
        }
        Self { rows, marks }
    }

    fn at(&self, row: usize, column: usize) -> char {
        self.rows.get(row).and_then(|line| line.get(column)).copied().unwrap_or(' ')
    }
}

/// `letter` as a capital, or as the letter that it is a picture of.
pub(super) fn plain(letter: char) -> char {
    match letter {
        '❌' | '✕' | '✖' | '✗' | '✘' | '×' | 'Ｘ' | 'Х' | 'х' => 'X',
        '⭕' | '○' | '◯' | '〇' | 'Ｏ' | 'О' | 'о' => 'O',
        _ => letter.to_ascii_uppercase(),
    }
}

/// Whether `line` has a cross or a nought at `column` that is not part of a word.
fn could_be_mark(line: &[char], column: usize) -> bool {
    let is_of_a_word = |letter: &char| letter.is_alphabetic() && !matches!(letter, 'X' | 'O');
    matches!(line[column], 'X' | 'O' | '0')
        && !line[column.saturating_sub(1)..line.len().min(column + 2)].iter().any(is_of_a_word)
}

/// `line` with one character for each cell, if it is a row of cells.
fn evened(line: &str) -> String {
    let line = line.replace("''", "' '").replace("[]", "[ ]");
    if line.matches(SEPARATORS).count() < 2 {
        return line;
    }
    let cell = |text: &str| {
        // A row's label may come before its bracket, or before its first cell.
        let text = text.split_once('[').map_or(text, |(_, inside)| inside);
        let text = text.trim_matches(|letter: char| " '\"[]()".contains(letter));
        match Vec::from_iter(text.chars().filter(|&letter| letter != ' '))[..] {
            [] => ' ',
            [letter] => letter,
            ['0'..='9' | 'A'..='C' | 'a'..='c', letter] if text.contains(' ') => letter,
            _ if ["None", "null", "nil"].contains(&text) => ' ',
            // It is no cell, and a letter that no square shows will say so.
            _ => 'W',
        }
    };
    line.split(SEPARATORS).flat_map(|text| [cell(text), '|']).collect()
}

/// Where a game draws its squares, and with what.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Grid {
    pub is_evened: bool,
    /// Whether O is drawn as a zero.
    has_zero: bool,
    /// The column of the first square.
    left: usize,
    /// The distances between squares.
    across: usize,
    down: usize,
}

/// Nine places on a screen that could be a board.
pub(super) struct Reading {
    pub squares: Squares,
    /// What is drawn on them.
    pub cells: [char; 9],
    pub frame: Frame,
    /// The rows of the screen that it starts and ends on.
    pub top: usize,
    pub bottom: usize,
}

/// What the boards of one game have in common, and a place that is a row too high or low may not.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Frame {
    /// What is drawn between the squares.
    pub between: String,
    /// Whether nothing at all is drawn on some square. Without bars, only this tells a row from the
    /// blank line beside it.
    has_blank: bool,
}

impl Reading {
    pub fn count(&self, symbol: Symbol) -> usize {
        self.squares.iter().filter(|&&shown| shown == Some(symbol)).count()
    }

    pub fn marks(&self) -> usize {
        self.squares.iter().flatten().count()
    }
}

impl Grid {
    /// Every grid that has a mark of `screen` on one of its squares.
    pub fn all(screen: &ScreenText) -> BTreeSet<Self> {
        let mut all = BTreeSet::new();
        for (is_evened, distances) in [(false, 1..=MOST_ACROSS), (true, 1..=6)] {
            let marks = screen.letters(is_evened).marks.iter();
            for column in BTreeSet::from_iter(marks.map(|&(_, column)| column)) {
                for across in distances.clone() {
                    let lefts = (0..3).filter_map(|steps| column.checked_sub(steps * across));
                    all.extend(lefts.flat_map(|left| Self::with_columns(is_evened, left, across)));
                }
            }
        }
        all
    }

    fn with_columns(is_evened: bool, left: usize, across: usize) -> impl Iterator<Item = Self> {
        (1..=MOST_DOWN).flat_map(move |down| {
            [false, true].map(|has_zero| Self { is_evened, has_zero, left, across, down })
        })
    }

    /// The boards on which all the `known` marks stand, the latest first. At least one is known.
    pub fn boards(self, screens: &[ScreenText], known: Squares) -> impl Iterator<Item = Reading> {
        let anchor = known.iter().position(Option::is_some).expect("a mark is known");
        screens.iter().rev().flat_map(move |screen| {
            let letters = screen.letters(self.is_evened);
            let (above, anchor_column) = self.place(0, anchor);
            let rows = letters.marks.iter().rev().filter(move |mark| mark.1 == anchor_column);
            rows.filter_map(move |&(row, _)| row.checked_sub(above))
                .filter(move |&top| self.has_marks(letters, top, known))
                .filter_map(move |top| self.reading(letters, top))
        })
    }

    /// All that could be a board on `screen`, the latest first.
    pub fn readings(self, screen: &ScreenText) -> impl Iterator<Item = Reading> {
        let letters = screen.letters(self.is_evened);
        (0..letters.rows.len()).rev().filter_map(move |top| self.reading(letters, top))
    }

    /// The row and column of the square at `index`, on the board whose first row is `top`.
    fn place(self, top: usize, index: usize) -> (usize, usize) {
        (top + index / 3 * self.down, self.left + index % 3 * self.across)
    }

    fn has_marks(self, letters: &Letters, top: usize, known: Squares) -> bool {
        (0..9).filter(|&index| known[index].is_some()).all(|index| {
            let (row, column) = self.place(top, index);
            self.symbol(letters.at(row, column)) == known[index]
        })
    }

    /// The board whose first row is `top`, unless words run through it.
    fn reading(self, letters: &Letters, top: usize) -> Option<Reading> {
        let (bottom, right) = self.place(top, 8);
        let (mut cells, mut between) = (Vec::new(), String::new());
        for row in (top..=bottom).step_by(self.down) {
            let mut beside = self.left.checked_sub(1).into_iter().chain([right + 1]);
            if beside.any(|column| letters.at(row, column).is_alphabetic()) {
                return None;
            }
            for column in self.left..=right {
                let letter = letters.at(row, column);
                let is_square = (column - self.left).is_multiple_of(self.across);
                // An empty square may show the digit or the letter that plays it.
                let is_label = !('J'..='Z').contains(&letter);
                match is_square {
                    true if is_label || self.symbol(letter).is_some() => cells.push(letter),
                    false if !letter.is_alphanumeric() => between.push(letter),
                    _ => return None,
                }
            }
        }
        let cells: [char; 9] = cells.try_into().ok()?;
        let frame = Frame { between, has_blank: cells.contains(&' ') };
        Some(Reading { squares: cells.map(|cell| self.symbol(cell)), cells, frame, top, bottom })
    }

    fn symbol(self, letter: char) -> Option<Symbol> {
        match letter {
            'X' => Some(Symbol::X),
            'O' if !self.has_zero => Some(Symbol::O),
            '0' if self.has_zero => Some(Symbol::O),
            _ => None,
        }
    }
}
