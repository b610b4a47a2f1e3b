use crate::game::{Move, Player, Rules, Verdict};
use crate::judge::Judge;

/// Look outward from the last move only.
///
/// Play stops at a win, so a winning line must pass through the last move, and belong to the
/// player who made it. Count that player's marks both ways along each of the four directions.
///
/// Any board. O(moves + k) time once the board is cleared, O(rows × cols) memory.
pub struct Sweep(Rules);

impl Judge for Sweep {
    fn new(rules: Rules) -> Option<Self> {
        Some(Self(rules))
    }

    fn verdict(&self, moves: &[Move]) -> Verdict {
        let Self(rules) = *self;
        let Some(last) = moves.last() else {
            return Verdict::Pending;
        };
        let mut mine = vec![false; rules.area()];
        for &cell in moves.iter().rev().step_by(2) {
            mine[rules.index(cell)] = true;
        }

        let reach = |down: i32, right: i32| {
            (1..)
                .map(|steps| Move::new(last.row + steps * down, last.col + steps * right))
                .take_while(|&cell| rules.contains(cell) && mine[rules.index(cell)])
                .count()
        };
        let wins =
            |(down, right): (i32, i32)| reach(-down, -right) + 1 + reach(down, right) >= rules.k();

        if [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(wins) {
            Player::after(moves.len()).other().into()
        } else if moves.len() == rules.area() {
            Verdict::Draw
        } else {
            Verdict::Pending
        }
    }
}
