//! Sharing time among questions.
//!
//! Nobody knows in advance which are hard. So they take turns, in rounds whose allowance of
//! positions doubles: a hard one delays an easy one only in proportion to the easy one's own cost.

use super::search::ProofSearch;
use crate::game::{Game, Player, Verdict};

/// The value of `game`. Without a search, only a finished game has one.
pub(super) fn solve(search: Option<ProofSearch>, game: &Game) -> Option<Verdict> {
    let mut wins = Wins::new(game);
    in_rounds(search, |search, allowance| {
        wins.seek(search, game, allowance);
        wins.value().is_some()
    });
    wins.value()
}

/// Runs `round` with a growing allowance, until it says that it is done or time is up.
pub(super) fn in_rounds(
    search: Option<ProofSearch>,
    mut round: impl FnMut(&mut ProofSearch, u64) -> bool,
) {
    let Some(mut search) = search else { return };
    let mut allowance = 16;
    while !round(&mut search, allowance) && search.in_time() {
        allowance *= 2;
    }
}

/// Whether each player can force a win, as far as that is known.
pub(super) struct Wins(pub [Option<bool>; 2]);

impl Wins {
    /// What the referee knows.
    pub fn new(game: &Game) -> Self {
        let over = game.to_move().is_none();
        Self([Verdict::A, Verdict::B].map(|win| over.then(|| game.verdict() == win)))
    }

    pub fn value(&self) -> Option<Verdict> {
        match self.0 {
            [Some(true), _] => Some(Verdict::A),
            [_, Some(true)] => Some(Verdict::B),
            [Some(false), Some(false)] => Some(Verdict::Draw),
            _ => None,
        }
    }

    pub fn seek(&mut self, search: &mut ProofSearch, game: &Game, allowance: u64) {
        let mover = Player::after(game.moves().len());
        for player in [mover, mover.other()] {
            if self.value().is_none() && self.0[player as usize].is_none() {
                self.0[player as usize] = search.wins(game, player, game.rules().area(), allowance);
            }
            if self.0[player as usize] == Some(true) {
                self.0[player.other() as usize] = Some(false);
            }
        }
    }
}
