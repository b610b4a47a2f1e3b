//! Making sets of games: all of them where that is feasible, else the telling ones.

use super::builder::GameBuilder;
use super::positions::Positions;
use super::set::{GameSet, Sample};
use crate::game::{Player, Rules};
use crate::grade::test_set::Coverage;

impl GameSet {
    /// Every game under `rules`, or a sample if they are too many.
    pub fn for_board(rules: Rules, seed: u64) -> Self {
        Self::every(rules).unwrap_or_else(|| Self::sampled(rules, seed))
    }

    /// Every legal game under `rules`, finished or not, unless they are too many.
    pub fn every(rules: Rules) -> Option<Self> {
        // A solution may spend a step on each cell of each game.
        let limit = 10_000_000 / rules.area();
        // No game ends before move 2k - 1, which rules out most boards at once.
        let at_least =
            (1..=rules.area()).rev().take(2 * rules.k() - 1).fold(1, usize::saturating_mul);
        if at_least > limit {
            return None;
        }
        Some(Self::of_positions(rules, &Positions::new(rules, limit)?))
    }

    /// Built and random games under `rules`: fewer on a larger board, so that the work is level.
    pub fn sampled(rules: Rules, seed: u64) -> Self {
        let games = (2_000_000 / rules.area()).min(20_000);
        Self::built(rules, seed, |builder| {
            builder.lines(games.div_ceil(8)).oddities().random(games)
        })
    }

    /// A few built games of about 2k moves, for timing.
    #[cfg(feature = "cli")]
    pub fn short(rules: Rules, seed: u64) -> Self {
        Self::built(rules, seed, |builder| drop(builder.lines(4)))
    }

    /// The games that `build` makes, and each as it stood a move before its end.
    fn built(rules: Rules, seed: u64, build: impl FnOnce(GameBuilder)) -> Self {
        Self::collect(Coverage::Sampled, |set| {
            build(GameBuilder::new(rules, seed, &mut |game| {
                if game.undo().is_some() {
                    set.push(Sample::new(game, Player::A));
                    game.redo();
                }
                set.push(Sample::new(game, Player::A));
            }));
        })
    }
}
