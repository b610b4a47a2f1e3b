//! Finding a board on a screen.
//!
//! However a board is drawn, its squares are evenly spaced, and stay in their columns. So a [`Grid`]
//! is a few numbers, and needs no idea of bars, labels or what an empty square looks like. Only its
//! top row must be found each time, and the marks that are known to stand pin that down.
//!
//! A board whose cells grow and shrink, as those of `['X', '', 3]` do, is evened out first.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use super::letters;
use crate::app::check::games::interface::{Mark, Squares};

/// The greatest distances between squares.
const MOST_ACROSS: usize = 16;
const MOST_DOWN: usize = 8;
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
    /// For a character and a column, the rows that have it there.
    places: OnceLock<BTreeMap<(char, usize), Vec<usize>>>,
}

impl Letters {
    fn new(text: &str, space: fn(&str) -> String) -> Self {
        let text = String::from_iter(letters(text));
        let rows = text.lines().map(|line| space(line).chars().collect()).collect();
        Self { rows, places: OnceLock::new() }
    }

    /// Only for characters that are no part of a word, though they may touch an X or an O.
    fn places(&self) -> &BTreeMap<(char, usize), Vec<usize>> {
        let is_of_a_word = |letter: char| letter.is_alphabetic() && !matches!(letter, 'X' | 'O');
        self.places.get_or_init(|| {
            let mut places = BTreeMap::<_, Vec<_>>::new();
            for (row, line) in self.rows.iter().enumerate() {
                for (column, &letter) in line.iter().enumerate().filter(|&(_, &it)| it != ' ') {
                    let beside = [column.wrapping_sub(1), column + 1].map(|at| self.at(row, at));
                    if !beside.into_iter().any(is_of_a_word) {
                        places.entry((letter, column)).or_default().push(row);
                    }
                }
            }
            places
        })
    }

    fn at(&self, row: usize, column: usize) -> char {
        self.rows.get(row).and_then(|line| line.get(column)).copied().unwrap_or(' ')
    }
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
            ['0'..='9' | 'A'..='C', letter] if text.contains(' ') => letter,
            _ if ["NONE", "NULL", "NIL"].contains(&text) => ' ',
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
    /// What it draws for each [`Mark`].
    pub marks: [char; 2],
    /// The column of the first square.
    left: usize,
    /// The distance between columns, and from the first row to the second and to the third.
    across: usize,
    down: [usize; 2],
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
    pub fn count(&self, mark: Mark) -> usize {
        self.squares.iter().filter(|&&shown| shown == Some(mark)).count()
    }

    pub fn marks(&self) -> usize {
        self.squares.iter().flatten().count()
    }
}

impl Grid {
    /// Every grid that has one of the `marks` of `screen` on one of its squares.
    pub fn all(screen: &ScreenText, marks: [char; 2]) -> BTreeSet<Self> {
        // Tall cells may differ by a line.
        let downs = (1..=MOST_DOWN).flat_map(|first| {
            let slack = usize::from(first > 2);
            (first - slack..=first + slack).map(move |second| [first, first + second])
        });
        let mut all = BTreeSet::new();
        for (is_evened, distances) in [(false, 1..=MOST_ACROSS), (true, 1..=6)] {
            let letters = screen.letters(is_evened);
            let places = letters.places().iter().filter(|((letter, _), _)| marks.contains(letter));
            for ((&(_, column), rows), across) in
                places.flat_map(|it| distances.clone().map(move |across| (it, across)))
            {
                for left in (0..3).filter_map(|steps| column.checked_sub(steps * across)) {
                    let grid = Self { is_evened, marks, left, across, down: [0; 2] };
                    if rows.iter().any(|&row| grid.is_row(letters, row)) {
                        all.extend(downs.clone().map(|down| Self { down, ..grid }));
                    }
                }
            }
        }
        all
    }

    pub fn has_even_rows(self) -> bool {
        self.down[1] == 2 * self.down[0]
    }

    /// Whether `screen` has a mark where a row would have a square at this `distance` from its three.
    pub fn has_mark_beside(self, screen: &ScreenText, distance: usize) -> bool {
        let places = screen.letters(self.is_evened).places();
        let columns = [
            self.left.wrapping_sub(distance * self.across),
            self.left + (2 + distance) * self.across,
        ];
        self.marks
            .iter()
            .any(|&mark| columns.iter().any(|&column| places.contains_key(&(mark, column))))
    }

    /// The boards on which all the `known` marks stand, the latest first. At least one is known.
    pub fn boards(self, screens: &[ScreenText], known: Squares) -> impl Iterator<Item = Reading> {
        let anchor = (0..9).find_map(|index| Some((index, known[index]?)));
        let (index, mark) = anchor.expect("a mark is known");
        screens.iter().rev().flat_map(move |screen| {
            let letters = screen.letters(self.is_evened);
            let (above, column) = self.place(0, index);
            let rows = letters.places().get(&(self.marks[mark as usize], column));
            rows.into_iter()
                .flatten()
                .rev()
                .filter_map(move |row| row.checked_sub(above))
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
        (top + [0, self.down[0], self.down[1]][index / 3], self.left + index % 3 * self.across)
    }

    fn has_marks(self, letters: &Letters, top: usize, known: Squares) -> bool {
        (0..9).filter(|&index| known[index].is_some()).all(|index| {
            let (row, column) = self.place(top, index);
            self.mark(letters.at(row, column)) == known[index]
        })
    }

    /// Whether `row` could be one of a board: no words run through it.
    fn is_row(self, letters: &Letters, row: usize) -> bool {
        let right = self.left + 2 * self.across;
        let beside = [self.left.wrapping_sub(1), right + 1].map(|column| letters.at(row, column));
        let fits = |column: usize| match letters.at(row, column) {
            letter if !(column - self.left).is_multiple_of(self.across) => {
                !letter.is_alphanumeric()
            }
            // An empty square may show the digit or the letter that plays it.
            letter => self.marks.contains(&letter) || !('J'..='Z').contains(&letter),
        };
        !beside.into_iter().any(char::is_alphabetic) && (self.left..=right).all(fits)
    }

    /// The board whose first row is `top`, if that could be one.
    fn reading(self, letters: &Letters, top: usize) -> Option<Reading> {
        let (bottom, right) = self.place(top, 8);
        let rows = [top, top + self.down[0], bottom];
        if !rows.into_iter().all(|row| self.is_row(letters, row)) {
            return None;
        }
        let cells = std::array::from_fn(|index| {
            let (row, column) = self.place(top, index);
            letters.at(row, column)
        });
        let gaps = (self.left..right).filter(|it| !(it - self.left).is_multiple_of(self.across));
        let between =
            rows.iter().flat_map(|&row| gaps.clone().map(move |it| letters.at(row, it))).collect();
        let frame = Frame { between, has_blank: cells.contains(&' ') };
        Some(Reading { squares: cells.map(|cell| self.mark(cell)), cells, frame, top, bottom })
    }

    fn mark(self, letter: char) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.marks[mark as usize] == letter)
    }
}
