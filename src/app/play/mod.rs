//! Bots, and tips for people. They sit on the solver, and claim only what is proven.

mod bot;
mod review;
mod tactics;
#[cfg(test)]
mod tests;
mod tips;

use std::time::{Duration, Instant};

pub(crate) use bot::{Choice, Level, analyze, best, choose};
pub(crate) use review::{Change, Review};
pub(crate) use tactics::{Reason, Tactics};
pub(crate) use tips::Coach;

use crate::game::{Game, Move};

/// A time limit that several searches share.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    start: Instant,
    limit: Duration,
}

impl Clock {
    pub fn start(limit: Duration) -> Self {
        Self { start: Instant::now(), limit }
    }

    pub fn left(self) -> Duration {
        self.limit.saturating_sub(self.start.elapsed())
    }

    fn is_running(self) -> bool {
        !self.left().is_zero()
    }
}

/// `game` with a legal move added.
fn after(game: &Game, cell: Move) -> Game {
    let mut game = game.clone();
    game.play(cell).expect("the move is legal");
    game
}
