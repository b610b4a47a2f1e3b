//! Sets of cells as bits, and the lines and symmetries of a board.

use std::iter;

use crate::game::{Move, Rules};

/// A set of cells: bit `i` is the cell at place `i` in reading order.
pub(super) type Cells = u128;

/// The most cells that a board can have and be searched.
pub(crate) const MAX_CELLS: usize = Cells::BITS as usize;

/// The places of the cells in a set, in reading order.
pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let first = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(first)
    })
}

/// The set of `cells`, on a board of at most [`MAX_CELLS`].
pub(super) fn set(rules: Rules, cells: impl Iterator<Item = Move>) -> Cells {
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
