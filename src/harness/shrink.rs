//! Cutting a failing game down to the moves that matter.

use super::set::Sample;
use crate::game::{Game, Move, Player, Rules};

/// Each try may start a process, so shrinking stops once this many have been in vain.
const MOST_TRIES: usize = 60;

/// Offers `fails` ever shorter legal games, made by cutting stretches out of `moves`. If one still
/// fails, `fails` says after how many moves, and shrinking goes on from there.
pub(super) fn shrink(
    rules: Rules,
    first: Player,
    mut moves: Vec<Move>,
    mut fails: impl FnMut(Sample) -> Option<usize>,
) {
    let mut game = Game::new(rules);
    let mut tries = 0;
    // Cutting an even number of moves leaves each of the rest with its player.
    let mut cut = moves.len().next_power_of_two();
    while cut >= 2 {
        let mut at = 0;
        while at < moves.len() && tries < MOST_TRIES {
            let shorter = [&moves[..at], moves.get(at + cut..).unwrap_or_default()].concat();
            let legal = !shorter.is_empty() && game.replay(&shorter).is_ok();
            match legal.then(|| fails(Sample::new(&game, first))).flatten() {
                Some(played) => moves = shorter[..played].to_vec(),
                None => (at, tries) = (at + cut / 2, tries + usize::from(legal)),
            }
        }
        cut /= 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The columns left of a game along one row, which fails while it has all of `needed`, and the
    /// number of tries that took.
    fn shrunk(length: i32, needed: &[i32]) -> (Vec<i32>, usize) {
        let (mut left, mut tries) = (Vec::from_iter(0..length), 0);
        let moves = left.iter().map(|&col| Move::new(0, col)).collect();
        shrink(Rules::new(1, 1000, 5).unwrap(), Player::A, moves, |game| {
            tries += 1;
            let cols = Vec::from_iter(game.moves.iter().map(|cell| cell.col));
            assert!(
                !cols.is_empty()
                    && game.moves.iter().zip(0..).all(|(cell, turn)| cell.col % 2 == turn % 2)
            );
            needed.iter().all(|col| cols.contains(col)).then(|| {
                left = cols;
                left.len()
            })
        });
        (left, tries)
    }

    #[test]
    fn only_the_moves_that_matter_are_left_each_with_its_player() {
        assert_eq!(shrunk(40, &[10, 33]).0, [10, 33]);
        assert_eq!(shrunk(9, &[0]).0, [0]);
        assert_eq!(shrunk(4, &[2, 3]).0, [2, 3]);
    }

    #[test]
    fn a_game_that_cannot_shrink_costs_a_bounded_number_of_tries() {
        let all = Vec::from_iter(0..200);
        assert_eq!(shrunk(200, &all), (all, MOST_TRIES));
        // Each of four moves starts a cut of two, and the last two can go as a cut of four.
        assert_eq!(shrunk(4, &[0, 1, 2, 3]).1, 4 + 1);
    }
}
