//! Sets of cells as bits, and the lines and symmetries of a board.

use std::{array, iter};

use crate::game::{Line, Move, Rules};

/// A set of cells: bit `i` is the cell at place `i` in reading order.
pub(super) type CellBits = u128;

/// The most cells that a board can have and be searched.
pub(crate) const MAX_CELLS: usize = CellBits::BITS as usize;

/// The places of the cells in a set, in reading order.
pub(super) fn members(mut cells: CellBits) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let first = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(first)
    })
}

/// The set of `cells`, on a board of at most [`MAX_CELLS`].
pub(super) fn set(rules: Rules, cells: impl Iterator<Item = Move>) -> CellBits {
    cells.fold(0, |set, cell| set | 1 << rules.index(cell))
}

/// The turns and reflections that map a board onto itself, the identity first: eight for a square,
/// else four. Each takes a cell to its image.
pub(crate) fn symmetries(rules: Rules) -> impl Iterator<Item = impl Fn(Move) -> Move> {
    let count = if rules.rows() == rules.cols() { 8 } else { 4 };
    (0..count).map(move |flips| {
        move |Move { row, col }| {
            let row = if flips & 1 == 0 { row } else { rules.rows() as i32 - 1 - row };
            let col = if flips & 2 == 0 { col } else { rules.cols() as i32 - 1 - col };
            if flips & 4 == 0 { Move::new(row, col) } else { Move::new(col, row) }
        }
    })
}

/// What a search needs to know of its rules.
pub(super) struct BoardGeometry {
    pub rules: Rules,
    /// Every line of `k` cells. Those along one row, column or diagonal are together and in order.
    pub lines: Vec<CellBits>,
    /// Each cell under each symmetry. A board with only four has them twice.
    images: Vec<[CellBits; 8]>,
}

impl BoardGeometry {
    /// `None` if the board is too large.
    pub fn new(rules: Rules) -> Option<Self> {
        if rules.area() > MAX_CELLS {
            return None;
        }
        let mut lines = Vec::from_iter(rules.lines());
        lines.sort_by_key(|&line| (line.direction(), track(line)));
        let lines = lines.into_iter().map(|line| set(rules, line.cells())).collect();
        let maps = Vec::from_iter(symmetries(rules));
        let images = |cell| array::from_fn(|at| 1 << rules.index(maps[at % maps.len()](cell)));
        Some(Self { rules, lines, images: rules.cells().map(images).collect() })
    }

    /// The least image of `sets` under the symmetries. Symmetric positions have the same one.
    pub fn canonical(&self, sets: [CellBits; 2]) -> [CellBits; 2] {
        let [first, second] = sets.map(|cells| {
            members(cells).fold([0; 8], |images: [CellBits; 8], cell| {
                array::from_fn(|at| images[at] | self.images[cell][at])
            })
        });
        iter::zip(first, second).map(<[CellBits; 2]>::from).fold(sets, Ord::min)
    }
}

/// A number that lines of one direction share when one continues the other.
fn track(line: Line) -> i32 {
    let step = line.direction().walk(Move::new(0, 0), 1);
    line.start().row * step.col - line.start().col * step.row
}
