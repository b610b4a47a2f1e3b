use crate::game::{Move, Player, Rules, Verdict};
use crate::judge::Judge;

/// LeetCode 348's object: one signed counter for each line, and no board.
///
/// Player 1 adds one to each line through a move, and player 2 takes one away. A line has n cells,
/// so its counter reaches n or -n only when one player holds them all.
///
/// For n x n with k = n. O(1) time a move, O(n) memory.
///
/// ```
/// use tictactoe_judge::TicTacToe;
///
/// let mut game = TicTacToe::new(3);
/// assert_eq!(game.make_move(0, 0, 1), 0);
/// assert_eq!(game.make_move(1, 1, 2), 0);
/// assert_eq!(game.make_move(0, 1, 1), 0);
/// assert_eq!(game.make_move(0, 2, 1), 1);
/// ```
#[derive(Clone, Debug)]
pub struct TicTacToe {
    rows: Vec<isize>,
    cols: Vec<isize>,
    diagonal: isize,
    anti_diagonal: isize,
}

impl TicTacToe {
    /// An empty board of `n` by `n`.
    pub fn new(n: usize) -> Self {
        Self { rows: vec![0; n], cols: vec![0; n], diagonal: 0, anti_diagonal: 0 }
    }

    /// Marks a cell for `player`, 1 or 2, in any order. Returns `player` if that wins, else 0.
    ///
    /// As in the problem, the move must be legal: with no board, a taken cell goes unnoticed.
    /// Use [`Game`](crate::Game) for moves that need checking.
    ///
    /// # Panics
    ///
    /// If the cell is off the board, or `player` is neither 1 nor 2.
    pub fn make_move(&mut self, row: usize, col: usize, player: u8) -> u8 {
        let n = self.rows.len();
        assert!(row < n && col < n, "[{row},{col}] is off the {n}x{n} board");
        let sign = match player {
            1 => 1,
            2 => -1,
            _ => panic!("the player must be 1 or 2, not {player}"),
        };

        self.rows[row] += sign;
        self.cols[col] += sign;
        // The centre lies on both diagonals, so this is no `else if`.
        if row == col {
            self.diagonal += sign;
        }
        if row + col == n - 1 {
            self.anti_diagonal += sign;
        }

        let lines = [self.rows[row], self.cols[col], self.diagonal, self.anti_diagonal];
        if lines.contains(&(sign * n as isize)) { player } else { 0 }
    }
}

/// Plays the game through a [`TicTacToe`].
pub struct Counter {
    n: usize,
}

impl Judge for Counter {
    fn new(rules: Rules) -> Option<Self> {
        let n = rules.k();
        (rules.rows() == n && rules.cols() == n).then_some(Self { n })
    }

    fn verdict(&self, moves: &[Move]) -> Verdict {
        let mut game = TicTacToe::new(self.n);
        for (played, cell) in moves.iter().enumerate() {
            let player = Player::after(played);
            if game.make_move(cell.row as usize, cell.col as usize, player.number()) != 0 {
                return player.into();
            }
        }
        if moves.len() == self.n * self.n { Verdict::Draw } else { Verdict::Pending }
    }
}
