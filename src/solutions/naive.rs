use crate::game::{Move, Player, Rules, Verdict};
use crate::judge::Judge;

/// Fill a board, then scan every line of it.
///
/// Each row, column and diagonal is read from edge to edge, counting equal marks in a row.
///
/// Any board. O(rows × cols) time and memory, however short the game.
pub struct Naive(Rules);

impl Judge for Naive {
    fn new(rules: Rules) -> Option<Self> {
        Some(Self(rules))
    }

    fn verdict(&self, moves: &[Move]) -> Verdict {
        let Self(rules) = *self;
        let mut board = vec![None; rules.area()];
        for (played, &cell) in moves.iter().enumerate() {
            board[rules.index(cell)] = Some(Player::after(played));
        }

        for step @ (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            // A line starts wherever a step back would leave the board.
            let starts = rules
                .cells()
                .filter(|cell| !rules.contains(Move::new(cell.row - down, cell.col - right)));
            for start in starts {
                if let Some(winner) = self.scan(&board, start, step) {
                    return winner.into();
                }
            }
        }
        if board.contains(&None) { Verdict::Pending } else { Verdict::Draw }
    }
}

impl Naive {
    /// The player with `k` in a row on the line from `cell` to the far edge.
    fn scan(
        &self,
        board: &[Option<Player>],
        mut cell: Move,
        (down, right): (i32, i32),
    ) -> Option<Player> {
        let Self(rules) = *self;
        let (mut previous, mut run) = (None, 0);
        while rules.contains(cell) {
            let mark = board[rules.index(cell)];
            run = if mark == previous { run + 1 } else { 1 };
            if mark.is_some() && run == rules.k() {
                return mark;
            }
            previous = mark;
            cell = Move::new(cell.row + down, cell.col + right);
        }
        None
    }
}
