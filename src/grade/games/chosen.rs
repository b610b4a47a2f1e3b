//! Sets of games that the user chooses.

use super::positions::Positions;
use super::set::{GameSet, Sample};
use crate::cases::Case;
use crate::game::{Game, Player, Rules};
use crate::grade::test_set::Coverage;

impl GameSet {
    /// The legal games among `cases`.
    pub fn of_cases<'a>(cases: impl IntoIterator<Item = &'a Case>) -> Self {
        Self::collect(Coverage::Chosen, |set| set.push_cases(cases))
    }

    /// The 3x3 games among `cases`, and one game for each position.
    pub fn quick(cases: &[Case]) -> Self {
        Self::collect(Coverage::Chosen, |set| {
            set.push_cases(cases.iter().filter(|case| case.rules == Rules::CLASSIC));
            for game in Positions::a_game_each() {
                set.push(Sample::new(&game, Player::A));
            }
        })
    }

    fn push_cases<'a>(&mut self, cases: impl IntoIterator<Item = &'a Case>) {
        for game in cases.into_iter().flat_map(|case| Game::from_moves(case.rules, &case.moves)) {
            self.push(Sample::new(&game, Player::A));
        }
    }
}
