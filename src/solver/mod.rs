//! Perfect play.

mod board;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use board::{Cells, each, set};
pub(crate) use board::{MAX_CELLS, symmetries};

use crate::game::{Game, Move, Player, Rules, Verdict};

/// Finds the result of a game under perfect play.
pub struct Solver {
    table: HashMap<(Rules, Cells, Cells), i16>,
    capacity: usize,
    nodes: Arc<AtomicU64>,
}

/// What is proven of a position, and of each move from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Analysis {
    /// The result under perfect play.
    pub value: Option<Verdict>,
    /// One for each legal move, in reading order.
    pub moves: Vec<Evaluation>,
}

/// What is proven of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Evaluation {
    pub cell: Move,
    /// The result under perfect play after the move.
    pub value: Option<Verdict>,
    /// The moves left in the game, this one included, if the winner hurries and the loser delays.
    pub plies: Option<usize>,
}

impl Solver {
    /// A solver whose table grows as needed, up to `table_bytes`.
    pub fn new(table_bytes: usize) -> Self {
        Self { table: HashMap::new(), capacity: table_bytes / 192, nodes: Arc::default() }
    }

    /// The positions searched so far, over all games.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }

    /// Reads [`Solver::nodes`] from another thread, while a search runs.
    pub(crate) fn watch(&self) -> impl Fn() -> u64 + Clone + Send + Sync + use<> {
        let nodes = Arc::clone(&self.nodes);
        move || nodes.load(Ordering::Relaxed)
    }

    /// The result under perfect play, or `None` if time ran out or the board is too large.
    pub fn solve(&mut self, game: &Game, limit: Duration) -> Option<Verdict> {
        Some(self.result(game, Instant::now(), limit)?.0)
    }

    /// Proves what it can of `game` and each legal move within `limit`.
    pub(crate) fn analyze(&mut self, game: &Game, limit: Duration) -> Analysis {
        let start = Instant::now();
        let value = self.solve(game, limit);
        let mut next = game.clone();
        let moves = game.legal_moves().map(|cell| {
            next.play(cell).expect("the move is legal");
            let result = self.result(&next, start, limit);
            next.undo();
            let (value, end) = result.unzip();
            Evaluation { cell, value, plies: end.map(|end| end - game.moves().len()) }
        });
        Analysis { value, moves: moves.collect() }
    }

    fn result(&mut self, game: &Game, start: Instant, limit: Duration) -> Option<(Verdict, usize)> {
        let rules = game.rules();
        let Some(mover) = game.to_move() else { return Some((game.verdict(), game.moves().len())) };
        if rules.area() > MAX_CELLS {
            return None;
        }
        let lines = Vec::from_iter(rules.lines().map(|line| set(rules, line.cells())));
        let marks = |player: Player| {
            set(rules, rules.cells().filter(|&cell| game.owner(cell) == Some(player)))
        };
        let marks = [marks(mover), marks(mover.other())];
        let score = self.score(rules, &lines, marks, &|| start.elapsed() < limit)?;
        let winner = if score > 0 { mover } else { mover.other() };
        Some(match score {
            0 => (Verdict::Draw, rules.area()),
            _ => (winner.into(), 1000 - score.unsigned_abs() as usize),
        })
    }

    fn score(
        &mut self,
        rules: Rules,
        lines: &[Cells],
        [mine, theirs]: [Cells; 2],
        in_time: &dyn Fn() -> bool,
    ) -> Option<i16> {
        let free = !(mine | theirs) & Cells::MAX >> (MAX_CELLS - rules.area());
        if lines.iter().any(|line| line & !theirs == 0) {
            return Some((mine | theirs).count_ones() as i16 - 1000);
        }
        if let Some(&score) = self.table.get(&(rules, mine, theirs)) {
            return Some(score);
        }
        self.nodes.fetch_add(1, Ordering::Relaxed);
        in_time().then_some(())?;
        let mut best = None;
        for cell in each(free) {
            best =
                best.max(Some(-self.score(rules, lines, [theirs, mine | 1 << cell], in_time)?));
        }
        if self.table.len() < self.capacity {
            self.table.insert((rules, mine, theirs), best.unwrap_or(0));
        }
        Some(best.unwrap_or(0))
    }
}
