//! What can be seen without a search: wins, threats and forks. It takes time in proportion to
//! the board's area, whatever `k` is.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use serde::Serialize;

use crate::game::{Direction, Game, Move, Player, Verdict};

/// What one player could do with the next move. The lists are in reading order.
pub(super) struct Chances {
    /// The cells that complete a line.
    pub wins: Vec<Move>,
    /// The cells that make two new threats at once.
    forks: Vec<Move>,
    /// For each cell, the worth of the lines through it that the player has begun and can complete.
    promise: Vec<u64>,
}

impl Chances {
    /// Slides a window of `k` cells along every lane. Only a window without the opponent's mark
    /// counts: one free cell in it wins, and each of two free cells threatens the other.
    fn of(game: &Game, lanes: &[Vec<Move>], player: Player) -> Self {
        let (rules, k) = (game.rules(), game.rules().k());
        let (mut wins, mut forks) = (vec![false; rules.area()], vec![false; rules.area()]);
        let mut threatened = vec![None; rules.area()];
        let mut promise = vec![0; rules.area()];

        for lane in lanes {
            for stretch in lane.split(|&cell| game.owner(cell) == Some(player.other())) {
                let is_free = |cell: Move| game.owner(cell).is_none();
                let free = stretch.iter().filter(|&&cell| is_free(cell));
                let free = Vec::from_iter(free.map(|&cell| rules.index(cell)));
                // A window's worth starts at its first free cell, and ends after its last.
                let mut steps = vec![0i64; free.len() + 1];
                let (mut start, mut end) = (0, 0);
                for (at, &cell) in stretch.iter().enumerate() {
                    end += usize::from(is_free(cell));
                    let Some(first) = (at + 1).checked_sub(k) else { continue };
                    match free[start..end] {
                        [only] => wins[only] = true,
                        [one, other] => {
                            for (cell, next) in [(one, other), (other, one)] {
                                forks[cell] |= *threatened[cell].get_or_insert(next) != next;
                            }
                        }
                        _ => {}
                    }
                    let marks = k - (end - start);
                    let worth = (marks as i64 + 1).pow(4) - 1;
                    steps[start] += worth;
                    steps[end] -= worth;
                    start += usize::from(is_free(stretch[first]));
                }
                let mut worth = 0;
                for (&cell, step) in free.iter().zip(steps) {
                    worth += step;
                    promise[cell] += worth as u64;
                }
            }
        }
        let cells = |chosen: Vec<bool>| {
            (0..rules.area()).filter(|&at| chosen[at]).map(|at| rules.cell(at)).collect()
        };
        Self { wins: cells(wins), forks: cells(forks), promise }
    }

    /// The forks that win: those that leave the opponent no line to complete first.
    fn sound_forks(&self, opponent: &Self) -> Vec<Move> {
        let blocks_all = |fork: &Move| opponent.wins.iter().all(|threat| threat == fork);
        self.forks.iter().copied().filter(blocks_all).collect()
    }
}

/// The rows, columns and diagonals that matter, each from edge to edge. One with no mark on it
/// holds no threat or fork, unless `k` is tiny.
fn lanes(game: &Game) -> Vec<Vec<Move>> {
    let rules = game.rules();
    let lane = |(cell, direction): (Move, Direction)| {
        let walk = |from, step| {
            let cells = (0..).map(move |steps| direction.walk(from, step * steps));
            cells.take_while(|&cell| rules.contains(cell))
        };
        walk(walk(cell, -1).last().unwrap_or(cell), 1).collect()
    };
    // The cells of one lane have the same cross product with its direction.
    let mut seen = HashSet::new();
    let is_new = |&(cell, direction): &(Move, Direction)| {
        let step = direction.walk(Move::new(0, 0), 1);
        seen.insert((direction, cell.row * step.col - cell.col * step.row))
    };
    let on_edge =
        |cell: &Move| cell.row == 0 || cell.col == 0 || cell.col as usize == rules.cols() - 1;
    let cells =
        if rules.k() > 2 { game.moves().to_vec() } else { rules.cells().filter(on_edge).collect() };
    let crossings =
        cells.into_iter().flat_map(|cell| Direction::ALL.map(|direction| (cell, direction)));
    crossings.filter(is_new).map(lane).collect()
}

