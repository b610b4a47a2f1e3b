//! The games for a large board, each designed from a fault that it must expose.
//!
//! A solution that keeps a count or a bit for each line is right on small boards almost whatever it
//! does. What goes wrong on a large one is size: an index that wraps at 32 or 64, a table whose
//! parts overlap, a count that outgrows its type. Random games do not find those, since they never
//! come near a full line. `tests/api/leetcode_348.rs` proves these games by the wrong solutions
//! that they fail.
//!
//! Each game is given as player 1's moves and player 2's. Together they take about 16n² moves.

use rand::prelude::*;

use crate::game::{Direction, Move};

/// The games for a board of side `n`, from 20 to 100.
pub(super) fn games(n: usize, seed: u64) -> Vec<Vec<Move>> {
    let (n, mut random) = (n as i32, StdRng::seed_from_u64(seed));
    let mut games = Vec::new();
    for row in 0..n {
        for game in [win_on_a_row(n, row), two_rows_nearly_full(n, row)] {
            games.extend([transposed(&game), game]);
        }
    }
    for (direction, winner) in [(Direction::Diagonal, 1), (Direction::AntiDiagonal, 2)] {
        let start = Move::new(0, if direction == Direction::Diagonal { 0 } else { n - 1 });
        let diagonal = Vec::from_iter((0..n).map(|step| direction.walk(start, step)));
        // One player wins it early, and the other late.
        let win = win_on_a_diagonal(n, &diagonal, 3 - winner);
        games.extend([transposed(&win), win]);

        let cells = (0..n).flat_map(|row| (0..n).map(move |col| Move::new(row, col)));
        let mut beside = Vec::from_iter(cells.filter(|cell| !diagonal.contains(cell)));
        beside.shuffle(&mut random);
        // A win just as a count of moves that is kept in a byte has wrapped round.
        games.push(late_win(&diagonal, winner, &beside, 129 - diagonal.len()));
        // In one of these the winner has each cell, which exposes one that is counted for a diagonal
        // that it is not on.
        let third = beside.len().div_ceil(3);
        for _ in 0..3 {
            games.push(late_win(&diagonal, winner, &beside, third));
            beside.rotate_left(third);
        }
    }
    games
}

/// Player 1 fills `row`, while player 2 puts a mark in every other row.
///
/// It exposes a line that is never counted, and one that shares a signed count, or a bit that says
/// it is blocked, with another. The rows end on different columns, which exposes two cells that
/// share a bit of their line's mask.
fn win_on_a_row(n: i32, row: i32) -> Vec<Move> {
    let last = Move::new(row, row);
    let winners = all_but(n, last.col).map(|col| Move::new(row, col)).chain([last]);
    let losers = all_but(n, row).map(|other| Move::new(other, last.col));
    in_turn(winners, losers)
}

/// Each player fills a row but for one cell, and then puts a mark in every other row. At last
/// player 2 fills the gap.
///
/// It exposes two lines that share a player's count: one of those marks brings it to n.
fn two_rows_nearly_full(n: i32, row: i32) -> Vec<Move> {
    let rows = [row, (row + 1) % n];
    // The gap is on the column of the row's own number, and the other marks go in that column too.
    let [first, second] = rows.map(|own| {
        let line = all_but(n, own).map(move |col| Move::new(own, col));
        let others = (0..n).filter(move |other| !rows.contains(other));
        line.chain(others.map(move |other| Move::new(other, own)))
    });
    let idle = Move::new((row + 2) % n, (row + 3) % n);
    in_turn(first.chain([idle]), second.chain([Move::new(rows[1], rows[1])]))
}

/// The `winner` fills `diagonal`, while the other keeps to the top row and a cell below it.
fn win_on_a_diagonal(n: i32, diagonal: &[Move], winner: u8) -> Vec<Move> {
    let top = (0..n).map(|col| Move::new(0, col)).chain([Move::new(1, 3)]);
    let losers = top.filter(|cell| !diagonal.contains(cell));
    won_by(winner, diagonal.to_vec(), losers.collect())
}

/// The `winner` fills `diagonal` but for one cell, then takes the first `count` of the cells
/// `beside` it, and at last fills the gap.
fn late_win(diagonal: &[Move], winner: u8, beside: &[Move], count: usize) -> Vec<Move> {
    let (line, gap) = diagonal.split_at(diagonal.len() - 1);
    let (own, others) = beside.split_at(count);
    won_by(winner, [line, own, gap].concat(), others.to_vec())
}

/// The game that ends with the last of the `winners` moves. There must be enough of the `losers`.
fn won_by(winner: u8, winners: Vec<Move>, mut losers: Vec<Move>) -> Vec<Move> {
    if winner == 1 {
        losers.truncate(winners.len() - 1);
        in_turn(winners, losers)
    } else {
        losers.truncate(winners.len());
        in_turn(losers, winners)
    }
}

/// The moves of two players in turn.
fn in_turn(
    first: impl IntoIterator<Item = Move>,
    second: impl IntoIterator<Item = Move>,
) -> Vec<Move> {
    let mut second = second.into_iter();
    first.into_iter().flat_map(|cell| [Some(cell), second.next()]).flatten().collect()
}

/// The same game with rows for columns.
fn transposed(game: &[Move]) -> Vec<Move> {
    game.iter().map(|cell| Move::new(cell.col, cell.row)).collect()
}

/// The numbers below `n`, but for one.
fn all_but(n: i32, left_out: i32) -> impl Iterator<Item = i32> {
    (0..n).filter(move |&number| number != left_out)
}
