//! The games of LeetCode 348, proved by the wrong solutions that they fail.
//!
//! Each wrong solution counts marks by line, and has one fault, which shows on one size of board.

use std::cell::Cell;

use rand::prelude::*;
use tictactoe_judge::{MoveJudge, Status, grade_moves};

/// Either side of a word's width, and LeetCode's limit.
const SIZES: [usize; 7] = [31, 32, 33, 63, 64, 65, 100];

/// A line's number: the n rows, then the n columns, then the diagonal and the anti-diagonal.
type Line = usize;

#[derive(Clone, Copy, Debug)]
enum Fault {
    None,
    /// For this player, the first line is counted in the second's place.
    SharedCount(u8, Line, Line),
    /// Player 1's count of the first line is in the place of player 2's count of the second.
    SharedBetweenPlayers(Line, Line),
    /// The players add 1 and -1 to one count, which two lines share.
    SharedSignedCount(Line, Line),
    /// A mark on the first line tells the other player that the second is blocked too.
    SharedBlockedBit(Line, Line),
    /// In the mask of every row, the first column has the second's bit.
    SharedCellBit(usize, usize),
    /// This cell is counted for this diagonal; with `true`, in a signed count.
    StrayCell([usize; 2], Line, bool),
    /// This player's marks on this line are not counted.
    NeverCounted(u8, Line),
    /// A line's count wraps round at this number.
    CountWraps(i32),
    /// It looks for no win before move 2n - 1, and counts moves in a byte.
    MovesWrap,
}

thread_local! {
    /// `grade_moves` makes objects from their size alone, so this holds the fault, and its size.
    static FAULT: Cell<(usize, Fault)> = const { Cell::new((0, Fault::None)) };
}

struct Faulty {
    n: usize,
    fault: Fault,
    /// By player, and then by line.
    counts: [Vec<i32>; 2],
    /// By player, and then by row.
    masks: [Vec<u128>; 2],
    moves: u8,
}

impl MoveJudge for Faulty {
    fn new(n: usize) -> Self {
        let (size, fault) = FAULT.get();
        let fault = if n == size { fault } else { Fault::None };
        let (counts, masks) = (vec![0; 2 * n + 2], vec![0; n]);
        Self { n, fault, counts: [counts.clone(), counts], masks: [masks.clone(), masks], moves: 0 }
    }

    fn make_move(&mut self, row: usize, col: usize, player: u8) -> u8 {
        let n = self.n;
        let stray = match self.fault {
            Fault::StrayCell(cell, line, _) if cell == [row, col] => Some(line),
            _ => None,
        };
        let diagonals = [(row == col).then_some(2 * n), (row + col == n - 1).then_some(2 * n + 1)];
        let mut has_won = false;
        for line in [Some(row), Some(n + col), stray].into_iter().chain(diagonals).flatten() {
            has_won |= self.count(player, line);
        }
        self.moves = self.moves.wrapping_add(1);
        match self.fault {
            Fault::SharedCellBit(first, second) => {
                let mask = &mut self.masks[usize::from(player - 1)][row];
                *mask |= 1 << if col == first { second } else { col };
                has_won |= mask.count_ones() as usize == n - 1;
            }
            Fault::MovesWrap => has_won &= usize::from(self.moves) >= 2 * n - 1,
            _ => {}
        }
        if has_won { player } else { 0 }
    }
}

impl Faulty {
    /// Counts a mark on `line`, and tells whether that seems to fill it.
    fn count(&mut self, player: u8, line: Line) -> bool {
        let (own, sign) = (usize::from(player - 1), if player == 1 { 1 } else { -1 });
        let (table, place, step) = match self.fault {
            Fault::SharedCount(by, from, to) if (by, from) == (player, line) => (own, to, 1),
            Fault::SharedBetweenPlayers(from, to) if (1, from) == (player, line) => (1, to, 1),
            Fault::SharedSignedCount(from, to) => (0, if line == from { to } else { line }, sign),
            Fault::StrayCell(.., true) => (0, line, sign),
            Fault::NeverCounted(by, never) if (by, never) == (player, line) => return false,
            _ => (own, line, 1),
        };
        self.counts[table][place] += step;
        let count = self.counts[table][place].abs();
        match self.fault {
            Fault::CountWraps(at) => count % at == self.n as i32,
            Fault::SharedBlockedBit(from, to) if line == to && self.counts[1 - own][from] > 0 => {
                false
            }
            _ => count == self.n as i32,
        }
    }
}

