use crate::game::{Move, Player, Rules, Verdict};
use crate::judge::Judge;

/// A bit for each cell, and a mask for each way to win.
///
/// A player has won if `marks & mask == mask` for some mask. The masks are made once for a board.
/// Play stops at a win, so only the player who moved last needs testing.
///
/// Boards of up to 1,024 cells; one machine word up to 64. O(moves + masks × words) time.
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
        let marks: [u64; WORDS] = bits(self.rules, moves.iter().copied().rev().step_by(2));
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
