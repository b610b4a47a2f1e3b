//! Perfect play on 3x3.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use rand::prelude::*;

use crate::game::{Board, Game, Move, Player, Verdict};
use crate::solver::Solver;

/// Who can force a win. The solver is asked about each board only once.
pub(super) fn favourite(game: &Game) -> Option<Player> {
    static KNOWN: LazyLock<Mutex<(Solver, HashMap<Board, Verdict>)>> =
        LazyLock::new(|| (Solver::new(1 << 20), HashMap::new()).into());
    let (solver, known) = &mut *KNOWN.lock().expect("no search panics");
    let solve = || solver.solve(game, Duration::MAX).expect("3x3 is solved at once");
    known.entry(game.into()).or_insert_with(solve).winner()
}

/// The moves that keep the best result that the side to move can force.
pub(crate) fn best_moves(game: &Game) -> Vec<Move> {
    let best = favourite(game);
    game.legal_moves().filter(|&cell| favourite(&after(game, cell)) == best).collect()
}

/// The moves that win `game` at once.
pub(super) fn winning_moves(game: &Game) -> Vec<Move> {
    game.legal_moves().filter(|&cell| after(game, cell).line().is_some()).collect()
}

/// A move that wins at once, or else any that keeps the best result.
pub(crate) fn strong_move(game: &Game, random: &mut StdRng) -> Option<Move> {
    winning_moves(game).first().copied().or_else(|| best_moves(game).choose(random).copied())
}

/// A move that heads for a draw: if it can, it neither wins nor lets the other side win at once.
pub(crate) fn peaceful_move(game: &Game, random: &mut StdRng) -> Option<Move> {
    let mut moves = Vec::from_iter(game.legal_moves());
    moves.shuffle(random);
    moves.into_iter().min_by_key(|&cell| {
        let next = after(game, cell);
        next.line().is_some() || !winning_moves(&next).is_empty()
    })
}

/// `game`, with a legal move added.
pub(super) fn after(game: &Game, cell: Move) -> Game {
    let mut next = game.clone();
    next.play(cell).expect("the move is legal");
    next
}