/// One fault of each kind, at random places on a board of side `n`.
fn faults(n: usize, random: &mut StdRng) -> Vec<Fault> {
    let mut two_below = |limit: usize| {
        let first = random.random_range(0..limit);
        (first, (first + random.random_range(1..limit)) % limit)
    };
    let ((first, second), (row, col)) = (two_below(2 * n + 2), two_below(n));
    let player = two_below(2).0 as u8 + 1;
    // The cell is off the diagonal, and so its mirror image is off the anti-diagonal.
    let (cell, diagonal) = [([row, col], 2 * n), ([row, n - 1 - col], 2 * n + 1)][two_below(2).0];
    vec![
        Fault::SharedCount(player, first, second),
        Fault::SharedBetweenPlayers(first, second),
        Fault::SharedSignedCount(first, second),
        Fault::SharedBlockedBit(first, second),
        Fault::SharedCellBit(row, col),
        Fault::StrayCell(cell, diagonal, false),
        Fault::StrayCell(cell, diagonal, true),
        Fault::NeverCounted(player, first),
    ]
}

/// Asserts that the fault is found, and gives the number of moves that show it.
fn moves_to_show(n: usize, fault: Fault) -> usize {
    FAULT.set((n, fault));
    let report = grade_moves::<Faulty>();
    assert_eq!(report.status, Status::WrongAnswer, "n = {n}: {fault:?}");
    let found = report.counterexample.unwrap();
    assert_eq!(found.rules.k(), n, "{fault:?}");
    found.moves.len()
}

/// A full line takes 2n - 1 moves, and each of these faults shows with a few more.
fn assert_is_shown_briefly(n: usize, fault: Fault) {
    let moves = moves_to_show(n, fault);
    assert!(moves <= 2 * n + 8, "n = {n}: {fault:?} took {moves} moves");
}

#[test]
fn the_solution_is_right_without_its_fault() {
    assert_eq!(grade_moves::<Faulty>().status, Status::Accepted);
}

#[test]
fn columns_64_apart_that_share_a_count_are_found() {
    assert_is_shown_briefly(100, Fault::SharedCount(1, 100 + 64, 100));
}

#[test]
#[ignore = "slow: hundreds of full runs"]
fn every_generated_fault_is_found_in_about_2n_moves() {
    let mut random = StdRng::seed_from_u64(348);
    for n in SIZES {
        let rounds = if n == 100 { 20 } else { 6 };
        for fault in (0..rounds).flat_map(|_| faults(n, &mut random)) {
            assert_is_shown_briefly(n, fault);
        }
    }
}

/// Chance seldom picks a diagonal, or lines that cross on one.
#[test]
#[ignore = "slow: hundreds of full runs"]
fn faults_on_diagonals_and_corners_are_found() {
    for n in [32, 33] {
        let lines = [0, n / 2, n - 1, n, n + n / 2, 2 * n, 2 * n + 1];
        for first in lines {
            moves_to_show(n, Fault::NeverCounted(1, first));
            moves_to_show(n, Fault::NeverCounted(2, first));
            moves_to_show(n, Fault::SharedBetweenPlayers(first, first));
            for second in lines.into_iter().filter(|&second| second > first) {
                moves_to_show(n, Fault::SharedCount(1, first, second));
                moves_to_show(n, Fault::SharedCount(2, first, second));
                moves_to_show(n, Fault::SharedBetweenPlayers(first, second));
                moves_to_show(n, Fault::SharedSignedCount(first, second));
                moves_to_show(n, Fault::SharedBlockedBit(first, second));
            }
        }
    }
}

#[test]
#[ignore = "slow: a full run each"]
fn counts_that_overflow_a_small_type_are_found() {
    for (n, wraps_at) in [(32, 32), (33, 32), (64, 64), (65, 64), (100, 64)] {
        assert_is_shown_briefly(n, Fault::CountWraps(wraps_at));
    }
    for n in SIZES {
        moves_to_show(n, Fault::MovesWrap);
    }
}
