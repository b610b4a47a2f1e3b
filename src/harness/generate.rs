//! Making sets of games: all of them where that is feasible, else the telling ones.

use std::collections::HashSet;

use super::builder::Builder;
use super::positions::Positions;
use super::set::{Coverage, GameSet, Problem};
use crate::cases::Case;
use crate::game::{Game, Move, Rules};

/// The sizes tried for 348 beyond 3: odd and even, either side of a word's width, and the limit.
const DESIGN_SIZES: [usize; 17] = [4, 5, 6, 7, 8, 9, 10, 15, 16, 31, 32, 33, 63, 64, 65, 99, 100];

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
        Self::collect(Problem::FindWinner, Coverage::Sampled, |set| {
            Builder::new(set, rules, seed).lines(games.div_ceil(8)).oddities().random(games);
        })
    }

    /// A few built games of about 2k moves, for timing.
    pub fn short(rules: Rules, seed: u64) -> Self {
        Self::collect(Problem::FindWinner, Coverage::Sampled, |set| {
            Builder::new(set, rules, seed).lines(4);
        })
    }

    /// The games for 348. Each call's result is checked, so finished games cover the unfinished.
    /// With `exhaust`, n = 2 and 3 get every game; else they are sampled like the rest.
    pub fn design(seed: u64, exhaust: bool) -> Self {
        Self::collect(Problem::Design, Coverage::Sampled, |set| {
            for n in [2, 3].into_iter().chain(DESIGN_SIZES) {
                let rules = Rules::new(n, n, n).expect("the sizes are within the limit");
                if exhaust && n <= 3 {
                    explore(&mut Game::new(rules), &mut |game| {
                        if game.to_move().is_none() {
                            set.push(game);
                        }
                        true
                    });
                } else {
                    Builder::new(set, rules, seed)
                        .lines(n)
                        .oddities()
                        .random(5_000_usize.div_ceil(n * n));
                }
            }
        })
    }

    /// The legal games among `cases`.
    pub fn of_cases<'a>(problem: Problem, cases: impl IntoIterator<Item = &'a Case>) -> Self {
        Self::collect(problem, Coverage::Chosen, |set| set.push_cases(cases))
    }

    /// The 3x3 games among `cases`, and one game for each position.
    pub fn quick(cases: &[Case]) -> Self {
        Self::collect(Problem::FindWinner, Coverage::Chosen, |set| {
            set.push_cases(cases.iter().filter(|case| case.rules == Rules::CLASSIC));
            let mut seen = HashSet::new();
            explore(&mut Game::new(Rules::CLASSIC), &mut |game| {
                let new = seen
                    .insert(Vec::from_iter(Rules::CLASSIC.cells().map(|cell| game.owner(cell))));
                if new {
                    set.push(game);
                }
                new
            });
        })
    }

    fn push_cases<'a>(&mut self, cases: impl IntoIterator<Item = &'a Case>) {
        for game in cases.into_iter().flat_map(|case| Game::from_moves(case.rules, &case.moves)) {
            self.push(&game);
        }
    }
}

/// Visits each way that `game` can go on, depth first, and goes deeper where `visit` says so.
fn explore(game: &mut Game, visit: &mut impl FnMut(&Game) -> bool) {
    let rules = game.rules();
    for row in 0..rules.rows() as i32 {
        for col in 0..rules.cols() as i32 {
            if game.play(Move::new(row, col)).is_ok() {
                if visit(game) && game.to_move().is_some() {
                    explore(game, visit);
                }
                game.undo();
            }
        }
    }
}
