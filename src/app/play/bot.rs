//! Choosing a move.

use std::cmp::Reverse;
use std::time::Duration;

use rand::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Clock, Tactics, after};
use crate::game::{Game, Move, Player, Verdict};
use crate::solver::{Analysis, Evaluation, Solver};

/// How well a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Level {
    /// Takes a win, and otherwise plays anywhere
    Easy,
    /// Wins, blocks and builds lines, but does not look for forks
    Medium,
    /// Never loses a game that can be held, where it can search to the end in time
    #[default]
    Perfect,
}

/// A bot's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub cell: Move,
    /// Whether it is proven that no move is better. Only [`Level::Perfect`] looks for a proof.
    pub perfect: bool,
}

/// How many of the most promising cells [`Level::Medium`] picks from.
const MEDIUM_CHOICES: usize = 5;

/// How many of the most promising cells are tried for safety, when the search proves too little.
const GUESSES: usize = 32;

/// The move of a bot that may think for about `time`, or `None` if the game is over.
pub(crate) fn choose(
    solver: &mut Solver,
    game: &Game,
    level: Level,
    time: Duration,
    rng: &mut impl Rng,
) -> Option<Choice> {
    game.to_move()?;
    let (cells, perfect) = shortlist(solver, game, level, Clock::start(time));
    Some(Choice { cell: *cells.choose(rng)?, perfect })
}

/// Every move that the bot may make, and whether they are proven perfect.
pub(super) fn shortlist(
    solver: &mut Solver,
    game: &Game,
    level: Level,
    clock: Clock,
) -> (Vec<Move>, bool) {
    let tactics = Tactics::of(game);
    let (wins, blocks) = (&tactics.own.wins, &tactics.theirs.wins);
    let free = || Vec::from_iter(game.legal_moves());
    match level {
        _ if !wins.is_empty() => (wins.clone(), level == Level::Perfect),
        Level::Easy => (free(), false),
        Level::Medium if !blocks.is_empty() => (blocks.clone(), false),
        Level::Medium => (most_promising(&tactics, free(), MEDIUM_CHOICES), false),
        Level::Perfect if !blocks.is_empty() => (trickiest(solver, game, blocks, clock), true),
        Level::Perfect if !tactics.forks().is_empty() => (tactics.forks(), true),
        Level::Perfect => {
            let analysis = solver.analyze(game, clock.left().mul_f64(0.7));
            let (moves, proven) = best(&analysis, Player::after(game.moves().len()));
            let cells = Vec::from_iter(moves.iter().map(|evaluation| evaluation.cell));
            if proven {
                let cells = most_promising(&tactics, cells, usize::MAX);
                (trickiest(solver, game, &cells, clock), true)
            } else {
                (safest(&tactics, &most_promising(&tactics, cells, GUESSES), clock), false)
            }
        }
    }
}

/// The solver's analysis, and where that has gaps, what wins and forks prove on any board.
pub(crate) fn analyze(solver: &mut Solver, game: &Game, time: Duration) -> Analysis {
    let mut analysis = solver.analyze(game, time);
    let Some(player) = game.to_move() else { return analysis };
    let tactics = Tactics::of(game);
    let (wins, threats, forks) = (&tactics.own.wins, &tactics.theirs.wins, tactics.forks());
    for Evaluation { cell, value, plies } in &mut analysis.moves {
        let (winner, distance) = if wins.binary_search(cell).is_ok() {
            (player, 1)
        } else if threats.iter().any(|threat| threat != cell) {
            (player.other(), 2)
        } else if forks.binary_search(cell).is_ok() {
            (player, 3)
        } else {
            continue;
        };
        (*value, *plies) = (Some(winner.into()), Some(distance));
    }
    analysis.value = analysis.value.or(tactics.value());
    analysis
}

/// How a move looks to the player who makes it, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Loss(usize),
    Unknown,
    Draw,
    Win(Reverse<usize>),
}

