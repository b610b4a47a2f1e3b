//! All that is kept of a game. Whatever else is said of it is worked out from this.

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::error::Refusal;
use crate::app::input::made_up_note;
use crate::app::play::Level;
use crate::cases::Case;
use crate::game::{Game, IllegalMove, Move, Player, Rules};

/// The longest side of a board.
const MAX_SIDE: usize = 19;

/// The most moves in a record, the illegal ones included.
const MAX_MOVES: usize = 1000;

/// A game and its seats. A page keeps a copy, from which it can make the game again.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameRecord {
    pub board: Rules,
    /// The moves that stand.
    pub moves: Vec<Move>,
    /// The moves after those: any that were stepped back, then any from an illegal one on.
    pub later: Vec<Move>,
    /// How many of the first moves came from a board, and so are in an order that is made up.
    pub made_up: usize,
    /// Whether A is LeetCode 348's player 2.
    pub swapped: bool,
    /// The side that the bot plays.
    pub bot: Option<Player>,
    pub level: Level,
    /// Whether the person has let the bot open.
    pub started: bool,
    /// Whether the last change was a move of the perfect bot that it could not prove best.
    pub guessed: bool,
    /// Whether it was pasted to be judged. A page plays on from it in a copy.
    pub pasted: bool,
    /// Counts changes. An undo and another move leave as many moves standing, but change this.
    pub revision: u64,
}

impl Default for GameRecord {
    fn default() -> Self {
        Self {
            board: Rules::CLASSIC,
            moves: Vec::new(),
            later: Vec::new(),
            made_up: 0,
            swapped: false,
            bot: None,
            level: Level::default(),
            started: false,
            guessed: false,
            pasted: false,
            revision: 0,
        }
    }
}

/// Refuses a board that is too large to serve.
pub fn servable(rules: Rules) -> Result<Rules, Refusal> {
    let (rows, cols) = (rules.rows(), rules.cols());
    if rows.max(cols) <= MAX_SIDE {
        return Ok(rules);
    }
    let message = format!("a board can be at most {MAX_SIDE}x{MAX_SIDE} here, not {rows}x{cols}");
    Err(Refusal::unprocessable("board_too_large", message))
}

impl GameRecord {
    /// Refuses a record that is too large, or whose standing moves are illegal.
    pub fn checked(mut self) -> Result<Self, Refusal> {
        Game::from_moves(servable(self.board)?, &self.moves)?;
        let count = self.moves.len() + self.later.len();
        if count > MAX_MOVES {
            let message = format!("a game can have at most {MAX_MOVES} moves here, not {count}");
            return Err(Refusal::unprocessable("too_many_moves", message));
        }
        self.made_up = self.made_up.min(count);
        Ok(self)
    }

    /// The game at the position on the board.
    pub fn game(&self) -> Game {
        let (mut game, _) = self.replay(&self.all_moves());
        while game.moves().len() > self.moves.len() {
            game.undo();
        }
        game
    }

    fn all_moves(&self) -> Vec<Move> {
        [&self.moves[..], &self.later].concat()
    }

    /// The game as far as `moves` are legal, and the first that is not.
    fn replay(&self, moves: &[Move]) -> (Game, Option<IllegalMove>) {
        let mut game = Game::new(self.board);
        let illegal = game.replay(moves).err();
        game.set_made_up(self.made_up);
        (game, illegal)
    }

    /// Refuses unless exactly `after` moves stand, at that `revision` if one is given.
    pub fn expect(&self, after: usize, revision: Option<u64>) -> Result<(), Refusal> {
        let standing = self.moves.len();
        if standing == after && revision.is_none_or(|revision| revision == self.revision) {
            return Ok(());
        }
        let message =
            format!("the game has changed: it is at move {standing}, revision {}", self.revision);
        Err(Refusal::new(StatusCode::CONFLICT, "stale", message))
    }

    /// Plays a move, in place of any later ones.
    pub fn play(&mut self, cell: Move) -> Result<(), Refusal> {
        self.game().play(cell)?;
        self.made_up = self.made_up.min(self.moves.len());
        self.moves.push(cell);
        self.later.clear();
        Ok(())
    }

    /// Undoes or redoes moves until `to` of them stand.
    pub fn seek(&mut self, to: usize) -> Result<(), Refusal> {
        let known = self.moves.len() + self.game().undone();
        if to > known {
            let message = format!("the game stops at move {known}");
            return Err(Refusal::unprocessable("no_such_move", message));
        }
        self.moves = self.all_moves();
        self.later = self.moves.split_off(to);
        Ok(())
    }

    /// Sets the level and, in a game with no moves, the bot's side.
    pub fn seat(&mut self, bot: Option<Player>, level: Level) -> Result<(), Refusal> {
        if bot != self.bot && !self.all_moves().is_empty() {
            let message = "the game has begun, so its players keep their sides";
            return Err(Refusal::unprocessable("game_begun", message));
        }
        self.started &= bot == self.bot;
        (self.bot, self.level) = (bot, level);
        Ok(())
    }

    /// The game as the routes give it, less what only its room knows.
    pub fn describe(&self) -> Value {
        let (game, (whole, illegal)) = (self.game(), self.replay(&self.all_moves()));
        json!({
            "board": self.board,
            "moves": self.moves,
            "verdict": game.verdict(),
            "to_move": game.to_move(),
            "line": game.line(),
            "undone": game.undone(),
            "revision": self.revision,
            "whole": {
                "verdict": illegal.map_or(whole.verdict().as_str(), |_| "Invalid"),
                "message": illegal.map(|illegal| illegal.to_string()),
                "case": self.case(&self.all_moves()),
            },
            "record": self,
        })
    }

    /// The text of a case file that holds `moves`, which are the first of this game's.
    pub fn case(&self, moves: &[Move]) -> String {
        let note = made_up_note(&self.replay(moves).0);
        Case { note, ..Case::refereed(self.board, moves) }.to_json()
    }
}
