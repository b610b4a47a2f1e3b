//! Boards of up to 64 by 64: a machine word for each row of each player's marks.

use super::skim::Skim;
use crate::game::{Player, Rules, Verdict};

pub(super) struct Large {
    rules: Rules,
    /// For each row, the columns that A holds and that B holds.
    rows: Vec<[u64; 2]>,
}

impl Large {
    pub fn new(rules: Rules) -> Option<Self> {
        (rules.rows().max(rules.cols()) <= 64)
            .then(|| Self { rules, rows: vec![[0; 2]; rules.rows()] })
    }

    /// The verdict of the line that starts `text`, and the text after it.
    fn line<'a>(&mut self, text: &'a [u8]) -> Option<(Verdict, &'a [u8])> {
        match text {
            [b'[', b'[', _, b',', b' ', ..] | [b'[', b'[', _, _, b',', b' ', ..] => {
                self.moves(&text[2..], *b", ", *b"], [")
            }
            [b'[', b'[', rest @ ..] => self.moves(rest, *b",", *b"],["),
            _ => None,
        }
    }

    /// Plays from the first row's digits. A `comma` parts a row from its column, and a `joint`
    /// parts that from the next row.
    fn moves<'a, const C: usize, const J: usize>(
        &mut self,
        mut text: &'a [u8],
        comma: [u8; C],
        joint: [u8; J],
    ) -> Option<(Verdict, &'a [u8])> {
        self.rows.fill([0; 2]);
        let mut played = 0;
        loop {
            let (row, rest) = number(text)?;
            let (col, rest) = number(rest.strip_prefix(&comma)?)?;
            let [a, b] = *self.rows.get(row)?;
            if col >= self.rules.cols() || (a | b) >> col & 1 == 1 {
                return None;
            }
            let Some(next) = rest.strip_prefix(&joint) else {
                return Some((self.last_move(played, row, col)?, rest.strip_prefix(b"]]\n")?));
            };
            self.rows[row][played % 2] |= 1 << col;
            (text, played) = (next, played + 1);
        }
    }

    /// The verdict after a last move on a free cell, unless the game was already over.
    fn last_move(&mut self, played: usize, row: usize, col: usize) -> Option<Verdict> {
        let can_be_won = played + 1 >= 2 * self.rules.k() - 1;
        if can_be_won && (self.has_line(Player::A) || self.has_line(Player::B)) {
            return None;
        }
        let player = Player::after(played);
        self.rows[row][player as usize] |= 1 << col;
        Some(if can_be_won && self.has_line(player) {
            player.into()
        } else if played + 1 == self.rules.area() {
            Verdict::Draw
        } else {
            Verdict::Pending
        })
    }

    /// Whether `player` has k in a row. Sliding the next k - 1 rows under a row leaves a bit set
    /// where a line starts in it.
    fn has_line(&self, player: Player) -> bool {
        let marks = |row: usize| self.rows.get(row).map_or(0, |row| row[player as usize]);
        (0..self.rows.len()).any(|top| {
            let [mut across, mut down, mut right, mut left] = [marks(top); 4];
            for step in 1..self.rules.k() {
                let below = marks(top + step);
                across &= across >> 1;
                down &= below;
                right &= below >> step;
                left &= below << step;
            }
            across | down | right | left != 0
        })
    }
}

impl Skim for Large {
    fn skim<'a>(&mut self, mut text: &'a [u8], verdicts: &mut Vec<Verdict>) -> &'a [u8] {
        while let Some((verdict, rest)) = self.line(text) {
            verdicts.push(verdict);
            text = rest;
        }
        text
    }
}

/// The number of one or two digits that starts `text`. It has no branch on which: a processor
/// could not predict one.
#[inline]
fn number(text: &[u8]) -> Option<(usize, &[u8])> {
    let [first, second] = text.first_chunk()?.map(|byte| usize::from(byte.wrapping_sub(b'0')));
    let long = second < 10;
    let value = std::hint::select_unpredictable(long, 10 * first + second, first);
    (first < 10).then(|| (value, &text[1 + usize::from(long)..]))
}
