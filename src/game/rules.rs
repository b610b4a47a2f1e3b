use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Direction, Line, Move};

/// The size of a board, and how many marks in a row win on it.
///
/// In JSON it is `{"rows": 3, "cols": 3, "k": 3}`, where `k` may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "UncheckedRules")]
pub struct Rules {
    rows: u16,
    cols: u16,
    k: u16,
}

/// Why there can be no such rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// This side is zero, or longer than [`Rules::MAX_SIDE`].
    #[error("a side of the board must be 1 to {max}, not {0}", max = Rules::MAX_SIDE)]
    Side(usize),
    /// `k` is zero, or no line is that long.
    #[error("k must be 1 to {longest}, the board's longer side, not {k}")]
    K {
        /// The `k` that was asked for.
        k: usize,
        /// The longer side of the board.
        longest: usize,
    },
}

// Solutions call the small methods in their inner loops, so those are inlined in any optimised build.
impl Rules {
    /// Three in a row on 3x3.
    pub const CLASSIC: Self = Self { rows: 3, cols: 3, k: 3 };

    /// The most rows, or columns, that a board can have.
    pub const MAX_SIDE: usize = 1024;

    /// Rules for a board of `rows` by `cols`, won by `k` or more marks in a row.
    pub fn new(rows: usize, cols: usize, k: usize) -> Result<Self, RulesError> {
        for side in [rows, cols] {
            if !(1..=Self::MAX_SIDE).contains(&side) {
                return Err(RulesError::Side(side));
            }
        }
        let longest = rows.max(cols);
        if !(1..=longest).contains(&k) {
            return Err(RulesError::K { k, longest });
        }
        Ok(Self { rows: rows as u16, cols: cols as u16, k: k as u16 })
    }

    /// Like [`Rules::new`], with `k` defaulting to the shorter side.
    pub(crate) fn with_default_k(
        rows: usize,
        cols: usize,
        k: Option<usize>,
    ) -> Result<Self, RulesError> {
        Self::new(rows, cols, k.unwrap_or(rows.min(cols)))
    }

    /// The number of rows.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    #[inline]
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The number of marks in a row that win.
    #[inline]
    pub fn k(self) -> usize {
        self.k.into()
    }

    /// The number of cells.
    #[inline]
    pub fn area(self) -> usize {
        self.rows() * self.cols()
    }

    /// Whether `cell` is on the board.
    #[inline]
    pub fn contains(self, cell: Move) -> bool {
        (0..self.rows.into()).contains(&cell.row) && (0..self.cols.into()).contains(&cell.col)
    }

    /// The place of `cell` in reading order, from 0. The cell must be on the board.
    #[inline]
    pub fn index(self, cell: Move) -> usize {
        debug_assert!(self.contains(cell));
        cell.row as usize * self.cols() + cell.col as usize
    }

    /// The inverse of [`Rules::index`].
    #[inline]
    pub(crate) fn cell(self, index: usize) -> Move {
        Move::new((index / self.cols()) as i32, (index % self.cols()) as i32)
    }

    /// The number of the square at `cell`: its place in reading order, from 1.
    #[cfg(feature = "cli")]
    pub(crate) fn square(self, cell: Move) -> usize {
        self.index(cell) + 1
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Move> {
        (0..self.area()).map(move |index| self.cell(index))
    }

    /// Every line of exactly `k` cells.
    pub(crate) fn lines(self) -> impl Iterator<Item = Line> {
        Direction::ALL
            .into_iter()
            .flat_map(move |direction| {
                self.cells().map(move |start| Line::new(start, direction, self.k()))
            })
            .filter(move |line| self.contains(line.end()))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}, k = {}", self.rows, self.cols, self.k)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a board such as {\"rows\": 3, \"cols\": 3, \"k\": 3}")]
struct UncheckedRules {
    rows: usize,
    cols: usize,
    k: Option<usize>,
}

impl TryFrom<UncheckedRules> for Rules {
    type Error = RulesError;

    fn try_from(UncheckedRules { rows, cols, k }: UncheckedRules) -> Result<Self, RulesError> {
        Self::with_default_k(rows, cols, k)
    }
}
