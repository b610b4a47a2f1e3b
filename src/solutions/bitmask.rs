//! A bit for each cell, and a mask for each way to win.
//!
//! On 3x3, number the cells in reading order. A player's marks are then one number of nine bits, in
//! which cell `i` is bit `i`. Each of the eight lines is such a number too, called its mask:
//!
//! ```text
//! 0 1 2     rows             columns          diagonals
//! 3 4 5     0b000_000_111    0b001_001_001    0b100_010_001
//! 6 7 8     0b000_111_000    0b010_010_010    0b001_010_100
//!           0b111_000_000    0b100_100_100
//! ```
//!
//! A player has won if their marks cover a mask: `marks & mask == mask`. Play stops at a win, so
//! only the player who moved last needs testing. That is the whole solution:
//!
//! ```
//! const WINS: [u16; 8] = [
//!     0b000_000_111, 0b000_111_000, 0b111_000_000,
//!     0b001_001_001, 0b010_010_010, 0b100_100_100,
//!     0b100_010_001, 0b001_010_100,
//! ];
//!
//! let moves = [[0, 0], [2, 0], [1, 1], [2, 1], [2, 2]];
//! let mut marks = 0;
//! for [row, col] in moves.into_iter().rev().step_by(2) {
//!     marks |= 1 << (3 * row + col);
//! }
//! assert_eq!(marks, 0b100_010_001);
//! assert!(WINS.into_iter().any(|mask| marks & mask == mask));
//! ```
//!
//! The code below does the same on any board of up to 1,024 cells. It works out the masks, once for
//! a board, and where the cells outgrow 64 bits it uses an array of words in place of one number.
//! O(moves + masks × words) time.

use crate::game::{Move, Player, Rules, Verdict};
use crate::judge::Judge;

/// The winning masks of a board that fits in `WORDS` words.
pub struct Masks<const WORDS: usize> {
    rules: Rules,
    wins: Vec<[u64; WORDS]>,
}

impl<const WORDS: usize> Judge for Masks<WORDS> {
    fn new(rules: Rules) -> Option<Self> {
        if rules.area() > WORDS * 64 {
            return None;
        }
        // A line is k cells from some start, in one of four directions, that end on the board.
        let k = rules.k() as i32;
        let mut wins = Vec::new();
        for start in rules.cells() {
            for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                let cell = |steps| Move::new(start.row + steps * down, start.col + steps * right);
                if rules.contains(cell(k - 1)) {
                    wins.push(bits(rules, (0..k).map(cell)));
                }
            }
        }
        Some(Self { rules, wins })
    }

    fn verdict(&self, moves: &[Move]) -> Verdict {
        let last_players_moves = moves.iter().copied().rev().step_by(2);
        let marks: [u64; WORDS] = bits(self.rules, last_players_moves);
        let covered =
            |mask: &[u64; WORDS]| (0..WORDS).all(|word| marks[word] & mask[word] == mask[word]);
        if self.wins.iter().any(covered) {
            Player::after(moves.len()).other().into()
        } else if moves.len() == self.rules.area() {
            Verdict::Draw
        } else {
            Verdict::Pending
        }
    }
}

/// The set of `cells`, a bit each in reading order.
fn bits<const WORDS: usize>(rules: Rules, cells: impl Iterator<Item = Move>) -> [u64; WORDS] {
    let mut words = [0; WORDS];
    for index in cells.map(|cell| rules.index(cell)) {
        words[index / 64] |= 1 << (index % 64);
    }
    words
}

/// [`Masks`] with as few words as will hold the board.
pub enum Bitmask {
    OneWord(Masks<1>),
    FourWords(Masks<4>),
    SixteenWords(Masks<16>),
}

impl Judge for Bitmask {
    fn new(rules: Rules) -> Option<Self> {
        (Masks::new(rules).map(Self::OneWord))
            .or_else(|| Masks::new(rules).map(Self::FourWords))
            .or_else(|| Masks::new(rules).map(Self::SixteenWords))
    }

    fn verdict(&self, moves: &[Move]) -> Verdict {
        match self {
            Self::OneWord(masks) => masks.verdict(moves),
            Self::FourWords(masks) => masks.verdict(moves),
            Self::SixteenWords(masks) => masks.verdict(moves),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_masks_of_3x3_are_the_eight_lines() {
        let mut found = Masks::<1>::new(Rules::CLASSIC).unwrap().wins.concat();
        let rows = [0b000_000_111, 0b000_111_000, 0b111_000_000];
        let columns = [0b001_001_001, 0b010_010_010, 0b100_100_100];
        let mut lines = [&rows[..], &columns, &[0b100_010_001, 0b001_010_100]].concat();
        found.sort();
        lines.sort();
        assert_eq!(found, lines);
    }
}
