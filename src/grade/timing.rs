//! Timing a solution.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::games::GameSet;
use crate::judge::Solution;

/// Passes over a board's games are repeated until this much time has gone.
const PATIENCE: Duration = Duration::from_millis(50);

/// The time that `solution` takes over all of `games` that it supports, in its fastest pass.
pub(crate) fn total_time(solution: &Solution, games: &GameSet) -> Duration {
    let boards = games.boards().filter_map(|(rules, indices)| {
        let judge = solution.judge(rules).ok()?;
        let pass = || {
            let started = Instant::now();
            for index in indices.clone() {
                black_box(judge.verdict(black_box(games.get(index).moves)));
            }
            started.elapsed()
        };
        let (started, mut fastest) = (Instant::now(), pass());
        while started.elapsed() < PATIENCE {
            fastest = fastest.min(pass());
        }
        Some(fastest)
    });
    boards.sum()
}
