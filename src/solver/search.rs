//! Depth-first proof-number search.
//!
//! Each position has two costs: estimates of the work needed to prove that the mover succeeds, and
//! that the opponent does. The mover needs just one good move, so the first is the least of the
//! moves' costs. The opponent must answer every move, so the second is their sum. The search works
//! on the mover's cheapest move, and stays in it until another looks much cheaper.

use std::time::{Duration, Instant};

use super::Solver;
use super::board::BoardGeometry;
use super::defence::FULL_WEIGHT;
use super::position::{ATTACKER, CandidateMove, DEFENDER, Role, SearchPosition};
use super::table::Costs;
use crate::game::{Game, Player};

/// The cost of proving what is false.
const IMPOSSIBLE: u32 = u32::MAX;

/// The positions between two reports of progress.
const REPORT_EVERY: u64 = 1 << 12;

/// A solver at work on one board, against the clock.
pub(super) struct ProofSearch<'a> {
    solver: &'a mut Solver,
    board: BoardGeometry,
    start: Instant,
    limit: Duration,
    /// The count of nodes at which the present question is put aside.
    pause_at: u64,
}

impl<'a> ProofSearch<'a> {
    pub fn new(solver: &'a mut Solver, board: BoardGeometry, limit: Duration) -> Self {
        Self { solver, board, start: Instant::now(), limit, pause_at: 0 }
    }

    pub fn in_time(&self) -> bool {
        self.start.elapsed() < self.limit && !(self.solver.stopped)()
    }

    /// Whether `player` can force a win of the unfinished `game` by move number `end`.
    ///
    /// It gives up after `allowance` positions. Asked again, it goes on from what the table holds.
    /// What needs no search is answered even when time is up.
    pub fn wins(
        &mut self,
        game: &Game,
        player: Player,
        end: usize,
        allowance: u64,
    ) -> Option<bool> {
        let Some(position) = SearchPosition::new(&self.board, game, player, end) else {
            return Some(false);
        };
        self.pause_at = self.solver.nodes + allowance;
        let costs = self.explore(position, [IMPOSSIBLE; 2]);
        costs.contains(&0).then_some(costs[ATTACKER] == 0)
    }

    /// Searches until one of the position's costs reaches its bound, and returns them.
    fn explore(&mut self, mut position: SearchPosition, bounds: Costs) -> Costs {
        let before = self.solver.nodes;
        self.solver.nodes += 1;
        if self.solver.nodes.is_multiple_of(REPORT_EVERY) {
            (self.solver.progress)(self.solver.nodes);
        }
        if let Some(role) = position.settle() {
            return proven(role);
        }
        let key = position.key(&self.board);
        let costs = match self.solver.table.get(key) {
            Some(costs) if reached(costs, bounds) => return costs,
            None if position.has_pairing() => proven(DEFENDER),
            _ => self.expand(&position, bounds),
        };
        self.solver.table.put(key, costs, self.solver.nodes - before);
        costs
    }

    fn expand(&mut self, position: &SearchPosition, bounds: Costs) -> Costs {
        let (mover, opponent) = (position.mover(), 1 - position.mover());
        let moves = position.candidates();
        let mut children = guesses(position, &moves);
        loop {
            let (mut best, mut second) = (0, IMPOSSIBLE);
            let mut costs = proven(opponent);
            for (at, child) in children.iter().enumerate() {
                if child[mover] == 0 {
                    return *child;
                }
                second = second.min(child[mover].max(costs[mover]));
                if child[mover] < costs[mover] {
                    (best, costs[mover]) = (at, child[mover]);
                }
                costs[opponent] =
                    costs[opponent].saturating_add(child[opponent]).min(IMPOSSIBLE - 1);
            }
            if reached(costs, bounds) || self.solver.nodes >= self.pause_at || !self.in_time() {
                return costs;
            }
            let mut inner = bounds;
            inner[mover] = bounds[mover].min(second.saturating_mul(2));
            inner[opponent] = bounds[opponent] - (costs[opponent] - children[best][opponent]);
            let mut child = position.clone();
            child.play(moves[best].cell);
            children[best] = self.explore(child, inner);
        }
    }
}

fn proven(role: Role) -> Costs {
    let mut costs = [IMPOSSIBLE; 2];
    costs[role] = 0;
    costs
}

fn reached(costs: Costs, bounds: Costs) -> bool {
    costs[DEFENDER] >= bounds[DEFENDER] || costs[ATTACKER] >= bounds[ATTACKER]
}

/// The costs of moves not yet searched. They steer the search, and cannot change its answer.
///
/// The defence looks harder the more potential the attacker has, and a move looks worse the
/// further it lags behind the most urgent. The exponents are tuned for the fewest positions.
fn guesses(position: &SearchPosition, moves: &[CandidateMove]) -> Vec<Costs> {
    let (mover, potential) = (position.mover(), position.potential());
    let guess = |candidate: &CandidateMove| {
        let (own, best) = (candidate.weights[ATTACKER], moves[0].weights[ATTACKER]);
        // The potential after the attacker's next move, and how much a move's lag counts.
        let (danger, lag_exponent) =
            if mover == ATTACKER { (potential + own, 20) } else { (potential - own + best, 8) };
        let lag = moves[0].urgency() as f32 / candidate.urgency() as f32;
        let mut costs = [1.0; 2];
        costs[DEFENDER] = (danger as f32 / FULL_WEIGHT as f32 / 2.0).powi(5).min(1e5);
        costs[mover] *= lag.powi(lag_exponent).min(1e4);
        // Never 0, which is a proof, and small enough for a whole board of them to add up.
        costs.map(|cost| (8.0 * cost).min(1e7) as u32 + 1)
    };
    moves.iter().map(guess).collect()
}