/// The moves of `player` that look best: the fastest wins, else draws, else what is unknown, else
/// the slowest losses. With them comes whether it is proven that no move is better.
pub(crate) fn best(analysis: &Analysis, player: Player) -> (Vec<Evaluation>, bool) {
    let rank = |evaluation: &Evaluation| {
        let plies = evaluation.plies.unwrap_or(usize::MAX);
        match evaluation.value.map(Verdict::winner) {
            None => Rank::Unknown,
            Some(None) => Rank::Draw,
            Some(Some(winner)) if winner == player => Rank::Win(Reverse(plies)),
            Some(Some(_)) => Rank::Loss(plies),
        }
    };
    let moves = analysis.moves.iter().copied();
    let top = moves.clone().map(|evaluation| rank(&evaluation)).max();
    // A rival is a move that could yet prove a faster win, or a slower loss.
    let has_rival = moves.clone().any(|Evaluation { value, plies, .. }| {
        plies.is_none() && (value.is_none() || value == analysis.value)
    });
    let best = Vec::from_iter(moves.filter(|evaluation| Some(rank(evaluation)) == top));
    let proven = match top {
        None => true,
        // A forced block is best, wherever it leads.
        Some(Rank::Unknown) => {
            analysis.moves.iter().filter(|evaluation| evaluation.plies != Some(2)).count() == 1
        }
        Some(Rank::Draw) => analysis.value == Some(Verdict::Draw),
        // A win in one or three plies is as fast as any: a win in one is always seen.
        Some(Rank::Win(Reverse(1 | 3))) => true,
        Some(Rank::Win(_) | Rank::Loss(_)) => !has_rival,
    };
    (best, proven)
}

/// The first `count` of `cells` in order of promise, and then of nearness to the middle.
fn most_promising(tactics: &Tactics, mut cells: Vec<Move>, count: usize) -> Vec<Move> {
    let key = |&cell: &Move| sort_key(tactics, cell);
    if count < cells.len() {
        cells.select_nth_unstable_by_key(count, key);
        cells.truncate(count);
    }
    cells.sort_by_key(key);
    cells
}

/// Sorts the most promising cell first, and among equals the one nearest the middle.
fn sort_key(tactics: &Tactics, cell: Move) -> (Reverse<u64>, i32) {
    let rules = tactics.game.rules();
    let off_middle = |at: i32, side: usize| (2 * at + 1 - side as i32).pow(2);
    let distance = off_middle(cell.row, rules.rows()) + off_middle(cell.col, rules.cols());
    (Reverse(tactics.promise(cell)), distance)
}

/// Those of `cells`, all equally good, after which most replies are proven to be mistakes.
fn trickiest(solver: &mut Solver, game: &Game, cells: &[Move], clock: Clock) -> Vec<Move> {
    let mut traps = |cell: Move| {
        let game = after(game, cell);
        let value = solver.solve(&game, clock.left())?;
        let replies = game.legal_moves().take_while(|_| clock.is_running());
        let values = replies.filter_map(|reply| solver.solve(&after(&game, reply), clock.left()));
        Some(values.filter(|&other| other != value).count())
    };
    let counts = cells.iter().map_while(|&cell| (cells.len() > 1).then(|| traps(cell))?);
    let counts = Vec::from_iter(counts);
    let most = counts.iter().max();
    (0..cells.len()).filter(|&at| counts.get(at) == most).map(|at| cells[at]).collect()
}

/// The first of `cells` that leaves the opponent no fork, or failing that the first of all.
fn safest(tactics: &Tactics, cells: &[Move], clock: Clock) -> Vec<Move> {
    if tactics.their_forks().is_empty() {
        let first = sort_key(tactics, cells[0]);
        return cells.iter().copied().filter(|&cell| sort_key(tactics, cell) == first).collect();
    }
    let is_safe = |cell: &&Move| Tactics::of(&after(tactics.game, **cell)).forks().is_empty();
    let safe = cells.iter().take_while(|_| clock.is_running()).find(is_safe);
    vec![*safe.unwrap_or(&cells[0])]
}