/// Both players' chances in a game that is not over.
pub(crate) struct Tactics<'a> {
    pub(super) game: &'a Game,
    /// Those of the player to move.
    pub(super) own: Chances,
    pub(super) theirs: Chances,
}

/// Something that a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    /// It completes a line.
    Wins,
    /// It takes a cell on which the opponent would complete a line.
    Blocks,
    /// It makes two threats, and the opponent has none.
    Forks,
    /// The opponent had a fork to play. Now there is none, or a block must come first.
    StopsFork,
    /// It makes one threat, and the opponent has none.
    Threatens,
}

impl<'a> Tactics<'a> {
    pub fn of(game: &'a Game) -> Self {
        let player = Player::after(game.moves().len());
        let lanes = lanes(game);
        let [own, theirs] =
            [player, player.other()].map(|player| Chances::of(game, &lanes, player));
        Self { game, own, theirs }
    }

    /// The forks with which the player to move would win.
    pub(super) fn forks(&self) -> Vec<Move> {
        self.own.sound_forks(&self.theirs)
    }

    /// The forks with which the opponent would win, given the move.
    pub(super) fn their_forks(&self) -> Vec<Move> {
        self.theirs.sound_forks(&self.own)
    }

    /// The cells that stop the opponent's win, or else all of their forks. There are none if
    /// nothing threatens, or if the player to move can win first.
    pub(super) fn blocks(&self) -> Vec<Move> {
        match (&self.own.wins[..], &self.theirs.wins[..], self.their_forks().first()) {
            ([], &[threat], _) => vec![threat],
            ([], [], Some(&fork)) => {
                // Only a cell in line with a fork, and less than `k` from it, can spoil it.
                let reach = self.game.rules().k() as i32 - 1;
                let line = |direction: Direction| {
                    (-reach..=reach).map(move |steps| direction.walk(fork, steps))
                };
                let near = BTreeSet::from_iter(Direction::ALL.into_iter().flat_map(line));
                let leaves_no_fork = |&cell: &Move| {
                    let mut game = self.game.clone();
                    game.play(cell).is_ok() && Tactics::of(&game).own.forks.is_empty()
                };
                near.into_iter().filter(leaves_no_fork).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The result under perfect play, if a win or a fork is already in sight.
    pub(super) fn value(&self) -> Option<Verdict> {
        let player = self.game.to_move()?;
        if self.own.wins.is_empty() && self.forks().is_empty() {
            (self.theirs.wins.len() > 1).then(|| player.other().into())
        } else {
            Some(player.into())
        }
    }

    /// A guess at how good `cell` is: it builds lines and spoils them, and building counts more.
    pub(super) fn promise(&self, cell: Move) -> u64 {
        let at = self.game.rules().index(cell);
        5 * self.own.promise[at] + 4 * self.theirs.promise[at]
    }

    /// What a move on the free `cell` does. A quiet move has no reasons.
    pub fn reasons(&self, cell: Move) -> Vec<Reason> {
        if self.own.wins.contains(&cell) {
            return vec![Reason::Wins];
        }
        let game = super::after(self.game, cell);
        let reply = Tactics::of(&game);
        let threatens = reply.own.wins.is_empty()
            && reply.theirs.wins.iter().any(|win| !self.own.wins.contains(win));
        let forks = threatens && reply.theirs.wins.len() > 1;
        let fork_loomed = self.theirs.wins.is_empty() && !self.their_forks().is_empty();
        let reasons = [
            (Reason::Blocks, self.theirs.wins.contains(&cell)),
            (Reason::Forks, forks),
            (Reason::StopsFork, !forks && fork_loomed && reply.forks().is_empty()),
            (Reason::Threatens, !forks && threatens),
        ];
        reasons.into_iter().filter_map(|(reason, holds)| holds.then_some(reason)).collect()
    }
}

/// The words that follow "it".
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Wins => "wins",
            Self::Blocks => "blocks",
            Self::Forks => "makes a fork",
            Self::StopsFork => "stops a fork",
            Self::Threatens => "makes a threat",
        })
    }
}
