//! How a bot or a whole game played.

use serde::Serialize;

use super::Criteria;
use crate::game::{Board, Game, Move};

#[derive(Default, Serialize)]
pub(crate) struct BotResult {
    /// `None` if neither a proof nor a loss was found.
    pub unbeatable: Option<bool>,
    pub play: Scores,
    pub loss: Option<Loss>,
    pub foul: Option<Foul>,
    /// The number of boards on which it gives up a forced win.
    pub missed_wins: usize,
    /// Where it crashed or passed a limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<StoppedOn>,
}

/// A bot's score on each side that it plays.
#[derive(Default, Serialize)]
pub(crate) struct Scores {
    pub first: Option<Score>,
    pub second: Option<Score>,
}

/// Whole games, from the bot's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Score {
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
}

/// A shortest lost game.
#[derive(Serialize)]
pub(crate) struct Loss {
    pub moves: Vec<Move>,
    /// The number of the move that threw away the draw.
    pub blunder: usize,
}

/// One way in which a program goes wrong.
#[derive(Clone, Serialize)]
pub(crate) struct Foul {
    /// The shortest game that shows it.
    pub moves: Vec<Move>,
    /// It starts with "it", or with what the program was given.
    pub message: String,
    pub games: usize,
    #[serde(flatten)]
    pub replay: Option<Replay>,
}

/// How a fault of a whole game is seen again.
#[derive(Clone, Serialize)]
pub(crate) struct Replay {
    pub setup: Vec<String>,
    pub keys: Vec<String>,
    pub pattern: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct StoppedOn {
    /// Its rows.
    pub board: Vec<String>,
}

impl From<&Game> for StoppedOn {
    fn from(game: &Game) -> Self {
        Self { board: Board::from(game).rows(['X', 'O', '.']) }
    }
}

/// CS50's module.
#[derive(Serialize)]
pub(crate) struct CourseResult {
    #[serde(flatten)]
    pub bot: BotResult,
    #[serde(serialize_with = "by_name")]
    pub functions: Vec<FunctionResult>,
    /// The wrong call with the fewest marks.
    pub counterexample: Option<WrongCall>,
}

#[derive(Serialize)]
pub(crate) struct FunctionResult {
    #[serde(skip)]
    pub name: &'static str,
    pub boards: usize,
    pub failed: usize,
    pub counterexample: Option<WrongCall>,
}

#[derive(Clone, Serialize)]
pub(crate) struct WrongCall {
    pub function: &'static str,
    pub board: Vec<String>,
    pub action: Option<Move>,
    pub expected: String,
    pub got: String,
}

fn by_name<S: serde::Serializer>(all: &[FunctionResult], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(all.iter().map(|function| (function.name, function)))
}

/// A whole game.
#[derive(Default, Serialize)]
pub(crate) struct GameResult {
    #[serde(flatten)]
    pub bot: BotResult,
    pub criteria: Criteria,
    pub faults: Vec<Foul>,
    /// 1 against a bot, or 2. `None` if no game was played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<usize>,
    pub setup: Vec<String>,
}
