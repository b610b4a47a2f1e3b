//! Looking back over a game, for the moves that changed its result.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::{Clock, Tactics};
use crate::game::{Game, Move, Player, Verdict};
use crate::solver::Solver;

/// A move that changed the result under perfect play, which is always for the worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Change {
    /// Its place in the game, from 1.
    pub number: usize,
    #[serde(rename = "move")]
    pub cell: Move,
    pub before: Verdict,
    pub after: Verdict,
}

/// What is proven of a game's past.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Review {
    /// In the order of play, so the last is the move that decided the game.
    pub changes: Vec<Change>,
    /// How many of the first moves could not be judged, for lack of time or because their order is
    /// made up. They may hold more changes.
    pub unjudged: usize,
}

impl Review {
    /// Works back from the last move, since later positions are easier to solve.
    pub fn of(solver: &mut Solver, game: &Game, time: Duration) -> Self {
        let clock = Clock::start(time);
        let mut game = game.clone();
        let mut review = Self { changes: Vec::new(), unjudged: game.moves().len() };
        let mut later = value(solver, &game, clock);
        while let Some(after) = later
            && clock.is_running()
            && game.last_move().is_some()
            && let Some(cell) = game.undo()
        {
            later = value(solver, &game, clock);
            let Some(before) = later else { break };
            if before != after {
                review.changes.insert(0, Change { number: review.unjudged, cell, before, after });
            }
            review.unjudged -= 1;
        }
        review
    }
}

/// The result under perfect play, if a search or a look at the threats proves it.
pub(super) fn value(solver: &mut Solver, game: &Game, clock: Clock) -> Option<Verdict> {
    solver.solve(game, clock.left()).or_else(|| Tactics::of(game).value())
}

impl Change {
    /// Who made the move.
    pub fn player(self) -> Player {
        Player::after(self.number - 1)
    }
}

/// What the move did to its player: `turned a draw into a loss`.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [before, after] = [self.before, self.after].map(|value| match value.winner() {
            None => "draw",
            Some(winner) if winner == self.player() => "win",
            Some(_) => "loss",
        });
        write!(f, "turned a {before} into a {after}")
    }
}
