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
