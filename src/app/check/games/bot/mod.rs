//! Whether a bot can be beaten.
//!
//! A [`Record`] holds all that a bot was seen to reply. Its [`Survey`] follows every move of the
//! opponent through those replies, and so finds both how the games end and what to ask next.

mod perfect;
mod report;
mod survey;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use perfect::best_moves;
pub(super) use perfect::{peaceful_move, strong_move};
pub(super) use report::last_movers;
pub(crate) use report::squares;
pub(crate) use survey::Survey;

use crate::game::{Board, Cause, Game, Move, Player, Rules};
use crate::support::text::printable;

/// What a bot did on its turn.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum BotMove {
    /// A legal move.
    Move(Move),
    /// It broke a rule, in words that can follow "it".
    Foul(String),
}

/// How a whole game ended a round that was not over by the rules.
#[derive(Clone, Copy)]
pub(crate) enum EarlyEnd {
    /// Neither side could win any more.
    Draw,
    Fault,
}

impl BotMove {
    /// The reply of a bot that chose `cell` in `game`.
    pub fn refereed(game: &Game, cell: Move) -> Self {
        match game.clone().play(cell).map_err(|illegal| illegal.cause) {
            Ok(_) => Self::Move(cell),
            Err(Cause::Occupied) => {
                Self::Foul(format!("plays square {}, which is taken", squares(&[cell])))
            }
            Err(_) => Self::Foul(format!("plays {cell}, which is off the board")),
        }
    }

    /// The reply of a bot whose `answer` is not a move.
    pub fn garbled(answer: &str) -> Self {
        let shown = String::from_iter(answer.chars().take(60));
        Self::Foul(format!("answers `{}`, which is not a square", printable(&shown)))
    }
}

/// All that a bot was seen to do.
#[derive(Default)]
pub(crate) struct Record {
    /// The sides that it plays.
    pub sides: BTreeSet<Player>,
    /// Whether it has been seen to leave things to chance.
    pub is_random: bool,
    /// A sign in its source that it may.
    pub may_be_random: Option<String>,
    /// For the moves of a game so far, each reply that it gave.
    replies: BTreeMap<Vec<Move>, BTreeSet<BotMove>>,
    /// For its side and the moves of a game so far, how that game ended there.
    early_ends: BTreeMap<(Player, Vec<Move>), EarlyEnd>,
}

/// The replies of a bot that sees only the board, and not the order of the moves.
pub(crate) type MovesByBoard = BTreeMap<Board, BTreeSet<BotMove>>;

impl Record {
    /// Notes that it gave `reply` after `moves`.
    pub fn add(&mut self, moves: &[Move], reply: BotMove) {
        let replies = self.replies.entry(moves.to_vec()).or_default();
        replies.insert(reply);
        self.is_random |= replies.len() > 1;
    }

    /// Notes that a game in which it played `side` went no further than `moves`.
    pub fn end_early(&mut self, side: Player, moves: &[Move], end: EarlyEnd) {
        self.early_ends.insert((side, moves.to_vec()), end);
    }

    /// A game for each board on which it was to move.
    pub fn turns(&self) -> Vec<Game> {
        let games = self.replies.keys().flat_map(|moves| Game::from_moves(Rules::CLASSIC, moves));
        BTreeMap::from_iter(games.map(|game| (Board::from(&game), game))).into_values().collect()
    }

    /// Plays every line against a bot that sees only the board, on the `side` given or on both.
    ///
    /// It goes a depth of the tree at a time. `ask` is given a game for each board of that depth
    /// that `answers` lacks, and adds them. Lines whose boards it leaves out stay open.
    pub fn of_boards<E>(
        side: Option<Player>,
        answers: &mut MovesByBoard,
        mut ask: impl FnMut(&[&Game], &mut MovesByBoard) -> Result<(), E>,
    ) -> Result<Self, E> {
        let sides = side.map_or([Player::A, Player::B].into(), |side| [side].into());
        let mut record = Self { sides, ..Self::default() };
        for _ in 0..5 {
            let open = record.survey().open;
            let mut new = BTreeMap::from_iter(open.iter().map(|game| (Board::from(game), game)));
            new.retain(|board, _| !answers.contains_key(board));
            if !new.is_empty() {
                ask(&Vec::from_iter(new.into_values()), answers)?;
            }
            for game in &open {
                for reply in answers.get(&Board::from(game)).into_iter().flatten() {
                    record.add(game.moves(), reply.clone());
                }
            }
        }
        Ok(record)
    }
}
