//! The designed games, in which both sides of a game for two people are played.
//!
//! There are 255,168 games, but a program that looks only at its board has just 16,167 things to
//! get right: each move from each position. A few games that cover each kind of move come first.

use std::collections::HashSet;
use std::io;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use rand::prelude::*;

use super::interface::{Mode, Pace};
use super::playthrough::Playthrough;
use super::pool::WorkerPool;
use crate::app::check::runner::Progress;
use crate::game::{Game, Line, Move, Player, Rules};

/// The moves that can be made from all positions together.
pub(super) const ALL_MOVES: usize = 16_167;
/// How long the games that make all of those may go on.
const TIMEOUT: Duration = Duration::from_secs(60);

static EVERY_MOVE: LazyLock<Vec<Vec<Move>>> = LazyLock::new(games_with_every_move);
static EACH_KIND: LazyLock<Vec<Vec<Move>>> = LazyLock::new(|| games_with_each_kind(&EVERY_MOVE));

/// The games that cover each kind of move. If they go well and can share runs, and unless the check
/// is quick, then also those that make every move from every position.
pub(super) fn play<'a>(pool: &WorkerPool, mode: &'a dyn Mode) -> io::Result<Vec<Playthrough<'a>>> {
    let mut games = play_lists(pool, mode, &EACH_KIND, 1, Duration::MAX)?;
    if pool.has_shared_runs() && !pool.options.is_quick && games.iter().all(Playthrough::is_sound) {
        games.extend(play_lists(pool, mode, &EVERY_MOVE, 100, TIMEOUT)?);
    }
    Ok(games)
}

/// Plays `lists` of moves until `timeout`. A worker takes a `batch` of neighbours at a time, since
/// they start alike.
fn play_lists<'a>(
    pool: &WorkerPool,
    mode: &'a dyn Mode,
    lists: &[Vec<Move>],
    batch: usize,
    timeout: Duration,
) -> io::Result<Vec<Playthrough<'a>>> {
    pool.report(Progress::Planned(lists.len()));
    let (started, batches) = (Instant::now(), Vec::from_iter(lists.chunks(batch)));
    let batches = pool.each(mode, Pace::Fast, &batches, |session, lists| {
        let mut games = Vec::new();
        for list in lists.iter().take_while(|_| started.elapsed() < timeout) {
            games.extend(
                pool.play(mode, session, None, |it| list.get(it.game.moves().len()).copied())?,
            );
        }
        Ok(games)
    })?;
    Ok(batches.into_iter().flatten().collect())
}

/// How many of [`ALL_MOVES`] were made in `games`.
pub(super) fn moves_made<'a>(games: impl Iterator<Item = &'a [Move]>) -> usize {
    let made =
        games.flat_map(|moves| (0..moves.len()).map(|at| (position(&moves[..at]), moves[at])));
    HashSet::<_>::from_iter(made).len()
}

/// The squares of each side after `moves`, as bits.
fn position(moves: &[Move]) -> [u16; 2] {
    let mut sides = [0; 2];
    for (at, &cell) in moves.iter().enumerate() {
        sides[at % 2] |= 1 << Rules::CLASSIC.index(cell);
    }
    sides
}

/// Games that between them make each move from each position. One stops where it reaches a position
/// that another goes on from.
fn games_with_every_move() -> Vec<Vec<Move>> {
    fn go_on(game: &mut Game, seen: &mut HashSet<[u16; 2]>, games: &mut Vec<Vec<Move>>) {
        if game.to_move().is_none() || !seen.insert(position(game.moves())) {
            return games.push(game.moves().to_vec());
        }
        for cell in Vec::from_iter(game.legal_moves()) {
            game.play(cell).expect("the move is legal");
            go_on(game, seen, games);
            game.undo();
        }
    }
    let mut games = Vec::new();
    go_on(&mut Game::new(Rules::CLASSIC), &mut HashSet::new(), &mut games);
    games
}

/// A kind of move, which a program may get wrong while it gets all others right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum MoveKind {
    /// This square is played as the move with this index.
    Square(Move, usize),
    /// This side wins with just this line, and with this square last.
    Win(Player, Line, Move),
    /// The same, where that fills the board.
    WinOnLastSquare(Line, Move),
    /// This square completes two lines.
    DoubleWin(Move),
    /// This line wins while that one is empty, and so has three equal squares too.
    WinBesideEmpty(Line, [Move; 3]),
    /// The game is drawn in this position.
    Draw([u16; 2]),
    /// This side holds three squares that are no line, and play goes on.
    NoLine(Player, u16),
}

