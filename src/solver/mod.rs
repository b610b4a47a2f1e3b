//! Perfect play. Everything comes down to one question: can this player, the attacker, force a win
//! by move n? `docs/solver.md` tells how the answers give a result.
//!
//! | Module | Job |
//! |---|---|
//! | `value` | The questions that give a result, and how they share the time |
//! | `analysis` | The questions that give the value and length of each move |
//! | `search` | Proof-number search, which answers one question |
//! | `position` | A position as the lines still open; each pruning, and why it is sound |
//! | `defence` | Line weights and pairings |
//! | `table` | The transposition table |
//! | `board` | Cells as bits; lines; symmetries |

#[cfg(feature = "cli")]
mod analysis;
mod board;
mod defence;
mod position;
mod search;
mod table;
#[cfg(all(test, feature = "server"))]
mod tests;
mod value;

use std::time::Duration;

#[cfg(feature = "cli")]
pub(crate) use analysis::{Analysis, Evaluation};
use board::BoardGeometry;
#[cfg(feature = "cli")]
pub(crate) use board::{MAX_CELLS, symmetries};
use search::ProofSearch;
use table::Transpositions;

use crate::game::{Game, Verdict};

/// Finds the result of a game under perfect play, on boards of up to 128 cells.
///
/// It remembers what it proves, so one solver is best kept for many games. Their rules may differ.
///
/// ```
/// use std::time::Duration;
/// use tictactoe_judge::{Game, Move, Rules, Solver, Verdict};
///
/// let mut solver = Solver::new(16 << 20);
/// let mut game = Game::new(Rules::CLASSIC);
/// game.play(Move::new(0, 0))?;
/// assert_eq!(solver.solve(&game, Duration::from_secs(60)), Some(Verdict::Draw));
/// game.play(Move::new(0, 1))?;
/// assert_eq!(solver.solve(&game, Duration::from_secs(60)), Some(Verdict::A));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    table: Transpositions,
    nodes: u64,
    progress: Box<dyn Fn(u64) + Send + Sync>,
    stopped: Box<dyn Fn() -> bool + Send + Sync>,
}

impl Solver {
    /// A solver whose table of positions starts small and grows, up to `table_bytes`.
    pub fn new(table_bytes: usize) -> Self {
        Self {
            table: Transpositions::new(table_bytes),
            nodes: 0,
            progress: Box::new(drop),
            stopped: Box::new(|| false),
        }
    }

    /// The result under perfect play: [`Verdict::A`], [`Verdict::B`] or [`Verdict::Draw`].
    ///
    /// It is `None` if `limit` runs out first, or the board is too large. A finished game gives its
    /// verdict on any board.
    pub fn solve(&mut self, game: &Game, limit: Duration) -> Option<Verdict> {
        value::solve(self.search(game, limit), game)
    }

    /// The positions searched so far, over all games.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Proves what it can of `game` and each legal move within `limit`.
    #[cfg(feature = "cli")]
    pub(crate) fn analyze(&mut self, game: &Game, limit: Duration) -> Analysis {
        analysis::analyze(self.search(game, limit), game, None)
    }

    /// Like [`Solver::analyze`], but it tells `listener` what is proven so far, as it goes.
    #[cfg(feature = "server")]
    pub(crate) fn analyze_aloud(
        &mut self,
        game: &Game,
        limit: Duration,
        mut listener: impl FnMut(&Analysis),
    ) {
        let analysis = analysis::analyze(self.search(game, limit), game, Some(&mut listener));
        listener(&analysis);
    }

    /// Has searches end as if time were up, once `stopped` holds. It is asked at every position.
    #[cfg(feature = "server")]
    pub(crate) fn stop_when(&mut self, stopped: impl Fn() -> bool + Send + Sync + 'static) {
        self.stopped = Box::new(stopped);
    }

    /// Has long searches call `progress` with [`Solver::nodes`], several times a second.
    #[cfg(feature = "cli")]
    pub(crate) fn watch(&mut self, progress: impl Fn(u64) + Send + Sync + 'static) {
        self.progress = Box::new(progress);
    }

    fn search(&mut self, game: &Game, limit: Duration) -> Option<ProofSearch<'_>> {
        Some(ProofSearch::new(self, BoardGeometry::new(game.rules())?, limit))
    }
}
