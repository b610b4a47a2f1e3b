//! Boards of up to nine cells: a machine word for each move, and a table of won positions.

use super::skim::Skim;
use crate::game::{Game, Player, Rules, Verdict};

pub(super) const MAX_CELLS: usize = 9;

/// A set of cells, a bit each. Sets are added, so a cell given twice carries and a bit goes missing.
pub(super) type CellSet = u16;

/// One way to write a move. In a word, the first byte of text is the lowest.
pub(super) struct MoveStyle {
    /// The move `[0,0]` in the middle of a game, and at its end.
    pub middle: &'static [u8],
    pub last: &'static [u8],
    /// The byte that holds the column. Byte 1 holds the row.
    pub col: usize,
}

pub(super) const COMPACT: MoveStyle = MoveStyle { middle: b"[0,0],", last: b"[0,0]]\n", col: 3 };
pub(super) const SPACED: MoveStyle = MoveStyle { middle: b"[0, 0], ", last: b"[0, 0]]\n", col: 4 };

#[derive(Clone)]
pub(super) struct Small {
    pub rules: Rules,
    /// For each set of cells, whether it holds a line.
    won: [bool; 1 << MAX_CELLS],
    /// The verdict after each number of moves, if the last of them does not win and if it does.
    verdicts: [[Verdict; 2]; MAX_CELLS + 1],
}

impl Small {
    /// Asks the referee about every set of cells.
    pub fn new(rules: Rules) -> Option<Self> {
        let mut game = (rules.area() <= MAX_CELLS).then(|| Game::new(rules))?;
        let won = std::array::from_fn(|set| {
            game.clear();
            let mut cells = rules.cells().filter(|&cell| set >> rules.index(cell) & 1 == 1);
            cells.any(|cell| game.play_as(Player::A, cell).is_ok() && game.line().is_some())
        });
        let verdicts = std::array::from_fn(|moves| {
            let undecided = if moves == rules.area() { Verdict::Draw } else { Verdict::Pending };
            [undecided, Player::after(moves).other().into()]
        });
        Some(Self { rules, won, verdicts })
    }

    /// The verdict of a game of `moves` moves, if it is legal. The `last` move was made by the
    /// player who held `own` before it.
    #[inline(always)]
    pub fn verdict(&self, moves: usize, [own, other, last]: [CellSet; 3]) -> Option<Verdict> {
        let won = |cells: CellSet| self.won[usize::from(cells) % self.won.len()];
        let distinct = (own + other + last).count_ones() as usize == moves;
        (distinct && !won(own) && !won(other))
            .then(|| self.verdicts[moves][usize::from(won(own + last))])
    }

    #[inline(always)]
    fn line<'a>(&self, mut text: &'a [u8], style: &MoveStyle) -> Option<(Verdict, &'a [u8])> {
        let (mut own, mut other) = (0, 0);
        for moves in 1..=MAX_CELLS {
            let word = u64::from_le_bytes(*text.first_chunk()?);
            let Some(cell) = self.cell(word, style.middle, style.col) else {
                let last = self.cell(word, style.last, style.col)?;
                return Some((self.verdict(moves, [own, other, last])?, &text[style.last.len()..]));
            };
            (own, other, text) = (other, own + cell, &text[style.middle.len()..]);
        }
        None
    }

    /// The cell that `word` starts with, if it is on the board and is written like `model`.
    #[inline(always)]
    fn cell(&self, word: u64, model: &[u8], col: usize) -> Option<CellSet> {
        let mut padded = [0; 8];
        padded[..model.len()].copy_from_slice(model);
        // If the text fits the model, this leaves the values of the two digits and nothing else.
        let left = (word ^ u64::from_le_bytes(padded)) & u64::MAX >> (64 - 8 * model.len());
        let fits = left & !(0xff << 8 | 0xff << (8 * col)) == 0;
        let [row, col] = [1, col].map(|byte| usize::from(left.to_le_bytes()[byte]));
        (fits && row < self.rules.rows() && col < self.rules.cols())
            .then(|| 1 << (row * self.rules.cols() + col))
    }
}

impl Skim for Small {
    fn skim<'a>(&mut self, mut text: &'a [u8], verdicts: &mut Vec<Verdict>) -> &'a [u8] {
        while let Some((verdict, rest)) = match text {
            [b'[', _, _, _, b' ', ..] => self.line(&text[1..], &SPACED),
            [b'[', moves @ ..] => self.line(moves, &COMPACT),
            _ => None,
        } {
            verdicts.push(verdict);
            text = rest;
        }
        text
    }
}
