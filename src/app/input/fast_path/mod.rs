//! The fast path, for logs of millions of games: verdicts straight from compact JSON lines.
//!
//! It takes only legal games, one a line, written as `[[0,0],[1,1]]` or `[[0, 0], [1, 1]]`. At any
//! other line it stops and leaves the general reader to go on, so it has no messages of its own.
//!
//! Later moves never undo a line. So a game is legal if its cells are distinct and nobody had won
//! before the last move, and no earlier position needs a look. Nothing is allocated for a game.
//!
//! The test for a win is this module's own, and not the referee's:
//!
//! - On up to nine cells ([`small`]), it is a table of every set of cells, which the referee fills in
//!   at the start.
//! - On larger boards ([`large`]), each row is a word of bits. Shifting and masking k rows leaves a
//!   bit where a line starts.
//!
//! Tests hold the two equal. On six small boards, each way must give the referee's answer for every
//! move, legal or not, from every position (below). On larger ones, seeded random logs, damaged and
//! cut into pieces, must read the same by both paths (`tests/properties.rs`). The fuzzer checks that
//! on any bytes.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod large;
mod skim;
mod small;

use large::Large;
use skim::Skim;
use small::Small;

use crate::game::{Rules, Verdict};

/// The ways that suit a board and this processor, fastest first. `TTT_NO_AVX512` leaves out the
/// vector way, so that the scalar one can be timed on any machine.
pub(super) struct FastPath(Vec<Box<dyn Skim>>);

impl FastPath {
    pub fn new(rules: Rules) -> Self {
        let mut ways: Vec<Box<dyn Skim>> = Vec::new();
        if let Some(small) = Small::new(rules) {
            #[cfg(target_arch = "x86_64")]
            if std::env::var_os("TTT_NO_AVX512").is_none() {
                ways.extend(avx512::Vector::new(&small).map(|way| Box::new(way) as _));
            }
            ways.push(Box::new(small));
        } else if let Some(large) = Large::new(rules) {
            ways.push(Box::new(large));
        }
        Self(ways)
    }

    /// Adds the verdicts of the lines that start `text`, and returns the length of those lines.
    pub fn skim(&mut self, text: &[u8], verdicts: &mut Vec<Verdict>) -> usize {
        text.len() - self.0.iter_mut().fold(text, |rest, way| way.skim(rest, verdicts)).len()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::{Game, Move};

    /// Each way alone, so that none is hidden by a faster one.
    fn ways(rules: Rules) -> Vec<Box<dyn Skim>> {
        let mut ways = FastPath::new(rules).0;
        ways.push(Box::new(Large::new(rules).unwrap()));
        ways
    }

    /// Tries every cell, and some off the board, after every position that `game` can reach.
    fn assert_takes_just_the_legal(
        game: &mut Game,
        ways: &mut [Box<dyn Skim>],
        seen: &mut HashSet<String>,
    ) {
        let rules = game.rules();
        if !seen.insert(game.to_string()) {
            return;
        }
        let outside = [[rules.rows() as i32, 0], [0, rules.cols() as i32]].map(Move::from);
        for cell in rules.cells().chain(outside) {
            let compact = Move::list(&[game.moves(), &[cell]].concat());
            let expected = Vec::from_iter(game.play(cell).ok().map(Verdict::from));
            for line in [compact.replace(',', ", "), compact] {
                let text = format!("{line}\n{:256}", "");
                for way in ways.iter_mut() {
                    let mut verdicts = Vec::new();
                    let taken = text.len() - way.skim(text.as_bytes(), &mut verdicts).len();
                    assert_eq!(
                        (&verdicts, taken),
                        (&expected, expected.len() * (line.len() + 1)),
                        "{line}"
                    );
                }
            }
            if !expected.is_empty() {
                assert_takes_just_the_legal(game, ways, seen);
                game.undo();
            }
        }
    }

    #[test]
    fn each_way_takes_every_legal_move_of_a_tiny_board_and_no_other() {
        assert_on_boards(&[(2, 3, 2), (1, 1, 1)]);
    }

    #[test]
    #[ignore = "slow: every move from every position"]
    fn each_way_takes_every_legal_move_of_a_small_board_and_no_other() {
        assert_on_boards(&[(3, 3, 3), (3, 3, 2), (2, 4, 3), (1, 7, 3), (7, 1, 4), (1, 1, 1)]);
    }

    fn assert_on_boards(boards: &[(usize, usize, usize)]) {
        for &(rows, cols, k) in boards {
            let rules = Rules::new(rows, cols, k).unwrap();
            assert_takes_just_the_legal(
                &mut Game::new(rules),
                &mut ways(rules),
                &mut HashSet::new(),
            );
        }
    }

    #[test]
    fn a_change_to_any_one_byte_of_a_line_stops_each_way() {
        let compact = "[[0,0],[1,1],[2,0],[1,0],[1,2],[2,1],[0,1],[0,2],[2,2]]\n";
        for line in [compact.to_owned(), compact.replace(',', ", ")] {
            for mut way in ways(Rules::CLASSIC) {
                for (at, flip) in
                    (0..line.len()).flat_map(|at| (1..=u8::MAX).map(move |flip| (at, flip)))
                {
                    let mut text = format!("{line:400}").into_bytes();
                    text[at] ^= flip;
                    assert_eq!(way.skim(&text, &mut Vec::new()), text);
                }
            }
        }
    }
}
