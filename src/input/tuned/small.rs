//! Boards of up to nine cells: a machine word for each move, and a table of won positions.

use crate::game::{Game, Player, Rules, Verdict};

/// The most cells. All moves but the last then fit in 64 bytes.
const CELLS: usize = 9;

/// The bytes that hold the longest line, with room to load a word at any move.
pub(super) type Window = [u8; 80];

/// Cells as bits: A's in the low half, and B's in the high half.
pub(super) type Marks = u32;

/// One way to write a move. In a word, the first byte of text is the lowest.
pub(super) struct Style {
    /// The bytes from one move to the next.
    pub stride: usize,
    /// The byte that holds the column. Byte 1 holds the row.
    pub col: usize,
    /// The move `[0,0]` in the middle of a game, and at its end.
    pub middle: u64,
    last: u64,
}

const COMPACT: Style =
    Style { stride: 6, col: 3, middle: word(b"[0,0],\0\0"), last: word(b"[0,0]]\n\0") };
const SPACED: Style =
    Style { stride: 8, col: 4, middle: word(b"[0, 0], "), last: word(b"[0, 0]]\n") };

const fn word(text: &[u8; 8]) -> u64 {
    u64::from_le_bytes(*text)
}

pub(super) struct Small {
    pub rules: Rules,
    /// For each set of cells, whether it holds a line.
    won: [bool; 1 << CELLS],
    /// The verdict after each number of moves, if the last of them does not win and if it does.
    verdicts: [[Verdict; 2]; CELLS + 1],
}

impl Small {
    /// Asks the referee about every set of cells.
    pub fn new(rules: Rules) -> Option<Self> {
        if rules.area() > CELLS {
            return None;
        }
        let mut game = Game::new(rules);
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

    /// Adds the verdicts of the lines that start `text`, and returns the text after them.
    pub fn skim<'a>(&self, text: &'a [u8], verdicts: &mut Vec<Verdict>) -> &'a [u8] {
        #[cfg(target_arch = "x86_64")]
        if let Some(rest) = super::avx2::skim(self, text, verdicts) {
            return rest;
        }
        self.skim_with(text, verdicts, |line, style| self.opening(line, style))
    }

    /// The same, where `opening` counts a line's moves but the last, and finds their marks.
    #[inline(always)]
    pub fn skim_with<'a>(
        &self,
        mut text: &'a [u8],
        verdicts: &mut Vec<Verdict>,
        opening: impl Fn(&Window, &Style) -> Option<(usize, Marks)>,
    ) -> &'a [u8] {
        while let Some(line @ [b'[', ..]) = text.first_chunk::<{ size_of::<Window>() }>() {
            let found = match line[4] {
                b' ' => opening(line, &SPACED).and_then(|start| self.ending(line, &SPACED, start)),
                _ => opening(line, &COMPACT).and_then(|start| self.ending(line, &COMPACT, start)),
            };
            let Some((verdict, len)) = found else { break };
            verdicts.push(verdict);
            text = &text[len..];
        }
        text
    }

    #[inline(always)]
    fn opening(&self, line: &Window, style: &Style) -> Option<(usize, Marks)> {
        let (mut played, mut marks) = (0, 0);
        while played < CELLS - 1
            && let Some(mark) = self.mark(line, style, played, style.middle)
        {
            (played, marks) = (played + 1, marks | mark);
        }
        Some((played, marks))
    }

    /// The verdict and the line's length, if a last move follows and the game is legal.
    #[inline(always)]
    fn ending(
        &self,
        line: &Window,
        style: &Style,
        (played, before): (usize, Marks),
    ) -> Option<(Verdict, usize)> {
        let after = before | self.mark(line, style, played, style.last)?;
        let won = |marks: Marks| {
            self.won[marks as usize % (1 << CELLS)]
                | self.won[(marks >> 16) as usize % (1 << CELLS)]
        };
        let distinct = ((after | after >> 16) as u16).count_ones() as usize == played + 1;
        let len = 1 + played * style.stride + style.col + "0]]\n".len();
        (distinct && !won(before))
            .then(|| (self.verdicts[played + 1][usize::from(won(after))], len))
    }

    /// The mark of the move after `played` others, if it is on the board and written like `shape`.
    #[inline(always)]
    fn mark(&self, line: &Window, style: &Style, played: usize, shape: u64) -> Option<Marks> {
        let text = word(line.get(1 + played * style.stride..)?.first_chunk()?);
        let used = u64::MAX >> (shape.leading_zeros() / 8 * 8);
        // Where the text fits the shape, this leaves the two digits' values and nothing else.
        let left = (text ^ shape) & used;
        let [row, col] = [1, style.col].map(|byte| usize::from((left >> (8 * byte)) as u8));
        let fits = left & !(0xff << 8 | 0xff << (8 * style.col)) == 0;
        (fits && row < self.rules.rows() && col < self.rules.cols())
            .then(|| 1 << (row * self.rules.cols() + col + 16 * (played % 2)))
    }
}