/// A few of `games`, which between them have each kind of move.
fn games_with_each_kind(games: &[Vec<Move>]) -> Vec<Vec<Move>> {
    let mut games =
        Vec::from_iter(games.iter().flat_map(|moves| Game::from_moves(Rules::CLASSIC, moves)));
    // Fewer are needed if finished games come first, and neighbours, which are much alike, are parted.
    games.shuffle(&mut StdRng::seed_from_u64(0));
    games.sort_by_key(|game| game.to_move().is_some());
    let mut covered = HashSet::new();
    games.retain(|game| {
        let known = covered.len();
        covered.extend(kinds_of_move(game));
        covered.len() > known
    });
    let mut chosen = Vec::from_iter(games.iter().map(|game| game.moves().to_vec()));
    chosen.sort();
    chosen
}

fn kinds_of_move(game: &Game) -> Vec<MoveKind> {
    let moves = game.moves();
    let mut kinds =
        Vec::from_iter(moves.iter().enumerate().map(|(at, &cell)| MoveKind::Square(cell, at)));
    let (&last, before) = moves.split_last().expect("each game has moves");
    match Vec::from_iter(game.lines())[..] {
        [] if moves.len() == 9 => kinds.push(MoveKind::Draw(position(moves))),
        [line] if moves.len() == 9 => kinds.push(MoveKind::WinOnLastSquare(line, last)),
        [line] => {
            kinds.push(MoveKind::Win(Player::after(before.len()), line, last));
            let rows = (0..3).map(|row| [0, 1, 2].map(|col| Move { row, col }));
            let columns = (0..3).map(|col| [0, 1, 2].map(|row| Move { row, col }));
            let empty =
                rows.chain(columns).filter(|cells| !cells.iter().any(|it| moves.contains(it)));
            kinds.extend(empty.map(|cells| MoveKind::WinBesideEmpty(line, cells)));
        }
        [_, _] => kinds.push(MoveKind::DoubleWin(last)),
        _ => {}
    }
    for (player, held) in [Player::A, Player::B].into_iter().zip(position(before)) {
        // A side holds at most four squares before the last move.
        let all_but_one = (0..9).map(|square| held & !(1 << square));
        let threes = all_but_one.filter(|squares: &u16| squares.count_ones() == 3);
        kinds.extend(threes.map(|three| MoveKind::NoLine(player, three)));
    }
    kinds
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each of the 4,520 unfinished positions has a move for each free square. By the number of
    /// marks, there are 1, 9, 72, 252, 756, 1,140, 1,372, 696 and 222 of those positions.
    #[test]
    fn every_move_from_every_position_is_made() {
        let positions = [1, 9, 72, 252, 756, 1140, 1372, 696, 222];
        let moves: usize =
            positions.iter().enumerate().map(|(marks, count)| count * (9 - marks)).sum();
        assert_eq!(moves_made(games_with_every_move().iter().map(Vec::as_slice)), moves);
        assert_eq!(ALL_MOVES, moves);
    }

    #[test]
    fn a_few_games_have_each_kind_of_move() {
        let chosen = games_with_each_kind(&games_with_every_move());
        let games = chosen.iter().flat_map(|moves| Game::from_moves(Rules::CLASSIC, moves));
        let kinds = HashSet::<_>::from_iter(games.flat_map(|game| kinds_of_move(&game)));
        let count = |is_wanted: fn(&&MoveKind) -> bool| kinds.iter().filter(is_wanted).count();
        assert_eq!(count(|kind| matches!(kind, MoveKind::Square(..))), 9 * 9);
        assert_eq!(count(|kind| matches!(kind, MoveKind::Win(..))), 2 * 8 * 3);
        assert_eq!(count(|kind| matches!(kind, MoveKind::WinOnLastSquare(..))), 8 * 3);
        assert_eq!(count(|kind| matches!(kind, MoveKind::DoubleWin(_))), 9);
        // A row or a column, and one of the two beside it.
        assert_eq!(count(|kind| matches!(kind, MoveKind::WinBesideEmpty(..))), 6 * 2);
        assert_eq!(count(|kind| matches!(kind, MoveKind::Draw(_))), 16);
        // There are 84 ways to choose three squares, and 8 of them are lines.
        assert_eq!(count(|kind| matches!(kind, MoveKind::NoLine(..))), 2 * 76);
        assert!(chosen.len() < 250, "{}", chosen.len());
    }
}
